"""Reads the colors, moves and marks in a node's properties."""

from __future__ import annotations

import re
from typing import Literal, TypeAlias

from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._core.move import Move
from polyblok.sgf.variants import Variant

Properties: TypeAlias = dict[str, list[str]]

# Pentobi reads the first two colors by number in any game, and in a set-up also by letter.
_NUMBERS = {"1": Color.BLUE, "2": Color.YELLOW}
_NUMBERS_AND_LETTERS = _NUMBERS | {"B": Color.BLUE, "W": Color.YELLOW}

_CELL = re.compile(r"[a-z]++[0-9]++", re.ASCII | re.IGNORECASE)
_CELLS = re.compile(rf"(?:{_CELL.pattern},*+){{1,50}}", _CELL.flags)
_INTEGERS = re.compile(r"[-0-9,]+")


def read_pieces(variant: Variant, values: list[str]) -> list[Move]:
    if len(values) > len(variant.rules.board.cells):
        raise FormatError("more pieces are listed than the board has cells")
    return [move for value in values if (move := read_move(variant, [value]))]


def read_color(variant: Variant, word: str, *, in_set_up: bool = False) -> Color:
    color = variant.color(word)
    if color is None:
        color = (_NUMBERS_AND_LETTERS if in_set_up else _NUMBERS).get(word.strip().upper())
    if color is None:
        raise FormatError(f"{brief(word)} is not a color of {variant.title}, which has {', '.join(variant.colors)}")
    return color


def read_move(variant: Variant, values: list[str]) -> Move | None:
    """Read a piece's cells from one value, or from one value each as Pentobi once wrote them. None is a pass."""
    text = "".join(",".join(values).split()).strip(",")  # A line may have been broken even within a cell.
    if not _CELLS.fullmatch(text):
        if text.lower() in ("", "pass"):
            return None
        if _INTEGERS.fullmatch(text):
            raise FormatError(
                f"the move {brief(text)} is written in integers: this is another program's dialect, "
                "and Pentobi's format lists cells, as in 'e10,f10'"
            )
        raise FormatError(f"{brief(text)} is not a move: write its cells like 'e10,f10'")
    cells = _CELL.findall(text)
    if len(values) > 1 and len(values) != len(cells):
        raise FormatError("a move takes one value, but this one has several")
    return variant.rules.move(",".join(cells))


Mark: TypeAlias = Literal["very good", "good", "interesting", "doubtful", "bad", "very bad"]

_MARKS: dict[Mark, tuple[str, str]] = {
    "very good": ("TE", "2"),
    "good": ("TE", "1"),
    "interesting": ("IT", ""),
    "doubtful": ("DO", ""),
    "very bad": ("BM", "2"),
    "bad": ("BM", "1"),
}


def read_mark(properties: Properties) -> Mark | None:
    for mark, (name, value) in _MARKS.items():
        if name in properties and (value != "2" or properties[name] == [value]):
            return mark
    return None


def write_mark(properties: Properties, mark: Mark | None) -> None:
    """Put a mark in place of any other."""
    if mark not in (None, *_MARKS):
        raise ArgumentError(f"a mark is None or one of {', '.join(map(repr, _MARKS))}, not {brief(mark)}")
    for name, _ in _MARKS.values():
        properties.pop(name, None)
    if mark is not None:
        name, value = _MARKS[mark]
        properties[name] = [value]
