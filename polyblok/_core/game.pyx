"""Turns: the calls that a Python game loop makes at every move."""

cimport cython
from cpython.type cimport PyType_IsSubtype

from polyblok._core.move cimport Move, make_move, read_id
from polyblok._core.native cimport (
    PB_LEGAL, PB_NOBODY, pb_ended_early, pb_fault, pb_key, pb_limit_hands, pb_may_pass, pb_next_color, pb_one_side_left,
    pb_plain_rule, pb_seat, pb_turns_at,
)
from polyblok._core.position cimport PASSED, PLACED, RESIGNED, Change, require_ready

from polyblok._base.arguments import read_count
from polyblok._base.color import COLORS as _COLORS
from polyblok._base.errors import EmptyHistoryError
from polyblok._base.actions import PASS, is_pass
from polyblok._base.actions import Resignation as _Resignation

cdef extern from "Python.h":
    ctypedef struct PyMethodDef
    ctypedef struct PyMethodDescrObject:
        PyMethodDef *d_method
    object PyDescr_NewMethod(type owner, PyMethodDef *method)

cdef tuple COLORS = _COLORS
cdef object Resignation = _Resignation


cdef object move_of(CoreGame game, Change change):
    if change.kind == PLACED:
        return make_move(game.tables, change.id)
    return PASS if change.kind == PASSED else Resignation(change.id)


@cython.no_gc
cdef class CoreGame(Position):
    """The subclass supplies `_refusal(color, move)`, the error for a move that the rules forbid."""

    def _start(self, color, round=1, passed=(), resigned=()):
        """End the set-up, and give the turn to a color or the next one that can move.

        The round after the last is a game that the round limit has ended.
        """
        cdef int number = self.read_color(color), seat
        cdef int rounds_gone = 0 if round == 1 else read_count(round, "round", 1, self.compiled_rules.rounds + 1) - 1
        for each in passed:
            self.record(PASSED, self.read_color(each), 0)
        for each in resigned:
            seat = self.read_seat(each)
            self.record(RESIGNED, self.first_color_of(seat), seat)
        self.setup_length, self.c.turns = self.log_length, rounds_gone * self.compiled_rules.colors
        self.resume(number)

    cdef void resume(self, int color) noexcept:
        """`give_turn`, which alone does not look for resignations."""
        self.listed = None
        if pb_one_side_left(self.compiled_rules, self.c.hand):
            self.c.turn = PB_NOBODY
        else:
            self.kernel.give_turn(self.compiled_rules, &self.c, color)

    @property
    def turn(self):
        """The color to move, which always has a move; None when the game is over."""
        require_ready(self)
        return None if self.c.turn == PB_NOBODY else COLORS[self.c.turn]

    @property
    def player(self):
        """The seat that decides now, from 0; None when the game is over."""
        require_ready(self)
        return None if self.c.turn == PB_NOBODY else pb_seat(self.compiled_rules, self.c.hand, self.c.turn)

    @property
    def is_over(self):
        """Whether the game has ended."""
        require_ready(self)
        return self.c.turn == PB_NOBODY

    @property
    def can_pass(self):
        """Whether `PASS` may be pushed now."""
        require_ready(self)
        return pb_may_pass(self.compiled_rules, &self.c)

    def legal_moves(self, color=None, *, piece=None, covering=None):
        """Return the moves of the color to move, or those that `color` would have if it were its turn.

        Args:
            color: A `Color`, its number or its name.
            piece: Keep only this piece's moves. A name or a `Piece`.
            covering: Keep only the moves that cover this cell.
        """
        require_ready(self)
        if color is None and piece is None and covering is None:
            self.was_asked = True
            if self.listed is not None:
                return self.listed
        cdef int number = self.c.turn if color is None else self.read_color(color)
        # Read even when the game is over, so that a wrong piece or cell is always reported.
        cdef int only = -1 if piece is None else self.read_piece(piece)
        cdef int spot = -1 if covering is None else self.tables.spot_of(covering)
        if self.c.turn == PB_NOBODY or number == PB_NOBODY:
            return self.no_moves()
        return self.select(pb_plain_rule(number), only, spot, -1)

    def can_move(self, color):
        """Tell whether a color would have a move if it were its turn."""
        cdef int number = self.read_color(color)
        return self.c.turn != PB_NOBODY and self.kernel.can_move(self.compiled_rules, &self.c, pb_plain_rule(number))

    cdef int play(self, int color, int id) except -1:
        if self.c.turn == PB_NOBODY or pb_fault(
            self.compiled_rules, &self.c, pb_plain_rule(color), self.compiled_rules.tables.code_of[id]
        ) != PB_LEGAL:
            raise self._refusal(COLORS[color] if color >= 0 else None, make_move(self.tables, id))
        self.record(PLACED, color, id)
        if self.compiled_rules.rounds:  # Out of turn, the colors in between lose theirs.
            self.c.turns = pb_turns_at(self.compiled_rules, &self.c, color)
        return self.end_turn(pb_next_color(self.compiled_rules, color))

    cdef int end_turn(self, int color) except -1:
        """Give the turn to a color or the next one that can move, after a placement.

        Whoever asked for the last position's moves will ask for these too, and listing them shows that there is one.
        """
        cdef bint was_asked = self.was_asked
        self.listed, self.was_asked = None, False
        if was_asked and not self.compiled_rules.rounds and not pb_ended_early(self.compiled_rules, self.c.hand):
            while self.c.stuck >> color & 1:  # The one that was on turn is not.
                color = pb_next_color(self.compiled_rules, color)
            self.c.turn = color
            self.listed = self.select(pb_plain_rule(color), -1, -1, -1)
            if self.listed.moves.total:
                return 0
            self.listed = None
            self.c.stuck |= 1 << color
        self.kernel.give_turn(self.compiled_rules, &self.c, color)
        return 0

    cdef int play_other(self, move) except -1:
        """Pass, or resign."""
        cdef int seat
        if move is PASS:
            if not pb_may_pass(self.compiled_rules, &self.c):
                raise self._refusal(self.turn, PASS)
            self.record(PASSED, self.c.turn, 0)
            self.resume(pb_next_color(self.compiled_rules, self.c.turn))
        else:
            seat = self.read_seat(move.seat)
            if self.c.turn == PB_NOBODY or self.has_resigned(seat):
                raise self._refusal(self.turn, move)
            self.record(RESIGNED, self.first_color_of(seat), seat)
            self.resume(self.c.turn)
        return 0

    def push(self, move):
        """Play a move: a `Move`, its id, its text, a list of its cells, or `PASS`. A refused move changes nothing.

        Raises:
            InvalidMoveError: It is not a move of this board at all.
            IllegalMoveError: The rules forbid it here.
        """
        require_ready(self)
        cdef int id
        if type(move) is not Move and type(move) is not int:
            if type(move) is Resignation:
                self.play_other(move)
                return
            # Cells with a comma between them are no pass, and this test is much quicker than the call.
            if not (type(move) is str and "," in <str>move) and is_pass(move):
                self.play_other(PASS)
                return
        try:
            id = read_id(self.tables, move)
        except ValueError as error:
            self._point_to_find(move, error)
            raise
        self.play(self.c.turn, id)

    def push_as(self, color, move):
        """Place a piece for any color, out of turn if need be, as game records and engine protocols may.

        The placement is checked like any other, and play goes on from the color after it.
        """
        cdef int number = self.read_color(color)
        self.play(number, read_id(self.tables, move))

    def pop(self):
        """Take back the last move and return it.

        Raises:
            EmptyHistoryError: No move has been played.
        """
        require_ready(self)
        if self.log_length <= self.setup_length:
            raise EmptyHistoryError("there is no move to take back: the game is at its start")
        self.undo()
        self.listed = None
        if self.compiled_rules.rounds:
            pb_limit_hands(self.compiled_rules, &self.c)
        return move_of(self, self.log[self.log_length])

    @property
    def history(self):
        """The moves played, as `(color, move)` pairs. A stuck color's skipped turns are not among them."""
        require_ready(self)
        cdef Change change
        cdef list pairs = []
        # The log is read again each time: making a tuple can start the garbage collector, which can run any code.
        while self.setup_length + len(pairs) < self.log_length:
            change = self.log[self.setup_length + len(pairs)]
            pairs.append((COLORS[change.color], move_of(self, change)))
        return tuple(pairs)

    def _colors_on_turn(self):
        """For each entry of `history`, the color whose turn it was."""
        cdef int i
        return [COLORS[self.log[i].turn] for i in range(self.setup_length, self.log_length)]

    @property
    def key(self):
        """64 bits that are equal for equal positions, in any process and whatever the order of the moves."""
        require_ready(self)
        return pb_key(self.compiled_rules, &self.c, self.pieces_key)

    def copy(self):
        """Return an independent game with the same position and history."""
        cdef CoreGame twin = self.clone()
        twin.setup_length = self.setup_length
        return self.with_attributes(twin)


def specialize_calls(type subclass not None):
    """Give a subclass of CoreGame its own descriptors of the methods that a game loop calls.

    CPython takes its quick path to a compiled method only if the object's type is exactly the descriptor's.
    """
    if not PyType_IsSubtype(subclass, CoreGame):
        raise TypeError(f"{subclass.__name__} is not a subclass of CoreGame")
    for name in "legal_moves", "push", "pop":
        inherited = getattr(CoreGame, name)
        setattr(subclass, name, PyDescr_NewMethod(subclass, (<PyMethodDescrObject *>inherited).d_method))
