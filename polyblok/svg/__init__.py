"""Pictures of a board, a piece, a hand or the cards as SVG, and from those PNG and GIF.

A picture is a string that also shows itself in a notebook. It has no ids, styles or scripts, so any number of them can
be embedded in one page.
"""

from polyblok.svg.boards import board
from polyblok.svg.card_table import cards
from polyblok.svg.hands import hand, piece
from polyblok.svg.raster import gif, png
from polyblok.svg.themes import THEMES, Theme

__all__ = ["THEMES", "Theme", "board", "cards", "gif", "hand", "piece", "png"]
