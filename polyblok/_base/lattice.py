"""Squares and triangles: which cells are neighbors, and how a shape turns and flips."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

Point: TypeAlias = tuple[int, int]

MAX_PIECE_CELLS = 6


class Lattice(StrEnum):
    """The kind of cell that a board and its pieces are made of."""

    SQUARES = "squares"
    TRIANGLES = "triangles"


def edge_offsets(lattice: Lattice, up: bool) -> tuple[Point, ...]:
    """Return the steps to the cells that share an edge with a cell. `up` is which way a triangle points."""
    if lattice is Lattice.SQUARES:
        return (0, -1), (-1, 0), (1, 0), (0, 1)
    return (0, -1 if up else 1), (-1, 0), (1, 0)


def corner_offsets(lattice: Lattice, up: bool) -> tuple[Point, ...]:
    """Return the steps to the cells that touch a cell at a point only."""
    if lattice is Lattice.SQUARES:
        return (-1, -1), (1, -1), (-1, 1), (1, 1)
    base = -1 if up else 1
    return (-2, base), (-1, base), (1, base), (2, base), (-2, 0), (2, 0), (-1, -base), (0, -base), (1, -base)


@dataclass(frozen=True)
class Orientation:
    """One way that a piece can lie, pushed into the bottom left corner of its bounding box.

    Attributes:
        lattice: Squares or triangles.
        cells: The `(x, y)` of each cell, with y upward, row by row from the bottom.
        up: Whether the triangle at (0, 0) points up, be it part of the piece or not. False for squares.
    """

    lattice: Lattice
    cells: tuple[Point, ...]
    up: bool = False

    @property
    def width(self) -> int:
        """The number of columns."""
        return max(x for x, _ in self.cells) + 1

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.cells[-1][1] + 1

    def points_up(self, x: int, y: int) -> bool:
        """Tell whether the cell at `(x, y)` is a triangle that points up."""
        return self.lattice is Lattice.TRIANGLES and self.up == ((x + y) % 2 == 0)

    def flipped(self) -> Orientation:
        """Return the mirror image, left to right."""
        return orient(self.lattice, [(-x, y) for x, y in self.cells], self.up)

    def turned(self) -> Orientation:
        """Return the shape turned clockwise, by 90 degrees on squares and 60 on triangles."""
        if self.lattice is Lattice.SQUARES:
            return orient(self.lattice, [(y, -x) for x, y in self.cells])
        # A triangle's center, from a lattice point, is whole in halves of a side and thirds of a row.
        centers = [(x + self.up, 3 * y + 2 - self.points_up(x, y)) for x, y in self.cells]
        return orient(self.lattice, [((u + v) // 2 - 1, (v - 3 * u) // 6) for u, v in centers], up=True)

    def __str__(self) -> str:
        def mark(x: int, y: int) -> str:
            if (x, y) not in self.cells:
                return "."
            return "#" if self.lattice is Lattice.SQUARES else "^" if self.points_up(x, y) else "v"

        return "\n".join("".join(mark(x, y) for x in range(self.width)) for y in reversed(range(self.height)))


def orient(lattice: Lattice, cells: Iterable[Point], up: bool = False) -> Orientation:
    """Return the orientation that some cells form, where `up` is which way a triangle at (0, 0) points."""
    rows = sorted([(y, x) for x, y in cells])
    bottom, left = rows[0][0], min([x for _, x in rows])
    up = lattice is Lattice.TRIANGLES and up == ((left + bottom) % 2 == 0)
    return Orientation(lattice, tuple([(x - left, y - bottom) for y, x in rows]), up)


@functools.lru_cache(maxsize=256)
def orientations_of(shape: Orientation) -> tuple[Orientation, ...]:
    """Return a shape's distinct orientations, in the order that move ids follow."""
    found: set[Orientation] = set()
    for side in shape, shape.flipped():
        while side not in found:
            found.add(side)
            side = side.turned()
    return tuple(sorted(found, key=lambda each: ([(y, x) for x, y in each.cells], not each.up)))


def is_connected(shape: Orientation) -> bool:
    """Tell whether all the cells hang together by their edges."""
    unreached, edge = set(shape.cells[1:]), [shape.cells[0]]
    while edge:
        x, y = edge.pop()
        reached = unreached.intersection(
            [(x + dx, y + dy) for dx, dy in edge_offsets(shape.lattice, shape.points_up(x, y))]
        )
        unreached -= reached
        edge += reached
    return not unreached
