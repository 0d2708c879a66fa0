"""Where squares and triangles lie on a screen."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from polyblok._base.lattice import Geometry, KindName, Point
from polyblok.kit.data import Polygon
from polyblok.rules import Board, Orientation


@dataclass(frozen=True)
class Plane:
    """The endless lattice under a board or a piece, so that cells beyond the edge have a place too.

    Vertices are whole numbers of columns and rows until they are scaled for the screen.
    """

    geometry: Geometry
    columns: int
    rows: int

    @classmethod
    def of(cls, shape: Board | Orientation) -> Plane:
        return cls(shape._geometry, shape.width, shape.height)

    @property
    def size(self) -> list[float]:
        return self._scaled(self.columns - 1 + self.geometry.cell_columns, self.rows)

    def kind(self, x: int, y: int) -> KindName:
        return self.geometry.kind(x, y).name

    def polygon(self, x: int, y: int) -> Polygon:
        return [self._scaled(*vertex) for vertex in self._vertices(x, y)]

    def center(self, x: int, y: int) -> list[float]:
        across, down = zip(*self._vertices(x, y), strict=True)
        return self._scaled(sum(across) / len(across), sum(down) / len(down))

    def locate(self, across: float, down: float) -> Point:
        """The cell under a point of the screen."""
        last = math.floor(across / self.geometry.column_width)
        y = self.rows - 1 - math.floor(down / self.geometry.row_height)
        cells = [(x, y) for x in range(last + 1 - self.geometry.cell_columns, last + 1)]
        # The side that two cells share is equally far from their centers.
        return min(cells, key=lambda cell: math.dist(self.center(*cell), (across, down)))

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
        return [(x + across, self.rows - 1 - y + down) for across, down in self.geometry.kind(x, y).vertices]

    def _scaled(self, across: float, down: float) -> list[float]:
        return [round(across * self.geometry.column_width, 4), round(down * self.geometry.row_height, 4)]


def _sides(path: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(path, path[1:] + path[:1], strict=True))


def _bends(path: list[Point]) -> list[Point]:
    steps = [(end[0] - start[0], end[1] - start[1]) for start, end in _sides(path)]
    return [vertex for index, vertex in enumerate(path) if steps[index] != steps[index - 1]]
