from libc.stdint cimport uint64_t

from polyblok._core.native cimport PbKernel, PbTables


cdef class Tables:
    cdef PbTables *c              # owned
    cdef const PbKernel *kernel
    cdef readonly tuple recipe    # the arguments of tables_for
    cdef readonly tuple names     # of the pieces
    cdef dict shape_numbers       # by Orientation
    cdef object lattice
    cdef bint up                  # a1 is a triangle that points up
    cdef uint64_t salt            # makes this board's keys differ from another's
    cdef object __weakref__

    cdef bint has_cell(self, int x, int y) noexcept
    cdef int spot_of(self, cell) except -1
    cdef int id_of_cells(self, tuple cells) except -1
    cdef tuple cells_of(self, int id)
