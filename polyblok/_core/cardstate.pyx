"""Where the cards lie and how far the turn has got, and how Python reads and sets that."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from polyblok._core.move cimport make_move, read_id
from polyblok._core.native cimport PB_NOBODY, PbRandom, pb_below, pb_stream
from polyblok._core.position cimport require_ready

from polyblok._core import actions
from polyblok._core.arguments import read_count
from polyblok._core.color import COLORS as _COLORS
from polyblok._core.errors import ArgumentError, PolyblokError

cdef tuple COLORS = _COLORS, CARDS = actions.CARDS, PHASES = actions.PHASES
cdef object Lift = actions.Lift
cdef object new_tuple = tuple.__new__  # makes a Lift without running Python code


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
cdef class CardState(Position):
    cdef int require_dealt(self) except -1:
        return self.refuse_unready() if self.cards is None else 0

    cdef int holder(self, int color) noexcept:
        return self.law.seats if self.law.seat_of[color] == PB_NOBODY else self.law.seat_of[color]

    cdef int seat(self) noexcept:
        cdef int seat = self.law.seat_of[self.now.turn]
        return self.now.shared_seat if seat == PB_NOBODY else seat

    cdef int holders(self) noexcept:
        cdef int color, count = 0
        for color in range(self.law.colors):
            count = max(count, self.holder(color) + 1)
        return count

    cdef int due(self) noexcept:
        return NONE if self.now.turn == PB_NOBODY else self.now.phase

    cdef object lift_of(self, int piece):
        return new_tuple(Lift, (COLORS[piece & 3], make_move(self.tables, piece >> 2)))

    cdef tuple cards_in(self, int start, int end):
        return tuple([CARDS[byte & CARD_BITS] for byte in self.cards[start:end]])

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

    def _state(self):
        """The fields of a `State` in the games layer, which describes them."""
        self.require_dealt()
        cdef State now = self.now
        cdef int i, holders = self.holders(), colors = self.law.colors
        piles = [self.cards[now.holdings[i].top:now.holdings[i].bottom] for i in range(holders)]
        buried_by = tuple([tuple([(byte >> 4) - 1 for byte in pile if byte >> 4]) for pile in piles])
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
            "buried_by": buried_by if any(buried_by) else (),
        }

    cdef int adopt(self, state) except -1:
        """Take on a `State` of the games layer. Its phase may be None."""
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
            seats = state.buried_by[i] if state.buried_by else ()
            for place, seat in zip(range(holding.bottom - 1, holding.top - 1, -1), reversed(seats)):
                cards[place] |= (read_count(seat, "a seat", 0, self.law.seats - 1) + 1) << 4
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
        self.now, self.cards = now, cards
        return 0
