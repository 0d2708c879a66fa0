"""Cells and their names."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Any, Self, SupportsIndex, TypeAlias

from polyblok._base.arguments import as_integer, read_count
from polyblok._base.errors import ArgumentError, InvalidMoveError, PolyblokError, brief

# Far more than any board has, so that "z99" reads as a cell off the board and not as nonsense.
_NAME = re.compile(r"([a-z]{1,3})([0-9]{1,4})")
_LAST_X, _LAST_Y = 26 + 26**2 + 26**3 - 1, 9998


class Cell(str):
    """A cell's name, such as "e10", that also knows its coordinates.

    A cell is a string: it equals its name, and JSON stores it as its name. Sorting cells as strings puts "a10" before
    "a2"; `board.cells` and `move.cells` come in board order already.

    Attributes:
        x: The column, from 0 at the left.
        y: The row, from 0 at the bottom.
    """

    __module__ = "polyblok"
    __slots__ = ("x", "y")
    x: int
    y: int

    def __new__(cls, name: CellLike) -> Self:
        """Read a name in either case, or an `(x, y)` pair."""
        return read_cell(name)  # type: ignore[return-value]

    @staticmethod
    def at(x: SupportsIndex, y: SupportsIndex) -> Cell:
        """Return the cell in column `x` and row `y`, both from 0."""
        return cell_at(read_count(x, "x", 0, _LAST_X), read_count(y, "y", 0, _LAST_Y))

    @property
    def xy(self) -> tuple[int, int]:
        """The pair `(x, y)`."""
        return self.x, self.y

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Cell cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Cell cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, (str(self),)


CellLike: TypeAlias = str | Sequence[int]
"""A `Cell`, its name or its `(x, y)`."""

CellsLike: TypeAlias = CellLike | Iterable[CellLike]
"""One cell, several in one text, or a list of them."""


def column_name(x: int) -> str:
    """Return a column's letters: a to z, then aa, ab and so on."""
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("a") + x % 26)


@functools.lru_cache(maxsize=2048)
def cell_at(x: int, y: int) -> Cell:
    """`Cell.at` without its checks."""
    cell = str.__new__(Cell, f"{column_name(x)}{y + 1}")
    object.__setattr__(cell, "x", x)
    object.__setattr__(cell, "y", y)
    return cell


@functools.lru_cache(maxsize=2048)
def _named(name: str) -> Cell | None:
    match = _NAME.fullmatch(name.lower())
    if not match:
        return None
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("a") + 1
    return cell_at(column - 1, int(match[2]) - 1)


def read_cell(value: object, *, error: type[PolyblokError] = ArgumentError) -> Cell:
    """Return the cell that a name or an `(x, y)` pair stands for, on no board in particular."""
    if isinstance(value, Cell):
        return value
    if isinstance(value, str):
        if cell := _named(value.strip()[:8]):
            return cell
    elif isinstance(value, tuple | list) and len(value) == 2:
        x, y = map(as_integer, value)
        if x is not None and y is not None and 0 <= x <= _LAST_X and 0 <= y <= _LAST_Y:
            return cell_at(x, y)
    raise error(f"{brief(value)} is not a cell: give a name such as 'e10', or (x, y) from (0, 0)")


def cell_items(value: object) -> object:
    """Return the cells in a text, or one `(x, y)` pair, as a list that is not yet checked. Any other value stays."""
    if isinstance(value, str):
        return value.replace(",", " ").split()
    is_pair = isinstance(value, tuple | list) and len(value) == 2 and None not in map(as_integer, value)
    return [value] if is_pair else value


def in_board_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Sort cells as a1, b1, ..., a2."""
    return tuple(sorted(cells, key=lambda cell: (cell.y, cell.x)))


def read_cells(text: str) -> tuple[Cell, ...]:
    """Read a move as people type it: either case, any order, commas or spaces between the cells."""
    cells = []
    for word in text.replace(",", " ").split():
        cell = _named(word[:8])
        if cell is None:
            cause = f"{brief(word)} is not a cell" if word != text else "it names no cell"
            raise InvalidMoveError(f"{brief(text)} is not a move: {cause}; write its cells like 'a20,b20'")
        cells.append(cell)
    if not cells:
        raise InvalidMoveError(f"{brief(text)} is not a move: it is empty; write its cells like 'a20,b20'")
    return in_board_order(cells)


def read_move_cells(items: Iterable[object]) -> tuple[Cell, ...]:
    """Read a move that is given as a list of its cells, in any order."""
    try:
        cells = in_board_order(map(read_cell, items))
    except ArgumentError as error:
        raise InvalidMoveError(f"{brief(items)} is not a move: {error}") from None
    if not cells:
        raise InvalidMoveError(f"{brief(items)} is not a move: it is empty; list its cells like ['a20', 'b20']")
    return cells
