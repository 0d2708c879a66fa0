"""The most that the limits allow."""

import functools

from polyblok import Piece
from tests.support.random_rules import all_polyominoes


@functools.cache
def largest_hand():
    """64 copies of each of the 56 pieces of up to six squares."""
    return [Piece(piece.name, piece.drawing, copies=64) for piece in all_polyominoes()]
