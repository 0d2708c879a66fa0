from polyblok._core.batch.native cimport PbView
from polyblok._core.game cimport CoreGame


cdef PbView view_of(CoreGame game) except *
