"""A piece in hand: the ways that it can lie, and the cell by which it is held."""

from __future__ import annotations

import functools
import math
from typing import Any

from polyblok._base.lattice import Point
from polyblok.game.plain import Game
from polyblok.game.shuffle.game import ShuffleGame
from polyblok.kit.arguments import read_piece, read_rules
from polyblok.kit.plane import Plane
from polyblok.rules import Orientation, Piece, Rules


def orientations(rules: Game | ShuffleGame | Rules | str, piece: Piece | str) -> list[dict[str, Any]]:
    """Describe the ways that a piece can lie, in the order of `piece.orientations` and `move.orientation`.

    Returns:
        For each: the index that it becomes when `turned` clockwise, `turned_back`, or `flipped` left to
        right; its `width` and `height`; the `polygons` of its cells; its `outline`; and its `grips`. A grip
        is the center of the cell that lies under the pointer, by the `kind` of the board's cell there.
    """
    shapes = read_piece(read_rules(rules), piece).orientations
    turned = [shapes.index(shape.turned()) for shape in shapes]
    return [
        {
            "turned": turned[index],
            "turned_back": turned.index(index),
            "flipped": shapes.index(shape.flipped()),
            **drawing(shape),
        }
        for index, shape in enumerate(shapes)
    ]


def drawing(shape: Orientation) -> dict[str, Any]:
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
def grips(shape: Orientation) -> dict[str, Point]:
    """The most central cell of each kind. Only distances decide, so a piece turns about the same square."""
    plane = Plane.of(shape)

    def remoteness(cell: Point) -> list[int]:
        # Three times a squared distance is whole on both lattices, so rounding leaves ties as ties.
        squares = [round(3 * math.dist(plane.center(*cell), plane.center(*other)) ** 2) for other in shape.cells]
        return [sum(squares), *sorted(squares)]

    return {plane.kind(*cell): cell for cell in sorted(shape.cells, key=remoteness, reverse=True)}
