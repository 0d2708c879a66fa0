from polyblok._core.native cimport PbShape
from polyblok._core.tables cimport Tables


cdef class Move:
    cdef Tables tables  # None only if someone called Move.__new__
    cdef int number     # the id

    cdef const PbShape *shape(self) except NULL


cdef Move make_move(Tables tables, int id)
cdef int read_id(Tables tables, move) except -1
