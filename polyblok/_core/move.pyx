"""A placement as a value, and the reading of whatever callers pass for one."""

cimport cython
from cpython.ref cimport Py_INCREF, Py_XDECREF

from polyblok._core.native cimport pb_shape

from polyblok._base import notebook
from polyblok._base.arguments import as_integer
from polyblok._base.cells import read_cells, read_move_cells
from polyblok._base.color import Color
from polyblok._base.errors import InvalidMoveError, brief


@cython.final
@cython.no_gc
@cython.total_ordering
cdef class Move:
    """One piece on particular cells, whatever its color. Moves sort by id."""

    def __init__(self, *args, **kwargs):
        raise InvalidMoveError("a Move belongs to a board: get one from game.legal_moves() or rules.move(text)")

    cdef const PbShape *shape(self) except NULL:
        if self.tables is None:
            raise InvalidMoveError("this Move was never set up: get one from game.legal_moves() or rules.move(text)")
        return pb_shape(self.tables.c, self.tables.c.code_of[self.number])

    @property
    def id(self):
        """The move's number, from 0 to `rules.move_count - 1`. It never changes."""
        self.shape()
        return self.number

    @property
    def piece(self):
        """The name of the piece, a key of `rules.pieces`."""
        cdef int piece = self.shape().piece
        return self.tables.names[piece]

    @property
    def orientation(self):
        """The index of the way it lies in the piece's `orientations`."""
        return self.shape().orientation

    @property
    def size(self):
        """The number of cells."""
        return self.shape().size

    @property
    def cells(self):
        """The cells covered, in the order a1, b1, ..., a2."""
        self.shape()
        return self.tables.cells_of(self.number)

    def __str__(self):
        return ",".join(self.cells)

    def __repr__(self):
        return "<Move, not set up>" if self.tables is None else f"<Move {self.piece} {self}>"

    @property
    def _tables(self):
        self.shape()
        return self.tables

    def _repr_svg_(self):
        return notebook.picture(self)

    def __hash__(self):
        return self.number

    def __eq__(self, other):
        if not isinstance(other, Move):
            return NotImplemented
        return self.tables is (<Move>other).tables and self.number == (<Move>other).number

    def __lt__(self, other):
        if not isinstance(other, Move) or self.tables is not (<Move>other).tables:
            return NotImplemented
        return self.number < (<Move>other).number

    def __reduce__(self):
        return read_move, (self.tables, self.id)


@cython.final
@cython.no_gc
cdef class MoveCache:
    """A ring of one board's Moves. One that nobody else holds is used again, which costs less than freeing it and
    making another. They refer to the tables, so rules own the cache and the tables borrow it.
    """

    def __dealloc__(self):
        cdef int slot
        if self.tables is not None:
            self.tables.move_cache = NULL
        for slot in range(CACHED_MOVES):
            Py_XDECREF(self.moves[slot])


cdef MoveCache move_cache(Tables tables):
    if tables.move_cache:
        return <MoveCache>tables.move_cache
    cdef MoveCache cache = MoveCache.__new__(MoveCache)
    cache.tables, tables.move_cache = tables, <PyObject *>cache
    return cache


cdef Move new_move(Tables tables, int id):
    """A fresh Move. It takes the cache's last slot from one that is still in use."""
    cdef Move move = Move.__new__(Move)
    cdef PyObject **slot
    move.tables = tables
    move.number = id
    if tables.move_cache:
        slot = &(<MoveCache>tables.move_cache).moves[(<MoveCache>tables.move_cache).last]
        Py_XDECREF(slot[0])
        Py_INCREF(move)
        slot[0] = <PyObject *>move
    return move


cdef int read_id(Tables tables, move) except -1:
    """The id of a Move, an id, a text or cells. It may run a caller's code, so read game state only after it."""
    if type(move) is Move:
        if (<Move>move).tables is not tables:
            raise InvalidMoveError(f"{move} is a move of another board or piece set")
        return (<Move>move).number
    if isinstance(move, str):
        return tables.id_of_text(move) if type(move) is str else tables.id_of_cells(read_cells(move))
    if isinstance(move, (list, tuple, set, frozenset)):
        return tables.id_of_cells(read_move_cells(move))
    number = move if type(move) is int else None if isinstance(move, Color) else as_integer(move)
    if number is None:
        raise InvalidMoveError(f"{brief(move)} is not a move: give a Move, its id or its cells like 'a20,b20'")
    if not 0 <= number < tables.c.placements:
        raise InvalidMoveError(f"{brief(number)} is not a move id: they run from 0 to {tables.c.placements - 1}")
    return number


def read_move(Tables tables not None, move):
    """Return the Move that a Move, an id, a text or a list of cells stands for."""
    return make_move(tables, read_id(tables, move))
