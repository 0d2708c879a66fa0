"""The replies to `showboard`: polyblok's own layout, and Pentobi's for scripts that parse it."""

from __future__ import annotations

from collections.abc import Callable

from polyblok import text
from polyblok._base.cells import Cell, cell_at, column_name
from polyblok._base.color import Color
from polyblok._base.lattice import Lattice
from polyblok.game.plain import Game

_SYMBOLS = "XO#@"
_NAMES = {"Blokus Duo": ("Purple", "Orange"), "Blokus Junior": ("Green", "Orange")}


def own(game: Game, title: str, color: bool) -> list[str]:
    return [text.board(game, color=color), text.scores(game, color=color), text.status(game, color=color)]


def pentobi(game: Game, title: str, color: bool) -> list[str]:
    """The board, and each color's points and pieces: beside squares, and below triangles."""
    board = game.rules.board
    rows = [f"{y + 1:2}{_row(game, y, color)}" for y in reversed(range(board.height))]
    columns = "".join(f"{column_name(x).upper():>2}" for x in range(board.width))
    hands = {_heading(game, title, each): sorted(game.pieces_left(each)) for each in game.rules.colors}
    if board.lattice is Lattice.TRIANGLES:
        return [*rows, f"   {columns}", *(f"{heading}  {' '.join(hand)}" for heading, hand in hands.items())]
    for number, (heading, hand) in enumerate(hands.items()):
        first_names = sorted(set(hand))[: len(game.rules.pieces) // 2]
        split = sum(name in first_names for name in hand)
        for at, line in enumerate([heading, " ".join(hand[:split]), " ".join(hand[split:])], 4 * number):
            rows[at] += f"  {line}"
    return [*rows, f"  {columns}"]


def _heading(game: Game, title: str, color: Color) -> str:
    name = _NAMES[title][color] if title in _NAMES else color.name.title()
    number = f"({len(game.history) + 1}) " * (color is game.turn)
    return f"{number}{name}({_SYMBOLS[color]}): {game.points(color)}{'!' * (not game.can_move(color))}"


def _row(game: Game, y: int, color: bool) -> str:
    """Each cell is what stands to its left, and its symbol. A ">" or "<" points at the last move."""
    board = game.rules.board
    cells = [cell for x in range(board.width) if (cell := cell_at(x, y)) in board]
    if is_squares := board.lattice is Lattice.SQUARES:
        gaps = [*" " * len(cells), ""]
    else:
        gaps = [
            *("/" if board.points_up(cell) else "\\" for cell in cells),
            "\\" if board.points_up(cells[-1]) else "/",
        ]
    last = game.placed[-1][1].cells if game.history and game.placed else ()
    if top := [cells.index(cell) for cell in last if cell.y == y == last[-1].y]:
        if top[0] or not is_squares:
            gaps[top[0]] = ">"
        else:  # There is no room on the left.
            gaps[next(at for at in range(len(gaps)) if at not in top)] = "<"

    def symbol(cell: Cell) -> str:
        if (owner := game.color_at(cell)) is None:
            return "+" if cell in game.rules.starts else "." if is_squares else " "
        return text._painted(_SYMBOLS[owner], owner) if color else _SYMBOLS[owner]

    margin = "  " * cells[0].x
    drawn = "".join(gap + symbol(cell) for gap, cell in zip(gaps, cells, strict=False)) + gaps[-1]
    return drawn if is_squares else f" {margin}{drawn}{margin}"


LAYOUTS: dict[str, Callable[[Game, str, bool], list[str]]] = {"polyblok": own, "pentobi": pentobi}
