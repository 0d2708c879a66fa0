"""Turns: the calls that a Python game loop makes at every move."""

cimport cython
from libc.stdint cimport uint64_t

from polyblok._core.move cimport Move, make_move, read_id
from polyblok._core.native cimport PB_LEGAL, PB_NOBODY, pb_fault, pb_mix, pb_next_color, pb_plain_rule, pb_seat
from polyblok._core.position cimport PASSED, PLACED, Change, require_ready

from polyblok._base.color import COLORS as _COLORS
from polyblok._base.errors import EmptyHistoryError
from polyblok._base.passing import PASS, is_pass

cdef tuple COLORS = _COLORS


cdef object move_of(CoreGame game, Change change):
    return PASS if change.kind == PASSED else make_move(game.tables, change.id)


@cython.no_gc
cdef class CoreGame(Position):
    """The subclass supplies `_refusal(color, move)`, the error for a move that the rules forbid."""

    def _start(self, color):
        """End the set-up, and give the turn to a color or the next one that can move."""
        cdef int number = self.read_color(color)
        self.setup_length = self.log_length
        self.kernel.give_turn(self.compiled_rules, &self.c, number)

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
        return self.compiled_rules.passing != 0 and self.c.turn != PB_NOBODY

    def legal_moves(self, color=None, *, piece=None, covering=None):
        """Return the moves of the color to move, or those that `color` would have if it were its turn.

        Args:
            color: A `Color`, its number or its name.
            piece: Keep only this piece's moves. A name or a `Piece`.
            covering: Keep only the moves that cover this cell.
        """
        require_ready(self)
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
        self.kernel.give_turn(self.compiled_rules, &self.c, pb_next_color(self.compiled_rules, color))
        return 0

    def push(self, move):
        """Play a move: a `Move`, its id, its text, or `PASS`. A move that is refused changes nothing.

        Raises:
            InvalidMoveError: It is not a move of this board at all.
            IllegalMoveError: The rules forbid it here.
        """
        require_ready(self)
        cdef int id
        if type(move) is Move or type(move) is int or not is_pass(move):
            id = read_id(self.tables, move)
            self.play(self.c.turn, id)
        elif self.compiled_rules.passing and self.c.turn != PB_NOBODY:
            self.record(PASSED, self.c.turn, 0)
            self.kernel.give_turn(self.compiled_rules, &self.c, pb_next_color(self.compiled_rules, self.c.turn))
        else:
            raise self._refusal(self.turn, PASS)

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
        return move_of(self, self.log[self.log_length])

    def _changes(self):
        """Each change as `(color, move, the color whose turn it was)`, the set-up's with None for that."""
        require_ready(self)
        cdef Change change
        cdef list changes = []
        # The log is read again each time: making a tuple can start the garbage collector, which can run any code.
        while len(changes) < self.log_length:
            change = self.log[len(changes)]
            turn = None if len(changes) < self.setup_length else COLORS[change.turn]
            changes.append((COLORS[change.color], move_of(self, change), turn))
        return changes

    @property
    def key(self):
        """64 bits that are equal for equal positions, in any process and whatever the order of the moves."""
        cdef uint64_t key = self._board_key()
        return pb_mix(key + <uint64_t>((self.c.turn + 1) << 4 | (0 if self.c.turn == PB_NOBODY else self.c.passed)))

    def copy(self):
        """Return an independent game with the same position and history."""
        cdef CoreGame twin = self.clone()
        twin.setup_length = self.setup_length
        return self.with_attributes(twin)
