"""Checks on what callers pass to the kit and to the pictures."""

from __future__ import annotations

from polyblok._base.arguments import read_count
from polyblok._base.cells import Cell, CellLike, CellsLike, read_cell
from polyblok._base.errors import ArgumentError
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.notation import read_any_cells
from polyblok.rules import Board, Piece, Rules, get


def copy_of(game: BaseGame) -> BaseGame:
    """An answer takes several questions, between which another thread could change the caller's game."""
    return read_game(game).copy()


def read_rules(rules: BaseGame | Rules | str) -> Rules:
    return rules.rules if isinstance(rules, BaseGame) else get(rules)


def read_piece(rules: Rules, piece: Piece | str) -> Piece:
    return rules.pieces[rules.pieces.index(piece)]


def read_orientation(piece: Piece, orientation: object) -> int:
    return read_count(orientation, f"the orientation of {piece}", 0, len(piece.orientations) - 1)


def read_board_cell(board: Board, cell: CellLike) -> Cell:
    cell = read_cell(cell)
    if cell not in board:
        raise ArgumentError(f"{cell} is off the board")
    return cell


def read_board_cells(board: Board, cells: Move | CellsLike) -> list[Cell]:
    """Read cells that must be on a board, and drop any that comes twice."""
    return list(dict.fromkeys(read_board_cell(board, cell) for cell in read_any_cells(cells)))
