from polyblok._core.movelist cimport MoveList
from polyblok._core.position cimport Position


cdef class CoreGame(Position):
    cdef int setup_length  # so many changes at the start of the log set the position up, and are not history
    cdef bint was_asked    # for all its legal moves, since the last placement
    cdef MoveList listed   # the legal moves, if `end_turn` listed them; or None

    cdef int play(self, int color, int id) except -1
    cdef int end_turn(self, int color) except -1
    cdef int play_other(self, move) except -1
    cdef void resume(self, int color) noexcept
