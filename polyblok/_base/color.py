"""The four colors, and how they and the cells are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple, SupportsIndex, TypeAlias

from polyblok._base.arguments import as_integer
from polyblok._base.errors import ArgumentError, PolyblokError, brief
from polyblok._base.lattice import KindName


class Color(IntEnum):
    """A color, in the order of play. It prints as its name, equals its number, and is always truthy."""

    __module__ = "polyblok"

    BLUE = 0
    YELLOW = 1
    RED = 2
    GREEN = 3

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self._name_.lower()

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(tuple("bdoxXn")) else str(self), spec)


ColorLike: TypeAlias = Color | SupportsIndex | str
"""A `Color`, its number or its name."""

COLORS = tuple(Color)
_NUMBERS = {str(color): int(color) for color in COLORS}


def label(colors: Iterable[Color], name: Callable[[Color], str] = str) -> str:
    """Name a seat or a side by its colors, as in "blue+red"."""
    return "+".join(map(name, colors))


def read_color(value: object, count: int = len(COLORS), *, error: type[PolyblokError] = ArgumentError) -> Color:
    """Return the color that `value` stands for, which must be among the first `count`."""
    number = _NUMBERS.get(value.strip().lower()) if isinstance(value, str) else as_integer(value)
    if number is not None and 0 <= number < count:
        return COLORS[number]
    shown = str(value) if isinstance(value, Color) else brief(value)
    raise error(f"{shown} is not a color of this game, which has {', '.join(map(str, COLORS[:count]))}")


class Paint(NamedTuple):
    rgb: str  # in pictures of the default theme
    terminal: int  # in the 256-color palette, which looks the same on light and dark terminals


PALETTE: dict[Color | None, Paint] = {
    Color.BLUE: Paint("#2f7de1", 33),
    Color.YELLOW: Paint("#f6c22d", 220),
    Color.RED: Paint("#e5483f", 196),
    Color.GREEN: Paint("#2fa860", 34),
    None: Paint("#7c828c", 244),  # whatever belongs to no color
}


class Symbols(NamedTuple):
    empty: str
    covered: str


SYMBOLS: dict[KindName, Symbols] = {"square": Symbols("·", "■"), "up": Symbols("▵", "▲"), "down": Symbols("▿", "▼")}
