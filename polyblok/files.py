"""Opens a saved game of any format, and saves one in the format that its file's name asks for."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from polyblok import contest, sgf
from polyblok._base import files
from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, FormatError, SkippedWarning, brief
from polyblok.game import position_text
from polyblok.game.base import BaseGame, read_game
from polyblok.game.create import from_json, from_text
from polyblok.game.saving import SAVED_GAME
from polyblok.sgf import sources, syntax
from polyblok.sgf.sources import Source

_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+[\[{])')


class Listed(NamedTuple):
    """A position text in a file."""

    line: int
    text: str


Entry: TypeAlias = BaseGame | Source | Listed


def load(path: files.PathLike, number: int | None = None, *, seed: int | None = None) -> BaseGame:
    """Return the game in a file. The format is detected: JSON, a record, contest codes or a position text.

    A record gives the game at the end of its main line. `sgf.load` keeps the names, comments and variations too. A
    file's other games are not read, so they may be damaged. Nodes that are left over after the game get a warning.

    Args:
        path: The file.
        number: Which game to read, from 1. It is required if the file has several.
        seed: The random seed for the cards, which a position text does not store.

    Raises:
        FormatError: The game is damaged, or the file holds none, or it holds several and no number is given.
        OSError: It cannot be read.
    """
    with files.blamed(path):
        return game_of(pick(entries(read_file(path)), number, path), seed)


def loads(data: str | bytes, number: int | None = None, *, seed: int | None = None) -> BaseGame:
    """Return the game in a file's text or bytes. The other arguments are those of `load`."""
    return game_of(pick(entries(data), number), seed)


def save(game: BaseGame, path: files.PathLike) -> None:
    """Write a game with its moves: as JSON to a `.json` file, and as a record to a `.blksgf` or `.sgf` file.

    If anything fails, the file stays as it was.

    Raises:
        ArgumentError: The name has another suffix.
        FormatError: A record cannot express the game's rules.
    """
    if not files.read_path(path).lower().endswith((".json", ".blksgf", ".sgf")):
        raise ArgumentError(f"{brief(os.fspath(path))} has no known suffix: end it with .json or .blksgf")
    files.write_whole(path, contents(read_game(game), os.fspath(path)))


def contents(game: BaseGame, name: str, players: Sequence[str] | None = None) -> str:
    """Return JSON for a name that ends in .json, and for any other a record that names the players."""
    is_json = name.lower().endswith(".json")
    return game.to_json() + "\n" if is_json else sgf.dumps(sgf.Record.from_game(game, players=players))


def read_file(path: files.PathLike) -> bytes:
    """Return the bytes of a file that may hold records. Of an endless file without any, only a part is read."""
    data = b""
    with open(files.read_path(path), "rb") as stream:
        while len(data) <= _size_limit(data) and (more := stream.read(files.MAX_SIZE)):
            data += more
    return data


def _size_limit(data: object) -> int:
    """The limit is for each game, so a file may hold any number of them."""
    if isinstance(data, bytes | bytearray):
        return files.MAX_SIZE * max(data.count(b"GM[Blokus"), 1)
    return files.MAX_SIZE * max(data.count("GM[Blokus") if isinstance(data, str) else 0, 1)


def entries(data: str | bytes) -> Sequence[Entry]:
    """Return the game in a file's contents, or its records or position texts, which are not yet checked."""
    text = files.decode(data, limit=_size_limit(data), lenient=True)  # One entry's damage must not hide the others.
    if texts := [Listed(*each) for each in position_text.in_file(text)]:
        return texts
    if not _JSON.match(text) and syntax.has_record(text):
        return list(sources.in_data(data))
    if _JSON.match(text) or f'"{SAVED_GAME.name}"' in text:
        return [from_json(files.decode(data))]
    if contest.has_codes(text):
        return [contest.loads(files.decode(data))]
    found = "it is not" if text.strip() else "it is empty, not"
    raise FormatError(f"{found} a .blksgf record, a JSON game or a list of contest codes, nor a position text")


def pick(found: Sequence[Entry], number: int | None, path: files.PathLike = "") -> BaseGame | sgf.Record | str:
    """Return an entry by its number, from 1. A warning names the `path`."""
    if number is None and len(found) > 1:
        raise FormatError(f"it holds {len(found)} games: give the number of one, or read records with sgf.load_all")
    if (number := 1 if number is None else read_count(number, "number", 1)) > len(found):
        raise ArgumentError(f"there is no game {number}: the file has {len(found)}")
    if not isinstance(entry := found[number - 1], Source):
        return entry.text if isinstance(entry, Listed) else entry
    which = f"game {number}, " * (len(found) > 1)
    try:
        return entry.read(lambda leftover: warn_of_skipped(path, f"{which}{leftover}"))
    except FormatError as error:
        raise FormatError(f"{which}{error}") from None


def warn_of_skipped(path: files.PathLike, what: str) -> None:
    warnings.warn(f"{os.fsdecode(path)}: skipped {what}".removeprefix(": "), SkippedWarning, stacklevel=1)


def game_of(entry: BaseGame | sgf.Record | str, seed: int | None) -> BaseGame:
    if isinstance(entry, str):
        return from_text(entry, seed=seed)
    return entry.game() if isinstance(entry, sgf.Record) else entry
