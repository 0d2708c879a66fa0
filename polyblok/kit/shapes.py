"""A piece in hand: the ways that it can lie, and the cell by which it is held."""

from __future__ import annotations

import functools
import math

from polyblok._base.lattice import KindName, Point
from polyblok.game.base import BaseGame
from polyblok.kit.arguments import read_piece, read_rules
from polyblok.kit.data import Drawing, OrientationData
from polyblok.kit.plane import Plane
from polyblok.rules import Orientation, Piece, Rules


def orientations(rules: BaseGame | Rules | str, piece: Piece | str) -> list[OrientationData]:
    """Describe the ways that a piece can lie, in the order of `piece.orientations` and `move.orientation`."""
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
