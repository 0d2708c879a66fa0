from polyblok._core.native cimport PbMoves
from polyblok._core.tables cimport Tables


cdef class MoveList:
    cdef Tables tables  # None, with no moves, only if someone called MoveList.__new__
    cdef PbMoves moves  # its three arrays are one block, owned through `set`

    cdef int set_bit_of(self, move) except -2


cdef MoveList make_move_list(Tables tables, const PbMoves *moves)
