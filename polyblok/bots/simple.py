"""The bots that do not look at the board."""

from __future__ import annotations

from typing import Any

from polyblok import MoveList
from polyblok.bots.policy import options_of, seeded
from polyblok.bots.turns import after_turn


class Random:
    """Takes any legal move, each as likely as the next.

    Args:
        seed: Fixes its play.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(seed)

    def choose(self, game: Any) -> Any:
        """Return a move for the seat that decides now."""
        return self._chance.choice(options_of(game))


class Pip:
    """Places a largest piece that fits, anywhere. In Shuffle it picks the card that puts down the most cells.

    Args:
        seed: Fixes its play.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(seed)

    def choose(self, game: Any) -> Any:
        """Return a move for the seat that decides now."""
        options = options_of(game)
        if isinstance(options, MoveList):
            merits = [move.size for move in options]
        else:
            merits = [after_turn(game, option, self, self._chance).points(game.turn) for option in options]
        best = max(merits)
        return options[self._chance.choice([index for index, merit in enumerate(merits) if merit == best])]
