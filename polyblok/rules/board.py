"""Boards: rectangles of squares and hexagons of triangles, with holes if you like."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from polyblok._base import notebook
from polyblok._base.arguments import read_count
from polyblok._base.cells import Cell, CellLike, CellsLike, cell_at, in_board_order, read_cell
from polyblok._base.errors import ArgumentError, RulesError
from polyblok._base.lattice import UP, CellKind, Geometry, Lattice, Point, geometry_of
from polyblok.rules.values import freeze, read_cell_list, read_choice

MAX_RECTANGLE_SIDE = 32
MAX_HEXAGON_SIDE = 9


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """The cells that pieces can cover. Make one with `Board.rectangle` or `Board.hexagon`.

    Attributes:
        lattice: Squares or triangles.
        width: The number of columns. A hexagon of side s has 4s - 1.
        height: The number of rows. A hexagon of side s has 2s.
        holes: The cells cut out of it, in board order.
    """

    lattice: Lattice
    width: int
    height: int
    holes: tuple[Cell, ...]

    def __init__(self, lattice: Lattice | str, width: int, height: int, holes: CellsLike = ()) -> None:
        lattice = read_choice(lattice, Lattice, "a board's lattice")
        if lattice is Lattice.SQUARES:
            width = read_count(width, "a board's width", 1, MAX_RECTANGLE_SIDE, error=RulesError)
            height = read_count(height, "a board's height", 1, MAX_RECTANGLE_SIDE, error=RulesError)
        else:
            height = read_count(height, "a hexagon's height", 2, 2 * MAX_HEXAGON_SIDE, error=RulesError)
            width = read_count(width, "a hexagon's width", error=RulesError)
            if height % 2 or width != 2 * height - 1:
                raise RulesError(f"no hexagon is {width} by {height}: a hexagon with side s is 4s - 1 by 2s")
        freeze(self, lattice=lattice, width=width, height=height)
        freeze(self, holes=in_board_order(set(read_cell_list(holes, "holes"))))
        for hole in self.holes:
            if hole.x not in self._columns(hole.y):
                raise RulesError(f"the hole {hole} is off the board")

    @classmethod
    def rectangle(cls, width: int, height: int | None = None, *, holes: CellsLike = ()) -> Board:
        """Return a board of squares, up to 32 by 32. Without a height it is square."""
        return cls(Lattice.SQUARES, width, width if height is None else height, holes)

    @classmethod
    def hexagon(cls, side: int, *, holes: CellsLike = ()) -> Board:
        """Return a hexagon of triangles, with a side of up to 9."""
        side = read_count(side, "a hexagon's side", 1, MAX_HEXAGON_SIDE, error=RulesError)
        return cls(Lattice.TRIANGLES, 4 * side - 1, 2 * side, holes)

    def _columns(self, y: int) -> range:
        """The columns of a row, holes included."""
        if not 0 <= y < self.height:
            return range(0)
        side = self.height // 2
        indent = 0 if self.lattice is Lattice.SQUARES else max(side - 1 - y, y - side)
        return range(indent, self.width - indent)

    @cached_property
    def _rows(self) -> tuple[int, ...]:
        """A bit for each cell, row by row from the bottom."""
        rows = [(1 << span.stop) - (1 << span.start) for span in map(self._columns, range(self.height))]
        for hole in self.holes:
            rows[hole.y] ^= 1 << hole.x
        return tuple(rows)

    def _holds(self, x: int, y: int) -> bool:
        return x >= 0 and 0 <= y < self.height and bool(self._rows[y] >> x & 1)

    @cached_property
    def _geometry(self) -> Geometry:
        return geometry_of(self.lattice, up=self.height // 2 % 2 == 0)

    def _kind(self, cell: CellLike) -> CellKind:
        return self._geometry.kind(*read_cell(cell).xy)

    def _around(self, cell: Cell, offsets: tuple[Point, ...]) -> tuple[Cell, ...]:
        points = [(cell.x + dx, cell.y + dy) for dx, dy in offsets]
        return in_board_order(cell_at(x, y) for x, y in points if self._holds(x, y))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in the order a1, b1, ..., a2."""
        return tuple(cell_at(x, y) for y in range(self.height) for x in range(self.width) if self._holds(x, y))

    @cached_property
    def _border(self) -> tuple[Cell, ...]:
        """The first and the last cell of each row, and all of the first and last rows, holes aside."""
        return tuple(
            cell_at(x, y)
            for y, columns in enumerate(map(self._columns, range(self.height)))
            for x in columns
            if (y in (0, self.height - 1) or x in (columns[0], columns[-1])) and self._holds(x, y)
        )

    def __contains__(self, cell: object) -> bool:
        try:
            return self._holds(*read_cell(cell).xy)
        except ArgumentError:
            return False

    def points_up(self, cell: CellLike) -> bool:
        """Tell whether a cell is a triangle that points up."""
        return self._kind(cell) is UP

    def edge_neighbors(self, cell: CellLike) -> tuple[Cell, ...]:
        """Return the cells that share an edge with a cell."""
        return self._around(read_cell(cell), self._kind(cell).edges)

    def corner_neighbors(self, cell: CellLike) -> tuple[Cell, ...]:
        """Return the cells that touch a cell at a point only."""
        return self._around(read_cell(cell), self._kind(cell).corners)

    def __repr__(self) -> str:
        squares = self.lattice is Lattice.SQUARES
        outline = f"rectangle({self.width}, {self.height}" if squares else f"hexagon({self.height // 2}"
        return f"Board.{outline}, holes={list(self.holes)})" if self.holes else f"Board.{outline})"

    def _repr_svg_(self) -> str:
        return notebook.picture(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (str(self.lattice), self.width, self.height, self.holes)
