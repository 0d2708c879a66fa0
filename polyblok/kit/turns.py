"""The questions that a game with cards and one without answer differently. No answer gives a hidden card away."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.game.plain import Game
from polyblok.game.shuffle.game import ShuffleGame
from polyblok.rules import Card, Piece


class Due(NamedTuple):
    """The placement that is due: whose piece, the color that it must touch, and whether an edge will do."""

    color: Color
    judge: Color
    edges: bool


def due(game: Game | ShuffleGame) -> Due | None:
    if isinstance(game, Game):
        return None if game.turn is None else Due(game.turn, game.turn, False)
    if game.placing is None:
        return None
    return Due(game.placing, game.placing if game.declared is None else game.declared, game.card is Card.EDGE_TO_EDGE)


def holder(game: Game | ShuffleGame) -> Color | None:
    """The color whose piece goes down next."""
    placement = due(game)
    return game.turn if placement is None else placement.color


def moves(game: Game | ShuffleGame, piece: Piece | None = None) -> Sequence[Move]:
    """The legal placements, of which there are none while something else is to be decided."""
    placement = due(game)
    return () if placement is None else game.legal_moves(placement.color, piece=piece)


def out(game: Game | ShuffleGame) -> list[Color]:
    # Not can_move, which would tell that a color holds a Wild.
    return [color for color in game.rules.colors if color is not game.turn and not game.legal_moves(color)]


def last_placement(game: Game | ShuffleGame) -> tuple[Color, Move] | None:
    """The piece that was put down last, unless it was set up or has been lifted again."""
    played = [move for _, move in game.history if isinstance(move, Move)]
    return next((piece for piece in game.placed[-1:] if piece[1] in played[-1:]), None)


def skipped(game: Game | ShuffleGame) -> list[Color]:
    cards = game if isinstance(game, ShuffleGame) else None
    if not game.history or game.turn is None or (cards and cards.card):
        return []
    colors, mover, direction = game.rules.colors, game.history[-1][0], cards.direction if cards else 1
    order = [colors[(mover + direction * steps) % len(colors)] for steps in range(1, len(colors) + 1)]
    passed = order[: order.index(game.turn)]
    # A Skip that hits the only color left to play sends the turn all the way around.
    return order if cards and cards.skipped not in (None, *passed) else passed
