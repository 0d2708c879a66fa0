"""The most that the limits allow."""

import functools
import runpy

from polyblok import Piece
from tests.support.playing import ROOT


@functools.cache
def largest_hand():
    """64 copies of each of the 56 pieces of up to six squares."""
    pieces = runpy.run_path(str(ROOT / "benchmarks" / "polyominoes.py"))["all_polyominoes"]()
    return [Piece(piece.name, piece.drawing, copies=64) for piece in pieces]
