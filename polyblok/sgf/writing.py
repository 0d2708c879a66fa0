"""Writes records in the form that Pentobi's document recommends."""

from __future__ import annotations

from collections.abc import Iterable

from polyblok._base import files
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.files import PathLike
from polyblok.game.base import BaseGame
from polyblok.sgf import syntax
from polyblok.sgf.checking import check
from polyblok.sgf.node import Node
from polyblok.sgf.record import Record


def dumps(games: BaseGame | Record | Iterable[BaseGame | Record]) -> str:
    """Return the text of a game, a record, or several of either.

    Raises:
        FormatError: The format cannot express the rules, a record was edited into an illegal one, or the text
            would be past a limit of reading.
    """
    texts, nodes, size = [], 0, 0
    for game in games if isinstance(games, Iterable) and not isinstance(games, str) else [games]:
        root = _root_of(game)
        try:
            nodes_of_game = sum(1 for _ in root.walk())
            nodes += nodes_of_game
            syntax.check_nodes(of_game=nodes_of_game, of_file=nodes)
            texts.append(_text(root))
            if (size := size + len(texts[-1].encode())) > files.MAX_SIZE:
                raise FormatError(
                    f"with game {len(texts):,} it passes the limit of {files.MAX_SIZE // 2**20} MiB a file"
                )
        except FormatError as error:
            raise FormatError(f"the record cannot be written: {error}") from None
        except UnicodeEncodeError as error:
            raise FormatError(
                f"a name or comment holds {error.object[error.start]!a}, which UTF-8 cannot encode"
            ) from None
    if not texts:
        raise ArgumentError("there is no game to write")
    return "".join(texts)


def save(games: BaseGame | Record | Iterable[BaseGame | Record], path: PathLike) -> None:
    """Write what `dumps` returns to a file, as UTF-8. If anything fails, the file stays as it was."""
    files.write_whole(path, dumps(games))


def _root_of(game: object) -> Node:
    if not isinstance(game, BaseGame | Record):
        raise ArgumentError(f"expected a game or a record, not {brief(game)}")
    return (game if isinstance(game, Record) else Record.from_game(game)).root


def _text(root: Node) -> str:
    root._properties["GM"] = [root._variant.title]
    if "CA" in root._properties:
        root._properties["CA"] = ["UTF-8"]
    for node in root.walk():
        syntax.check_writable(node._properties)
    check(root)
    return "\n".join(syntax.write(root)) + "\n"
