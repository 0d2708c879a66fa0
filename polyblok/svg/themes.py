"""How pictures look."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from types import MappingProxyType

from polyblok._base.arguments import read_count
from polyblok._base.color import PALETTE, Color
from polyblok._base.errors import ArgumentError, brief


@dataclass(frozen=True, kw_only=True)
class Theme:
    """A palette and a scale. Colors are written `"#rrggbb"`. Vary a theme with `dataclasses.replace`.

    Attributes:
        colors: The pieces of blue, yellow, red and green, so that a `Color` is its index.
        obstacle: The pieces that belong to nobody.
        background: Around the board.
        cell: An empty cell.
        grid: The lines between cells.
        ink: Text, and the line around the last move.
        refused: A ghost that cannot be placed, and marked cells.
        scale: The length of a cell's side, in pixels.
        bold: Draw heavy lines and large text, and give each color a pattern.
    """

    __module__ = "polyblok.svg"

    colors: tuple[str, ...] = tuple(PALETTE[color].rgb for color in Color)
    obstacle: str = PALETTE[None].rgb
    background: str = "#ffffff"
    cell: str = "#eef0f4"
    grid: str = "#c9ced8"
    ink: str = "#2a303c"
    refused: str = "#d1122b"
    scale: int = 26
    bold: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.colors, tuple | list) or len(self.colors) != len(Color):
            raise ArgumentError(f"a theme has four colors, for blue, yellow, red and green, not {brief(self.colors)}")
        object.__setattr__(self, "colors", tuple(self.colors))
        for paint in (*self.colors, *(getattr(self, field.name) for field in fields(self) if field.type == "str")):
            if not isinstance(paint, str) or not re.fullmatch("#[0-9a-fA-F]{6}", paint):
                raise ArgumentError(f"a theme's colors are written like '#2f7de1', not {brief(paint)}")
        read_count(self.scale, "a theme's scale", 1, 1000)


THEMES: Mapping[str, Theme] = MappingProxyType(
    {
        "default": Theme(),
        # The four colors differ in lightness as well as in hue, so they stay apart even in gray.
        "giant": Theme(
            colors=("#0b2f9c", "#ffe14d", "#d43400", "#35c4a0"),
            obstacle="#4a4a4a",
            cell="#ffffff",
            grid="#6b6b6b",
            ink="#000000",
            refused="#b00020",
            scale=52,
            bold=True,
        ),
    }
)
"""The themes by name: `"default"`, and `"giant"` for poor vision and color blindness."""


def read_theme(theme: Theme | str) -> Theme:
    if isinstance(theme, Theme):
        return theme
    if isinstance(theme, str) and theme.strip().lower() in THEMES:
        return THEMES[theme.strip().lower()]
    raise ArgumentError(f"{brief(theme)} is not a theme: give a Theme, or choose from {', '.join(THEMES)}")
