from cpython.ref cimport PyObject

from polyblok._core.native cimport PbShape
from polyblok._core.tables cimport Tables


cdef class Move:
    cdef Tables tables  # None only if someone called Move.__new__
    cdef int number     # the id

    cdef const PbShape *shape(self) except NULL


cdef class MoveCache:
    cdef Tables tables
    cdef PyObject **moves  # by id: owned, or NULL


cdef MoveCache move_cache(Tables tables)
cdef Move new_move(Tables tables, int id)
cdef int read_id(Tables tables, move) except -1


cdef inline Move make_move(Tables tables, int id):
    cdef PyObject *made = (<MoveCache>tables.move_cache).moves[id] if tables.move_cache else NULL
    return <Move>made if made else new_move(tables, id)
