from polyblok._core.cardstate cimport CardState, Few, Holding
from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport PbRule


cdef class CardTurns(CardState):
    cdef bint is_out(self, int color) noexcept
    cdef bint fits(self, int color, int judge, bint edges) noexcept
    cdef bint card_makes_room(self, int color, int card) noexcept
    cdef bint can_place(self, int color) noexcept
    cdef bint leads_to_placing(self, int card) noexcept
    cdef Few *offer(self) noexcept
    cdef bint may_lift_from(self, int color) noexcept
    cdef bint has_another_place(self, int piece) except -1
    cdef bint may_lift(self, int piece) except -1
    cdef PbRule placing_rule(self) noexcept
    cdef int barred_id(self) noexcept
    cdef int piece_of(self, int id) noexcept
    cdef MoveList placements(self, int piece, int spot)
    cdef bint may_put(self, int id) noexcept
    cdef int draw(self, Holding *holding, Few *few, int up_to) except -1
    cdef int able_from(self, int color) noexcept
    cdef int after(self, int color) noexcept
    cdef int give_turn(self, int color, bint skip) except -1
    cdef int end_turn(self) except -1
    cdef int go_on_to_placing(self) except -1
    cdef int play_card(self, int card) except -1
    cdef int take_effect(self, int card) except -1
    cdef int lift(self, int piece) except -1
    cdef int put(self, int id) except -1
