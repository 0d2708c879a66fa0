"""A bot that weighs what a placement does at once."""

from __future__ import annotations

from typing import Any

import numpy as np

from polyblok import MoveList, bulk
from polyblok.bots.policy import number, options_of, seeded
from polyblok.bots.turns import after_turn, lead, moves_a_rivals_piece, rivals_of


class Builder:
    """Scores each placement by its size, the corners that it keeps and the corners that it takes from rivals.

    In Shuffle it plays each card out to the end of its turn, and takes the one that leaves it best off.

    Args:
        seed: Fixes how it breaks ties.
        size: What a placed cell is worth.
        kept: What a corner of its own is worth.
        taken: What a rival's corner is worth. A partner's counts as much against.
    """

    def __init__(self, seed: int | None = None, *, size: float = 4, kept: float = 1, taken: float = 4) -> None:
        self._chance = seeded(seed)
        size, kept, taken = number(size, "size"), number(kept, "kept"), number(taken, "taken")
        self._weights = {
            "size": size,
            "corners_gained": kept,
            "corners_lost": -kept,
            "corners_taken": taken,
            "partner_corners_taken": -taken,
        }

    def choose(self, game: Any) -> Any:
        """Return a move for the seat that decides now."""
        return self._ideas(game, 1)[0]

    def _ideas(self, game: Any, count: int) -> list[Any]:
        """The best options, best first, and equal ones in random order."""
        options = options_of(game)
        if len(options) == 1:
            return list(options)
        if isinstance(options, MoveList):
            scores = bulk.features(game, self._weights, options) @ list(self._weights.values())
            if moves_a_rivals_piece(game):
                scores = -scores
        else:
            trials = [after_turn(game, option, self, self._chance) for option in options]
            scores = np.array([self._standing(trial, game.player) for trial in trials])
        lots = np.frombuffer(self._chance.randbytes(4 * len(options)), "<u4")
        return [options[index] for index in np.lexsort((lots, -scores))[:count]]

    def _standing(self, game: Any, seat: int) -> float:
        rules, weights = game.rules, self._weights
        rivals = rivals_of(rules, seat)
        standing = weights["size"] * lead(game.scores(), seat, rivals)
        for color, (corners,) in zip(rules.colors, bulk.areas(game, ["corners"]), strict=True):
            lost_turn = weights["size"] * (color is game.skipped)
            if color in rules.sides[seat]:
                standing += weights["corners_gained"] * corners - lost_turn
            elif color is not rules.shared:
                standing -= weights["corners_taken"] * corners / len(rivals) - lost_turn
        return float(standing)
