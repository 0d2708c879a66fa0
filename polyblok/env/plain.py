"""Actions and observations of a game without cards, which are those of a `Batch`."""

from __future__ import annotations

from typing import cast

import numpy as np
from numpy.typing import NDArray

from polyblok._base.color import Color
from polyblok._base.passing import PASS, Pass, is_pass
from polyblok._core import layouts
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok.batch import plane_names, state_names
from polyblok.env.encoding import Compact, Encoding
from polyblok.game.base import BaseGame
from polyblok.rules import Rules
from polyblok.rules.actions import MoveLike


class PlainEncoding(Encoding):
    """An action is a move's id. One more, where the rules allow it, passes."""

    def __init__(self, rules: Rules) -> None:
        self.move_count = rules.move_count
        self.action_count = self.move_count + rules.passing
        self.plane_names = plane_names(rules)
        self.highest = max(min(rules.rounds or 0, 127), *(piece.copies for piece in rules.pieces))

    def compact_names(self, rules: Rules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.plane_names[: self.plane_names.index("free") + 1], state_names(rules)

    def decode(self, game: BaseGame, action: int) -> Move | Pass:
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
