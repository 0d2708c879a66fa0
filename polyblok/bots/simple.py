"""The bots that do not look at the board."""

from __future__ import annotations

from typing import Any

from polyblok.bots.policy import options_of, seeded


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
    """Places a largest piece that fits, anywhere.

    Args:
        seed: Fixes its play.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(seed)

    def choose(self, game: Any) -> Any:
        """Return a move for the seat that decides now."""
        moves = list(options_of(game))
        largest = max(getattr(move, "size", 0) for move in moves)
        return self._chance.choice([move for move in moves if getattr(move, "size", 0) == largest])
