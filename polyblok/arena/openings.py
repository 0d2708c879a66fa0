"""The positions that games start from."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from polyblok._base import files
from polyblok._base.arguments import read_list
from polyblok._base.errors import ArgumentError, FormatError, PolyblokError
from polyblok.files import Entry, Listed, entries, read_file, warn_of_skipped
from polyblok.game.base import BaseGame, read_game
from polyblok.game.create import from_text, new_game
from polyblok.game.setup import is_dealt
from polyblok.rules import Rules
from polyblok.sgf.sources import Source

OpeningsLike: TypeAlias = files.PathLike | Iterable[BaseGame | str]

_ROUNDS_OF_A_WHOLE_GAME = 2  # what is taken of a finished game, unless the caller says how much


class Opening(NamedTuple):
    """A position as text, or None for the rules' own start, and the moves that are played from there."""

    start: str | None = None
    moves: tuple[str, ...] = ()

    def game(self, rules: Rules, seed: int) -> BaseGame:
        game = new_game(rules, seed=seed) if self.start is None else from_text(self.start, seed=seed)
        for move in self.moves:
            game.push(move)
        return game


class Given(NamedTuple):
    where: str
    game: BaseGame | str
    has_result: bool = False  # Its record says that it ended, perhaps by a resignation or on time.


def read_openings(source: OpeningsLike, rules: Rules, plies: int | None) -> list[Opening]:
    """Return an opening for each distinct position in a file, or in a list of games and position texts.

    What will not do in a file is skipped with a warning, as long as something else does.
    """
    faults: list[str] = []
    if isinstance(source, str | os.PathLike):
        with files.blamed(source):
            found = _distinct(_in_file(entries(read_file(source)), faults.append), rules, plies, faults.append)
            if not found:
                raise FormatError(faults[0])
        for fault in faults:
            warn_of_skipped(source, fault)
        return found
    items = read_list(source, "openings takes a file's path, or a list of games or position texts")
    found = _distinct((Given(f"opening {at}", item) for at, item in enumerate(items, 1)), rules, plies, faults.append)
    if faults or not found:
        raise ArgumentError(faults[0] if faults else "the list of openings is empty: give games or position texts")
    return found


def _in_file(found: Sequence[Entry], report: Callable[[str], None]) -> Iterator[Given]:
    """Each position text, each line of each record's tree, or the one game."""
    for entry in found:
        if isinstance(entry, Listed):
            yield Given(f"line {entry.line}", entry.text)
        elif isinstance(entry, Source):
            yield from _in_record(entry, report)
        else:
            yield Given("its game", entry)


def _in_record(source: Source, report: Callable[[str], None]) -> Iterator[Given]:
    which = f"game {source.number}"
    try:
        record = source.read(lambda leftover: report(f"{which}, {leftover}"))
    except FormatError as error:
        report(f"{which}, {error}")
        return
    for at, leaf in enumerate((node for node in record.walk() if not node.children), 1):
        yield Given(f"{which}, variation {at}", leaf.game(), at == 1 and record.result not in (None, "?"))


def _distinct(items: Iterable[Given], rules: Rules, plies: int | None, report: Callable[[str], None]) -> list[Opening]:
    found: dict[int, Opening] = {}
    for where, item, has_result in items:
        try:
            given = from_text(item, seed=0) if isinstance(item, str) else read_game(item)
            is_cut = plies is None and (has_result or given.is_over)
            opening = _opening(given, rules, _ROUNDS_OF_A_WHOLE_GAME * len(rules.colors) if is_cut else plies)
            game = opening.game(rules, 0)
            if game.is_over or game.resigned:
                raise ArgumentError("the game is over there, or a seat has resigned")
            found.setdefault(game.key, opening)
        except PolyblokError as error:
            report(f"{where}: {error}")
    return list(found.values())


def _opening(given: BaseGame, rules: Rules, plies: int | None) -> Opening:
    """Keep the moves if they can be played under these rules from a start, and else only the position."""
    game, root = given.copy(), given.root()
    while game.history and (game.resigned or (plies is not None and len(game.history) > plies)):
        game.pop()
    moves = tuple(str(move) for _, move in game.history)
    if not is_dealt(rules):
        if not root.placed and _leads_to(Opening(None, moves), rules, game):
            return Opening(None, moves)
        if game.rules == rules and _leads_to(opening := Opening(root.to_text(), moves), rules, game):
            return opening
    if game.rules != rules:
        raise ArgumentError(f"this is a position of {game.rules} that cannot be played in {rules}")
    return Opening(game.to_text())


def _leads_to(opening: Opening, rules: Rules, game: BaseGame) -> bool:
    try:
        reached = opening.game(rules, 0)
    except PolyblokError:
        return False
    return (reached.rules.board, reached.placed, reached.turn) == (game.rules.board, game.placed, game.turn)
