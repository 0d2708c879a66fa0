"""The layout of an observation, which _core/c/kernel/planes.h writes."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from polyblok._base.errors import ArgumentError, brief
from polyblok._core.batch import planes
from polyblok.game.base import BaseGame, read_game
from polyblok.rules import Rules, get


def plane_names(rules: Rules | str) -> tuple[str, ...]:
    """Return what each plane of an observation holds.

    A number counts colors in the order of play from the one to move, which is 0.

    - `cells 0`, ...: the cells that the color covers.
    - `corners 0`, ...: the free cells that touch it at a corner only, or its free start cells before it has a piece.
    - `free`: the cells that nothing covers. Holes, obstacles and whatever is off the board are not free.
    - `hand F`, ...: the mover's copies of a piece, all over the plane.
    - `side 0`, ...: all ones if the color counts for the seat that decides. Only with a shared color, or where
      several colors score together.
    - `passed 0`, ...: all ones if the color has passed since the last placement. Only where the rules allow passing.
    """
    rules = get(rules)

    def by_color(kind: str) -> list[str]:
        return [f"{kind} {offset}" for offset in range(len(rules.colors))]

    names = [*by_color("cells"), *by_color("corners"), "free", *(f"hand {piece}" for piece in rules.pieces)]
    if rules.shared is not None or any(len(side) > 1 for side in rules.sides):
        names += by_color("side")
    if rules.passing:
        names += by_color("passed")
    return tuple(names)


def observation(game: BaseGame) -> NDArray[np.uint8]:
    """Return a running game's planes as a `Batch` gives them, so that a trained policy can play any `Game`."""
    if read_game(game).rules.deck is not None:
        raise ArgumentError(f"expected a Game without cards, not {brief(game)}")
    color, seat = game.turn, game.player
    if color is None or seat is None:
        raise ArgumentError("the game is over, so there is no mover whose side to show")
    return planes(game, color, seat).view(np.uint8)
