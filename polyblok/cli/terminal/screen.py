"""Draws the game for the person: the board, and beside it the scores, cards and pieces."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from polyblok import kit, text
from polyblok._base.cards import Phase
from polyblok._base.cells import Cell
from polyblok._base.color import Color
from polyblok._base.palette import PALETTE, SYMBOLS
from polyblok._base.printable import printable
from polyblok._core.move import Move
from polyblok.cli.terminal.players import TerminalGame
from polyblok.rules import Orientation, Rules

Block = list[Text]

_NARROWEST_PANEL = 32


class Screen:
    """A console, and whether it shows colors and shapes."""

    def __init__(self, console: Console, color: bool) -> None:
        self.console, self.color = console, color

    def say(self, words: str) -> None:
        """Print text, without any control that a terminal would obey."""
        self.console.print(printable(words), soft_wrap=not self.console.is_terminal)

    def show(self, play: TerminalGame, marked: Iterable[Cell | str] = ()) -> None:
        """Print the board, with the panel beside it or above. In a low window the board is last to scroll away."""
        board = _lines(text.board(play.game, color=self.color, marked=marked))
        room = self.console.width - _width(board) - 4
        if room >= _NARROWEST_PANEL:
            panel = self._panel(play, room)
            lowered = [Text()] * (len(panel) - len(board)) + board
            self._print([Text(), *_side_by_side([lowered, panel], gap=3)])
        else:
            self._print([Text(), *self._panel(play, self.console.width - 1), Text(), *board])

    def offer(self, rules: Rules, color: Color, moves: Sequence[Move], cells: Collection[Cell]) -> None:
        """Print numbered placements, with an @ on the cells that the person named."""
        blocks = []
        for number, move in enumerate(moves, 1):
            shape = rules.pieces[move.piece].orientations[move.orientation]
            named = [point for point, cell in zip(shape.cells, move.cells, strict=True) if cell in cells]
            blocks.append([Text(f"{number})"), *self._shape(shape, color, named)])
        self._print(_flow(blocks, self.console.width - 1, gap=3))

    def _print(self, lines: Block) -> None:
        for line in lines:
            line.rstrip()
        self.console.print(Text("\n").join(lines))

    def _panel(self, play: TerminalGame, width: int) -> Block:
        game = play.game
        lines = _lines(text.scores(game, color=self.color))
        if game.is_over:
            return lines
        if out := kit.status(game)["out"]:
            lines.append(Text(f"no move: {', '.join(out)}"))
        if game.rules.deck:
            view = game.view(play.seat)
            lines.append(Text(f"cards: {', '.join(view.hand) or 'none'}"))
            lines.append(Text(f"pile: {view.pile_sizes[play.seat]}" + "; play is reversed" * (view.direction < 0)))
        return [*_flow(self._hand(play), width, gap=2), Text(), *lines]

    def _hand(self, play: TerminalGame) -> list[Block]:
        game = play.game
        color, hand = game.turn, kit.hand(game)
        if game.phase is Phase.RELOCATE and game.lifted is not None:
            color, hand = game.lifted.color, [each for each in hand if each["fits"]]
        blocks = []
        for each in hand:
            flattest = min(game.rules.pieces[each["piece"]].orientations, key=lambda shape: shape.height)
            label = each["piece"] + f" x{each['copies']}" * (each["copies"] > 1)
            shape = self._shape(flattest, color if each["fits"] else None)
            blocks.append([Text(label if each["fits"] else f"({label})"), *shape])
        return blocks

    def _shape(self, shape: Orientation, color: Color | None, named: Collection[tuple[int, int]] = ()) -> Block:
        def mark(x: int, y: int) -> str:
            if (x, y) not in shape.cells:
                return " "
            if (x, y) in named:
                return "@"
            kind = shape._geometry.kind(x, y)
            return SYMBOLS[kind.name].covered if self.color else kind.mark

        style = f"color({PALETTE[color].terminal})" if self.color else ""
        rows = (" ".join(mark(x, y) for x in range(shape.width)) for y in reversed(range(shape.height)))
        return [Text(row, style) for row in rows]


def _lines(painted: str) -> Block:
    return [Text.from_ansi(line) for line in painted.splitlines()]


def _width(block: Block) -> int:
    return max(line.cell_len for line in block)


def _side_by_side(blocks: Sequence[Block], gap: int) -> Block:
    widths = [_width(block) + gap for block in blocks]
    return [
        Text().join(Text.assemble(part, " " * (width - part.cell_len)) for part, width in zip(row, widths, strict=True))
        for row in zip_longest(*blocks, fillvalue=Text())
    ]


def _flow(blocks: Sequence[Block], width: int, gap: int) -> Block:
    """Lay blocks out like words, in as many bands as the width needs."""
    bands: list[list[Block]] = []
    for block in blocks:
        if not bands or sum(_width(each) + gap for each in bands[-1]) + _width(block) > width:
            bands.append([])
        bands[-1].append(block)
    return [line for band in bands for line in _side_by_side(band, gap)]
