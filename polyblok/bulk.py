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
"""The names that `features` and `Weights` take. Their definitions use these terms:

- A color's *corner* is a cell that touches it diagonally, or its start cell, and that one of its legal moves covers.
- A corner's *room* is 1, 2 or 3 if at least 4, 16 or 64 legal moves cover it. Otherwise it is 0.
- A cell is *open* to a color if it is empty and shares no edge with that color. A diagonal neighbor where nothing fits
  is not open, and a stuck color has no open cells.
- A *step* goes from a cell across an edge to an open cell.
- A *rival* is a color on another side. A shared color is nobody's rival.

A feature describes one move, in the position before it is played.

- `size`: the piece's number of cells.
- `single`: 1 for a one-cell piece.
- `orientations`: the piece's number of orientations.
- `span`: its width plus its height.
- `off_center`: twice the distance from its center to the board's, in columns plus rows.
- `corners_gained`: the open cells that it touches only diagonally, and that are not corners yet.
- `corners_lost`: its color's corners under it or along its edges.
- `corners_taken`, `partner_corners_taken`: the corners under it that belong to rivals, or to its side's other colors.
- `corners_flanked`: the rivals' corners along its edges.
- `room_lost`, `room_taken`: the room of the corners lost, or taken.
- `cells_closed`: the open cells along its edges.
- `cells_near_rivals`, `cells_in_rival_reach`: its cells within one step, or three, of a rival's corner.
- `cells_sheltered`: its cells that are open to no rival.
- `corners_near_rivals`, `corners_in_rival_reach`, `corners_sheltered`: the same three counts for the corners gained.
- `corners_beyond`: the corners gained that are more than three steps from the color's corners.
- `corners_clear`: the corners gained whose edge neighbors are all open.
"""

AREAS: tuple[str, ...] = core.AREAS
"""The names that `areas` takes. Corner, room, open, step and rival mean the same as for `FEATURES`.

Each color has eight *zones* of cells. The name of a zone gives its number of cells.

- `corners`: the color's corners.
- `wide_corners`: its corners with a room of 2 or more.
- `reach`: all cells that its legal moves cover.
- `beside`, `near`: those within one step, or two, of a corner, going through `reach`.
- `double_reach`: those that it can cover from two or more corners.
- `next_reach`: `reach`, widened to the open cells that touch it, and then by two steps.
- `far_reach`: `next_reach`, widened three times to the open cells that touch it.

A placement is *safe* if it avoids every rival's `reach`. In the next names, A and B stand for zones and N for a number.

- `A_in_rival_B`: the cells of A that are in some rival's B, such as `corners_in_rival_reach`.
- `A_in_reach_of_N`: the cells of `corners`, `reach` or `next_reach` that are in the `reach` of the color N turns later,
  from 1 to 3.
- `territory`: the cells that are nearer to the color than to any rival. From near to far, the order is `corners`,
  `beside`, `near`, `reach`, `next_reach`, `far_reach`.
- `room`: the total room of its corners.
- `safe_corners`, `safe_reach`: the corners, or the cells, that safe placements cover.
- `points`: its points so far, without komi.
- `pieces_left`, `cells_left`, `orientations_left`, `span_left`: sums over its remaining pieces.
- `playable`, `safe_playable`: the cells of its remaining pieces that have a placement, or a safe one.
- `held_N`, `fitting_N`, `safe_N`: its remaining pieces of N cells, from 1 to 6. They count all of them, those with a
  placement, and those with a safe one.
- `freedom_N`: the sum over those pieces of 1, 2 or 3, if the piece fits in at least 2, 4 or 8 ways. A way is an
  orientation together with the piece's cell that lies on a corner.

The remaining measures tell a space that pieces fit into from a fragmented one of the same size. `areas` is faster
without them. They apply to `reach`, `next_reach`, `far_reach` and four more zones:

- `safe_reach`: all cells that safe placements cover.
- `safe_next_reach`, `safe_far_reach`: `safe_reach`, widened as above but avoiding every rival's `reach`.
- `private_reach`: the cells of `far_reach` that are in no rival's `next_reach`.

A *fill* places up to ten of a color's pieces while nobody else moves. It goes through a queue of corners, and puts the
largest piece that fits on each. New corners join the end of the queue, row by row. Ties go to the first piece in the
set, then to its first orientation, and then to the position farthest up and right. `fill` goes backward from the last
corner. `safe_fill` goes forward, and uses only safe placements.

In the last names, Z stands for one of these seven zones, and F for one of the two fills.

- `Z_cells`: the number of cells, such as `safe_next_reach_cells`.
- `Z_border`: the cell edges on the zone's border.
- `Z_parts`: its edge-connected parts minus the holes in them, and at least 0.
- `Z_pinches`: the points where exactly two of its squares meet diagonally. It is 0 on triangles.
- `Z_lone`, `Z_tips`, `Z_inner`: its cells with no, one, or at least three edge neighbors in the zone.
- `F_pieces`, `F_cells`: the pieces, or the cells, that the fill places.
- `F_largest`: those of its pieces that have the set's largest size.
"""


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
