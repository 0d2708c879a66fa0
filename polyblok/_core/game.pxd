from polyblok._core.position cimport Position


cdef class CoreGame(Position):
    cdef int setup_length  # so many changes at the start of the log set the position up, and are not history

    cdef int play(self, int color, int id) except -1
    cdef int play_other(self, move) except -1
    cdef void resume(self, int color) noexcept
