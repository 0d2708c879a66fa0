"""Finds the pieces on a board that is given as cells by color, as a grid or as a drawing."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from polyblok._base.arguments import as_integer, read_list
from polyblok._base.cells import Cell, CellsLike, cell_at, cell_items, in_board_order, read_cell
from polyblok._base.color import COLORS, Color
from polyblok._base.errors import ArgumentError, IllegalMoveError, Reason
from polyblok._base.wording import counted
from polyblok._core.move import Move
from polyblok.game import diagram
from polyblok.game.setup import Pieces, copies_of, read_owner
from polyblok.rules import Board, Rules

Cells: TypeAlias = Mapping[Any, CellsLike] | Iterable[Iterable[object]] | str
"""A board as the cells of each color, as rows from the top, or as `print(game)` draws it."""

_INITIALS = {color.name[0]: color for color in COLORS}
_FREE = ("", ".", "'", "+", "#")
_MOST_CELLS_NAMED = 12
_MOST_TRIES = 5000


def find_pieces(rules: Rules, cells: Cells) -> Pieces:
    """Return each group of one color that is joined by edges as a piece. Only obstacles may touch by their edges."""
    owners = _read_owners(rules, cells)
    pieces: list[tuple[Color, Move]] = []
    for color in sorted(set(owners.values())):
        own = {cell for cell in owners if owners[cell] is color}
        split = None if color in rules.colors else _split_obstacles(rules, own)
        pieces += [(color, move) for move in split or _as_pieces(rules, color, _groups(rules.board, own))]
    # A set-up counts a color's last piece as its last placement, and finds a drawn first piece among the earliest.
    return sorted(pieces, key=lambda piece: (piece[1].size > 1, set(rules.starts).isdisjoint(piece[1].cells)))


def _read_owners(rules: Rules, cells: Cells) -> dict[Cell, Color]:
    pairs: Iterable[tuple[Cell, object]]
    if isinstance(cells, Mapping):
        pairs = [(read_cell(cell), color) for color, own in cells.items() for cell in _listed(own, color)]
    else:
        rows = _rows_of_drawing(rules.board, cells) if isinstance(cells, str) else _rows_of_grid(cells)
        pairs = _covered(rules.board, rows)
    owners: dict[Cell, Color] = {}
    for cell, mark in pairs:
        try:
            color = read_owner(rules, _INITIALS.get(mark.strip().upper(), mark) if isinstance(mark, str) else mark)
        except ArgumentError as error:
            raise ArgumentError(f"on {cell}, {error}") from None
        if cell not in rules.board:
            raise IllegalMoveError(f"{color}'s {cell} is off the board", Reason.OFF_BOARD, (cell,))
        if owners.setdefault(cell, color) is not color:
            raise IllegalMoveError(f"{cell} is both {owners[cell]} and {color}", Reason.OVERLAP, (cell,))
    return owners


def _listed(cells: object, color: object) -> Sequence[object]:
    return read_list(cell_items(cells), f"expected a list of {color}'s cells")


def _rows_of_drawing(board: Board, drawing: str) -> list[Sequence[object]]:
    """The coordinates are optional, and spaces count for nothing."""
    lines = ["".join(line.split()) for line in drawing.splitlines() if line.strip()]
    footer = ["".join(line.split()) for line in diagram.column_lines(board)]
    lines = lines[: -len(footer)] if lines[-len(footer) :] == footer else lines
    is_numbered = all(re.match(rf"{board.height - row}(?!\d)", line) for row, line in enumerate(lines))
    return _rows_of_grid(line.lstrip("0123456789") if is_numbered else line for line in lines)


def _rows_of_grid(grid: object) -> list[Sequence[object]]:
    """Numbers are those of `Color` if a cell is marked as empty in another way than by 0. Otherwise blue is 1."""
    rows: list[Sequence[object]] = [
        [int(mark) if mark in "0123456789" else mark for mark in row if not mark.isspace()]
        if isinstance(row, str)
        else read_list(row, "expected a row of the grid as a list")
        for row in read_list(grid, "expected cells by color, the rows of a grid, or a drawing")
    ]
    if any(_is_free(mark) for row in rows for mark in row):
        return rows
    return [[mark if (number := _number(mark)) is None else number - 1 for mark in row] for row in rows]


def _number(mark: object) -> int | None:
    return None if isinstance(mark, Color) else as_integer(mark)


def _is_free(mark: object) -> bool:
    return mark is None or _number(mark) == -1 or (isinstance(mark, str) and mark.strip() in _FREE)


def _covered(board: Board, rows: Sequence[Sequence[object]]) -> Iterator[tuple[Cell, object]]:
    """A row has an entry for each column, or only for each of its cells."""
    if len(rows) != board.height:
        raise ArgumentError(f"the board has {counted(board.height, 'row')}, not {len(rows)}")
    for y, row in enumerate(reversed(rows)):
        columns = [x for x in range(board.width) if len(row) == board.width or board._holds(x, y)]
        if len(row) != len(columns):
            raise ArgumentError(f"row {y + 1} of the board has {counted(len(columns), 'cell')}, not {len(row)}")
        yield from ((cell_at(x, y), mark) for x, mark in zip(columns, row, strict=True) if not _is_free(mark))


def _groups(board: Board, cells: set[Cell]) -> Iterator[tuple[Cell, ...]]:
    for first in in_board_order(cells):
        if first in cells:
            cells.remove(first)
            group = [first]
            for cell in group:
                group += (joined := cells.intersection(board.edge_neighbors(cell)))
                cells -= joined
            yield in_board_order(group)


def _as_pieces(rules: Rules, color: Color, groups: Iterable[tuple[Cell, ...]]) -> list[Move]:
    moves: list[Move] = []
    for group in groups:
        if (move := _move_on(rules, group)) is None:
            named = ",".join(group[:_MOST_CELLS_NAMED]) + ",..." * (len(group) > _MOST_CELLS_NAMED)
            cells = f"cell {named} is" if len(group) == 1 else f"{len(group)} joined cells {named} are"
            message = f"{color}'s {cells} not a piece of this game"
            raise IllegalMoveError(message, Reason.NOT_A_PIECE, group)
        moves.append(move)
    for piece, count in Counter(move.piece for move in moves).items():
        if count > (copies := copies_of(rules, color, piece)):
            twins = [move for move in moves if move.piece == piece]
            message = f"{color} has {copies} of the piece {piece}, but it lies on {' and '.join(map(str, twins))}"
            raise IllegalMoveError(message, Reason.PIECE_USED, tuple(cell for move in twins for cell in move.cells))
    return moves


def _move_on(rules: Rules, cells: Iterable[Cell]) -> Move | None:
    try:
        return rules.move(list(cells))
    except IllegalMoveError:
        return None


def _split_obstacles(rules: Rules, cells: set[Cell]) -> list[Move] | None:
    """Return pieces of one set that cover the cells, or None if none are found. Any such play the same."""
    laid_out = list(map(rules.move, (rules.obstacles and rules.obstacles.layout) or ()))
    if {cell for move in laid_out for cell in move.cells} == cells:
        return laid_out
    spare = rules.pieces.cell_count - len(cells)
    lines: list[tuple[list[Move], list[Move]]] = [([], _moves_within(rules, cells))] if spare >= 0 else []
    for _ in range(_MOST_TRIES):
        if not lines:
            break
        line, fitting = lines.pop()
        covered = {cell for move in line for cell in move.cells}
        if covered == cells:
            return line
        left = Counter({piece.name: piece.copies for piece in rules.pieces}) - Counter(move.piece for move in line)
        fitting = [move for move in fitting if left[move.piece] and covered.isdisjoint(move.cells)]
        # Every cell needs a move, and so does every piece that is too large to stay out. The one with the fewest leads.
        needs: dict[object, list[Move]] = {(name,): [] for name in left if rules.pieces[name].size > spare}
        needs |= {cell: [] for cell in in_board_order(cells - covered)}
        for move in fitting:
            for need in needs.keys() & {(move.piece,), *move.cells}:
                needs[need].append(move)
        lines += [([*line, move], fitting) for move in min(needs.values(), key=len)]
    return None


def _moves_within(rules: Rules, cells: set[Cell]) -> list[Move]:
    """Return the placements on nothing but these cells, from the smallest."""
    joined = {cell: cells.intersection(rules.board.edge_neighbors(cell)) for cell in cells}
    layers = [{frozenset([cell]) for cell in cells}]
    while len(layers) < max(piece.size for piece in rules.pieces):
        layers.append({shape | {near} for shape in layers[-1] for cell in shape for near in joined[cell] - shape})
    return [move for layer in layers for move in sorted(filter(None, (_move_on(rules, shape) for shape in layer)))]
