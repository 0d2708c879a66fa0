from cpython.ref cimport PyObject, _Py_REFCNT

from polyblok._core.native cimport PbShape
from polyblok._core.tables cimport Tables


cdef class Move:
    cdef Tables tables  # None only if someone called Move.__new__
    cdef int number     # the id

    cdef const PbShape *shape(self) except NULL


cdef enum:
    CACHED_MOVES = 1024  # a power of two


cdef class MoveCache:
    cdef Tables tables
    cdef int last                       # the slot used last
    cdef PyObject *moves[CACHED_MOVES]  # owned, or NULL


cdef MoveCache move_cache(Tables tables)
cdef Move new_move(Tables tables, int id)
cdef int read_id(Tables tables, move) except -1


cdef inline PyObject *reuse_move(PyObject *cache, int step, int id) noexcept:
    """Go `step` slots on in a MoveCache, give the Move there an id and return it, borrowed; NULL if it is in use."""
    cdef int slot = ((<MoveCache>cache).last + step) & (CACHED_MOVES - 1)
    cdef PyObject *move = (<MoveCache>cache).moves[slot]
    (<MoveCache>cache).last = slot
    if not move or _Py_REFCNT(move) != 1:
        return NULL
    (<Move>move).number = id
    return move


cdef inline Move make_move(Tables tables, int id):
    cdef PyObject *move = NULL
    if tables.move_cache:
        move = reuse_move(tables.move_cache, 0, id)  # The last one is still in the processor's cache.
        if not move:
            move = reuse_move(tables.move_cache, 1, id)
    return <Move>move if move else new_move(tables, id)
