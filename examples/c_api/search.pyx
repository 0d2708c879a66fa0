# cython: language_level=3
"""Two small searches on polyblok's C API. Neither holds the GIL, or calls Python for a move."""

from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport free, malloc
from polyblok_api cimport POLYBLOK_MAX_SEATS, PolyblokApi, PolyblokPosition, polyblok_import

cdef const PolyblokApi *api = polyblok_import()


cdef class Stack:
    """A position and a list of ids for each ply, starting from a game. The lists are as long as any can be."""

    cdef char *positions
    cdef int32_t *ids
    cdef int room

    def __cinit__(self, game, size_t plies):
        self.room = game.rules.move_count
        self.positions = <char *>malloc((plies + 1) * api.position_size)
        self.ids = <int32_t *>malloc(plies * self.room * sizeof(int32_t))
        if not (self.positions and self.ids):
            raise MemoryError
        api.from_game(<PolyblokPosition *>self.positions, <PyObject *>game)

    def __dealloc__(self):
        free(self.positions)
        free(self.ids)


cdef PolyblokPosition *child_of(PolyblokPosition *position, int32_t action) noexcept nogil:
    """Play an action on a copy, which is the stack's next position."""
    cdef PolyblokPosition *child = <PolyblokPosition *>(<char *>position + api.position_size)
    api.copy(child, position)
    api.play(child, action)
    return child


cdef uint64_t count_leaves(PolyblokPosition *position, int depth, int32_t *ids, int room) noexcept nogil:
    if depth == 1:
        return api.count(position)
    cdef uint64_t leaves = 0
    cdef int i
    for i in range(api.list_ids(position, ids, room)):
        leaves += count_leaves(child_of(position, ids[i]), depth - 1, ids + room, room)
    return leaves


def perft(game, int depth):
    """Return what `game.perft(depth)` does."""
    if not 1 <= depth <= 100:
        raise ValueError(f"depth must be from 1 to 100, not {depth}")
    cdef Stack stack = Stack(game, depth)
    cdef uint64_t leaves
    with nogil:
        leaves = count_leaves(<PolyblokPosition *>stack.positions, depth, stack.ids, stack.room)
    return leaves


cdef enum:
    PLAYOUTS = 32


def best_move(game, uint64_t seed=0):
    """Return the id of the move after which random games end with the best lead over the average score."""
    cdef Stack stack = Stack(game, 1)
    cdef PolyblokPosition *root = <PolyblokPosition *>stack.positions
    cdef int32_t scores[PLAYOUTS * POLYBLOK_MAX_SEATS]
    cdef int seat = api.player(root), seats = api.scores(root, scores), best = -1, i, k
    cdef int64_t lead, best_lead = 0
    if seat < 0:
        raise ValueError("the game is over")
    with nogil:
        for i in range(api.list_ids(root, stack.ids, stack.room)):
            if api.playouts(child_of(root, stack.ids[i]), PLAYOUTS, seed, scores) < 0:
                raise MemoryError
            lead = 0
            for k in range(PLAYOUTS * seats):
                lead += scores[k] * (seats - 1 if k % seats == seat else -1)
            if best < 0 or lead > best_lead:
                best, best_lead = stack.ids[i], lead
    return best
