"""A bot that weighs what a placement does at once."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from polyblok import bulk
from polyblok._base.arguments import read_number
from polyblok._base.stopping import Deadline
from polyblok._core.movelist import MoveList
from polyblok.bots.lookahead import after_turns, mover, moves_a_rivals_piece
from polyblok.bots.policy import Bot
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


class Builder(Bot):
    """Scores each placement by its size, the corners that it keeps and the corners that it takes from rivals.

    In Shuffle it tries each card to the end of its turn, and plays the best one.

    Args:
        seed: The random seed for breaking ties.
        size: What a placed cell is worth.
        kept: What a corner of its own is worth.
        taken: What a rival's corner is worth. Covering a partner's corner costs the same amount.
    """

    def __init__(self, seed: int | None = None, *, size: float = 4, kept: float = 1, taken: float = 4) -> None:
        super().__init__(seed)
        size, kept, taken = (
            read_number(weight, name, -1000, 1000)
            for name, weight in {"size": size, "kept": kept, "taken": taken}.items()
        )
        self._weights = {
            "size": size,
            "corners_gained": kept,
            "corners_lost": -kept,
            "corners_taken": taken,
            "partner_corners_taken": -taken,
        }

    def _arguments(self) -> dict[str, float | None]:
        weights = self._weights
        return {"size": weights["size"], "kept": weights["corners_gained"], "taken": weights["corners_taken"]}

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        return self._best(game, options, 1, deadline)[0]

    def _best(self, game: BaseGame, options: Sequence[Action], count: int, deadline: Deadline) -> list[Action]:
        """The best options, best first, and equal ones in random order. Those that time did not allow are left out."""
        if len(options) == 1:
            return list(options)
        if isinstance(options, MoveList):
            scores = bulk.features(game, self._weights, options) @ list(self._weights.values())
            if moves_a_rivals_piece(game):
                scores = -scores
        else:
            _, seat = mover(game)
            trials = after_turns(game, options, self, self._rng, deadline)
            scores = np.array([self._evaluate(trial, seat) for trial in trials])
        tie_breakers = np.frombuffer(self._rng.randbytes(4 * len(scores)), "<u4")
        return [options[index] for index in np.lexsort((tie_breakers, -scores))[:count]]

    def _evaluate(self, game: BaseGame, seat: int) -> float:
        rules, weights = game.rules, self._weights
        value = weights["size"] * game.lead(seat)
        for color, (corners,) in zip(rules.colors, bulk.areas(game, ["corners"]), strict=True):
            lost_turn = weights["size"] * (color is game.skipped)
            if color in rules.sides[seat]:
                value += weights["corners_gained"] * corners - lost_turn
            elif color is not rules.shared:
                value -= weights["corners_taken"] * corners / len(game.rivals(seat)) - lost_turn
        return float(value)
