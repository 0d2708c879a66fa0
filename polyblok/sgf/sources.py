"""The text of each game in a file, which is read only when it is asked for."""

from __future__ import annotations

import io
import itertools
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple, TypeAlias

from polyblok._base import files
from polyblok._base.errors import FormatError
from polyblok.sgf import pieces, syntax
from polyblok.sgf.checking import check_as_read
from polyblok.sgf.node import NodeError
from polyblok.sgf.pieces import Piece
from polyblok.sgf.record import Record

Report: TypeAlias = Callable[[FormatError], object]

_MOST_JOINED = 2**20  # characters that are read ahead in search of the end of a game that seems to be cut off


class Source(NamedTuple):
    """A game's text, with whatever follows it up to the next game."""

    number: int  # from 1
    line: int  # of its first character
    text: str | None  # None if it is larger than the limit

    def read(self, report: Report) -> Record:
        """Return the game, or raise a `FormatError`. Nodes that are left over after a good game go to `report`."""
        if self.text is None:
            raise syntax.fault(self.line, f": {files.too_large()}")
        parser = syntax.Parser(self.text, self.line)
        root = parser.tree()
        try:
            check_as_read(root)
        except NodeError as error:
            raise syntax.fault(parser.line_of(error.node, error.name), f", {error}") from None
        if leftover := parser.leftover():
            report(leftover)
        return Record._around(root)


def in_data(data: str | bytes) -> Iterator[Source]:
    if isinstance(contents := files.read_contents(data), str):
        return in_stream(io.BytesIO(contents.encode(errors="surrogatepass")), is_utf_8=True)
    return in_stream(io.BytesIO(contents))


def in_stream(stream: BinaryIO, is_utf_8: bool = False) -> Iterator[Source]:
    """Yield each game, good or bad. Only a few are in memory at a time."""
    number, bracket = 0, None  # A lone "(" is a game that is cut off only at the end of the file.
    for line, text in _rejoined(pieces.read(stream, is_utf_8)):
        counted, bracket = 0, None
        if text is None:
            yield Source(number := number + 1, line, None)
            continue
        for start, end in itertools.pairwise([*syntax.starts(text), len(text)]):
            line, counted = line + text.count("\n", counted, start), start
            if text[start:end].rstrip() == "(":
                bracket = Source(number + 1, line, "(")
            else:
                yield Source(number := number + 1, line, text[start:end])
    if bracket:
        yield bracket
    elif not number:
        raise syntax.fault(1, ": there is no game record here: one begins with '(;', as in '(;GM[Blokus Duo]'")


def _rejoined(given: Iterator[Piece]) -> Iterator[Piece]:
    """Join the pieces of a good game that was cut at a `GM` in a variation or in a comment."""
    for first in given:
        group, size, brackets = [first], 0, syntax.Brackets()
        start = max(syntax.starts(first.text or ""), default=0)
        if first.text and first.text.startswith("(", start):
            brackets.close(first.text, start)
        # A game that is cut off in a name would go on with the next one's moves, and pass for a good one.
        is_cut_off = brackets.is_in_value and syntax.is_heading((first.text or "")[start:])
        while brackets.depth and not is_cut_off and size < _MOST_JOINED and (piece := next(given, None)):
            group.append(piece)
            if piece.text is None:
                break
            size += len(piece.text)
            if brackets.close(piece.text):
                text = "".join(each.text or "" for each in group)
                group = [Piece(first.line, text)] if _is_good(text[start:]) else group
        yield from group


def _is_good(text: str) -> bool:
    try:
        Source(1, 1, text).read(lambda _: None)
    except FormatError:
        return False
    return True
