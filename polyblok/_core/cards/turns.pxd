from polyblok._core.cards.position cimport CardPosition, CardHand, HolderCards
from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport PbPlacingRule


cdef class CardTurns(CardPosition):
    cdef bint awaits_card(self) noexcept
    cdef bint awaits_move(self) noexcept
    cdef bint is_out(self, int color) noexcept
    cdef bint is_resigned(self, int color) noexcept
    cdef bint fits(self, int color, int judged_as, bint edges) noexcept
    cdef bint card_gives_move(self, int color, int card) noexcept
    cdef bint can_place(self, int color) noexcept
    cdef bint allows_placement(self, int card) noexcept
    cdef CardHand *choices(self) noexcept
    cdef bint may_lift_from(self, int color) noexcept
    cdef bint fits_elsewhere(self, int entry) except -1
    cdef bint may_lift(self, int entry) except -1
    cdef PbPlacingRule placing_rule(self) noexcept
    cdef int forbidden_id(self) noexcept
    cdef int piece_of(self, int id) noexcept
    cdef MoveList placements(self, int piece, int spot)
    cdef bint may_put(self, int id) noexcept
    cdef int draw(self, HolderCards *held, CardHand *hand, int up_to) except -1
    cdef int bury_drawn(self) except -1
    cdef int first_that_can_place(self, int color, int *turns) noexcept
    cdef void pass_shared_color(self) noexcept
    cdef int next_color(self, int color) noexcept
    cdef int give_turn(self, int color, int turns, bint skip) except -1
    cdef int end_turn(self) except -1
    cdef int begin_placing(self) except -1
    cdef int play_card(self, int card) except -1
    cdef int apply_effect(self, int card) except -1
    cdef bint may_lift_any(self) except -1
    cdef int lift(self, int entry) except -1
    cdef int put(self, int id) except -1
    cdef int put_lifted(self, int id) except -1
    cdef int retire(self, int seat) except -1
