"""Text on the board: move numbers, and labels on cells and on candidate moves."""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from polyblok._base.actions import PASS, Lift, is_pass
from polyblok._base.arguments import read_list
from polyblok._base.cells import Cell, column_name
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.game.notation import read_action
from polyblok.kit.arguments import read_board_cell
from polyblok.kit.data import Polygon
from polyblok.kit.plane import Plane
from polyblok.rules import Board
from polyblok.rules.actions import MoveLike
from polyblok.svg.canvas import Canvas, center_of, inner_radius
from polyblok.svg.themes import Theme

# Candidates overlap, so they differ in paint and their outlines nest. No paint is close to a piece's.
_PAINTS = "#7b1fa2", "#00796b", "#b45309", "#c2185b", "#37474f"
_INSETS = 0.08, 0.24, 0.4, 0.56, 0.72  # in inner radii of a cell
_GAP = 0.1  # between the labels of two squares that are side by side
# The ways in which a label may move off its cell, nearest first: up to 2.5 sides, in quarters.
_SHIFTS = sorted((complex(x, y) / 4 for x in range(-10, 11) for y in range(-10, 11) if math.hypot(x, y) <= 10), key=abs)


class Box(NamedTuple):
    """A place that text or a cross has taken."""

    x: float  # of its middle
    y: float
    width: float
    height: float

    def overlaps(self, other: Box) -> bool:
        return 2 * abs(self.x - other.x) < self.width + other.width and (
            2 * abs(self.y - other.y) < self.height + other.height
        )


class Label(NamedTuple):
    """Text that is to stand on one of some cells, the earlier the better."""

    layer: str
    words: str
    cells: list[Cell]
    paint: str
    room: float
    edge: str | None = None


def numbers_of(theme: Theme, game: BaseGame, plane: Plane) -> Iterator[Label]:
    """Number the pieces that were played. Placements and passes count as moves, and cards do not."""
    moves = [action for _, action in game.history if isinstance(action, Move) or action is PASS]
    numbers = {move: number for number, move in enumerate(moves, 1)}
    for color, move in sorted(game.placed, key=lambda placed: placed[1].size > 1):  # One cell leaves no choice.
        if move in numbers:
            cells = _central_first(plane, move)
            room = 0.5 + inner_radius(plane.polygon(*cells[0].xy)) - _GAP
            yield Label("numbers", str(numbers[move]), cells, theme.colors[color], room)


def cell_labels(theme: Theme, board: Board, marked: Mapping[Any, object]) -> list[Label]:
    return [
        Label("cell-label", str(words), [read_board_cell(board, cell)], theme.ink, _room(str(words)), theme.background)
        for cell, words in marked.items()
    ]


def draw_candidates(
    canvas: Canvas, game: BaseGame, plane: Plane, labels: Mapping[Any, object] | Iterable[MoveLike]
) -> list[Label]:
    """Outline each candidate. Return their labels, each for the cells that it shares with the fewest others."""
    candidates = list(_read_labels(game, labels))
    crowding = Counter(cell for move, _ in candidates for cell in move.cells)
    outlines: Counter[Cell] = Counter()  # how many nest in each cell so far
    found = []
    for (move, words), paint in zip(candidates, itertools.cycle(_PAINTS)):
        depth = max(outlines[cell] for cell in move.cells)
        for cell in move.cells:
            outlines[cell] = depth + 1
        cells = sorted(_central_first(plane, move), key=crowding.__getitem__)
        distance = _INSETS[depth % len(_INSETS)] * inner_radius(plane.polygon(*cells[0].xy))
        canvas.layer("candidate", fill=paint, fill_opacity=0.1, stroke=paint)
        outline = plane.outline(cell.xy for cell in move.cells)
        canvas.path([_inset(path, distance) for path in outline], 0.06)
        found.append(Label("label", words, cells, paint, _room(words), canvas.theme.background))
    return found


def draw_labels(canvas: Canvas, plane: Plane, labels: Iterable[Label], taken: list[Box]) -> None:
    """Write labels so that none covers another, or a box that is taken. The earlier ones get the better places."""
    placed = []
    for label in labels:
        room = min(label.room, plane.size[0] - canvas.line_width)
        width, height = (side + canvas.line_width for side in canvas.badge_size(label.words, room))
        centers = [plane.center(*cell.xy) for cell in label.cells]
        if box := _clear_box(plane, centers, width, height, taken):
            taken.append(box)
            placed.append((label, box[:2], room))
            if plane.locate(box.x, box.y) not in [cell.xy for cell in label.cells]:
                nearest = min(centers, key=functools.partial(math.dist, box[:2]))
                canvas.layer("pointer", fill=label.paint)
                canvas.path([[[box.x, box.y], nearest]], canvas.line_width, closed=False, stroke=label.paint)
                canvas.circle(nearest, 2 * canvas.line_width)
    for layer, group in itertools.groupby(placed, lambda each: each[0].layer):
        canvas.layer(layer, font_weight="bold")
        for label, center, room in group:
            canvas.badge(label.words, center, label.paint, room, stroke=label.edge)


def _clear_box(plane: Plane, centers: list[list[float]], width: float, height: float, taken: list[Box]) -> Box | None:
    """Return a box on the first center that is clear, or else as near the first as there is room."""
    (right, bottom), (left, top) = plane.size, centers[0]
    obstacle = None  # It mostly covers the next try too.
    for x, y in itertools.chain(centers, ((left + shift.real, top + shift.imag) for shift in _SHIFTS)):
        box = Box(
            min(max(x, width / 2), right - width / 2), min(max(y, height / 2), bottom - height / 2), width, height
        )
        if not (obstacle and box.overlaps(obstacle)) and not (obstacle := next(filter(box.overlaps, taken), None)):
            return box
    return None


def _room(words: str) -> float:
    return max(1 - _GAP, 0.26 * len(words))


def _read_labels(game: BaseGame, labels: Mapping[Any, object] | Iterable[MoveLike]) -> Iterator[tuple[Move, str]]:
    for index, value in enumerate(read_list(labels, "labels are a list of moves, or a mapping from moves to text")):
        if is_pass(value):
            continue
        action = read_action(game, value)
        move = action.move if isinstance(action, Lift) else action
        if isinstance(move, Move):
            yield move, str(labels[value]) if isinstance(labels, Mapping) else column_name(index).upper()


def _central_first(plane: Plane, move: Move) -> list[Cell]:
    middle = center_of([plane.center(*cell.xy) for cell in move.cells])
    return sorted(move.cells, key=lambda cell: round(math.dist(plane.center(*cell.xy), middle), 3))


def _inset(path: Polygon, distance: float) -> Polygon:
    """Move each side of an outline inward. The inside is on the right of a path."""
    points = [complex(*point) for point in path]
    moved = []
    for before, point, after in zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True):
        normals = sum(1j * side / abs(side) for side in (point - before, after - point))
        moved.append(point + 2 * distance * normals / abs(normals) ** 2)
    return [[point.real, point.imag] for point in moved]
