"""Boards, piece sets and rule sets: frozen, hashable, picklable values."""

from polyblok._base.lattice import Lattice
from polyblok._base.orientation import Orientation
from polyblok.rules.board import Board
from polyblok.rules.cards import Card, Deck
from polyblok.rules.files import load, loads
from polyblok.rules.names import from_data, get, to_data
from polyblok.rules.options import Combine, Ending, Obstacles, Scoring
from polyblok.rules.piece_sets import JUNIOR_PIECES, POLYIAMONDS, POLYOMINOES
from polyblok.rules.pieces import Piece, PieceSet
from polyblok.rules.presets import ALIASES, PRESETS
from polyblok.rules.ruleset import Rules

__all__ = [
    "ALIASES",
    "JUNIOR_PIECES",
    "POLYIAMONDS",
    "POLYOMINOES",
    "PRESETS",
    "Board",
    "Card",
    "Combine",
    "Deck",
    "Ending",
    "Lattice",
    "Obstacles",
    "Orientation",
    "Piece",
    "PieceSet",
    "Rules",
    "Scoring",
    "from_data",
    "get",
    "load",
    "loads",
    "to_data",
]
