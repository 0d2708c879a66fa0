"""Text on the board: move numbers, and labels on candidate moves."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from polyblok._base.actions import PASS, Lift, is_pass
from polyblok._base.arguments import read_list
from polyblok._base.cells import Cell, column_name
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.game.notation import read_action
from polyblok.kit.data import Polygon
from polyblok.kit.plane import Plane
from polyblok.rules.actions import MoveLike
from polyblok.svg.canvas import Canvas, center_of, inner_radius

# Candidates overlap, so they differ in paint and their outlines nest. No paint is close to a piece's.
_PAINTS = "#7b1fa2", "#00796b", "#b45309", "#c2185b", "#37474f"
_INSETS = 0.08, 0.24, 0.4, 0.56, 0.72  # in inner radii of a cell


def draw_numbers(canvas: Canvas, game: BaseGame, plane: Plane) -> None:
    """Number the pieces that were played. Placements and passes count as moves, and cards do not."""
    moves = [action for _, action in game.history if isinstance(action, Move) or action is PASS]
    numbers = {move: number for number, move in enumerate(moves, 1)}
    canvas.layer("numbers", font_weight="bold")
    for color, move in game.placed:
        if move in numbers:
            cell = _central_first(plane, move)[0]
            room = 0.5 + inner_radius(plane.polygon(*cell.xy))
            canvas.badge(str(numbers[move]), plane.center(*cell.xy), canvas.theme.colors[color], room)


def draw_labels(
    canvas: Canvas, game: BaseGame, plane: Plane, labels: Mapping[Any, object] | Iterable[MoveLike]
) -> None:
    """Outline each candidate, and write its label on the cell that it shares with the fewest others."""
    candidates = list(_read_labels(game, labels))
    crowding = Counter(cell for move, _ in candidates for cell in move.cells)
    outlines: Counter[Cell] = Counter()  # how many nest in each cell so far
    taken: Counter[Cell] = Counter()
    badges = []
    for (move, words), paint in zip(candidates, itertools.cycle(_PAINTS)):
        depth = max(outlines[cell] for cell in move.cells)
        for cell in move.cells:
            outlines[cell] = depth + 1
        cell = min(_central_first(plane, move), key=lambda cell: (taken[cell], crowding[cell]))
        distance = _INSETS[depth % len(_INSETS)] * inner_radius(plane.polygon(*cell.xy))
        canvas.layer("candidate", fill=paint, fill_opacity=0.1, stroke=paint)
        outline = plane.outline(cell.xy for cell in move.cells)
        canvas.path([_inset(path, distance) for path in outline], 0.06)
        x, y = plane.center(*cell.xy)
        badges.append((words, (x, y + 1.35 * canvas.text_size * taken[cell]), paint))
        taken[cell] += 1
    for words, center, paint in reversed(badges):
        canvas.layer("label", font_weight="bold")
        canvas.badge(words, center, paint, max(1.1, 0.2 * len(words)), stroke=canvas.theme.background)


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
