"""How the environments turn a game into arrays, and a number into a decision."""

from __future__ import annotations

from typing import TypeAlias, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from polyblok._base.actions import PASS, is_pass
from polyblok._base.arguments import as_integer
from polyblok._base.color import Color
from polyblok._base.errors import InvalidMoveError, brief
from polyblok._core.batch import layouts
from polyblok._core.movelist import MoveList
from polyblok.batch import plane_names, state_names
from polyblok.game.base import BaseGame
from polyblok.rules import Rules
from polyblok.rules.actions import Action, MoveLike

Compact: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int16]]
"""Boards, hands and state."""


class PlainEncoding:
    """The actions and observations of rules without cards. Planes come first, as in a `Batch`.

    An action is a move's id. One more, where the rules allow it, passes.
    """

    highest_state = 0  # of the values in the state, if it holds counts other than the rounds

    def __init__(self, rules: Rules) -> None:
        self.move_count = rules.move_count
        self.action_count = self.move_count + rules.passing
        self.plane_names = plane_names(rules)
        self.highest = max(min(rules.rounds or 0, 127), *(piece.copies for piece in rules.pieces))

    def read_action(self, game: BaseGame, action: object) -> Action:
        """Return what `game.push` takes for a caller's action."""
        number = action if type(action) is int else as_integer(action)
        if number is None or not 0 <= number < self.action_count:
            raise InvalidMoveError(self.refusal(action))
        return self.decode(game, number)

    def refusal(self, action: object) -> str:
        return f"{brief(action)} is not an action: they are the whole numbers from 0 to {self.action_count - 1}"

    def space(self, rules: Rules, compact: bool) -> spaces.Box | spaces.Dict:
        """Return the space of `planes`, or of `compact` as a dictionary."""
        size = rules.board.height, rules.board.width
        if not compact:
            return spaces.Box(0, self.highest, (len(self.plane_names), *size), np.uint8)
        board_names, state_names = self.compact_names(rules)
        most_copies = max(piece.copies for piece in rules.pieces)
        return spaces.Dict(
            boards=spaces.Box(0, 1, (len(board_names), *size), np.uint8),
            hands=spaces.Box(0, most_copies, (len(rules.colors), len(rules.pieces)), np.uint8),
            state=spaces.Box(0, self.highest_state or rules.rounds or 1, (len(state_names),), np.int16),
        )

    def compact_names(self, rules: Rules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return what each of the boards holds, and each number of the state."""
        return self.plane_names[: self.plane_names.index("free") + 1], state_names(rules)

    def decode(self, game: BaseGame, action: int) -> Action:
        return PASS if action == self.move_count else game.rules.move(action)

    def encode(self, game: BaseGame, move: MoveLike) -> int:
        return self.move_count if game.rules.passing and is_pass(move) else game.rules.move(move).id

    def mark_legal(self, game: BaseGame, mask: NDArray[np.int8] | NDArray[np.bool]) -> None:
        mask.put(cast(MoveList, game.legal_moves()).ids, 1)
        if self.action_count > self.move_count:
            mask[-1] = game.can_pass

    def planes(self, game: BaseGame, color: Color, seat: int) -> NDArray[np.uint8]:
        return layouts.planes(game, color, seat)

    def compact(self, game: BaseGame, color: Color, seat: int) -> Compact:
        return layouts.compact(game, color, seat, game.is_over)


def viewer(game: BaseGame, seat: int) -> Color:
    """Return the color from whose side a seat sees: the one that it is playing, or else its own that comes next."""
    turn, rules = game.turn, game.rules
    if turn is not None and seat == game.player:
        return turn
    return min(rules.seats[seat], key=lambda own: (own - (turn or 0)) % len(rules.colors))
