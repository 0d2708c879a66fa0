from libc.stdint cimport int8_t, int32_t, uint8_t

from polyblok._core.movelist cimport MoveList
from polyblok._core.native cimport PbKernel, PbPosition, PbRule, PbRules
from polyblok._core.referee cimport Referee
from polyblok._core.tables cimport Tables


cdef enum Deed:
    PLACED, LIFTED, PASSED


cdef struct Step:
    int32_t id           # of the move; unused for a pass
    uint8_t deed         # a Deed
    uint8_t color
    int8_t turn          # this and the rest: the position's values before the step
    uint8_t passed
    uint8_t stuck
    uint8_t single_last  # of `color`


cdef struct Pieces:
    int count
    int at[1024]  # the pieces on the board as id << 2 | color, oldest first; no board has more cells


cdef class Position:
    cdef PbPosition c
    cdef const PbRules *law      # points into `referee`; NULL until _begin has run, and never changed after
    cdef const PbKernel *kernel
    cdef Referee referee
    cdef Tables tables
    cdef object rule_set         # the Rules that `referee` was made from
    cdef Step *steps             # owned: everything done since the empty board
    cdef int step_count
    cdef int step_room

    cdef int refuse_unready(self) except -1
    cdef int read_color(self, color) except -1
    cdef int record(self, Deed deed, int color, int id) except -1
    cdef void undo(self) noexcept
    cdef void list_pieces(self, Pieces *pieces) noexcept
    cdef list on_board(self)
    cdef int read_piece(self, piece) except -2
    cdef MoveList moves(self, PbRule rule, piece, covering, without)
    cdef MoveList select(self, PbRule rule, int number, int spot, int id)
    cdef MoveList no_moves(self)
    cdef Position clone(self)
    cdef Position with_attributes(self, Position twin)


cdef inline int require_ready(Position position) except -1:
    return 0 if position.law else position.refuse_unready()
