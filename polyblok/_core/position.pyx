"""Pieces on a board, with a log that undoes any change. Whose turn it is belongs to the subclasses."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memmove

from polyblok._core.move cimport make_move, read_id
from polyblok._core.movelist cimport make_move_list
from polyblok._core.native cimport (
    PB_COLORS, PB_OVERLAP, PB_PIECE_USED, PbFault, PbHand, PbMoves, PbMoveStore, PbSet,
    pb_allocate, pb_clear, pb_drop_move, pb_fault, pb_has, pb_keep_covering, pb_lift, pb_mix, pb_moves_in, pb_place,
    pb_plain, pb_points, pb_score, pb_seat,
)

from polyblok._core.arguments import read_count
from polyblok._core.color import COLORS as _COLORS
from polyblok._core.color import read_color
from polyblok._core.errors import PolyblokError, Reason

cdef tuple COLORS = _COLORS
cdef tuple REASONS = (None, Reason.PIECE_USED, Reason.OVERLAP, Reason.OWN_EDGE, Reason.MISSES_START, Reason.NO_CORNER)

# Shared under the GIL: it is filled and copied out with no Python code in between.
cdef PbMoveStore *store = <PbMoveStore *>pb_allocate(sizeof(PbMoveStore))
if not store:
    raise MemoryError


cdef int make_room(Position position, int steps) except -1:
    cdef Step *moved = <Step *>PyMem_Realloc(position.steps, steps * sizeof(Step))
    if not moved:
        raise MemoryError
    position.steps, position.step_room = moved, steps
    return 0


cdef PbRule read_rule(Position position, color, judge, bint edges) except *:
    cdef PbRule rule = pb_plain(position.read_color(color))
    if judge is not None:
        rule.judge = position.read_color(judge)
    rule.edges = edges
    return rule


@cython.no_gc
cdef class Position:
    """Methods with an underscore are for the games layer. They check their arguments like any other.

    A method reads all its arguments before it looks at the position: reading one can run a caller's code.
    """

    def __dealloc__(self):
        PyMem_Free(self.steps)

    def _begin(self, rules, Referee referee not None):
        if self.law:
            raise PolyblokError("this game is set up already: make a new one to start again")
        self.rule_set, self.referee, self.tables = rules, referee, referee.tables
        self.law, self.kernel = &referee.c, referee.tables.kernel
        pb_clear(self.law, &self.c)

    cdef int refuse_unready(self) except -1:
        raise PolyblokError(f"this {type(self).__name__} was never set up: its __init__ did not run")

    cdef int read_color(self, color) except -1:
        require_ready(self)
        cdef int number
        for number in range(self.law.colors):
            if color is COLORS[number]:
                return number
        return read_color(color, self.law.colors)

    cdef int record(self, Deed deed, int color, int id) except -1:
        """Log a step and carry it out. The caller has checked it."""
        if self.step_count == self.step_room:
            make_room(self, 2 * self.step_room + 96)
        self.steps[self.step_count] = Step(
            id, deed, color, self.c.turn, self.c.passed, self.c.stuck, self.c.hand[color].single_last
        )
        self.step_count += 1
        if deed == PLACED:
            pb_place(self.law.tables, &self.c, color, self.law.tables.code_of[id])
        elif deed == LIFTED:
            pb_lift(self.law.tables, &self.c, color, self.law.tables.code_of[id])
        else:
            self.c.passed |= 1 << color
        return 0

    cdef void undo(self) noexcept:
        """Take back the last step, of which there must be one."""
        self.step_count -= 1
        cdef Step step = self.steps[self.step_count]
        if step.deed == PLACED:
            pb_lift(self.law.tables, &self.c, step.color, self.law.tables.code_of[step.id])
        elif step.deed == LIFTED:
            pb_place(self.law.tables, &self.c, step.color, self.law.tables.code_of[step.id])
        self.c.turn, self.c.passed, self.c.stuck = step.turn, step.passed, step.stuck
        self.c.hand[step.color].single_last = step.single_last

    cdef void list_pieces(self, Pieces *pieces) noexcept:
        cdef int i, k, piece
        pieces.count = 0
        for i in range(self.step_count):
            piece = self.steps[i].id << 2 | self.steps[i].color
            if self.steps[i].deed == PLACED:
                pieces.at[pieces.count] = piece
                pieces.count += 1
            elif self.steps[i].deed == LIFTED:
                pieces.count -= 1
                k = pieces.count
                while pieces.at[k] != piece:
                    k -= 1
                memmove(pieces.at + k, pieces.at + k + 1, (pieces.count - k) * sizeof(int))

    cdef list on_board(self):
        """`list_pieces` as a list."""
        cdef Pieces pieces
        cdef int i
        require_ready(self)
        self.list_pieces(&pieces)
        return [pieces.at[i] for i in range(pieces.count)]

    cdef int read_piece(self, piece) except -2:
        """A piece's number, or -1 for None."""
        if piece is None:
            return -1
        return read_count(self.rule_set.pieces.index(piece), "piece", 0, self.tables.c.pieces - 1)

    cdef MoveList moves(self, PbRule rule, piece, covering, without):
        cdef int number = -1, spot = -1, id = -1
        if piece is not None:
            number = self.read_piece(piece)
        if covering is not None:
            spot = self.tables.spot_of(covering)
        if without is not None:
            id = read_id(self.tables, without)
        return self.select(rule, number, spot, id)

    cdef MoveList select(self, PbRule rule, int number, int spot, int id):
        """`moves` for a piece's number, a spot to cover and an id to leave out, each of which may be -1."""
        cdef const PbSet *hand = self.c.hand[rule.color].fits
        if number >= 0:
            if not self.c.hand[rule.color].left[number]:
                return self.no_moves()
            hand = self.tables.c.of_piece[number]
        cdef PbMoves found = self.kernel.generate(self.law, &self.c, rule, hand, store)
        if spot >= 0:
            pb_keep_covering(self.tables.c, &found, spot)
        if id >= 0:
            pb_drop_move(self.tables.c, &found, self.tables.c.code_of[id])
        if spot >= 0 or id >= 0:
            self.kernel.recount(&found)
        return make_move_list(self.tables, &found)

    cdef MoveList no_moves(self):
        cdef PbMoves none = pb_moves_in(store)
        return make_move_list(self.tables, &none)

    cdef Position clone(self):
        """A copy of the core's own fields, of the same class."""
        require_ready(self)
        cdef Position twin = type(self).__new__(type(self))
        if twin is None or twin.law:
            raise PolyblokError(f"cannot copy: {type(self).__name__}.__new__ did not give a blank object")
        make_room(twin, self.step_count + 32)
        if self.step_count:
            memcpy(twin.steps, self.steps, self.step_count * sizeof(Step))
        twin.c, twin.step_count = self.c, self.step_count
        twin.rule_set, twin.referee, twin.tables = self.rule_set, self.referee, self.tables
        twin.law, twin.kernel = self.law, self.kernel
        return twin

    cdef Position with_attributes(self, Position twin):
        """Finish a copy: give it the attributes that a Python subclass has added."""
        attributes = getattr(self, "__dict__", None)
        if attributes:
            (<object>twin).__dict__.update(attributes)
        return twin

    @property
    def rules(self):
        """The `Rules` of this game."""
        require_ready(self)
        return self.rule_set

    @property
    def placed(self):
        """Every piece on the board as `(color, move)`, oldest first, obstacles and set-up included."""
        return tuple([(COLORS[piece & 3], make_move(self.tables, piece >> 2)) for piece in self.on_board()])

    def color_at(self, cell):
        """Return the color on a cell, or None if it is empty."""
        require_ready(self)
        cdef int spot = self.tables.spot_of(cell), color
        for color in range(PB_COLORS):
            if pb_has(self.c.own[color], spot):
                return COLORS[color]
        return None

    def pieces_left(self, color):
        """Return the names of the pieces in a color's hand, in the set's order and once for each copy."""
        cdef PbHand hand = self.c.hand[self.read_color(color)]
        cdef int piece, _
        return tuple([
            self.tables.names[piece] for piece in range(self.tables.c.pieces) for _ in range(hand.left[piece])
        ])

    def points(self, color):
        """Return a color's points by the rule set's scoring, at any time."""
        cdef int number = self.read_color(color)
        return pb_points(self.law, &self.c.hand[number])

    def scores(self):
        """Return each seat's score, at any time: the sum or the worst of the points of its side's colors."""
        require_ready(self)
        cdef int seat
        return tuple([pb_score(self.law, self.c.hand, seat) for seat in range(self.law.seats)])

    def _seat(self, color):
        """The seat that decides for a color. A shared color's depends on how many pieces it has placed."""
        cdef int number = self.read_color(color)
        return pb_seat(self.law, self.c.hand, number)

    def _board_key(self):
        """64 bits for the pieces on the board and the points that they have earned."""
        cdef list pieces = self.on_board()
        cdef uint64_t key = self.tables.salt, piece
        cdef int color
        for piece in pieces:
            key ^= pb_mix(piece + 1)
        for color in range(self.law.colors):  # the order of play matters only where it earned a bonus
            key = pb_mix(key + <uint64_t>pb_points(self.law, &self.c.hand[color]))
        return key

    def _fault(self, color, move, judge=None, bint edges=False):
        """The Reason to refuse a placement, or None. It is measured against `judge`; `edges` lets it share one."""
        cdef PbRule rule = read_rule(self, color, judge, edges)
        cdef int code = self.tables.c.code_of[read_id(self.tables, move)]
        return REASONS[<int>pb_fault(self.law, &self.c, rule, code)]

    def _place(self, color, move):
        """Put a piece down wherever it fits. Returns the Reason if it does not, and None if it was placed.

        Any of the four colors will do, since obstacles have one that the game lacks.
        """
        require_ready(self)
        cdef int number = read_color(color), id = read_id(self.tables, move)
        cdef PbFault fault = pb_fault(self.law, &self.c, pb_plain(number), self.tables.c.code_of[id])
        if fault == PB_PIECE_USED or fault == PB_OVERLAP:
            return REASONS[<int>fault]
        self.record(PLACED, number, id)
        return None
