"""The pictures that a notebook shows for a game, rules, a board, a piece and a move."""

from __future__ import annotations

from polyblok._core.move import Move
from polyblok.game.base import read_game
from polyblok.game.create import new_game
from polyblok.rules import Board, Piece, Rules
from polyblok.rules.tables import board_of
from polyblok.svg import boards, hands


def picture_of(value: object) -> str:
    match value:
        case Piece():
            return hands.piece(value)
        case Board():
            return boards.bare_board(value)
        case Move():
            return boards.bare_board(board_of(value._tables), value)
        case Rules():
            return _of_rules(value)
    return boards.board(read_game(value))


def _of_rules(rules: Rules) -> str:
    """The start and the pieces. Scattered obstacles are left out, since they differ from game to game."""
    is_scattered = rules.obstacles is not None and rules.obstacles.layout is None
    start = new_game(rules.replace(obstacles=None) if is_scattered else rules, seed=0)
    return boards.board(start, title=str(rules), hand=rules.colors if rules.removed else rules.first)
