"""The turns and flips of a board under which a rule set stays the same game."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from polyblok._base.cells import Cell
from polyblok._base.errors import ArgumentError
from polyblok._core.batch.layouts import permuted
from polyblok.batch.actions import action_count
from polyblok.batch.layouts import has_cards, move_table
from polyblok.rules import Board, Rules, get

Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Symmetry:
    """A rotation or reflection that leaves the rules unchanged. Each array maps an index to its new value.

    Attributes:
        name: Such as "identity", "turn 90" or "flip, turn 270": first left to right, then clockwise.
        cells: By `y * width + x`. An index that is not a cell maps to itself.
        moves: By move id.
        colors: By color, the color to move included.
        seats: By seat.
    """

    name: str
    cells: NDArray[np.int64] = field(repr=False)
    moves: NDArray[np.int64] = field(repr=False)
    colors: NDArray[np.int64]
    seats: NDArray[np.int64] = field(repr=False)
    _shape: tuple[int, int] = field(repr=False)
    _other_actions: int = field(default=1, repr=False)  # after the ids: a pass, or the cards and the colors

    def map_planes(self, planes: NDArray[Scalar], *, channels_last: bool = False) -> NDArray[Scalar]:
        """Transform observations, boards, or any other array whose last two axes are the height and width.

        The planes keep their order, since they count colors from the mover. So do hands, which need no mapping.

        Args:
            planes: Of any dtype.
            channels_last: One more axis follows those two, as in the PettingZoo environment.
        """
        planes = np.asarray(planes)
        axis = planes.ndim - 2 - bool(channels_last)
        if axis < 0 or planes.shape[axis : axis + 2] != self._shape:
            axes = "two axes before the last" if channels_last else "last two axes"
            raise ArgumentError(f"the {axes} of planes must be {self._shape}, but the shape is {planes.shape}")
        if channels_last and not planes.flags.c_contiguous:  # perhaps a view of channels-first planes
            return np.moveaxis(self.map_planes(np.moveaxis(planes, -1, -3)), -3, -1)
        cells = planes.reshape(math.prod(planes.shape[:axis]), len(self.cells), math.prod(planes.shape[axis + 2 :]))
        if planes.dtype.hasobject or not planes.size:
            return cells[:, self._cell_sources].reshape(planes.shape)
        image = permuted(np.ascontiguousarray(cells).view(np.uint8), self._cell_sources)
        return image.view(planes.dtype).reshape(planes.shape)

    def map_states(self, states: NDArray[Scalar]) -> NDArray[Scalar]:
        """Transform `Batch.states`. Only the color and the seat to move change."""
        states, images = np.asarray(states), self._viewer_images
        if not states.ndim or states.shape[-1] <= len(images):
            raise ArgumentError(f"the last axis of states must match state_names, but the shape is {states.shape}")
        image = states.copy()
        image[..., images] = states[..., : len(images)]
        return image

    def map_masks(self, masks: NDArray[Scalar]) -> NDArray[Scalar]:
        """Transform masks, or any other array whose last axis is indexed by move id.

        The axis may also have the actions after the move ids. These do not change, since a color to declare is counted
        from the color to move.
        """
        masks = np.asarray(masks)
        if not masks.ndim or masks.shape[-1] - len(self.moves) not in (0, self._other_actions):
            lengths = f"{len(self.moves)} or {len(self.moves) + self._other_actions}"
            raise ArgumentError(f"the last axis of masks must be {lengths} long, but the shape is {masks.shape}")
        if masks.dtype != np.bool:
            return np.take(masks, self._action_sources[: masks.shape[-1]], axis=-1)
        legal = np.flatnonzero(masks)  # Few moves are, so it is faster to move only those.
        ids, image = legal % masks.shape[-1], np.zeros(masks.shape, masks.dtype)
        image.put(legal - ids + self._action_images[ids], True)
        return image

    def map_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        """Transform actions. Those after the move ids do not change, nor does the -1 that pads `legal_ids`."""
        ids: NDArray[Any] = np.asarray(actions)
        last = len(self.moves) + self._other_actions - 1
        if ids.dtype.kind not in "iu" or (ids.size and not -1 <= ids.min() <= ids.max() <= last):
            raise ArgumentError(f"actions must be whole numbers from -1 to {last}")
        return np.take(self._action_images, ids)

    @functools.cached_property
    def _cell_sources(self) -> NDArray[np.intp]:
        return np.argsort(self.cells)

    @functools.cached_property
    def _viewer_images(self) -> NDArray[np.int64]:
        return np.append(self.colors, len(self.colors) + self.seats)

    @functools.cached_property
    def _action_images(self) -> NDArray[np.int64]:
        return np.concatenate([self.moves, len(self.moves) + np.arange(self._other_actions), [-1]])

    @functools.cached_property
    def _action_sources(self) -> NDArray[np.intp]:
        return np.argsort(self._action_images[:-1])


def symmetries(rules: Rules | str) -> tuple[Symmetry, ...]:
    """Return a rule set's symmetries, the identity first.

    A symmetry keeps the board, the start cells, a given layout of obstacles, the order of play, the shared color, who
    plays and scores with whom, the komi, each color's pieces as they may lie, and under a round limit who moves first.
    So Classic has four rotations but no reflection, which would reverse the order of play. Each rotation or reflection
    is listed once. If any color may start anywhere, it leaves the colors unchanged.
    """
    return _symmetries(get(rules))


@functools.lru_cache(maxsize=16)
def _symmetries(rules: Rules) -> tuple[Symmetry, ...]:
    board, count = rules.board, len(rules.colors)
    layout = (rules.obstacles and rules.obstacles.layout) or ()
    obstacles = {cell for move in layout for cell in rules.move(move).cells}
    shifts = [[(color + shift) % count for color in range(count)] for shift in range(1 if rules.rounds else count)]
    covered = move_table(rules).cells
    shape, others = (board.height, board.width), max(1, action_count(rules) - rules.move_count)
    found = []
    for name, image in motions(board, rules.flips):
        if {image[cell] for cell in obstacles} != obstacles:
            continue
        for colors in shifts:
            seats = _seats_under(rules, colors)
            if seats is not None and _keeps_starts_and_hands(rules, image, colors):
                cells = np.arange(board.width * board.height, dtype=np.int64)
                for cell, other in image.items():
                    cells[cell.y * board.width + cell.x] = other.y * board.width + other.x
                moves = _frozen(_moves_under(covered, cells))
                found.append(Symmetry(name, _frozen(cells), moves, _frozen(colors), _frozen(seats), shape, others))
                break
    return tuple(found)


def _frozen(values: ArrayLike) -> NDArray[np.int64]:
    array = np.array(values, np.int64)
    array.flags.writeable = False
    return array


def motions(board: Board, flips: bool = True) -> Iterator[tuple[str, dict[Cell, Cell]]]:
    """Yield each distinct way to lay the board's cells on themselves, with or without flipping it."""
    grid, points = board._geometry.normalized([cell.xy for cell in board.cells])
    cell_at = dict(zip(points, board.cells, strict=True))
    seen = []
    for flip in (False, True) if flips else (False,):
        moved_grid, moved = grid.flipped(points) if flip else (grid, points)
        for degrees in range(0, 360, 360 // grid.turns):
            if moved_grid is grid and set(moved) == cell_at.keys() and moved not in seen:
                seen.append(moved)
                steps = ["flip"] * flip + [f"turn {degrees}"] * (degrees > 0)
                yield (
                    ", ".join(steps) or "identity",
                    dict(zip(board.cells, map(cell_at.__getitem__, moved), strict=True)),
                )
            moved_grid, moved = moved_grid.turned(moved)


def _keeps_starts_and_hands(rules: Rules, image: dict[Cell, Cell], colors: list[int]) -> bool:
    return all(
        {image[cell] for cell in rules.starts_of(color)} == set(rules.starts_of(colors[color]))
        and rules.pieces_of(color) == rules.pieces_of(colors[color])
        for color in rules.colors
    )


def _seats_under(rules: Rules, colors: list[int]) -> list[int] | None:
    """Return the seat that each one becomes, or None if the seating does not survive the change of colors."""
    if rules.shared is not None and colors[rules.shared] != rules.shared:
        return None
    seat_with = {frozenset(map(int, held)): seat for seat, held in enumerate(rules.seats)}
    seats = []
    for held, side in zip(rules.seats, rules.sides, strict=True):
        seat = seat_with.get(frozenset(colors[color] for color in held))
        if seat is None or {colors[color] for color in side} != set(rules.sides[seat]):
            return None
        seats.append(seat)
    if has_cards(rules) and seats != [(seats[0] + seat) % len(seats) for seat in range(len(seats))]:
        return None  # An observation lists the seats' cards in the order of their numbers.
    komi = [sum(points for seat, points in enumerate(rules.komi) if rules.sides[seat] == side) for side in rules.sides]
    return seats if [komi[seat] for seat in seats] == komi else None


def _moves_under(covered: NDArray[np.int32], cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """Match the moves with their images by sorting both by the cells that they cover."""
    images = np.where(covered < 0, -1, cells[covered])
    moves = np.empty(len(covered), np.int64)
    moves[np.lexsort(np.sort(images).T)] = np.lexsort(np.sort(covered).T)
    return moves
