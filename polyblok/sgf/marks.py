"""SGF's annotations of a move, by name."""

from __future__ import annotations

from typing import Literal, TypeAlias

from polyblok._base.errors import ArgumentError, brief
from polyblok.sgf.properties import Properties

Mark: TypeAlias = Literal["very good", "good", "interesting", "doubtful", "bad", "very bad"]

_MARKS: dict[Mark, tuple[str, str]] = {
    "very good": ("TE", "2"),
    "good": ("TE", "1"),
    "interesting": ("IT", ""),
    "doubtful": ("DO", ""),
    "very bad": ("BM", "2"),
    "bad": ("BM", "1"),
}


def read(properties: Properties) -> Mark | None:
    for mark, (name, value) in _MARKS.items():
        if name in properties and (value != "2" or properties[name] == [value]):
            return mark
    return None


def write(properties: Properties, mark: Mark | None) -> None:
    """Put a mark in place of any other."""
    if mark not in (None, *_MARKS):
        raise ArgumentError(f"a mark is None or one of {', '.join(map(repr, _MARKS))}, not {brief(mark)}")
    for name, _ in _MARKS.values():
        properties.pop(name, None)
    if mark is not None:
        name, value = _MARKS[mark]
        properties[name] = [value]
