"""Turns with cards. They are compiled because a turn is several decisions, and each call from Python counts."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from polyblok._core.move cimport Move, make_move, read_id
from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport (
    PB_COLORS, PB_LEGAL, PB_NOBODY, PbRandom, PbRule, pb_below, pb_fault, pb_plain, pb_shape, pb_stream,
)
from polyblok._core.position cimport LIFTED, PLACED, Pieces, Position, require_ready

from polyblok._core import actions
from polyblok._core import color as colors_module
from polyblok._core.arguments import read_count
from polyblok._core.errors import ArgumentError, EmptyHistoryError, PolyblokError

cdef object Card = actions.Card, Lift = actions.Lift, Color = colors_module.Color
cdef tuple COLORS = colors_module.COLORS, CARDS = actions.CARDS, PHASES = actions.PHASES
cdef object new_tuple = tuple.__new__  # makes a Lift without running Python code

cdef enum:  # in the order of Card
    SKIP, REVERSE, DRAW_2, WILD, DOUBLE_PLAY, EDGE_TO_EDGE, WARP, RECYCLE

cdef enum:  # in the order of Phase
    CARD, PICK, DECLARE, LIFT, RELOCATE, PLACE

cdef enum:
    NONE = -1
    HAND_SIZE = 2
    CARD_BITS = 15  # of a byte in a pile; above them is 1 + the seat that put it underneath, or 0


cdef struct Few:
    uint8_t count
    uint8_t cards[HAND_SIZE]


# The cards of one seat, or of the shared color. The numbers are offsets into CardGame.cards.
cdef struct Holding:
    int32_t top, bottom             # the pile; it grows only at the bottom, so an undo need not restore any card
    int32_t discards, discards_end
    Few hand


# All that a decision can change, apart from the pieces.
cdef struct State:
    Holding holdings[PB_COLORS]  # by seat, and then the shared color's
    Few drawn                    # by Draw 2, or turned up for the shared color
    int32_t lifted               # the piece that this turn took off the board, as id << 2 | color, or NONE
    int8_t turn                  # PB_NOBODY once the game is over
    int8_t phase
    int8_t card                  # in effect this turn, or NONE
    int8_t declared              # for Wild, or NONE
    int8_t skipped               # the color that lost the turn before this one, or NONE
    int8_t direction             # 1 or -1
    uint8_t second               # the first piece of a Double Play is down
    uint8_t opened               # colors, a bit each, that have had their first turn
    uint8_t shared_seat          # who takes the shared color's next turn


cdef struct Decision:
    State before
    int32_t steps        # the length of the position's log before it
    int32_t value        # by before.phase: a card, a color, id << 2 | color, or an id


cdef inline void add(Few *few, int card) noexcept:
    few.cards[few.count] = card
    few.count += 1


cdef inline bint holds(const Few *few, int card) noexcept:
    return (few.count > 0 and few.cards[0] == card) or (few.count > 1 and few.cards[1] == card)


cdef inline void remove(Few *few, int card) noexcept:
    few.count -= 1
    if few.cards[0] == card:
        few.cards[0] = few.cards[1]


cdef tuple listed(Few few):
    if few.count == 2:
        return CARDS[min(few.cards[0], few.cards[1])], CARDS[max(few.cards[0], few.cards[1])]
    return (CARDS[few.cards[0]],) if few.count else ()


cdef int number_in(tuple members, member) except -1:
    cdef int number
    for number in range(len(members)):
        if members[number] is member:
            return number
    raise ArgumentError(f"expected one of {', '.join(map(str, members))}")


cdef Few read_few(cards) except *:
    cdef Few few
    memset(&few, 0, sizeof(few))
    for card in cards:
        if few.count == HAND_SIZE:
            raise ArgumentError("a hand holds at most two cards")
        add(&few, number_in(CARDS, card))
    return few


cdef int lay_out(bytearray memory, tuple cards, int room) except -1:
    """Append cards and some room after them, and return where they start."""
    cdef int start = len(memory), i
    for i in range(len(cards) + room):
        memory.append(number_in(CARDS, cards[i]) if i < len(cards) else 0)
    return start


cdef object member(tuple members, int number):
    return None if number == NONE else members[number]


def shuffled(cards, uint64_t seed, uint64_t stream):
    """Return the cards in an order that depends on the arguments alone, on any platform and in any Python."""
    cdef list order = list(cards)
    cdef PbRandom random = pb_stream(seed, stream)
    cdef int i, k
    for i in range(len(order) - 1, 0, -1):
        k = pb_below(&random, i + 1)
        order[i], order[k] = order[k], order[i]
    return order


@cython.no_gc
cdef class CardGame(Position):
    """The subclass supplies `_read(action)`, for texts and the like, and `_refusal(action)`, the error to raise."""

    cdef State now
    cdef bytearray cards      # every pile and discard pile; None until _resume has run
    cdef Decision *decisions  # owned
    cdef int decision_count
    cdef int decision_room

    def __dealloc__(self):
        PyMem_Free(self.decisions)

    cdef inline int require_dealt(self) except -1:
        return self.refuse_unready() if self.cards is None else 0

    # Who may do what

    cdef inline int holder(self, int color) noexcept:
        return self.law.seats if self.law.seat_of[color] == PB_NOBODY else self.law.seat_of[color]

    cdef inline int seat(self) noexcept:
        cdef int seat = self.law.seat_of[self.now.turn]
        return self.now.shared_seat if seat == PB_NOBODY else seat

    cdef inline bint is_out(self, int color) noexcept:
        return self.c.hand[color].pieces_placed == self.law.pieces

    cdef inline bint fits(self, int color, int judge, bint edges) noexcept:
        return self.kernel.can_move(self.law, &self.c, PbRule(color, judge, edges))

    cdef bint card_makes_room(self, int color, int card) noexcept:
        cdef int judge
        if card == WILD:
            for judge in range(self.law.colors):
                if self.fits(color, judge, False):
                    return True
        return card == EDGE_TO_EDGE and self.fits(color, color, True)

    cdef bint can_place(self, int color) noexcept:
        cdef Few hand = self.now.holdings[self.holder(color)].hand
        cdef int i
        if self.is_out(color):
            return False
        if self.fits(color, color, False):
            return True
        if self.now.opened >> color & 1:
            for i in range(hand.count):
                if self.card_makes_room(color, hand.cards[i]):
                    return True
        return False

    cdef bint leads_to_placing(self, int card) noexcept:
        return self.fits(self.now.turn, self.now.turn, False) or self.card_makes_room(self.now.turn, card)

    cdef Few *offer(self) noexcept:
        """The cards of which one is to be played."""
        return &self.now.drawn if self.now.drawn.count else &self.now.holdings[self.holder(self.now.turn)].hand

    cdef bint may_lift_from(self, int color) noexcept:
        cdef int turn = self.now.turn
        if color >= self.law.colors:  # an obstacle
            return False
        if self.now.card == RECYCLE:
            return self.holder(color) == self.holder(turn) and not self.is_out(color)
        cdef int allies = 1 << turn if self.law.seat_of[turn] == PB_NOBODY else self.law.side[self.law.seat_of[turn]]
        return not allies >> color & 1 and self.c.hand[color].pieces_placed > 1

    cdef bint has_another_place(self, int piece) except -1:
        cdef int color = piece & 3, code = self.tables.c.code_of[piece >> 2]
        self.record(LIFTED, color, piece >> 2)
        cdef bint fits_back = pb_fault(self.law, &self.c, pb_plain(color), code) == PB_LEGAL
        try:
            return self.select(pb_plain(color), self.piece_of(piece >> 2), NONE, NONE).moves.total > fits_back
        finally:
            self.undo()

    cdef bint may_lift(self, int piece) except -1:
        """`piece` is on the board, as id << 2 | color."""
        return self.may_lift_from(piece & 3) and (self.now.card == RECYCLE or self.has_another_place(piece))

    cdef PbRule placing_rule(self) noexcept:
        if self.now.phase == RELOCATE:
            return pb_plain(self.now.lifted & 3)
        cdef int judge = self.now.turn if self.now.declared == NONE else self.now.declared
        return PbRule(self.now.turn, judge, self.now.card == EDGE_TO_EDGE)

    cdef int barred_id(self) noexcept:
        """The lifted piece may not go back where it was in the same turn."""
        if self.now.lifted == NONE or self.now.lifted & 3 != self.placing_rule().color:
            return NONE
        return self.now.lifted >> 2

    cdef int piece_of(self, int id) noexcept:
        return pb_shape(self.tables.c, self.tables.c.code_of[id]).piece

    cdef MoveList placements(self, int piece, int spot):
        if self.now.phase == RELOCATE:
            if piece != NONE and piece != self.piece_of(self.now.lifted >> 2):
                return self.no_moves()
            piece = self.piece_of(self.now.lifted >> 2)
        return self.select(self.placing_rule(), piece, spot, self.barred_id())

    cdef bint may_put(self, int id) noexcept:
        if self.now.phase == RELOCATE and self.piece_of(id) != self.piece_of(self.now.lifted >> 2):
            return False
        cdef int code = self.tables.c.code_of[id]
        return id != self.barred_id() and pb_fault(self.law, &self.c, self.placing_rule(), code) == PB_LEGAL

    # The course of a turn

    cdef int draw(self, Holding *holding, Few *few, int up_to) except -1:
        while few.count < up_to and holding.top < holding.bottom:
            add(few, <int>self.cards[holding.top] & CARD_BITS)
            holding.top += 1
        return 0

    cdef int able_from(self, int color) noexcept:
        """The first color that can place, from this one on in the direction of play, or PB_NOBODY."""
        cdef int _
        for _ in range(self.law.colors):
            if self.can_place(color):
                return color
            color = self.after(color)
        return PB_NOBODY

    cdef inline int after(self, int color) noexcept:
        return (color + self.now.direction + self.law.colors) % self.law.colors

    cdef bint ended_early(self) noexcept:
        cdef int i, out = 0
        for i in range(self.law.colors):
            out |= self.is_out(i) << i
        for i in range(self.law.end_count):
            if out & self.law.ends[i] == self.law.ends[i]:
                return True
        return False

    cdef int give_turn(self, int color, bint skip) except -1:
        self.now.card = self.now.declared = self.now.skipped = self.now.lifted = NONE
        self.now.second = False
        self.now.phase = PLACE
        color = PB_NOBODY if self.ended_early() else self.able_from(color)
        if skip and color != PB_NOBODY:
            self.now.skipped = color
            color = self.able_from(self.after(color))
        self.now.turn = color
        if color == PB_NOBODY or not self.now.opened >> color & 1:
            return 0
        if self.law.seat_of[color] == PB_NOBODY:
            self.draw(&self.now.holdings[self.law.seats], &self.now.drawn, 1)
        if self.offer().count:
            self.now.phase = CARD
        return 0

    cdef int end_turn(self) except -1:
        cdef int color = self.now.turn
        cdef Holding *holding = &self.now.holdings[self.holder(color)]
        if self.law.seat_of[color] == PB_NOBODY:
            self.now.shared_seat = (self.now.shared_seat + 1) % self.law.seats
        else:
            self.draw(holding, &holding.hand, HAND_SIZE)
        self.now.opened |= 1 << color
        return self.give_turn(self.after(color), self.now.card == SKIP)

    cdef int go_on_to_placing(self) except -1:
        self.now.phase = PLACE
        return 0 if self.placements(NONE, NONE).moves.total else self.end_turn()

    cdef int play_card(self, int card) except -1:
        cdef Holding *holding = &self.now.holdings[self.holder(self.now.turn)]
        remove(self.offer(), card)
        self.cards[holding.discards_end] = card
        holding.discards_end += 1
        if self.now.drawn.count:
            self.cards[holding.bottom] = self.now.drawn.cards[0] | (self.seat() + 1) << 4
            holding.bottom += 1
            self.now.drawn.count = 0
        return self.take_effect(card)

    cdef int take_effect(self, int card) except -1:
        cdef Pieces pieces
        cdef int i
        self.now.card, self.now.phase = card, PLACE
        if card == REVERSE:
            self.now.direction = -self.now.direction
        elif card == DRAW_2:
            self.draw(&self.now.holdings[self.holder(self.now.turn)], &self.now.drawn, 2)
            if self.now.drawn.count:
                self.now.phase = PICK
        elif card == WILD:
            self.now.phase = DECLARE
        elif card == WARP or card == RECYCLE:
            self.list_pieces(&pieces)
            for i in reversed(range(pieces.count)):  # the newest are the likeliest to have room to move
                if self.may_lift(pieces.at[i]):
                    self.now.phase = LIFT
                    break
        return 0

    cdef int lift(self, int piece) except -1:
        self.record(LIFTED, piece & 3, piece >> 2)
        self.now.lifted = piece
        if self.now.card == WARP:
            self.now.phase = RELOCATE
            return 0
        if pb_shape(self.tables.c, self.tables.c.code_of[piece >> 2]).size == 1:
            self.c.hand[piece & 3].single_last = False
        return self.go_on_to_placing()

    cdef int put(self, int id) except -1:
        cdef int color = self.placing_rule().color, single_last = self.c.hand[color].single_last
        self.record(PLACED, color, id)
        if self.now.phase == RELOCATE:
            self.c.hand[color].single_last = single_last
            self.now.lifted = NONE
            return self.go_on_to_placing()
        if self.now.card == DOUBLE_PLAY and not self.now.second:
            self.now.second = True
            return self.go_on_to_placing()
        return self.end_turn()

    # The log of decisions

    cdef int make_room(self, int decisions) except -1:
        cdef Decision *moved = <Decision *>PyMem_Realloc(self.decisions, decisions * sizeof(Decision))
        if not moved:
            raise MemoryError
        self.decisions, self.decision_room = moved, decisions
        return 0

    cdef int log(self, int value) except -1:
        if self.decision_count == self.decision_room:
            self.make_room(2 * self.decision_room + 256)
        cdef Decision *decision = &self.decisions[self.decision_count]
        decision.before, decision.steps, decision.value = self.now, self.step_count, value
        self.decision_count += 1
        return 0

    cdef object lift_of(self, int piece):
        return new_tuple(Lift, (COLORS[piece & 3], make_move(self.tables, piece >> 2)))

    cdef object action_of(self, Decision decision):
        if decision.before.phase <= PICK:
            return CARDS[decision.value]
        if decision.before.phase == DECLARE:
            return COLORS[decision.value]
        if decision.before.phase == LIFT:
            return self.lift_of(decision.value)
        return make_move(self.tables, decision.value)

    cdef inline int due(self) noexcept:
        return NONE if self.now.turn == PB_NOBODY else self.now.phase

    # What Python sees

    @property
    def turn(self):
        """The color whose turn it is, which always has an action; None when the game is over."""
        self.require_dealt()
        return member(COLORS, self.now.turn)

    @property
    def player(self):
        """The seat that decides now, from 0; None when the game is over."""
        self.require_dealt()
        return None if self.now.turn == PB_NOBODY else self.seat()

    @property
    def is_over(self):
        """Whether the game has ended."""
        self.require_dealt()
        return self.now.turn == PB_NOBODY

    @property
    def phase(self):
        """The `Phase`: which decision is due. None when the game is over."""
        self.require_dealt()
        return member(PHASES, self.due())

    @property
    def card(self):
        """The `Card` in effect: the last one played in this turn, or None."""
        self.require_dealt()
        return member(CARDS, self.now.card)

    @property
    def declared(self):
        """The `Color` that a Wild has declared in this turn, or None."""
        self.require_dealt()
        return member(COLORS, self.now.declared)

    @property
    def lifted(self):
        """The `Lift` of the piece that Warp is moving or that Recycle took back in this turn, or None."""
        self.require_dealt()
        return None if self.now.lifted == NONE else self.lift_of(self.now.lifted)

    @property
    def skipped(self):
        """The `Color` that a Skip made lose the turn before this one, or None."""
        self.require_dealt()
        return member(COLORS, self.now.skipped)

    @property
    def direction(self):
        """1 while play goes blue, yellow, red, green, and -1 while it goes the other way."""
        self.require_dealt()
        return self.now.direction

    @property
    def history(self):
        """Every decision so far, as `(the color on turn, action)` pairs. All of it is public."""
        self.require_dealt()
        cdef Decision decision
        cdef list pairs = []
        # The log is read anew each time: making a tuple can run the collector, and so any code.
        while len(pairs) < self.decision_count:
            decision = self.decisions[len(pairs)]
            pairs.append((COLORS[decision.before.turn], self.action_of(decision)))
        return tuple(pairs)

    def legal_moves(self, color=None, *, piece=None, covering=None):
        """Return the actions that `push` takes now: a tuple of cards, colors or lifts, or a `MoveList`.

        Args:
            color: Ask for this color's placements, in any phase: under this turn's card if its piece is
                due, and otherwise by the plain rule.
            piece: Keep only the placements or lifts of this piece.
            covering: Keep only the placements or lifts that cover this cell.
        """
        self.require_dealt()
        cdef int number = NONE if color is None else self.read_color(color), i
        cdef int only = self.read_piece(piece), spot = NONE if covering is None else self.tables.spot_of(covering)
        cdef int phase = self.due()
        if phase >= RELOCATE and (number == NONE or number == self.placing_rule().color):
            return self.placements(only, spot)
        if phase == NONE:
            return self.no_moves()
        if number != NONE:
            return self.select(pb_plain(number), only, spot, NONE)
        if phase == LIFT:
            return self.lifts(only, spot)
        if only != NONE or spot != NONE:
            return self.no_moves()
        if phase == DECLARE:
            return tuple([COLORS[i] for i in range(self.law.colors) if self.fits(self.now.turn, i, False)])
        cdef Few offer = self.offer()[0], playable
        playable.count = 0
        for i in range(offer.count):
            if not holds(&playable, offer.cards[i]) and self.leads_to_placing(offer.cards[i]):
                add(&playable, offer.cards[i])
        return listed(playable)

    cdef tuple lifts(self, int only, int spot):
        cdef Pieces pieces
        cdef int i, id, count = 0
        self.list_pieces(&pieces)
        # All are judged before any object is made: that can run the collector, and so any code.
        for i in range(pieces.count):
            id = pieces.at[i] >> 2
            if (only == NONE or only == self.piece_of(id)) and (spot == NONE or self.covers(id, spot)):
                if self.may_lift(pieces.at[i]):
                    pieces.at[count] = pieces.at[i]
                    count += 1
        return tuple([self.lift_of(pieces.at[i]) for i in range(count)])

    cdef bint is_on_board(self, int piece) noexcept:
        cdef Pieces pieces
        cdef int i
        self.list_pieces(&pieces)
        for i in range(pieces.count):
            if pieces.at[i] == piece:
                return True
        return False

    cdef bint covers(self, int id, int spot) noexcept:
        cdef int code = self.tables.c.code_of[id], i
        for i in range(pb_shape(self.tables.c, code).size):
            if (code & 4095) + pb_shape(self.tables.c, code).cell[i] == spot:
                return True
        return False

    def can_move(self, color):
        """Tell whether a color can place: by the plain rule, or with a Wild or Edge to Edge in its hand."""
        self.require_dealt()
        cdef int number = self.read_color(color)
        return self.now.turn != PB_NOBODY and (number == self.now.turn or self.can_place(number))

    cdef inline bint is_read(self, action) except -1:
        """Whether an action has the form that `legal_moves` gives, which spares the call to `_read`."""
        if type(action) is Move or type(action) is Card:
            return True
        if type(action) is Lift:
            return type(action[0]) is Color and type(action[1]) is Move
        return type(action) is Color and number_in(COLORS, action) < self.law.colors

    def push(self, action):
        """Make the decision that is due. An action that is refused changes nothing.

        Args:
            action: A `Card`, a `Color`, a `Lift`, a `Move` or a move's id, or the text of any of them.

        Raises:
            InvalidMoveError: It is not an action of this game at all.
            IllegalMoveError: The rules forbid it here.
        """
        self.require_dealt()
        cdef int value
        if not self.is_read(action):
            action = self._read(action)
        if type(action) is Move:
            value = read_id(self.tables, action)
            if self.due() >= RELOCATE and self.may_put(value):
                self.log(value)
                self.put(value)
                return
        elif type(action) is Card:
            value = number_in(CARDS, action)
            if CARD <= self.due() <= PICK and holds(self.offer(), value) and self.leads_to_placing(value):
                self.log(value)
                self.play_card(value)
                return
        elif type(action) is Color:
            value = self.read_color(action)
            if self.due() == DECLARE and self.fits(self.now.turn, value, False):
                self.log(value)
                self.now.declared, self.now.phase = value, PLACE
                return
        else:
            value = read_id(self.tables, action[1]) << 2 | number_in(COLORS, action[0])
            if self.due() == LIFT and self.is_on_board(value) and self.may_lift(value):
                self.log(value)
                self.lift(value)
                return
        raise self._refusal(action)

    def pop(self):
        """Take back the last decision, with any card that it drew, and return it.

        Raises:
            EmptyHistoryError: No decision has been made.
        """
        self.require_dealt()
        if not self.decision_count:
            raise EmptyHistoryError("there is no move to take back: the game is at its start")
        self.decision_count -= 1
        cdef Decision decision = self.decisions[self.decision_count]
        while self.step_count > decision.steps:
            self.undo()
        self.now = decision.before
        return self.action_of(decision)

    def copy(self):
        """Return an independent game with the same position, cards and history."""
        self.require_dealt()
        cdef CardGame twin = self.clone()
        twin.cards = bytearray(self.cards)
        twin.make_room(self.decision_count + 16)
        if self.decision_count:
            memcpy(twin.decisions, self.decisions, self.decision_count * sizeof(Decision))
        twin.now, twin.decision_count = self.now, self.decision_count
        attributes = getattr(self, "__dict__", None)  # a subclass's
        if attributes:
            (<object>twin).__dict__.update(attributes)
        return twin

    def _suppose(self, card):
        """Give a card its effect although nobody played it. Returns False if no placement could follow."""
        self.require_dealt()
        cdef int number = number_in(CARDS, card)
        if not (CARD <= self.due() <= PICK and self.leads_to_placing(number)):
            return False
        self.now.drawn.count = 0
        self.take_effect(number)
        return True

    cdef tuple cards_in(self, int start, int end):
        return tuple([CARDS[byte & CARD_BITS] for byte in self.cards[start:end]])

    def _buried_by(self):
        """For each pile and each card in it, the seat that put it underneath, or -1."""
        self.require_dealt()
        cdef State now = self.now
        return [
            [(byte >> 4) - 1 for byte in self.cards[now.holdings[i].top:now.holdings[i].bottom]]
            for i in range(self.holders())
        ]

    cdef int holders(self) noexcept:
        cdef int color, count = 0
        for color in range(self.law.colors):
            count = max(count, self.holder(color) + 1)
        return count

    def _state(self):
        """The fields of a `State` in the games layer, which describes them."""
        self.require_dealt()
        cdef State now = self.now
        cdef int i, holders = self.holders(), colors = self.law.colors
        return {
            "turn": self.turn,
            "phase": self.phase,
            "hands": tuple([listed(now.holdings[i].hand) for i in range(self.law.seats)]),
            "piles": tuple([self.cards_in(now.holdings[i].top, now.holdings[i].bottom) for i in range(holders)]),
            "discards": tuple([
                self.cards_in(now.holdings[i].discards, now.holdings[i].discards_end) for i in range(holders)
            ]),
            "drawn": listed(now.drawn),
            "direction": now.direction,
            "opened": tuple([COLORS[i] for i in range(colors) if now.opened >> i & 1]),
            "single_last": tuple([COLORS[i] for i in range(colors) if self.c.hand[i].single_last]),
            "shared_seat": now.shared_seat,
            "skipped": self.skipped,
            "card": self.card,
            "declared": self.declared,
            "lifted": self.lifted,
            "second": bool(now.second),
        }

    def _resume(self, state):
        """Go on from a `State` of the games layer, with no history. Without a phase, its turn has yet to begin."""
        require_ready(self)
        cdef State now
        cdef Holding *holding
        cdef bytearray cards = bytearray()
        cdef int i, single_last = 0, room
        memset(&now, 0, sizeof(now))
        now.drawn = read_few(state.drawn)
        for i in range(self.holders()):
            holding = &now.holdings[i]
            if i < self.law.seats:
                holding.hand = read_few(state.hands[i])
            pile, discards = tuple(state.piles[i]), tuple(state.discards[i])
            room = len(pile) + 2 * HAND_SIZE  # each card yet to be played adds at most one to either pile
            holding.top = lay_out(cards, pile, room)
            holding.discards = lay_out(cards, discards, room)
            holding.bottom, holding.discards_end = holding.top + len(pile), holding.discards + len(discards)
        now.turn = PB_NOBODY if state.turn is None else self.read_color(state.turn)
        now.phase = NONE if state.phase is None else number_in(PHASES, state.phase)
        now.card = NONE if state.card is None else number_in(CARDS, state.card)
        now.declared = NONE if state.declared is None else self.read_color(state.declared)
        now.skipped = NONE if state.skipped is None else self.read_color(state.skipped)
        now.lifted = NONE
        if state.lifted is not None:
            now.lifted = read_id(self.tables, state.lifted.move) << 2 | self.read_color(state.lifted.color)
        elif now.phase == RELOCATE:
            raise PolyblokError("no piece is lifted, so none can be put down again")
        now.direction = -1 if state.direction < 0 else 1
        now.second = bool(state.second)
        now.shared_seat = read_count(state.shared_seat, "the shared color's seat", 0, self.law.seats - 1)
        for color in state.opened:
            now.opened |= 1 << self.read_color(color)
        for color in state.single_last:
            single_last |= 1 << self.read_color(color)

        for i in range(self.law.colors):
            self.c.hand[i].single_last = single_last >> i & 1
        self.now, self.cards, self.decision_count = now, cards, 0
        if now.turn != PB_NOBODY and now.phase == NONE:
            self.give_turn(now.turn, False)
