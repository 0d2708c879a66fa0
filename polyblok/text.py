"""Games as text for a terminal."""

from __future__ import annotations

from collections.abc import Iterable

from polyblok._base.cells import Cell, CellsLike
from polyblok._base.color import PALETTE, SYMBOLS, Color, label
from polyblok._base.wording import counted
from polyblok._core.move import Move
from polyblok.game import diagram
from polyblok.game.base import BaseGame, read_game
from polyblok.game.notation import read_any_cells
from polyblok.game.result import EndReason

__all__ = ["board", "scores", "status"]


def _painted(text: str, color: Color | None) -> str:
    return f"\x1b[38;5;{PALETTE[color].terminal}m{text}\x1b[0m"


def board(game: BaseGame, *, color: bool = False, marked: Move | CellsLike = ()) -> str:
    """Draw the board with its coordinates.

    Args:
        game: Any game.
        color: Use ANSI colors and Unicode shapes. Without it the drawing is ASCII, as from `print(game)`.
        marked: A cell, several or a move to point out, with a * before each cell. Cells off the board, which an
            `Explanation` may have, are left out.
    """
    cells, starts, marks = read_game(game).rules.board, diagram.open_starts(game), set(read_any_cells(marked))

    def paint(cell: Cell, owner: Color | None) -> str:
        symbol = diagram.symbol(cells, cell, owner, starts)
        if color and (owner is not None or cell not in starts):
            empty, full = SYMBOLS[cells._kind(cell).name]
            symbol = _painted(empty if owner is None else full, owner)
        return ("*" if cell in marks else " ") + symbol

    return diagram.draw(game, paint)


def _named(colors: Iterable[Color], in_color: bool) -> str:
    return label(colors, lambda color: _painted(str(color), color) if in_color else str(color))


def scores(game: BaseGame, *, color: bool = False, pieces_left: bool = True) -> str:
    """List the score of each player or team, with its colors' points and the number of pieces that they have left."""
    by_side = dict(zip(read_game(game).rules.sides, game.scores(), strict=True))
    width = max(len(_named(side, False)) for side in by_side)
    lines = []
    for side, score in by_side.items():
        points = f" ({', '.join(str(game.points(each)) for each in side)})" if len(side) > 1 else ""
        left = sum(len(game.pieces_left(each)) for each in side)
        name = _named(side, color) + " " * (width - len(_named(side, False)))
        lines.append(f"{name} {score:4}{points}" + f"  {counted(left, 'piece')} left" * pieces_left)
    if game.rules.shared is not None:
        lines.append(f"{_named([game.rules.shared], color)} is shared and not scored")
    seats = [_named(colors, color) for colors in game.rules.seats]
    lines += [f"{seats[seat]} has a komi of {komi}" for seat, komi in enumerate(game.rules.komi) if komi]
    lines += [f"{seats[seat]} has resigned" for seat in game.resigned]
    return "\n".join(lines)


def status(game: BaseGame, *, color: bool = False) -> str:
    """Say in one line who is to move, or who won."""
    game = read_game(game).copy()  # which no other thread changes meanwhile
    result = game.result()
    if result is None:
        assert game.turn is not None
        assert game.player is not None
        played_by = f", played by {_named(game.rules.seats[game.player], color)}" * (game.turn is game.rules.shared)
        in_round = f" in round {game.round} of {game.rules.rounds}" * (game.rules.rounds is not None)
        return f"{_named([game.turn], color)} to move{in_round}{played_by}"
    if not result.winners:
        alone = _named(game.rules.seats[0], color)
        return f"{alone} resigned" if game.resigned else f"{alone} did not place every piece"
    # A seat that has resigned does not win with its side.
    sides = dict.fromkeys(game.rules.sides[seat] for seat in result.winners)
    won = {each for seat in result.winners for each in game.rules.seats[seat]}
    winners = [_named(filter(won.__contains__, side), color) for side in sides]
    outcome = f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} share the win"
    if result.reason is not EndReason.RESIGNATION:
        return outcome
    resigned = [_named(game.rules.seats[seat], color) for seat in game.resigned]
    return f"{' and '.join(resigned)} resigned, and {outcome}"
