from libc.stdint cimport int8_t, int32_t, uint8_t

from polyblok._core.native cimport PB_COLORS
from polyblok._core.position cimport Position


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


# The cards of one seat, or of the shared color. The numbers are offsets into CardState.cards.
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


cdef class CardState(Position):
    cdef State now
    cdef bytearray cards  # every pile and discard pile; None until `adopt` has run

    cdef int require_dealt(self) except -1
    cdef int holder(self, int color) noexcept
    cdef int seat(self) noexcept
    cdef int holders(self) noexcept
    cdef int due(self) noexcept
    cdef object lift_of(self, int piece)
    cdef tuple cards_in(self, int start, int end)
    cdef int adopt(self, state) except -1


cdef tuple listed(Few few)
cdef int number_in(tuple members, member) except -1


cdef inline void add(Few *few, int card) noexcept:
    few.cards[few.count] = card
    few.count += 1


cdef inline bint holds(const Few *few, int card) noexcept:
    return (few.count > 0 and few.cards[0] == card) or (few.count > 1 and few.cards[1] == card)


cdef inline void remove(Few *few, int card) noexcept:
    few.count -= 1
    if few.cards[0] == card:
        few.cards[0] = few.cards[1]
