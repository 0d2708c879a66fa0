"""The questions that a game with cards and one without answer differently."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, cast

from polyblok._core.color import Color
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.game.plain import Game
from polyblok.rules import Piece


class Due(NamedTuple):
    """The placement that is due: whose piece, the color that it must touch, and whether an edge will do."""

    color: Color
    judge: Color
    edges: bool


def either(game: BaseGame) -> Game:
    return cast(Game, game)


def due(game: BaseGame) -> Due | None:
    return None if game.turn is None else Due(game.turn, game.turn, False)


def holder(game: BaseGame) -> Color | None:
    """The color whose piece goes down next."""
    placement = due(game)
    return game.turn if placement is None else placement.color


def moves(game: BaseGame, piece: Piece | None = None) -> Sequence[Move]:
    """The legal placements, of which there are none while something else is to be decided."""
    return either(game).legal_moves(piece=piece)


def fits(game: BaseGame, color: Color, piece: Piece) -> bool:
    return bool(either(game).legal_moves(color, piece=piece))


def last_placement(game: BaseGame) -> tuple[Color, Move] | None:
    placed = [(color, move) for color, move in either(game).history if isinstance(move, Move)]
    return placed[-1] if placed else None


def skipped(game: BaseGame) -> list[Color]:
    history, colors = either(game).history, game.rules.colors
    if not history or game.turn is None:
        return []
    following = history[-1][0] + 1
    order = colors[following:] + colors[:following]
    return list(order[: order.index(game.turn)])
