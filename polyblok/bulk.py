"""Bulk work for bots: features of every move, weighted playouts, areas and exact endgames.

These functions have no strategy of their own. The caller chooses the weights, and how to use the results.

>>> import polyblok
>>> game = polyblok.Game("duo")
>>> polyblok.bulk.features(game, ["size", "corners_gained"]).shape
(414, 2)
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import Pass
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.stopping import Stop, read_stop
from polyblok._core import bulk as core
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import read_plain_game
from polyblok.rules.actions import MoveLike

__all__ = ["AREAS", "FEATURES", "Playouts", "Solution", "Weights", "areas", "features", "playouts", "solve"]

FEATURES: tuple[str, ...] = core.FEATURES
"""The names that `features` and `Weights` take. The page on bots defines each."""

AREAS: tuple[str, ...] = core.AREAS
"""The names that `areas` takes. The page on bots defines each."""


class Weights:
    """How a playout picks its moves: each with a chance in proportion to `exp(sum of weight * feature)`.

    Playouts are fastest if only `size`, `single` and `orientations` have a weight.

    Args:
        weights: By the names in `FEATURES`, from -1000 to 1000; the others count 0. A pair `(first, last)`
            changes evenly from a color's first piece to the last of its set.
        candidates: Consider at most this many moves per turn, spaced evenly through the legal ones from a random start.
            Fewer make a playout faster and more random. By default, all.
    """

    def __init__(self, weights: Mapping[str, float | Sequence[float]], *, candidates: int | None = None) -> None:
        if not isinstance(weights, Mapping):
            raise ArgumentError(f"weights must be a mapping from features to numbers, not {brief(weights)}")
        self._pairs = {name: _read_pair(name, weight) for name, weight in weights.items()}
        self._candidates = candidates
        self._fixed = core.FixedWeights(self._pairs, candidates)

    def __repr__(self) -> str:
        return f"Weights({self._pairs}, candidates={self._candidates})"

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(Weights, candidates=self._candidates), (self._pairs,)


@dataclass(frozen=True, eq=False, slots=True)
class Playouts:
    """How a batch of games ended.

    Attributes:
        points: By color: shape `(games, colors)`.
        scores: By seat: shape `(games, seats)`.
        ids: The moves that each color went on to play, in order and padded with -1: shape
            `(games, colors, pieces in a full hand)`. None unless they were recorded. With cards, they are the
            new placements that are on the board at the end.
    """

    points: NDArray[np.int32]
    scores: NDArray[np.int32]
    ids: NDArray[np.int32] | None


@dataclass(frozen=True)
class Solution:
    """An endgame, solved for the seat to move.

    Attributes:
        move: A best move. It is `PASS` only if that is allowed, and better than every placement.
        lead: The seat's final score minus its best rival's, if every rival plays to minimize it. A seat that has
            resigned is no rival.
        leads: With `every_move`, the lead after each legal move, and after `PASS` if that is allowed. The best come
            first. Without `every_move` it is None.
    """

    move: Move | Pass
    lead: int
    leads: dict[Move | Pass, int] | None = field(default=None, hash=False)


def features(game: BaseGame, names: Iterable[str], moves: Iterable[MoveLike] | None = None) -> NDArray[np.int32]:
    """Return a table with a row for each move of the color to move, and a column for each name.

    Features that are not named are mostly not computed.

    Args:
        game: Any game. Cards are ignored.
        names: Some of `FEATURES`.
        moves: By default `game.legal_moves()`, in that order. They need not be legal.
    """
    game = read_game(game)
    return core.features(game, names, game.next_to_place, game.player, game.legal_moves() if moves is None else moves)


def areas(game: BaseGame, names: Iterable[str], moves: Iterable[MoveLike] | None = None) -> NDArray[np.int32]:
    """Measure the space and the pieces that each color has left: shape `(colors, names)`.

    Args:
        game: Any game. Cards are ignored.
        names: Some of `AREAS`.
        moves: Measure after each of these, placed by the color to move: shape `(moves, colors, names)`.

    Raises:
        IllegalMoveError: A move's piece is not in hand or its cells are not free.
    """
    table = core.areas(read_game(game), names, game.next_to_place, moves)
    return table[0] if moves is None else table


def playouts(
    game: BaseGame,
    weights: Weights,
    games: int,
    *,
    seed: int | None = 0,
    threads: int = 1,
    record: bool = False,
    stop: Stop | None = None,
) -> Playouts:
    """Play games from here to the end, every color under the same weights. Nobody passes.

    Args:
        game: Any game; it does not change. The playouts use the real cards, so a bot should pass a `redeal`. The
            weights choose where a color places its own piece, and every other decision is uniform.
        weights: How moves are picked.
        games: How many to play.
        seed: Gives the same games on every backend and with any number of threads. None picks a new seed.
        threads: How many to use. The GIL is released.
        record: Keep the moves too.
        stop: A `threading.Event`. Once it is set, only the first games are returned, and at least one.
    """
    if not isinstance(weights, Weights):
        raise ArgumentError(f"weights must be a polyblok.bulk.Weights, not {brief(weights)}")
    game, stop = read_game(game), read_stop(stop)
    return Playouts(*core.playouts(game, weights._fixed, games, seed, threads, record, stop))


def solve(
    game: BaseGame, limit: int = 1_000_000, *, every_move: bool = False, stop: Stop | None = None
) -> Solution | None:
    """Search a game without cards to its end. The GIL is released.

    Args:
        game: It must not be over, and does not change.
        limit: Give up and return None after this many positions.
        every_move: Find the exact lead of every move too, as `leads`. That takes more positions.
        stop: A `threading.Event`. Give up and return None once it is set.
    """
    game, stop = read_plain_game(game, "solve"), read_stop(stop)
    if not every_move:
        found = core.solve(game, limit, stop)
        return None if found is None else Solution(*found)
    if (solved := core.solve_every_move(game, limit, stop)) is None:
        return None
    best, lead, leads = solved
    return Solution(best, lead, dict(sorted(leads, key=lambda each: (each[0] != best, -each[1]))))


def _read_pair(name: str, weight: Any) -> tuple[float, float]:
    is_pair = isinstance(weight, list | tuple) or (isinstance(weight, np.ndarray) and weight.ndim == 1)
    pair = list(weight) if is_pair else [weight, weight]
    if len(pair) != 2 or not all(isinstance(each, Real) and abs(each) <= core.MAX_WEIGHT for each in pair):  # type: ignore[operator]
        raise ArgumentError(
            f"the weight of {name} must be a number from -{core.MAX_WEIGHT} to {core.MAX_WEIGHT} "
            f"or a pair of them, not {brief(weight)}"
        )
    return float(pair[0]), float(pair[1])
