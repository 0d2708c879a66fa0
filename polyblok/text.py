"""Games as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterable

from polyblok._base.cells import Cell, CellLike, read_cell
from polyblok._base.color import Color, label
from polyblok._base.palette import PALETTE, SYMBOLS
from polyblok.game import diagram
from polyblok.game.base import BaseGame

__all__ = ["board", "scores", "status"]


def _painted(text: str, color: Color | None) -> str:
    return f"\x1b[38;5;{PALETTE[color].terminal}m{text}\x1b[0m"


def board(game: BaseGame, *, color: bool = False, marked: Iterable[CellLike] = ()) -> str:
    """Draw the board with its coordinates.

    Args:
        game: Any game.
        color: Use ANSI colors and Unicode shapes. Without it the drawing is ASCII, as from `print(game)`.
        marked: Cells to point out, with a * before each.
    """
    cells, starts, marks = game.rules.board, diagram.open_starts(game), set(map(read_cell, marked))

    def paint(cell: Cell, owner: Color | None) -> str:
        symbol = diagram.symbol(cells, cell, owner, starts)
        if color and (owner is not None or cell not in starts):
            empty, full = SYMBOLS[cells._kind(cell).name]
            symbol = _painted(empty if owner is None else full, owner)
        return ("*" if cell in marks else " ") + symbol

    return diagram.draw(game, paint)


def _named(colors: Iterable[Color], in_color: bool) -> str:
    return label(colors, lambda color: _painted(str(color), color) if in_color else str(color))


def scores(game: BaseGame, *, color: bool = False) -> str:
    """List the score of each player or team, with its colors' points and the pieces that they have left."""
    by_side = dict(zip(game.rules.sides, game.scores(), strict=True))
    width = max(len(_named(side, False)) for side in by_side)
    lines = []
    for side, score in by_side.items():
        points = f" ({', '.join(str(game.points(each)) for each in side)})" if len(side) > 1 else ""
        left = sum(len(game.pieces_left(each)) for each in side)
        name = _named(side, color) + " " * (width - len(_named(side, False)))
        lines.append(f"{name} {score:4}{points}  {left} piece{'' if left == 1 else 's'} left")
    if game.rules.shared is not None:
        lines.append(f"{_named([game.rules.shared], color)} is shared and not scored")
    return "\n".join(lines)


def status(game: BaseGame, *, color: bool = False) -> str:
    """Say in one line who is to move, or who won."""
    result = game.result()
    if result is None:
        assert game.turn is not None
        assert game.player is not None
        played_by = f", played by {_named(game.rules.seats[game.player], color)}" * (game.turn is game.rules.shared)
        return f"{_named([game.turn], color)} to move{played_by}"
    winners = [_named(side, color) for side in dict.fromkeys(game.rules.sides[seat] for seat in result.winners)]
    return f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} share the win"
