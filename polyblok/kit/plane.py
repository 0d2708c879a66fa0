"""Where squares and triangles lie on a screen."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from polyblok._base.lattice import Point
from polyblok.rules import Board, Lattice, Orientation

Polygon: TypeAlias = list[list[float]]

ROW_HEIGHT = math.sqrt(3) / 2


@dataclass(frozen=True)
class Plane:
    """The endless lattice under a board or a piece, so that cells beyond the edge have a place too.

    Vertices are whole numbers, in halves of a side on triangles, until they are scaled for the screen.

    Attributes:
        up: Whether the triangle at (0, 0) points up.
    """

    lattice: Lattice
    columns: int
    rows: int
    up: bool

    @classmethod
    def of(cls, shape: Board | Orientation) -> Plane:
        up = shape.points_up((0, 0)) if isinstance(shape, Board) else shape.up
        return cls(shape.lattice, shape.width, shape.height, up)

    @property
    def size(self) -> list[float]:
        return self._scaled(self.columns + (self.lattice is Lattice.TRIANGLES), self.rows)

    def kind(self, x: int, y: int) -> str:
        if self.lattice is Lattice.SQUARES:
            return "square"
        return "up" if self.up == ((x + y) % 2 == 0) else "down"

    def polygon(self, x: int, y: int) -> Polygon:
        return [self._scaled(*vertex) for vertex in self._vertices(x, y)]

    def center(self, x: int, y: int) -> list[float]:
        across, down = zip(*self._vertices(x, y), strict=True)
        return self._scaled(sum(across) / len(across), sum(down) / len(down))

    def locate(self, across: float, down: float) -> Point:
        """The cell under a point of the screen."""
        if self.lattice is Lattice.SQUARES:
            return math.floor(across), self.rows - 1 - math.floor(down)
        x, y = math.floor(2 * across), self.rows - 1 - math.floor(down / ROW_HEIGHT)
        # The side that two triangles share is equally far from their centers.
        return min((x - 1, y), (x, y), key=lambda cell: math.dist(self.center(*cell), (across, down)))

    def outline(self, cells: Iterable[Point]) -> list[Polygon]:
        """The closed paths around some cells: clockwise outside, and the other way around a hole."""
        sides = [side for cell in cells for side in _sides(self._vertices(*cell))]
        known = set(sides)
        onward: dict[Point, list[Point]] = {}
        for start, end in sides:
            if (end, start) not in known:
                onward.setdefault(start, []).append(end)
        paths = []
        for start, ends in onward.items():
            while ends:
                path = [start]
                while (vertex := onward[path[-1]].pop()) != start:
                    path.append(vertex)
                paths.append([self._scaled(*vertex) for vertex in _bends(path)])
        return paths

    def _vertices(self, x: int, y: int) -> list[Point]:
        top, bottom = self.rows - 1 - y, self.rows - y
        match self.kind(x, y):
            case "square":
                return [(x, top), (x + 1, top), (x + 1, bottom), (x, bottom)]
            case "up":
                return [(x + 1, top), (x + 2, bottom), (x, bottom)]
            case _:
                return [(x, top), (x + 2, top), (x + 1, bottom)]

    def _scaled(self, across: float, down: float) -> list[float]:
        if self.lattice is Lattice.SQUARES:
            return [across, down]
        return [round(across / 2, 4), round(down * ROW_HEIGHT, 4)]


def _sides(path: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(path, path[1:] + path[:1], strict=True))


def _bends(path: list[Point]) -> list[Point]:
    steps = [(end[0] - start[0], end[1] - start[1]) for start, end in _sides(path)]
    return [vertex for index, vertex in enumerate(path) if steps[index] != steps[index - 1]]
