"""What each move id stands for, as arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyblok._core.batch import placements
from polyblok.rules import Rules, get


class MoveTable(NamedTuple):
    """Arrays of `int32` with a row for each move id.

    Attributes:
        pieces: The index of the piece in `rules.pieces`.
        orientations: The index of the way it lies in the piece's `orientations`.
        cells: The cells covered, as `y * width + x` in rising order and padded with -1: shape
            `(moves, the size of the largest piece)`.
    """

    pieces: NDArray[np.int32]
    orientations: NDArray[np.int32]
    cells: NDArray[np.int32]


def move_table(rules: Rules | str) -> MoveTable:
    """Return the piece and the cells of every move id, to build a policy head from."""
    rules = get(rules)
    pieces, orientations, cells = placements(rules._tables)
    largest = max(piece.size for piece in rules.pieces)
    return MoveTable(pieces, orientations, cells[:, :largest].copy())
