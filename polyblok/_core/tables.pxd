from cpython.ref cimport PyObject
from libc.stdint cimport uint16_t, uint64_t

from polyblok._core.native cimport PbKernel, PbTables


cdef class Tables:
    cdef PbTables *c              # owned
    cdef const PbKernel *kernel
    cdef readonly tuple recipe    # the arguments of tables_for
    cdef readonly tuple names     # of the pieces
    cdef public object reduced    # a shorter pickle than the recipe, which the rules layer may set
    cdef dict shape_numbers       # by outline
    cdef dict spots               # by the name of each cell that has been read
    cdef list cells               # by spot, each Cell that has been asked for
    cdef PyObject *move_cache     # the MoveCache, borrowed, or NULL
    cdef object lattice
    cdef bint up                  # a1 is a triangle that points up
    cdef uint64_t salt            # makes this board's keys differ from another's
    cdef object __weakref__

    cdef bint has_cell(self, int x, int y) noexcept
    cdef int spot_of(self, cell) except -1
    cdef object cell_on(self, int spot)
    cdef int id_of_spots(self, const uint16_t *spots, int count) except -2
    cdef int id_of_cells(self, tuple cells) except -1
    cdef int id_of_text(self, str text) except -1
    cdef tuple cells_of(self, int id)
