from libc.stdint cimport int8_t, int32_t, uint8_t

from polyblok._core.native cimport PB_COLORS
from polyblok._core.position cimport Position


# The indices of the members of Card and of Phase, which the module looks up when it is imported.
cdef int SKIP, REVERSE, DRAW_2, WILD, DOUBLE_PLAY, EDGE_TO_EDGE, WARP, RECYCLE
cdef int CARD, PICK, DECLARE, LIFT, RELOCATE, PLACE

cdef enum:
    NONE = -1
    HAND_SIZE = 2


cdef struct CardHand:
    uint8_t count
    uint8_t cards[HAND_SIZE]


# The cards of one seat, or of the shared color. The numbers are offsets into CardPosition.cards.
cdef struct HolderCards:
    int32_t top, bottom             # the pile; it grows only at the bottom, so an undo need not restore any card
    int32_t discards, discards_end
    CardHand hand


# All that a decision can change, apart from the pieces.
cdef struct CardsAndTurn:
    HolderCards by_holder[PB_COLORS]  # by seat, and then the shared color's
    CardHand drawn                    # by Draw 2, or turned up for the shared color
    int32_t lifted                    # the piece that this turn took off the board, as an entry, or NONE
    int8_t turn                       # PB_NOBODY once the game is over
    int8_t phase
    int8_t card                       # in effect this turn, or NONE
    int8_t declared                   # for Wild, or NONE
    int8_t skipped                    # the color that lost the turn before this one, or NONE
    int8_t direction                  # 1 or -1
    uint8_t second                    # the first piece of a Double Play is down
    uint8_t opened                    # colors, a bit each, that have had their first turn
    uint8_t shared_seat               # who takes the shared color's next turn


cdef class CardPosition(Position):
    cdef CardsAndTurn now
    cdef bytearray cards  # every pile and discard pile; None until `load_state` has run

    cdef int require_dealt(self) except -1
    cdef int holder(self, int color) noexcept
    cdef int seat(self) noexcept
    cdef int holders(self) noexcept
    cdef int hand_holders(self) noexcept
    cdef int current_phase(self) noexcept
    cdef object lift_of(self, int entry)
    cdef tuple cards_in(self, int start, int end)
    cdef int load_state(self, state) except -1


cdef tuple card_tuple(CardHand hand)
cdef int index_in(tuple members, member) except -1


cdef inline void add(CardHand *hand, int card) noexcept:
    hand.cards[hand.count] = card
    hand.count += 1


cdef inline bint holds(const CardHand *hand, int card) noexcept:
    return (hand.count > 0 and hand.cards[0] == card) or (hand.count > 1 and hand.cards[1] == card)


cdef inline void remove(CardHand *hand, int card) noexcept:
    hand.count -= 1
    if hand.cards[0] == card:
        hand.cards[0] = hand.cards[1]
