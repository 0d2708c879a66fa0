"""What follows from the course of a turn. No answer gives a hidden card away."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from polyblok._base.actions import Resignation
from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.rules import Card, Piece


class Due(NamedTuple):
    """The placement that is due: the color that it must touch, and whether an edge will do."""

    judged_as: Color
    edges: bool


def due(game: BaseGame) -> Due | None:
    if game.placing is None:
        return None
    return Due(game.declared or game.placing, game.card is Card.EDGE_TO_EDGE)


def is_opening(game: BaseGame) -> bool:
    """Tell whether the piece that is due is its color's first."""
    return game.placing is not None and all(color is not game.placing for color, _ in game.placed)


def moves(game: BaseGame, piece: Piece | None = None) -> Sequence[Move]:
    """The legal placements, of which there are none while something else is to be decided."""
    return () if game.placing is None else game.legal_moves(game.placing, piece=piece)


def drawn(game: BaseGame, seat: int | None) -> list[Card | None]:
    """The cards that Draw 2 drew or that the shared color turned up, with None for each that a seat may not see."""
    return list(game.view(seat).drawn) or [None] * len(game.view(game.player).drawn)


def out(game: BaseGame) -> list[Color]:
    # Not can_move, which would tell that a color holds a Wild.
    return [color for color in game.rules.colors if color is not game.turn and not game.legal_moves(color)]


def last_placement(game: BaseGame) -> tuple[Color, Move] | None:
    """The piece that was put down last, unless it was set up or has been lifted again."""
    played = [move for _, move in game.history if isinstance(move, Move)]
    return next((piece for piece in game.placed[-1:] if piece[1] in played[-1:]), None)


def skipped(game: BaseGame) -> list[Color]:
    movers = [color for color, action in game.history if not isinstance(action, Resignation)]
    if not movers or game.turn is None or game.card:
        return []
    order = _following(game, movers[-1])
    passed = order[: order.index(game.turn)]
    # A Skip that hits the only color left to play sends the turn all the way around.
    return order if game.skipped not in (None, *passed) else passed


def next_color(game: BaseGame, seat: int) -> Color:
    """The color that a seat places now, or else the next of its own that has a move, if one has."""
    if seat == game.player and game.next_to_place is not None:
        return game.next_to_place
    order = game.rules.colors if game.turn is None else _following(game, game.turn)
    return min((color for color in order if color in game.rules.seats[seat]), key=out(game).__contains__)


def _following(game: BaseGame, color: Color) -> list[Color]:
    """All colors in the direction of play, from the one after this."""
    colors = game.rules.colors
    return [colors[(color + game.direction * steps) % len(colors)] for steps in range(1, len(colors) + 1)]
