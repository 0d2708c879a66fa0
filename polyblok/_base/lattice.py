"""Squares and triangles: a cell's neighbors and vertices, and how cells turn."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[int, int]
KindName: TypeAlias = Literal["square", "up", "down"]


class Lattice(StrEnum):
    """The kind of cell that a board and its pieces are made of."""

    __module__ = "polyblok.rules"

    SQUARES = "squares"
    TRIANGLES = "triangles"


class CellKind(NamedTuple):
    name: KindName
    mark: str  # in a piece's drawing
    edges: tuple[Point, ...]  # the offsets to the cells that share an edge with it
    corners: tuple[Point, ...]  # to those that touch it at a point only
    vertices: tuple[Point, ...]  # clockwise, in columns and rows from the top left of its bounding box


def _triangle(name: KindName, mark: str, base: int, vertices: tuple[Point, ...]) -> CellKind:
    """`base` is the offset to the row on which the triangle's horizontal side lies."""
    corners = (-2, base), (-1, base), (1, base), (2, base), (-2, 0), (2, 0), (-1, -base), (0, -base), (1, -base)
    return CellKind(name, mark, ((0, base), (-1, 0), (1, 0)), corners, vertices)


SQUARE = CellKind(
    "square",
    "#",
    edges=((0, -1), (-1, 0), (1, 0), (0, 1)),
    corners=((-1, -1), (1, -1), (-1, 1), (1, 1)),
    vertices=((0, 0), (1, 0), (1, 1), (0, 1)),
)
UP = _triangle("up", "^", -1, ((1, 0), (2, 1), (0, 1)))
DOWN = _triangle("down", "v", 1, ((0, 0), (2, 0), (1, 1)))


class Geometry:
    """An endless grid of squares, with y upward. `geometry_of` gives the one instance for each grid."""

    turns = 4  # in a full circle
    cell_columns = 1  # the columns that a cell spans
    column_width: float = 1  # in sides
    row_height: float = 1
    up = False  # the cell at (0, 0) is a triangle that points up

    def kind(self, x: int, y: int) -> CellKind:
        return SQUARE

    def normalized(self, cells: Sequence[Point]) -> tuple[Geometry, list[Point]]:
        """Move cells into the bottom left corner of their bounding box. Return the grid there, and them in order."""
        left, bottom = min(cells)[0], min([y for _, y in cells])
        return self._seen_from(left, bottom), [(x - left, y - bottom) for x, y in cells]

    def _seen_from(self, x: int, y: int) -> Geometry:
        return self

    def flipped(self, cells: Iterable[Point]) -> tuple[Geometry, list[Point]]:
        """Mirror cells from left to right, and normalize them."""
        return self.normalized([(-x, y) for x, y in cells])

    def turned(self, cells: Iterable[Point]) -> tuple[Geometry, list[Point]]:
        """Turn cells one step clockwise, and normalize them."""
        return self.normalized([(y, -x) for x, y in cells])


class _Triangles(Geometry):
    turns = 6
    cell_columns = 2
    column_width = 0.5
    row_height = math.sqrt(3) / 2

    def __init__(self, up: bool) -> None:
        self.up = up

    def kind(self, x: int, y: int) -> CellKind:
        return UP if self.up == ((x + y) % 2 == 0) else DOWN

    def _seen_from(self, x: int, y: int) -> Geometry:
        return _TRIANGLES[self.kind(x, y) is UP]

    def turned(self, cells: Iterable[Point]) -> tuple[Geometry, list[Point]]:
        # A triangle's center, from a lattice point, is whole in halves of a side and thirds of a row.
        centers = [(x + self.up, 3 * y + 2 - (self.kind(x, y) is UP)) for x, y in cells]
        return _TRIANGLES[True].normalized([((u + v) // 2 - 1, (v - 3 * u) // 6) for u, v in centers])


_SQUARES = Geometry()
_TRIANGLES = {up: _Triangles(up) for up in (False, True)}


def geometry_of(lattice: Lattice, up: bool = False) -> Geometry:
    """Return a lattice's grid. `up` is which way a triangle at (0, 0) points."""
    return _SQUARES if lattice is Lattice.SQUARES else _TRIANGLES[bool(up)]
