"""Draws the game for the person, so that the board, the panel and the question fit the window together."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from polyblok import kit, text
from polyblok._base.actions import Phase
from polyblok._base.printable import printable
from polyblok._core.move import Move
from polyblok.cli.terminal.blocks import Block, from_ansi, side_by_side, width_of
from polyblok.cli.terminal.panel import Panel
from polyblok.cli.terminal.players import TerminalGame
from polyblok.kit import prompts

_NARROWEST_PANEL = 32
_GAP = 2  # between the board and the panel
_ROW_NUMBER = 2  # the columns that it takes


@dataclass
class Reply:
    """What the next screen shows besides the game."""

    notes: list[str] = field(default_factory=list)
    marked: Sequence[str] = ()  # if there are none, the pieces to lift or else the rivals' latest
    offers: Sequence[Move] = ()  # numbered, in place of the panel


class _Layout(NamedTuple):
    above: Block
    board: Block
    beside: Block
    below: Block

    @property
    def height(self) -> int:
        return len(self.above) + max(len(self.board), len(self.beside)) + len(self.below)

    def lines(self) -> Block:
        """A board that is lower than the panel ends with it, so that it is the last to scroll away."""
        board = [Text()] * (len(self.beside) - len(self.board)) + self.board
        return [*self.above, *side_by_side([board, self.beside], _GAP), *self.below]


class Screen:
    """A console, and whether it shows colors and shapes."""

    def __init__(self, console: Console, color: bool) -> None:
        self.console, self.color = console, color
        self.is_window = console.is_terminal or "LINES" in os.environ  # A pipe has no height, and needs no wrapping.
        self.drawn: object = None  # what the last board showed, which a pipe does not need twice

    def say(self, words: str) -> None:
        """Print text, without any control that a terminal would obey."""
        self._print(self._lines([words], self.console.width))

    def show(self, play: TerminalGame, events: Sequence[kit.Event], reply: Reply) -> None:
        """Print the first layout that leaves a line for the person to type on, or else the lowest."""
        drawn, self.drawn = self.drawn, (play.game.history, reply.marked, reply.offers)
        if drawn == self.drawn and not self.is_window:
            self.say("\n".join(reply.notes))
            return
        room = self.console.height - 1 if self.is_window else math.inf
        layouts = []
        for layout in self._layouts(play, events, reply):
            layouts.append(layout)
            if layout.height <= room:
                break
        self._print([Text(), *min(layouts, key=lambda layout: layout.height).lines()])

    def _layouts(self, play: TerminalGame, events: Sequence[kit.Event], reply: Reply) -> Iterator[_Layout]:
        panel, columns = Panel(play.game, play.seat, events, self.color), self.console.width - 1
        wide = from_ansi(text.board(play.game, color=self.color, marked=reply.marked or _marked(play, events)))
        notes = reply.notes

        def versions(width: int) -> Iterator[Block]:
            return panel.offers(reply.offers, reply.marked, width) if reply.offers else panel.versions(width)

        for narrow in False, True:
            board = list(map(self._narrowed, wide)) if narrow else wide
            width = columns - width_of(board) - _GAP
            if width < _NARROWEST_PANEL:
                yield _Layout([*next(versions(columns)), Text()], board, [], self._lines(notes, columns))
                continue
            # Notes that lack room under the board go beside it.
            splits = [(self._lines(notes[:n], width), self._lines(notes[n:], columns)) for n in range(len(notes) + 1)]
            for version in versions(width):
                for beside, below in splits:
                    space = [Text()] * (len(board) - len(version) - len(beside))
                    yield _Layout([], board, [*version, *space, *beside], below)

    def _narrowed(self, line: Text) -> Text:
        """A line of the board with one column for each cell. There is no room for a * beside a marked one."""
        narrow = line[: _ROW_NUMBER + 1]
        narrow.plain = narrow.plain.replace("*", " ")
        for at in range(_ROW_NUMBER + 1, len(line), 2):
            cell = line[at : at + 1]
            if line.plain[at - 1] == "*" and self.color:
                cell.stylize("reverse")
            elif line.plain[at - 1] == "*":
                cell = Text(cell.plain.lower() if cell.plain.isalpha() else "*")
            narrow.append_text(cell)
        return narrow

    def _lines(self, notes: Sequence[str], width: int) -> Block:
        texts = [Text(printable(note)) for note in notes]
        return [line for each in texts for line in each.wrap(self.console, width)] if self.is_window else texts

    def _print(self, lines: Block) -> None:
        for line in lines:
            line.rstrip()
        self.console.print(Text("\n").join(lines))


def _marked(play: TerminalGame, events: Sequence[kit.Event]) -> list[str]:
    game = play.game
    if game.phase is Phase.LIFT:
        return [cell for choice in prompts.choices(game) for cell in choice["cells"]]
    latest = [event["piece"] for event in events if event["piece"] and event["seat"] != play.seat]
    return [cell for piece in kit.pieces(game) if piece in latest for cell in piece["cells"]]
