"""How each color and each kind of cell is shown."""

from __future__ import annotations

from typing import NamedTuple

from polyblok._base.color import Color
from polyblok._base.lattice import KindName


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
