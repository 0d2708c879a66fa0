"""Decisions with cards: the calls that a Python game loop makes, and the log that takes them back."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from polyblok._core.cards.position cimport (
    CARD, DECLARE, LIFT, NONE, PICK, PLACE, CardHand, CardsAndTurn, add, holds, card_tuple, index_in,
)
from polyblok._core.cards.turns cimport CardTurns
from polyblok._core.move cimport Move, make_move, read_id
from polyblok._core.native cimport PB_NOBODY, pb_cell_spot, pb_entry_id, pb_make_entry, pb_plain_rule, pb_shape
from polyblok._core.position cimport PlacedPieces

from polyblok._base import actions as _actions
from polyblok._base import color as _color
from polyblok._base.errors import EmptyHistoryError
from polyblok._base.actions import Resignation as _Resignation

cdef object Card = _actions.Card, Lift = _actions.Lift, Color = _color.Color, Resignation = _Resignation
cdef tuple COLORS = _color.COLORS, CARDS = _actions.CARDS


cdef struct Decision:
    CardsAndTurn before
    int32_t log_length  # the position's, before the decision
    int32_t value       # by before.phase: a card, a color, the entry of a piece to lift, or an id
    int32_t turns       # the position's, before the decision
    bint resigns        # `value` is the seat that resigns, whatever the phase


@cython.no_gc
cdef class CardGame(CardTurns):
    """The subclass supplies `_read_action(value)`, which parses text, and `_refusal(action)`, the error to raise."""

    cdef Decision *decisions  # owned
    cdef int decision_count
    cdef int decision_capacity

    def __dealloc__(self):
        PyMem_Free(self.decisions)

    cdef int reserve(self, int decisions) except -1:
        cdef Decision *moved = <Decision *>PyMem_Realloc(self.decisions, decisions * sizeof(Decision))
        if not moved:
            raise MemoryError
        self.decisions, self.decision_capacity = moved, decisions
        return 0

    cdef int log_decision(self, int value, bint resigns=False) except -1:
        if self.decision_count == self.decision_capacity:
            self.reserve(2 * self.decision_capacity + 256)
        cdef Decision *decision = &self.decisions[self.decision_count]
        decision.before, decision.log_length, decision.value = self.now, self.log_length, value
        decision.turns, decision.resigns = self.c.turns, resigns
        self.decision_count += 1
        return 0

    cdef object action_of(self, Decision decision):
        if decision.resigns:
            return Resignation(decision.value)
        if decision.before.phase == CARD or decision.before.phase == PICK:
            return CARDS[decision.value]
        if decision.before.phase == DECLARE:
            return COLORS[decision.value]
        if decision.before.phase == LIFT:
            return self.lift_of(decision.value)
        return make_move(self.tables, decision.value)

    @property
    def history(self):
        """Every decision so far, as `(the color on turn, action)` pairs. All of it is public."""
        self.require_dealt()
        cdef Decision decision
        cdef list pairs = []
        # The log is read again each time: making a tuple can start the garbage collector, which can run any code.
        while len(pairs) < self.decision_count:
            decision = self.decisions[len(pairs)]
            color = self.first_color_of(decision.value) if decision.resigns else decision.before.turn
            pairs.append((COLORS[color], self.action_of(decision)))
        return tuple(pairs)

    def legal_moves(self, color=None, *, piece=None, covering=None):
        """Return the actions that `push` takes now: a tuple of cards, colors or lifts, or a `MoveList`.

        Args:
            color: Ask for this color's placements, in any phase: under this turn's card if its piece is
                due, and otherwise by the plain rule.
            piece: Keep only the placements or lifts of this piece.
            covering: Keep only the placements or lifts that cover this cell.
        """
        self.require_dealt()
        cdef int number = NONE if color is None else self.read_color(color), i
        cdef int only = self.read_piece(piece), spot = NONE if covering is None else self.tables.spot_of(covering)
        cdef int phase = self.current_phase()
        if self.awaits_move() and (number == NONE or number == self.placing_rule().color):
            return self.placements(only, spot)
        if phase == NONE:
            return self.no_moves()
        if number != NONE:
            return self.select(pb_plain_rule(number), only, spot, NONE)
        if phase == LIFT:
            return self.lifts(only, spot)
        if only != NONE or spot != NONE:
            return self.no_moves()
        if phase == DECLARE:
            return tuple([COLORS[i] for i in range(self.compiled_rules.colors) if self.fits(self.now.turn, i, False)])
        cdef CardHand choices = self.choices()[0], playable
        playable.count = 0
        for i in range(choices.count):
            if not holds(&playable, choices.cards[i]) and self.allows_placement(choices.cards[i]):
                add(&playable, choices.cards[i])
        return card_tuple(playable)

    cdef tuple lifts(self, int only, int spot):
        cdef PlacedPieces pieces
        cdef int i, id, count = 0
        self.list_pieces(&pieces)
        # All are checked before any object is made, which could start the garbage collector and run any code.
        for i in range(pieces.count):
            id = pb_entry_id(pieces.at[i])
            if (only == NONE or only == self.piece_of(id)) and (spot == NONE or self.covers(id, spot)):
                if self.may_lift(pieces.at[i]):
                    pieces.at[count] = pieces.at[i]
                    count += 1
        return tuple([self.lift_of(pieces.at[i]) for i in range(count)])

    cdef bint is_on_board(self, int entry) noexcept:
        cdef PlacedPieces pieces
        cdef int i
        self.list_pieces(&pieces)
        for i in range(pieces.count):
            if pieces.at[i] == entry:
                return True
        return False

    cdef bint covers(self, int id, int spot) noexcept:
        cdef int code = self.tables.c.code_of[id], i
        for i in range(pb_shape(self.tables.c, code).size):
            if pb_cell_spot(pb_shape(self.tables.c, code), code, i) == spot:
                return True
        return False

    def can_move(self, color):
        """Tell whether a color can place: by the plain rule, or with a Wild or Edge to Edge in its hand."""
        self.require_dealt()
        cdef int number = self.read_color(color)
        return self.now.turn != PB_NOBODY and (number == self.now.turn or self.can_place(number))

    cdef inline bint is_parsed(self, action) except -1:
        """Whether an action has the form that `legal_moves` gives, so that `_read_action` need not be called."""
        if type(action) is Move or type(action) is Card or type(action) is Resignation:
            return True
        if type(action) is Lift:
            return type(action[0]) is Color and type(action[1]) is Move
        return type(action) is Color and index_in(COLORS, action) < self.compiled_rules.colors

    def push(self, move):
        """Make the decision that is due. One that is refused changes nothing.

        Args:
            move: A `Card`, a `Color`, a `Lift`, a `Move`, or the text of any of them; or a move's id or cells.

        Raises:
            InvalidMoveError: It is not a move of this game at all.
            IllegalMoveError: The rules forbid it here.
        """
        self.require_dealt()
        cdef int value
        if not self.is_parsed(move):
            move = self._read_action(move)
        if type(move) is Move:
            value = read_id(self.tables, move)
            if self.awaits_move() and self.may_put(value):
                self.log_decision(value)
                self.put(value)
                return
        elif type(move) is Card:
            value = index_in(CARDS, move)
            if self.awaits_card() and holds(self.choices(), value) and self.allows_placement(value):
                self.log_decision(value)
                self.play_card(value)
                return
        elif type(move) is Color:
            value = self.read_color(move)
            if self.current_phase() == DECLARE and self.fits(self.now.turn, value, False):
                self.log_decision(value)
                self.now.declared, self.now.phase = value, PLACE
                return
        elif type(move) is Resignation:
            value = self.read_seat(move.seat)
            if self.now.turn != PB_NOBODY and not self.has_resigned(value):
                self.log_decision(value, True)
                self.retire(value)
                return
        else:
            value = pb_make_entry(read_id(self.tables, move[1]), index_in(COLORS, move[0]))
            if self.current_phase() == LIFT and self.is_on_board(value) and self.may_lift(value):
                self.log_decision(value)
                self.lift(value)
                return
        raise self._refusal(move)

    def pop(self):
        """Take back the last decision, with any card that it drew, and return it.

        Raises:
            EmptyHistoryError: No decision has been made.
        """
        self.require_dealt()
        if not self.decision_count:
            raise EmptyHistoryError("there is no move to take back: the game is at its start")
        self.decision_count -= 1
        cdef Decision decision = self.decisions[self.decision_count]
        while self.log_length > decision.log_length:
            self.undo()
        self.now, self.c.turns = decision.before, decision.turns
        return self.action_of(decision)

    def copy(self):
        """Return an independent game with the same position, cards and history."""
        self.require_dealt()
        cdef CardGame twin = self.clone()
        twin.cards = bytearray(self.cards)
        twin.reserve(self.decision_count + 16)
        if self.decision_count:
            memcpy(twin.decisions, self.decisions, self.decision_count * sizeof(Decision))
        twin.now, twin.decision_count = self.now, self.decision_count
        return self.with_attributes(twin)

    def _apply_effect(self, card):
        """Give a card its effect although nobody played it. Returns False if no placement could follow."""
        self.require_dealt()
        cdef int number = index_in(CARDS, card)
        if not (self.awaits_card() and self.allows_placement(number)):
            return False
        self.now.drawn.count = 0
        self.apply_effect(number)
        return True

    def _set_state(self, state):
        """Go on from a `ShuffleState`, with no history. Without a phase, its turn has yet to begin."""
        self.load_state(state)
        self.decision_count = 0
        if self.now.turn != PB_NOBODY and self.now.phase == NONE:
            self.give_turn(self.now.turn, self.c.turns, False)
