"""The board and the pieces as polygons, and the cell by which a piece is held."""

from __future__ import annotations

import functools
import math
import numbers

from polyblok._base.cells import Cell, CellsLike
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.lattice import KindName, Point
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.kit.arguments import read_board_cells, read_piece, read_rules
from polyblok.kit.data import BoardData, Drawing, OrientationData, Polygon
from polyblok.kit.names import name
from polyblok.kit.plane import Plane
from polyblok.rules import Orientation, Piece, Rules


def board(rules: BaseGame | Rules | str) -> BoardData:
    """Describe the empty board, which a front end draws once.

    Args:
        rules: A game, its rules or a preset's name.
    """
    rules = read_rules(rules)
    plane = Plane.of(rules.board)
    width, height = plane.size
    starts = {cell: [name(color) for color in rules.colors if cell in rules.starts_of(color)] for cell in rules.starts}
    return {
        "lattice": str(rules.board.lattice),
        "width": width,
        "height": height,
        "outline": plane.outline(cell.xy for cell in rules.board.cells),
        "starts": [{"cell": str(cell), "colors": colors} for cell, colors in starts.items() if colors],
        "cells": [
            {
                "cell": str(cell),
                "x": cell.x,
                "y": cell.y,
                "kind": plane.kind(*cell.xy),
                "center": plane.center(*cell.xy),
                "polygon": plane.polygon(*cell.xy),
            }
            for cell in rules.board.cells
        ],
    }


def cell_at(rules: BaseGame | Rules | str, x: float, y: float) -> str | None:
    """Return the name of the cell under a point of the drawing, or None if the point is off the board."""
    cells = read_rules(rules).board
    plane = Plane.of(cells)
    for value in x, y:
        if not isinstance(value, numbers.Real) or not -math.inf < value < math.inf:
            raise ArgumentError(f"a point's coordinates must be finite numbers, not {brief(value)}")
    width, height = plane.size
    if not (0 <= x < width and 0 <= y < height):
        return None
    point = plane.locate(x, y)
    return str(Cell(point)) if point in cells else None


def outline(rules: BaseGame | Rules | str, cells: Move | CellsLike) -> list[Polygon]:
    """Return the closed paths around a move or any cells of the board. A piece has exactly one."""
    shape = read_rules(rules).board
    return Plane.of(shape).outline(cell.xy for cell in read_board_cells(shape, cells))


def orientations(rules: BaseGame | Rules | str, piece: Piece | str) -> list[OrientationData]:
    """Describe the ways that a piece can lie, in the order of `piece.orientations` and `move.orientation`."""
    rules = read_rules(rules)
    shapes = read_piece(rules, piece).orientations
    turned = [shapes.index(shape.turned()) for shape in shapes]
    return [
        {
            "turned": turned[index],
            "turned_back": turned.index(index),
            "flipped": shapes.index(shape.flipped()) if rules.flips else index,
            **drawing(shape),
        }
        for index, shape in enumerate(shapes)
    ]


def drawing(shape: Orientation) -> Drawing:
    plane = Plane.of(shape)
    width, height = plane.size
    return {
        "width": width,
        "height": height,
        "polygons": [plane.polygon(*cell) for cell in shape.cells],
        "outline": plane.outline(shape.cells),
        "grips": {kind: plane.center(*cell) for kind, cell in grips(shape).items()},
    }


@functools.lru_cache(maxsize=1024)
def grips(shape: Orientation) -> dict[KindName, Point]:
    """The most central cell of each kind. Only distances decide, so a piece turns about the same square."""
    plane = Plane.of(shape)

    def distances(cell: Point) -> list[int]:
        # Three times a squared distance is whole on both lattices, so rounding leaves ties as ties.
        squares = [round(3 * math.dist(plane.center(*cell), plane.center(*other)) ** 2) for other in shape.cells]
        return [sum(squares), *sorted(squares)]

    return {plane.kind(*cell): cell for cell in sorted(shape.cells, key=distances, reverse=True)}
