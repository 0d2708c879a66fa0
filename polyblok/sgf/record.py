"""One game's record."""

from __future__ import annotations

import datetime
import itertools
from collections.abc import Iterable, Iterator
from typing import Self

from polyblok._base.actions import Resignation
from polyblok._base.arguments import is_list, read_count
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.version import __version__
from polyblok._base.wording import counted
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules import Rules, get
from polyblok.sgf import variants
from polyblok.sgf.node import Node, read_text
from polyblok.sgf.properties import RESIGN, set_ups
from polyblok.sgf.variants import Walkover


class Record:
    """A game as a tree of nodes, with its players, date and result.

    Args:
        rules: One of Pentobi's eight variants, also with `free_start`, another name or another first color. The
            record starts empty.

    Attributes:
        root: The first node, which holds the facts about the game.

    Raises:
        FormatError: The format cannot express these rules.
    """

    __module__ = "polyblok.sgf"

    def __init__(self, rules: Rules | str = "classic") -> None:
        rules = get(rules)
        variant = variants.matching(rules, or_free_start=True)
        if variant is None:
            raise FormatError(
                f"a .blksgf record cannot express the rules {brief(str(rules))}, only {variants.NAMES}: "
                "save the game as JSON (a .json file, or game.to_json())"
            )
        self.root = root = Node(None)
        root._cursor.variant = variant
        root._properties.update(GM=[variant.title], FF=["4"], CA=["UTF-8"], AP=[f"polyblok:{__version__}"])
        if rules.name != variant.rules.name:
            root._properties["RU"] = [rules.name]
        if variant not in variants.VARIANTS:
            root._properties[variants.FREE_START] = ["1"]
        if rules.first is not variant.rules.first:
            root._properties["PL"] = [variant.colors[rules.first]]

    @classmethod
    def from_game(
        cls,
        game: BaseGame,
        *,
        players: Iterable[str | None] | None = None,
        date: datetime.date | str | None = None,
        result: str | None = None,
    ) -> Self:
        """Return the record of a game, with the position that it started from.

        Args:
            game: Finished or not.
            players: A name or None for each seat.
            date: When it was played.
            result: Such as "B+F" for a forfeit. By default "W+R" after a resignation, or else the score if two
                players have finished the game.

        Raises:
            FormatError: The format cannot express the game's rules.
        """
        record = cls(read_game(game).rules)
        node, start = record.root, game.root()
        variant = node._variant
        if players is not None:
            record.players = players
        record.date = date
        record.result = variant.result(game) if result is None else result

        node._properties.pop("PL", None)
        if start.placed or start.turn is not variant.rules.first:
            node._properties.update(*set_ups(variant, Game(variant.rules), start))
        if start.resigned:
            node._properties[RESIGN] = [variant.players[seat] for seat in start.resigned]
        for color, action in game.history:
            if isinstance(action, Move):
                node = node._extend(color, action)
            elif isinstance(action, Resignation):
                node._properties.setdefault(RESIGN, []).append(variant.players[action.seat])
        if len(variant.players) == 2 and game.resigned == record._resigned_by_result():
            node._properties.pop(RESIGN, None)
        return record

    @classmethod
    def _around(cls, root: Node) -> Self:
        record = cls.__new__(cls)
        record.root = root
        return record

    @property
    def rules(self) -> Rules:
        """The preset that the record names, with `free_start` if it says so or a color starts on another's cell."""
        return self.root._variant.rules

    @property
    def players(self) -> tuple[str | None, ...]:
        """Each seat's name, or None. It can be set."""
        return tuple(self._line(f"P{letter}") for letter in self.root._variant.players)

    @players.setter
    def players(self, names: Iterable[str | None]) -> None:
        letters = self.root._variant.players
        listed = list(map(read_text, names)) if is_list(names) else []
        if len(listed) != len(letters):
            raise ArgumentError(f"{self.rules} takes the names of {len(letters)} players, not {brief(names)}")
        for letter, name in zip(letters, listed, strict=True):
            self.root._set_text(f"P{letter}", name)

    @property
    def date(self) -> str | None:
        """The date as written, such as "2026-03-14". It can be set, also to a `datetime.date`."""
        return (self._line("DT") or "").strip() or None

    @date.setter
    def date(self, date: datetime.date | str | None) -> None:
        self.root._set_text("DT", date.isoformat()[:10] if isinstance(date, datetime.date) else date)

    @property
    def result(self) -> str | None:
        """The result as written, such as "B+3", "W+R" or "0". It can be set. `game().result()` counts scores itself."""
        return (self._line("RE") or "").strip() or None

    @result.setter
    def result(self, result: str | None) -> None:
        self.root._set_text("RE", result)

    def game(self, moves: int | None = None) -> Game:
        """Return a new game at the end of the main line, or after the given number of moves.

        At the end, a win by resignation, such as "W+R", makes the winner's rivals resign, unless the game is over on
        the board. Resignations count after the last move, so `moves` may be as large as the whole game's `history` is
        long.
        """
        *_, last = self.main_line()
        if moves is not None and (moves := read_count(moves, "moves")) <= last.move_number:
            nodes = self._nodes_of(moves)
            return nodes[-1].game() if nodes else self.root.game().root()  # The root itself may hold the first move.
        game = last.game()
        for seat in self._resigned_by_result():
            if not game.is_over and seat not in game.resigned:
                game.resign(seat)
        read_count(moves or 0, "moves", 0, last.move_number + len(game.resigned))
        return game

    def main_line(self) -> Iterator[Node]:
        """Yield the root and each first child."""
        return self.root.main_line()

    def walk(self) -> Iterator[Node]:
        """Yield every node, in the order of the file."""
        return self.root.walk()

    @property
    def _walkover(self) -> Walkover | None:
        return self.root._variant.walkover(self.result)

    def _resigned_by_result(self) -> tuple[int, ...]:
        walkover = self._walkover
        return self.rules._rivals[walkover.winner] if walkover and walkover.cause == "resignation" else ()

    def _nodes_of(self, move_number: int) -> list[Node]:
        """The main line's nodes from the one with this move up to, and without, the one with the next."""
        counts = itertools.accumulate(node._has_move for node in self.main_line())
        return [node for node, count in zip(self.main_line(), counts, strict=True) if count == move_number]

    def _line(self, name: str) -> str | None:
        """A value that SGF defines as one line, in which a line break stands for a space."""
        return " ".join(self.root._properties.get(name, ())).replace("\n", " ") or None

    def __repr__(self) -> str:
        *_, last = self.main_line()
        return f"<Record {self.rules}, {counted(last.move_number, 'move')}>"
