"""Champion's two small networks, which benchmarks/fit_champion fits on their own games.

On arrays this small, time goes by the number of NumPy calls. So a layer computes max(x, -bias) for max(x + bias, 0),
and what that leaves out is part of the next layer's bias.
"""

from __future__ import annotations

import functools
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.color import Color
from polyblok.game.base import BaseGame
from polyblok.game.setup import place_in_round
from polyblok.rules import Rules

Array = NDArray[np.float32]


_POINTS, _PIECES_LEFT, _CORNERS = map(bulk.AREAS.index, ("points", "pieces_left", "corners"))


@functools.cache
def _weights(kind: str) -> dict[str, Array]:
    with (resources.files(__package__) / "weights" / f"{kind}.npz").open("rb") as file, np.load(file) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}


def load_weights() -> None:
    """Read the files now, so that no move's time goes on it."""
    for kind in "two", "teams", "many":
        _weights(kind)


def _kind_of(rules: Rules) -> str:
    if len(rules.colors) == 2:
        return "two"
    return "teams" if {tuple(sorted(side)) for side in rules.sides} == {(0, 2), (1, 3)} else "many"


def _turns_left(game: BaseGame, mover: Color) -> NDArray[np.int_]:
    """By color, once `mover` has had its turn in the present round."""
    rules = game.rules
    later_rounds = (rules.rounds or 0) - (game.round or 0)
    is_yet_to_move = [place_in_round(rules, color) > place_in_round(rules, mover) for color in rules.colors]
    return np.array([later_rounds + each for each in is_yet_to_move])


class PolicyNetwork:
    """Predicts from their features which placements are worth searching."""

    def __init__(self, rules: Rules) -> None:
        weights = _weights(_kind_of(rules))
        self._first, per_progress = weights["policy_first"][:-1], weights["policy_first"][-1]
        self._last = weights["policy_last"][:, 0]
        pieces = rules.pieces.piece_count
        progress = np.linspace(1, 0, pieces + 1, dtype=np.float32)
        self._floor_by_pieces_left = -(weights["policy_first_bias"] + progress[:, None] * per_progress)

    def scores(self, game: BaseGame, color: Color, ids: NDArray[np.int32]) -> Array:
        """Return a score for each of a color's placements: in points, plus a constant."""
        hidden = bulk.features(game, bulk.FEATURES, ids).astype(np.float32).dot(self._first)
        np.maximum(hidden, self._floor_by_pieces_left[len(game.pieces_left(color))], out=hidden)
        scores: Array = hidden.dot(self._last)
        return scores


class ValueNetwork:
    """Predicts each color's final points from the space and the pieces that it has left.

    The first layer reads one color's areas, the same way for each. The second reads all the colors, from the one
    that has just moved.
    """

    def __init__(self, rules: Rules) -> None:
        weights, colors = _weights(_kind_of(rules)), len(rules.colors)
        self._first, per_setting = weights["value_first"][:-2], weights["value_first"][-2:]
        setting = [rules.scoring not in ("squares", "remaining"), rules.board.lattice == "triangles"]
        first_bias = weights["value_first_bias"] + np.array(setting, np.float32) @ per_setting
        width = len(first_bias)
        second, last = weights["value_second"][: colors * width], weights["value_last"][:, :colors]
        second_bias = weights["value_second_bias"] + np.tile(first_bias, colors) @ second
        last_bias = weights["value_last_bias"][:colors] + second_bias @ last
        self._first_floor, self._second_floor = -first_bias, -second_bias
        # Rotating the weights once for each color avoids rotating the areas at every call.
        self._by_mover = [
            (np.roll(second, color * width, 0), np.roll(last, color, 1), np.roll(last_bias, color))
            for color in rules.colors
        ]
        self._counts = np.array([[color in side for side in rules.sides] for color in rules.colors], np.float32)
        self._worst = rules.combine == "worst"
        teammates = np.array([[side == other for other in rules.sides] for side in rules.sides], np.float32)
        self._komi = teammates @ np.array(rules.komi or [0] * len(teammates), np.float32)
        self._largest_piece = max(piece.size for piece in rules.pieces)

    def scores(self, game: BaseGame, areas: NDArray[np.int32], mover: Color) -> Array:
        """Return each seat's final score, shape `(positions, seats)`."""
        points = self.points(areas, mover)
        if game.rules.rounds is not None:  # The network expects every piece to have a turn.
            turns = _turns_left(game, mover)
            most = np.where(turns < areas[..., _PIECES_LEFT], areas[..., _POINTS] + turns * self._largest_piece, np.inf)
            np.minimum(points, most, out=points)
        scores: Array = (
            np.where(self._counts, points[..., None], np.inf).min(1) if self._worst else points.dot(self._counts)
        )
        return scores + self._komi

    def points(self, areas: NDArray[np.int32], mover: int) -> Array:
        """Return the final points, shape `(positions, colors)`, for `bulk.AREAS` just after a color's move."""
        second, last, last_bias = self._by_mover[mover]
        inputs = np.sqrt(areas[..., 1:].astype(np.float32))
        hidden = inputs.reshape(-1, len(self._first)).dot(self._first)
        hidden = np.maximum(hidden, self._first_floor, out=hidden).reshape(len(areas), -1).dot(second)
        points: Array = np.maximum(hidden, self._second_floor, out=hidden).dot(last)
        points += last_bias
        points *= np.sign(inputs[..., _CORNERS - 1])
        points += areas[..., _POINTS].astype(np.float32)
        return points


@functools.lru_cache(maxsize=16)
def networks_for(rules: Rules) -> tuple[PolicyNetwork, ValueNetwork]:
    return PolicyNetwork(rules), ValueNetwork(rules)
