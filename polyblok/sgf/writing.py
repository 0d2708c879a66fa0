"""Writes records in the form that Pentobi's document recommends."""

from __future__ import annotations

from collections.abc import Iterable

from polyblok._base import files
from polyblok._base.arguments import is_list
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.files import PathLike
from polyblok.game.base import BaseGame
from polyblok.sgf import syntax
from polyblok.sgf.checking import check
from polyblok.sgf.record import Record


def dumps(games: BaseGame | Record | Iterable[BaseGame | Record]) -> str:
    """Return the text of a game, a record, or several of either.

    Raises:
        FormatError: The format cannot express the rules, a record was edited into an illegal one, or a game would
            exceed the reader's limits.
    """
    text = "".join(map(_text, games if is_list(games) else [games]))
    if not text:
        raise ArgumentError("there is no game to write")
    syntax.check_text(text)
    return text


def save(games: BaseGame | Record | Iterable[BaseGame | Record], path: PathLike) -> None:
    """Write what `dumps` returns to a file, as UTF-8. If anything fails, the file stays as it was."""
    files.write_whole(path, dumps(games))


def _text(game: object) -> str:
    if not isinstance(game, BaseGame | Record):
        raise ArgumentError(f"expected a game or a record, not {brief(game)}")
    root = (game if isinstance(game, Record) else Record.from_game(game)).root
    root._properties["GM"] = [root._variant.title]
    if "CA" in root._properties:
        root._properties["CA"] = ["UTF-8"]
    try:
        for count, node in enumerate(root.walk(), 1):
            syntax.check_writable(node._properties)
            syntax.check_nodes(count)
        check(root)
        text = "\n".join(syntax.write(root)) + "\n"
        if not text.isascii() and "CA" not in root._properties:  # Without it, SGF means Latin-1.
            rest = {name: root._properties.pop(name) for name in list(root._properties)}
            root._properties.update({"GM": rest["GM"], "CA": ["UTF-8"]} | rest)
            text = "\n".join(syntax.write(root)) + "\n"
        if len(text.encode()) > files.MAX_SIZE:
            raise FormatError(f"it is larger than the limit of {files.MAX_SIZE // 2**20} MiB a game")
    except FormatError as error:
        raise FormatError(f"the record cannot be written: {error}") from None
    except UnicodeEncodeError as error:
        raise FormatError(f"a name or comment holds {text[error.start]!a}, which UTF-8 cannot encode") from None
    return text
