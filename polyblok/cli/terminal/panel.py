"""What stands beside the board: pieces, scores, cards and the rivals' last turns, in as much detail as fits."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from polyblok import kit, text
from polyblok._base.actions import Card, Phase
from polyblok._base.color import PALETTE, SYMBOLS, Color
from polyblok._base.lattice import Lattice, Point
from polyblok._core.move import Move
from polyblok.cli.terminal import wording
from polyblok.cli.terminal.blocks import Block, flow, from_ansi
from polyblok.game.base import BaseGame
from polyblok.kit import turns
from polyblok.rules import Orientation

_UNMARKED = {"play", "pass", "lose_turn", "resign"}  # the events that the board's marks do not show
_ALL = {*_UNMARKED, "declare", "lift", "place"}
_HALF_BLOCKS = " ▀▄█"


@dataclass(frozen=True)
class Panel:
    """Draws for one seat. `events` are those since its last turn, and `color` says whether to use colors and shapes."""

    game: BaseGame
    seat: int
    events: Sequence[kit.Event]
    color: bool

    def versions(self, width: int) -> Iterator[Block]:
        """The panel, from the most detailed to the shortest."""
        facts = self._facts(width)
        others = [event for event in self.events if event["seat"] != self.seat]
        detailed = _wrapped(wording.summary(others, _ALL), width)
        brief = _wrapped(["; ".join(wording.summary(others, _UNMARKED))], width)
        small = self._hand(spaced=False)
        names = [block[:1] for block in small]
        for hand, gap in (self._hand(spaced=True), 2), (small, 2), (small, 1):
            pieces = flow(hand, width, gap)
            yield [line for part in (pieces, facts, detailed) if part for line in (Text(), *part)][1:]
            yield [*pieces, *facts, *detailed]
        yield [*pieces, *facts, *brief]
        yield [*flow(names, width, gap), *facts, *brief[-8:]]

    def offers(self, moves: Sequence[Move], cells: Collection[str], width: int) -> Iterator[Block]:
        """Numbered placements with an @ on the cells that the person named: large, then small, then ever fewer."""
        for spaced, gap in (True, 3), (False, 2):
            blocks = [self._offer(number, move, cells, spaced) for number, move in enumerate(moves, 1)]
            yield flow(blocks, width, gap)
        for count in range(len(moves) - 1, 0, -1):
            yield [*flow(blocks[:count], width, gap), Text(f"{len(moves) - count} more: name another cell too")]

    def _offer(self, number: int, move: Move, cells: Collection[str], spaced: bool) -> Block:
        shape = self.game.rules.pieces[move.piece].orientations[move.orientation]
        named = [point for point, cell in zip(shape.cells, move.cells, strict=True) if cell in cells]
        return [Text(f"{number})"), *self._painted(self._rows(shape, spaced, named), self.game.placing)]

    def _facts(self, width: int) -> Block:
        game = self.game
        has_room = max(map(len, text.scores(game).splitlines())) <= width
        scores = from_ansi(text.scores(game, color=self.color, pieces_left=has_room))
        return scores if game.is_over else scores + _wrapped(list(self._course_of_play()), width)

    def _course_of_play(self) -> Iterator[str]:
        game, view = self.game, self.game.view(self.seat)
        if game.round is not None:
            yield f"round {game.round} of {game.rules.rounds}"
        if out := [str(color) for color in turns.out(game) if game.rules.seat_of(color) not in game.resigned]:
            yield f"no move: {', '.join(out)}"
        if game.has_hidden_cards:
            direction = "; play is reversed" * (view.direction < 0)
            yield f"cards: {_labels(view.hand)}; pile: {view.pile_sizes[self.seat]}{direction}"
        if view.shared_hand:
            yield f"{game.rules.shared}'s cards: {_labels(view.shared_hand)}"

    def _hand(self, spaced: bool) -> list[Block]:
        game = self.game
        color = turns.next_color(game, self.seat)
        blocks = []
        for each in [] if game.is_over else kit.hand(game, color):
            if each["fits"] or game.phase is not Phase.RELOCATE:
                flattest = min(game.rules.pieces[each["piece"]].orientations, key=lambda shape: shape.height)
                label = each["piece"] + f" x{each['copies']}" * (each["copies"] > 1)
                halves = not spaced and self.color and flattest.lattice is Lattice.SQUARES
                rows = _half_block_rows(flattest) if halves else self._rows(flattest, spaced)
                shape = self._painted(rows, color if each["fits"] else None)
                blocks.append([Text(label if each["fits"] else f"({label})"), *shape])
        return blocks if spaced else sorted(blocks, key=len)

    def _rows(self, shape: Orientation, spaced: bool, named: Collection[Point] = ()) -> list[str]:
        def mark(x: int, y: int) -> str:
            if (x, y) not in shape.cells:
                return " "
            if (x, y) in named:
                return "@"
            kind = shape._geometry.kind(x, y)
            return SYMBOLS[kind.name].covered if self.color else kind.mark

        return [(" " * spaced).join(mark(x, y) for x in range(shape.width)) for y in reversed(range(shape.height))]

    def _painted(self, rows: list[str], color: Color | None) -> Block:
        return [Text(row, f"color({PALETTE[color].terminal})" if self.color else "") for row in rows]


def _half_block_rows(shape: Orientation) -> list[str]:
    """Two rows of squares to a line, which keeps them square at one column each."""
    return [
        "".join(_HALF_BLOCKS[((x, y) in shape.cells) + 2 * ((x, y - 1) in shape.cells)] for x in range(shape.width))
        for y in range(shape.height - 1, -1, -2)
    ]


def _labels(cards: Sequence[Card]) -> str:
    return ", ".join(card.label for card in cards) or "none"


def _wrapped(sentences: Sequence[str], width: int) -> Block:
    return [Text(line) for sentence in sentences for line in textwrap.wrap(sentence, width, subsequent_indent="  ")]
