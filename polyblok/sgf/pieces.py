"""Cuts a file before each game and decodes the pieces one by one, so that no game's damage reaches another."""

from __future__ import annotations

import codecs
import itertools
import re
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from polyblok._base import files
from polyblok._base.errors import FormatError
from polyblok.sgf.syntax import Brackets, charset_of

_BLOCK = 2**16
# The GM of a record that is quoted in a comment does not match, as its "]" is escaped.
_GAME_NAME = re.compile(rb"GM\s*+\[[^\]\\;]{0,60}\]", re.IGNORECASE)
_OPENING = re.compile(rb"\(\s*+;")
# A value, unless it was cut off and another game begins in it.
_VALUE = rb"\[(?:[^\]\\(]++|\\.|(?!\(\s*+;\s*+\w++\s*+\[[^\]\\]{0,200}+\])\()*+\]"
# A first node, up to its GM. It may be damaged in any way if it has no further ";".
_BEFORE_NAME = re.compile(rb"\(\s*+;(?:[^;]*+|(?:[^;()\[]++|%b)*+)" % _VALUE, re.DOTALL)
_MOST_OPENINGS = 16  # that are tried before a GM: all but the first node's own are in its values
_CHARSET = re.compile(rb"CA\s{0,9}\[\s{0,9}([\w-]{1,30})\s{0,9}\]", re.IGNORECASE)
_MOST_CHARSETS = 4  # that are tried on one piece
# Python also has codecs that are no character sets, and what is called Latin-1 is mostly Windows-1252.
_LEGACY = re.compile(r"iso8859-(?!1$)|cp\d|koi8|mac-|shift_jis|euc_|gb|big5")


class Piece(NamedTuple):
    line: int  # of its first character
    text: str | None  # None if it is larger than the limit


def read(stream: BinaryIO, is_utf_8: bool = False) -> Iterator[Piece]:
    """Yield the pieces of a stream. A game without a `CA` is in the encoding that the last one named."""
    blocks: Iterator[bytes] = iter(lambda: stream.read(_BLOCK), b"")
    first = next(blocks, b"")
    blocks = filter(None, itertools.chain([first], blocks))
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks, is_utf_8 = (text.encode() for text in codecs.iterdecode(blocks, "utf-16", "replace")), True
    declared, line = None, 1
    for data in _cut(blocks):
        if isinstance(data, int):
            yield Piece(line, None)
            line += data
            continue
        if charset := _charset(data):
            declared = _legacy_encoding(charset)
        text = files.decode(data.decode(errors="surrogatepass") if is_utf_8 else _without_bad_tail(data), declared)
        yield Piece(line, text)
        line += text.count("\n")


def _cut(blocks: Iterator[bytes]) -> Iterator[bytes | int]:
    """Yield each piece's bytes, or only its number of line ends if it is larger than the limit."""
    data, searched, has_root = bytearray(), 0, False
    dropped: int | None = None  # the line ends of what has been dropped of the present piece
    for block in itertools.chain(blocks, [b""]):
        data += block
        if block and len(data) < min(2 * searched, files.MAX_SIZE):  # Searching anew after each would be quadratic.
            continue
        cuts = list(_roots(data))
        has_root |= bool(cuts)
        start = 0
        for end in cuts if block else [*cuts, len(data)]:
            if dropped is not None or end - start > files.MAX_SIZE:
                yield (dropped or 0) + data.count(b"\n", start, end)
            elif end > start:
                yield bytes(data[start:end])
            start, dropped = end, None
        del data[:start]
        if len(data) > files.MAX_SIZE + _BLOCK:  # The last block may hold the beginning of the next game.
            if not has_root:  # It may be endless.
                raise FormatError(files.too_large())
            dropped = (dropped or 0) + data.count(b"\n", 0, -_BLOCK)
            del data[:-_BLOCK]
        searched = len(data)


def _roots(data: bytearray) -> Iterator[int]:
    """Yield where each first node with a GM begins."""
    searched = 0
    for name in _GAME_NAME.finditer(data):
        for opening in deque(_OPENING.finditer(data, searched, name.start()), _MOST_OPENINGS):
            if _BEFORE_NAME.fullmatch(data, opening.start(), name.start()):
                yield opening.start()
                break
        searched = name.end()


def _charset(data: bytes) -> str | None:
    """Return the value of a piece's `CA`. The same letters within another value do not count."""
    if not _CHARSET.search(data):
        return None
    if name := charset_of(data.decode("latin-1")):
        return name
    # In Shift JIS, GBK and Big5, a byte of a letter before the `CA` may look like a bracket or a backslash.
    for name in itertools.islice(dict.fromkeys(map(bytes.decode, _CHARSET.findall(data))), _MOST_CHARSETS):
        if (encoding := _legacy_encoding(name)) and charset_of(data.decode(encoding, "replace")) == name:
            return name
    return None


def _without_bad_tail(data: bytes) -> str | bytes:
    """Return text if a whole game is UTF-8 and only what follows it is not, and otherwise the bytes."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        before = data[: error.start].decode()
        if not before.isascii() and before.startswith("(") and Brackets().close(before):
            return data.decode(errors="replace")
    return data


def _legacy_encoding(name: str) -> str | None:
    try:
        name = codecs.lookup(name).name
    except (LookupError, ValueError):
        return None
    return name if _LEGACY.match(name) else None
