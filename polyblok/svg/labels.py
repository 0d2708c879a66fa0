"""Text on the board: move numbers, and labels on cells and on candidate moves."""

from __future__ import annotations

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
from polyblok.svg.badges import Badges, draw_pointer
from polyblok.svg.canvas import Canvas, center_of, inner_radius
from polyblok.svg.themes import Theme

# Candidates overlap, so they differ in paint and their outlines nest. No paint is close to a piece's.
_PAINTS = "#7b1fa2", "#00796b", "#b45309", "#c2185b", "#37474f"
_INSETS = 0.08, 0.24, 0.4, 0.56, 0.72  # in inner radii of a cell
_GAP = 0.1  # between the labels of two squares that are side by side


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


def draw_labels(canvas: Canvas, badges: Badges, labels: Iterable[Label]) -> None:
    """Write labels so that none covers another. The earlier ones get the better places."""
    placed = [(label, badge) for label in labels if (badge := badges.place(label.words, label.cells, label.room))]
    for label, badge in placed:
        draw_pointer(canvas, badge, label.paint)
    for layer, group in itertools.groupby(placed, lambda each: each[0].layer):
        canvas.layer(layer, font_weight="bold")
        for label, badge in group:
            canvas.badge(badge.words, badge.center, label.paint, badge.room, stroke=label.edge)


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
