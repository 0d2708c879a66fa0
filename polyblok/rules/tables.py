"""The core's tables for a board and a piece set, and a short pickle for them, which every pickled `Move` holds."""

from __future__ import annotations

import functools

from polyblok._core.tables import Tables, tables_for
from polyblok.rules.board import Board
from polyblok.rules.piece_sets import PIECE_SETS, name_of
from polyblok.rules.pieces import PieceSet


def tables_of(board: Board, pieces: PieceSet) -> Tables:
    """Return the tables, which all rules with this board and these shapes share."""
    shapes = tuple((piece.name, piece.orientations[0].cells, piece.orientations[0].up) for piece in pieces)
    recipe = str(board.lattice), board._geometry.up, board.width, board._rows, shapes
    if not pieces[0].flips:
        return tables_for(*recipe, False)
    tables = tables_for(*recipe)
    if name := name_of(pieces):
        tables.reduced = _restore, (name, board.width, board.height, " ".join(board.holes))
    return tables


@functools.lru_cache(maxsize=4)
def _restore(pieces: str, width: int, height: int, holes: str) -> Tables:
    return tables_of(Board(PIECE_SETS[pieces].lattice, width, height, holes), PIECE_SETS[pieces])


def board_of(tables: Tables) -> Board:
    """Return the board that tables were made for."""
    lattice, _, width, rows, *_ = tables.recipe
    whole = Board(lattice, width, len(rows))
    return Board(lattice, width, len(rows), [cell for cell in whole.cells if not rows[cell.y] >> cell.x & 1])
