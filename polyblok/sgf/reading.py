"""Reads records, and checks every line of them against the rules."""

from __future__ import annotations

import codecs
import re

from polyblok._base import files
from polyblok._base.errors import FormatError
from polyblok._base.files import PathLike
from polyblok.sgf import syntax
from polyblok.sgf.checking import check
from polyblok.sgf.node import Node, NodeError
from polyblok.sgf.properties import ADDITIONS
from polyblok.sgf.record import Record

_CHARSET = re.compile(rb"CA\s{0,9}\[\s{0,9}([\w-]{1,30})\s{0,9}\]")
# Python also has codecs that are no character sets, and what is called Latin-1 is mostly Windows-1252.
_LEGACY = re.compile(r"iso8859-(?!1$)|cp\d|koi8|mac-|shift_jis|euc_|gb|big5")


def load(path: PathLike) -> Record:
    """Read a file of one game. `load_all` reads one of several, which this refuses.

    Raises:
        FormatError: The message has the file, the line, the move number and the cause.
        OSError: The file cannot be read.
    """
    with files.blamed(path):
        return loads(read_file(path))


def load_all(path: PathLike) -> list[Record]:
    """Read a file and return each of its games."""
    with files.blamed(path):
        return loads_all(read_file(path))


def loads(data: str | bytes) -> Record:
    """Return the one game in a record's text, or in its bytes in any usual encoding.

    Raises:
        FormatError: The message has the line, the move number and the cause.
    """
    first, *others = loads_all(data)
    if others:
        raise FormatError(f"it holds {len(others) + 1} games: read them with sgf.load_all or sgf.loads_all")
    return first


def loads_all(data: str | bytes) -> list[Record]:
    """Return each game in a record's text or bytes."""
    text = decode(data)
    try:
        return [_checked(root) for root in syntax.parse(text)]
    except NodeError as error:
        raise FormatError(f"line {syntax.line_of(text, error.node, error.name)}, {error}") from None


def read_file(path: PathLike) -> str:
    """Return the text of a file that may hold records. Of an endless file without any, only a part is read."""
    data = b""
    with open(files.read_path(path), "rb") as stream:
        while len(data) <= _size_limit(data) and (more := stream.read(files.MAX_SIZE)):
            data += more
    return decode(data)


def decode(data: str | bytes) -> str:
    """Return the text of what may hold records, whose `CA` names the encoding unless they are Unicode."""
    return files.decode(data, _declared_encoding(data), limit=_size_limit(data))


def _size_limit(data: object) -> int:
    """The limit is for each game, so a file may hold any number of them."""
    if isinstance(data, bytes | bytearray):
        return files.MAX_SIZE * max(data.count(b"GM[Blokus"), 1)
    return files.MAX_SIZE * max(data.count("GM[Blokus") if isinstance(data, str) else 0, 1)


def _checked(root: Node) -> Record:
    try:
        check(root)
    except NodeError as error:
        if not _remove_first(root):
            raise
        try:
            check(root)
        except NodeError:
            raise error from None
    return Record._around(root)


def _remove_first(root: Node) -> bool:
    """Move each `AE` to a node before its additions, the order in which the first release read them. True if any."""
    _, *nodes = root.walk()
    both = [node for node in nodes if "AE" in node._properties and not ADDITIONS.isdisjoint(node._properties)]
    for node in both:
        children, node.children = node.children, []
        rest = Node(node)
        rest._properties, node._properties = node._properties, {"AE": node._properties.pop("AE")}
        rest.children = children
        for child in children:
            child._parent = rest
    return bool(both)


def _declared_encoding(data: object) -> str | None:
    declared = _CHARSET.search(data) if isinstance(data, bytes | bytearray) else None
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else ""
    except LookupError:
        return None
    return name if _LEGACY.match(name) else None
