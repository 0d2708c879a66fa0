"""The positions that games start from."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from polyblok import sgf
from polyblok._base import files
from polyblok._base.arguments import read_list
from polyblok._base.errors import ArgumentError, FormatError, PolyblokError
from polyblok.game import position_text
from polyblok.game.base import BaseGame, read_game
from polyblok.game.create import from_text, new_game
from polyblok.game.setup import is_dealt
from polyblok.rules import Rules
from polyblok.sgf import syntax
from polyblok.sgf.reading import read_file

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


def read_openings(source: OpeningsLike, rules: Rules, plies: int | None) -> list[Opening]:
    """Return an opening for each distinct position in a file, or in a list of games and position texts."""
    if isinstance(source, str | os.PathLike):
        with files.blamed(source):
            return _distinct(_in_file(read_file(source)), rules, plies, FormatError)
    items = read_list(source, "openings takes a file's path, or a list of games or position texts")
    return _distinct(((f"opening {at}", item) for at, item in enumerate(items, 1)), rules, plies, ArgumentError)


def _in_file(text: str) -> Iterator[tuple[str, BaseGame | str]]:
    """Each position text, or else each line of each record's tree, with where it is."""
    if entries := list(position_text.in_file(text)):
        yield from ((f"line {line}", entry) for line, entry in entries)
    elif syntax.has_record(text):
        for number, record in enumerate(sgf.loads_all(text), 1):
            for at, leaf in enumerate((node for node in record.walk() if not node.children), 1):
                yield f"game {number}, variation {at}", leaf.game()
    else:
        raise FormatError("it holds neither .blksgf records nor position texts")


def _distinct(
    items: Iterable[tuple[str, BaseGame | str]], rules: Rules, plies: int | None, kind: type[PolyblokError]
) -> list[Opening]:
    found: dict[int, Opening] = {}
    for where, item in items:
        try:
            opening = _opening(from_text(item, seed=0) if isinstance(item, str) else read_game(item), rules, plies)
            game = opening.game(rules, 0)
            if game.is_over or game.resigned:
                raise ArgumentError("the game is over there, or a seat has resigned")
        except PolyblokError as error:
            raise kind(f"{where}: {error}") from None
        found.setdefault(game.key, opening)
    if not found:
        raise kind("there is no opening in it: give records or position texts")
    return list(found.values())


def _opening(given: BaseGame, rules: Rules, plies: int | None) -> Opening:
    """Keep the moves if they can be played under these rules from a start, and else only the position."""
    if plies is None and given.is_over:
        plies = _ROUNDS_OF_A_WHOLE_GAME * len(rules.colors)
    game, root = given.copy(), given.root()
    while plies is not None and len(game.history) > plies:
        game.pop()
    moves = tuple(str(move) for _, move in game.history)
    if not is_dealt(rules):
        if not root.placed and _leads_to(Opening(None, moves), rules, game):
            return Opening(None, moves)
        if game.rules == rules and _leads_to(opening := Opening(root.to_text(), moves), rules, game):
            return opening
    if game.rules != rules:
        raise ArgumentError(f"this is a position of {game.rules.name} that cannot be played in {rules.name}")
    return Opening(game.to_text())


def _leads_to(opening: Opening, rules: Rules, game: BaseGame) -> bool:
    try:
        reached = opening.game(rules, 0)
    except PolyblokError:
        return False
    return (reached.rules.board, reached.placed, reached.turn) == (game.rules.board, game.placed, game.turn)
