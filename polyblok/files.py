"""Opens a saved game of any format, and saves one in the format that its file's name asks for."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from polyblok import contest, sgf
from polyblok._base import files
from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok.game import position_text
from polyblok.game.base import BaseGame, read_game
from polyblok.game.create import from_json, from_text
from polyblok.game.saving import SAVED_GAME
from polyblok.sgf import reading, syntax

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+[\[{])')


def load(path: files.PathLike, number: int | None = None, *, seed: int | None = None) -> BaseGame:
    """Return the game in a file, whose contents tell its format: JSON, a record, contest codes or a position text.

    Of a record it is the end of the main line. `sgf.load` keeps the names, comments and variations too.

    Args:
        path: The file.
        number: Which game, from 1. A file of several needs it.
        seed: Deals the cards that a position text leaves out.

    Raises:
        FormatError: The file is damaged or holds no game, or it holds several and no number is given.
        OSError: It cannot be read.
    """
    with files.blamed(path):
        return loads(reading.read_file(path), number, seed=seed)


def loads(data: str | bytes, number: int | None = None, *, seed: int | None = None) -> BaseGame:
    """Return the game in a file's text or bytes. The other arguments are those of `load`."""
    return game_of(pick(entries(reading.decode(data)), number), seed)


def save(game: BaseGame, path: files.PathLike) -> None:
    """Write a game with its moves: as JSON to a `.json` file, and as a record to a `.blksgf` or `.sgf` file.

    If anything fails, the file stays as it was.

    Raises:
        ArgumentError: The name has another suffix.
        FormatError: A record cannot express the game's rules.
    """
    if not files.read_path(path).lower().endswith((".json", ".blksgf", ".sgf")):
        raise ArgumentError(f"{brief(os.fspath(path))} names no format: end it with .json or .blksgf")
    files.write_whole(path, contents(read_game(game), os.fspath(path)))


def contents(game: BaseGame, name: str, players: Sequence[str] | None = None) -> str:
    """Return JSON for a name that ends in .json, and for any other a record that names the players."""
    is_json = name.lower().endswith(".json")
    return game.to_json() + "\n" if is_json else sgf.dumps(sgf.Record.from_game(game, players=players))


def entries(text: str) -> Sequence[BaseGame | sgf.Record | str]:
    """Return the games, records or position texts in a file's text."""
    if texts := [entry for _, entry in position_text.in_file(text)]:
        return texts
    if not _JSON.match(text) and syntax.has_record(text):
        return sgf.loads_all(text)
    if _JSON.match(text) or f'"{SAVED_GAME.name}"' in text:
        return [from_json(text)]
    if contest.has_codes(text):
        return [contest.loads(text)]
    found = "it is not" if text.strip() else "it is empty, not"
    raise FormatError(f"{found} a .blksgf record, a JSON game or a list of contest codes, nor a position text")


def pick(found: Sequence[BaseGame | sgf.Record | str], number: int | None) -> BaseGame | sgf.Record | str:
    if number is None and len(found) > 1:
        raise FormatError(f"it holds {len(found)} games: give the number of one, or read records with sgf.load_all")
    if (number := 1 if number is None else read_count(number, "number", 1)) > len(found):
        raise ArgumentError(f"there is no game {number}: the file has {len(found)}")
    return found[number - 1]


def game_of(entry: BaseGame | sgf.Record | str, seed: int | None) -> BaseGame:
    if isinstance(entry, str):
        return from_text(entry, seed=seed)
    return entry.game() if isinstance(entry, sgf.Record) else entry
