"""Champion's two small networks, which benchmarks/fit_champion fits on their own games."""

from __future__ import annotations

import functools
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.color import Color
from polyblok.bots.turns import leads_of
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
        self._bias_by_pieces_left = weights["policy_first_bias"] + progress[:, None] * per_progress

    def scores(self, game: BaseGame, color: Color, ids: NDArray[np.int32]) -> Array:
        """Return a score for each of a color's placements: the higher, the more promising."""
        hidden = bulk.features(game, bulk.FEATURES, ids).astype(np.float32) @ self._first
        hidden += self._bias_by_pieces_left[len(game.pieces_left(color))]
        scores: Array = np.maximum(hidden, 0, out=hidden) @ self._last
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
        self._first_bias = weights["value_first_bias"] + np.array(setting, np.float32) @ per_setting
        self._second_bias = weights["value_second_bias"]
        # Rotating the weights once for each color avoids rotating the areas at every call.
        width = len(self._first_bias)
        second, last, bias = (
            weights["value_second"][: colors * width],
            weights["value_last"],
            weights["value_last_bias"],
        )
        self._by_mover = [
            (np.roll(second, color * width, 0), np.roll(last[:, :colors], color, 1), np.roll(bias[:colors], color))
            for color in rules.colors
        ]
        self._counts = np.array([[color in side for side in rules.sides] for color in rules.colors], np.float32)
        self._worst = rules.combine == "worst"
        teammates = np.array([[side == other for other in rules.sides] for side in rules.sides], np.float32)
        self._komi = teammates @ np.array(rules.komi or [0] * len(teammates), np.float32)
        self._largest_piece = max(piece.size for piece in rules.pieces)

    def leads(self, game: BaseGame, areas: NDArray[np.int32], mover: Color) -> Array:
        """Return each seat's final score less its best rival's, shape `(positions, seats)`."""
        points = self.points(areas, mover)
        if (
            game.rules.rounds is not None
        ):  # The network knows of no round limit, and expects every piece to have a turn.
            turns = _turns_left(game, mover)
            most = np.where(turns < areas[..., _PIECES_LEFT], areas[..., _POINTS] + turns * self._largest_piece, np.inf)
            np.minimum(points, most, out=points)
        scores = np.where(self._counts, points[..., None], np.inf).min(1) if self._worst else points @ self._counts
        return leads_of(game, scores + self._komi)

    def points(self, areas: NDArray[np.int32], mover: int) -> Array:
        """Return the final points, shape `(positions, colors)`, for `bulk.AREAS` just after a color's move."""
        second, last, last_bias = self._by_mover[mover]
        hidden = np.sqrt(areas[..., 1:], dtype=np.float32).reshape(-1, len(self._first)) @ self._first
        hidden += self._first_bias
        hidden = np.maximum(hidden, 0, out=hidden).reshape(len(areas), -1) @ second
        hidden += self._second_bias
        points: Array = np.maximum(hidden, 0, out=hidden) @ last
        points += last_bias
        points *= areas[..., _CORNERS] > 0
        points += areas[..., _POINTS]
        return points


@functools.lru_cache(maxsize=16)
def networks_for(rules: Rules) -> tuple[PolicyNetwork, ValueNetwork]:
    return PolicyNetwork(rules), ValueNetwork(rules)
