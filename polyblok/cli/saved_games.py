"""Opens a saved game of any format, and saves one in the format that its file's name asks for."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass

from polyblok import contest, sgf
from polyblok._base import files
from polyblok._base.errors import ArgumentError, FormatError
from polyblok.game.base import SAVED_GAME, BaseGame
from polyblok.game.opening import from_json
from polyblok.sgf import syntax

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+[\[{])')


@dataclass(frozen=True)
class Opened:
    """A position from a file, and what the file says about it."""

    game: BaseGame
    move: int
    moves: int
    games: int = 1
    players: tuple[str | None, ...] = ()
    date: str | None = None
    result: str | None = None
    comment: str = ""


def open_game(path: str, move: int | None = None, number: int = 1) -> Opened:
    """Return a file's game with this number, from 1, at its end or after so many moves. Contents tell the format."""
    data = files.read_bytes(path)
    with files.blamed(path):
        text = files.decode(data)
        if not _JSON.match(text) and syntax.has_record(text):
            return _from_records(sgf.loads_all(data), move, number)
        if _JSON.match(text) or f'"{SAVED_GAME.name}"' in text:
            game = from_json(text)
        elif contest.has_codes(text):
            game = contest.loads(text)
        else:
            found = "it is not" if text.strip() else "it is empty, not"
            raise FormatError(f"{found} a .blksgf record, a JSON game or a list of contest codes")
    _check_game(number, 1)
    moves = len(game.history)
    move = _read_move(move, moves)
    for _ in range(moves - move):
        game.pop()
    return Opened(game, move, moves)


def _from_records(records: list[sgf.Record], move: int | None, number: int) -> Opened:
    _check_game(number, len(records))
    record = records[number - 1]
    *_, last = record.main_line()
    move = _read_move(move, last.move_number)
    return Opened(
        record.game(move),
        move,
        last.move_number,
        games=len(records),
        players=record.players,
        date=record.date,
        result=record.result,
        comment="\n".join(node.comment for node in record._nodes_of(move) if node.comment),
    )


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
