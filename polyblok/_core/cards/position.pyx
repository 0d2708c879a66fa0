"""Where the cards lie and the phase of the turn, and how Python reads and sets that."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from polyblok._core.move cimport make_move, read_id
from polyblok._core.native cimport (
    PB_NOBODY, PbRng, pb_below, pb_entry_color, pb_entry_id, pb_make_entry, pb_make_pile_card, pb_pile_card,
    pb_pile_seat, pb_resign, pb_stream,
)
from polyblok._core.position cimport require_ready

from polyblok._base import actions as _actions
from polyblok._base.arguments import read_count
from polyblok._base.color import COLORS as _COLORS
from polyblok._base.errors import ArgumentError, PolyblokError

cdef tuple COLORS = _COLORS, CARDS = _actions.CARDS, PHASES = _actions.PHASES
cdef object Lift = _actions.Lift
cdef object new_tuple = tuple.__new__  # makes a Lift without running Python code

SKIP, REVERSE, DRAW_2, WILD = map(CARDS.index, ("skip", "reverse", "draw_2", "wild"))
DOUBLE_PLAY, EDGE_TO_EDGE, WARP, RECYCLE = map(CARDS.index, ("double_play", "edge_to_edge", "warp", "recycle"))
CARD, PICK, DECLARE = map(PHASES.index, ("card", "pick", "declare"))
LIFT, RELOCATE, PLACE = map(PHASES.index, ("lift", "relocate", "place"))


cdef tuple card_tuple(CardHand hand):
    if hand.count == 2:
        return CARDS[min(hand.cards[0], hand.cards[1])], CARDS[max(hand.cards[0], hand.cards[1])]
    return (CARDS[hand.cards[0]],) if hand.count else ()


cdef int index_in(tuple members, member) except -1:
    cdef int number
    for number in range(len(members)):
        if members[number] is member:
            return number
    raise ArgumentError(f"expected one of {', '.join(map(str, members))}")


cdef CardHand read_hand(cards) except *:
    cdef CardHand hand
    memset(&hand, 0, sizeof(hand))
    for card in cards:
        if hand.count == HAND_SIZE:
            raise ArgumentError("a hand holds at most two cards")
        add(&hand, index_in(CARDS, card))
    return hand


cdef int append_cards(bytearray memory, tuple cards, int room) except -1:
    """Append cards and some room after them, and return where they start."""
    cdef int start = len(memory), i
    for i in range(len(cards) + room):
        memory.append(index_in(CARDS, cards[i]) if i < len(cards) else 0)
    return start


cdef object member_or_none(tuple members, int number):
    return None if number == NONE else members[number]


def shuffled(cards, uint64_t seed, uint64_t stream):
    """Return the cards in an order that depends on the arguments alone, on any platform and in any Python."""
    cdef list order = list(cards)
    cdef PbRng rng = pb_stream(seed, stream)
    cdef int i, k
    for i in range(len(order) - 1, 0, -1):
        k = pb_below(&rng, i + 1)
        order[i], order[k] = order[k], order[i]
    return order


@cython.no_gc
cdef class CardPosition(Position):
    cdef int require_dealt(self) except -1:
        return self.refuse_unready() if self.cards is None else 0

    cdef int holder(self, int color) noexcept:
        cdef int seat = self.compiled_rules.seat_of[color]
        return self.compiled_rules.seats if seat == PB_NOBODY else seat

    cdef int seat(self) noexcept:
        cdef int seat = self.compiled_rules.seat_of[self.now.turn]
        return self.now.shared_seat if seat == PB_NOBODY else seat

    cdef int holders(self) noexcept:
        cdef int color, count = 0
        for color in range(self.compiled_rules.colors):
            count = max(count, self.holder(color) + 1)
        return count

    cdef int hand_holders(self) noexcept:
        return self.holders() if self.compiled.shared_hand else self.compiled_rules.seats

    cdef int current_phase(self) noexcept:
        return NONE if self.now.turn == PB_NOBODY else self.now.phase

    cdef object lift_of(self, int entry):
        return new_tuple(Lift, (COLORS[pb_entry_color(entry)], make_move(self.tables, pb_entry_id(entry))))

    cdef tuple cards_in(self, int start, int end):
        return tuple([CARDS[pb_pile_card(byte)] for byte in self.cards[start:end]])

    @property
    def turn(self):
        """The color whose turn it is, which always has an action; None when the game is over."""
        self.require_dealt()
        return member_or_none(COLORS, self.now.turn)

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
        return member_or_none(PHASES, self.current_phase())

    @property
    def card(self):
        """The `Card` in effect: the last one played in this turn, or None."""
        self.require_dealt()
        return member_or_none(CARDS, self.now.card)

    @property
    def declared(self):
        """The `Color` that a Wild has declared in this turn, or None."""
        self.require_dealt()
        return member_or_none(COLORS, self.now.declared)

    @property
    def lifted(self):
        """The `Lift` of the piece that Warp is moving or that Recycle took back in this turn, or None."""
        self.require_dealt()
        return None if self.now.lifted == NONE else self.lift_of(self.now.lifted)

    @property
    def skipped(self):
        """The `Color` that a Skip made lose the turn before this one, or None."""
        self.require_dealt()
        return member_or_none(COLORS, self.now.skipped)

    @property
    def direction(self):
        """1 while play goes blue, yellow, red, green, and -1 while it goes the other way."""
        self.require_dealt()
        return self.now.direction

    def _get_state(self):
        """The fields of a `ShuffleState` in the games layer, which describes them."""
        self.require_dealt()
        cdef CardsAndTurn now = self.now
        cdef int i, holders = self.holders(), colors = self.compiled_rules.colors
        piles = [self.cards[now.by_holder[i].top:now.by_holder[i].bottom] for i in range(holders)]
        buried_by = tuple([
            tuple([pb_pile_seat(byte) for byte in pile if pb_pile_seat(byte) != NONE]) for pile in piles
        ])
        return {
            "turn": self.turn,
            "phase": self.phase,
            "hands": tuple([card_tuple(now.by_holder[i].hand) for i in range(self.hand_holders())]),
            "piles": tuple([self.cards_in(now.by_holder[i].top, now.by_holder[i].bottom) for i in range(holders)]),
            "discards": tuple([
                self.cards_in(now.by_holder[i].discards, now.by_holder[i].discards_end) for i in range(holders)
            ]),
            "drawn": card_tuple(now.drawn),
            "direction": now.direction,
            "opened": tuple([COLORS[i] for i in range(colors) if now.opened >> i & 1]),
            "single_last": self._single_last_colors(),
            "shared_seat": now.shared_seat,
            "skipped": self.skipped,
            "card": self.card,
            "declared": self.declared,
            "lifted": self.lifted,
            "second": bool(now.second),
            "buried_by": buried_by if any(buried_by) else (),
            "resigned": self.resigned,
            "turns": self.c.turns,
        }

    cdef int load_state(self, state) except -1:
        """Load a `ShuffleState` of the games layer. Its phase may be None."""
        require_ready(self)
        cdef CardsAndTurn now
        cdef HolderCards *held
        cdef bytearray cards = bytearray()
        cdef int i, single_last = 0, room
        memset(&now, 0, sizeof(now))
        now.drawn = read_hand(state.drawn)
        for i in range(self.holders()):
            held = &now.by_holder[i]
            if i < self.hand_holders():
                held.hand = read_hand(state.hands[i])
            pile, discards = tuple(state.piles[i]), tuple(state.discards[i])
            room = len(pile) + 2 * HAND_SIZE  # each card yet to be played adds at most one to either pile
            held.top = append_cards(cards, pile, room)
            held.discards = append_cards(cards, discards, room)
            held.bottom, held.discards_end = held.top + len(pile), held.discards + len(discards)
            seats = state.buried_by[i] if state.buried_by else ()
            for place, seat in zip(range(held.bottom - 1, held.top - 1, -1), reversed(seats)):
                cards[place] = pb_make_pile_card(cards[place], self.read_seat(seat))
        now.turn = PB_NOBODY if state.turn is None else self.read_color(state.turn)
        now.phase = NONE if state.phase is None else index_in(PHASES, state.phase)
        now.card = NONE if state.card is None else index_in(CARDS, state.card)
        now.declared = NONE if state.declared is None else self.read_color(state.declared)
        now.skipped = NONE if state.skipped is None else self.read_color(state.skipped)
        now.lifted = NONE
        if state.lifted is not None:
            now.lifted = pb_make_entry(read_id(self.tables, state.lifted.move), self.read_color(state.lifted.color))
        elif now.phase == RELOCATE:
            raise PolyblokError("no piece is lifted, so none can be put down again")
        now.direction = -1 if state.direction < 0 else 1
        now.second = bool(state.second)
        now.shared_seat = read_count(state.shared_seat, "the shared color's seat", 0, self.compiled_rules.seats - 1)
        for color in state.opened:
            now.opened |= 1 << self.read_color(color)
        for color in state.single_last:
            single_last |= 1 << self.read_color(color)
        resigned = [self.read_seat(seat) for seat in state.resigned]
        cdef int turns = read_count(state.turns, "'turns'", 0, self.compiled_rules.rounds * self.compiled_rules.colors)

        self.c.turns = turns
        for i in resigned:
            pb_resign(self.compiled_rules, &self.c, i)
        for i in range(self.compiled_rules.colors):
            self.c.hand[i].single_last = single_last >> i & 1
        self.now, self.cards = now, cards
        return 0
