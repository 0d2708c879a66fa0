"""Opens a saved game of any format, and saves one in the format that its file's name asks for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from polyblok import contest, sgf
from polyblok._base import files
from polyblok._base.actions import Resignation
from polyblok._base.errors import ArgumentError, FormatError
from polyblok.game import position_text
from polyblok.game.base import BaseGame
from polyblok.game.create import from_json, from_text
from polyblok.game.plain import read_plain_game, with_turn
from polyblok.game.saving import SAVED_GAME
from polyblok.rules.actions import Action
from polyblok.sgf import syntax
from polyblok.sgf.reading import read_file
from polyblok.sgf.variants import Walkover

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+[\[{])')


class Decision(NamedTuple):
    """A move, with its number and the position before it, in which it is its color's turn."""

    number: int
    game: BaseGame
    action: Action


@dataclass(frozen=True)
class Opened:
    """A position from a file, and what the file says about it."""

    game: BaseGame
    move: int
    moves: int
    decisions: list[Decision]  # that led here
    games: int = 1
    players: tuple[str | None, ...] = ()
    date: str | None = None
    result: str | None = None
    comment: str = ""
    rules_name: str | None = None
    walkover: Walkover | None = None  # only at the end of the game


def open_game(source: str, move: int | None = None, number: int = 1, seed: int = 0) -> Opened:
    """Return the game with this number, from 1, at its end or after so many moves.

    Args:
        source: A position text, or a file whose contents tell its format.
        move: By default the last.
        number: Of a record's games, or of a file's position texts.
        seed: Deals the cards that a position text leaves out.
    """
    if position_text.is_position_text(source) and not os.path.exists(source):
        return _from_texts([source], move, number, seed)
    with files.blamed(source):
        text = read_file(source)
        if texts := [entry for _, entry in position_text.in_file(text)]:
            return _from_texts(texts, move, number, seed)
        if not _JSON.match(text) and syntax.has_record(text):
            return _from_records(sgf.loads_all(text), move, number)
        if _JSON.match(text) or f'"{SAVED_GAME.name}"' in text:
            game = from_json(text)
        elif contest.has_codes(text):
            game = contest.loads(text)
        else:
            found = "it is not" if text.strip() else "it is empty, not"
            raise FormatError(f"{found} a .blksgf record, a JSON game or a list of contest codes, nor a position text")
    _check_game(number, 1)
    return _from_game(game, move, 1)


def _from_texts(texts: list[str], move: int | None, number: int, seed: int) -> Opened:
    _check_game(number, len(texts))
    return _from_game(from_text(texts[number - 1], seed=seed), move, len(texts))


def _from_game(game: BaseGame, move: int | None, games: int) -> Opened:
    moves = len(game.history)
    move = _read_move(move, moves)
    for _ in range(moves - move):
        game.pop()
    return Opened(game, move, moves, [*_latest_first(game)][::-1], games)


def _from_records(records: list[sgf.Record], move: int | None, number: int) -> Opened:
    _check_game(number, len(records))
    record = records[number - 1]
    played = [node for node in record.main_line() if node.move]
    move = _read_move(move, len(played))
    is_end = move == len(played)
    return Opened(
        record.game(None if is_end else move),
        move,
        len(played),
        [next(_latest_first(node.game()))._replace(number=at) for at, node in enumerate(played[:move], 1)],
        games=len(records),
        players=record.players,
        date=record.date,
        result=record.result,
        comment="\n".join(node.comment for node in record._nodes_of(move) if node.comment),
        rules_name=record._line("RU"),
        walkover=record._walkover if is_end else None,
    )


def _latest_first(game: BaseGame) -> Iterator[Decision]:
    """Yield the decisions in a game's history, other than resignations."""
    game = game.copy()
    for number, (color, action) in reversed(list(enumerate(game.history, 1))):
        game.pop()
        if not isinstance(action, Resignation):
            before = game.copy() if game.turn is color else with_turn(read_plain_game(game, "a review"), color)
            yield Decision(number, before, action)


def _check_game(number: int, games: int) -> None:
    if number > games:
        raise ArgumentError(f"there is no game {number}: the file has {games}")


def _read_move(move: int | None, moves: int) -> int:
    if move is not None and move > moves:
        raise ArgumentError(f"there is no move {move}: the game has {moves}")
    return moves if move is None else move


def dump_game(game: BaseGame, path: str, player: str) -> str:
    """Return the contents of a file of this name: JSON for .json, and otherwise a record that names the player."""
    if os.path.splitext(path)[1].lower() == ".json":
        return game.to_json() + "\n"
    return sgf.dumps(sgf.Record.from_game(game, players=[player] * len(game.rules.seats)))
