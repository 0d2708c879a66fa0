"""What each move id stands for, as arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyblok._core.layouts import placements
from polyblok.rules import Rules, get


class _Columns(NamedTuple):
    pieces: NDArray[np.int32]
    orientations: NDArray[np.int32]
    cells: NDArray[np.int32]


class MoveTable(_Columns):
    """Arrays of `int32` with a row for each move id. It unpacks as the first three.

    Attributes:
        pieces: The index of the piece in `rules.pieces`.
        orientations: The index of the way it lies in the piece's `orientations`.
        cells: The cells covered, as `y * width + x` in rising order and padded with -1: shape
            `(moves, the size of the largest piece)`.
        shapes: The index of the way it lies among the orientations of all pieces, which are 91 in Classic.
        anchors: The first of its `cells`. A shape and an anchor tell a move from every other.
    """

    shapes: NDArray[np.int32]
    anchors: NDArray[np.int32]


def move_table(rules: Rules | str) -> MoveTable:
    """Return the piece and the cells of every move id, to build a policy head from."""
    rules = get(rules)
    pieces, orientations, cells = placements(rules._tables)
    table = MoveTable(pieces, orientations, cells[:, : max(piece.size for piece in rules.pieces)].copy())
    first_shapes = np.cumsum([0, *(len(piece.orientations) for piece in rules.pieces)], dtype=np.int32)
    table.shapes, table.anchors = first_shapes[pieces] + orientations, cells[:, 0].copy()
    return table
