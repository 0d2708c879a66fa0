"""Pictures of a board, a piece or a hand, as SVG.

Each function returns a string that also shows itself in a notebook. A picture has no ids, styles or scripts,
so any number of them can stand in one page.
"""

from polyblok.svg.boards import board
from polyblok.svg.hands import hand, piece
from polyblok.svg.themes import THEMES, Theme

__all__ = ["THEMES", "Theme", "board", "hand", "piece"]
