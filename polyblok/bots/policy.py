"""What a bot is."""

from __future__ import annotations

import math
import random
from numbers import Integral, Real
from typing import Any, Protocol, runtime_checkable

from polyblok import ArgumentError, IllegalMoveError, Reason


@runtime_checkable
class Policy(Protocol):
    """Any object with a `choose` method. It needs no base class."""

    def choose(self, game: Any) -> Any:
        """Return something that `game.push` takes now, and leave the game as it was."""


def options_of(game: Any) -> Any:
    """Return `game.legal_moves()`, or raise if nothing is left to choose."""
    if not hasattr(game, "legal_moves"):
        raise ArgumentError(f"a bot needs a game, not a {type(game).__name__}")
    if game.is_over:
        raise IllegalMoveError("there is nothing to choose: the game is over", Reason.GAME_OVER)
    return game.legal_moves()


def seeded(seed: Any) -> random.Random:
    """Return a bot's own source of chance. Without a seed, each is another."""
    return random.Random(None if seed is None else whole(seed, "seed") % 2**64)


def whole(value: Any, name: str, least: float = -math.inf, most: float = math.inf) -> int:
    """Return an option that must be a whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        bound = f" from {least} to {most}" if most < math.inf else f" of {least} or more" if least > -math.inf else ""
        raise ArgumentError(f"{name} must be a whole number{bound}, not {value!r:.60}")
    return int(value)


def number(value: Any, name: str, least: float = -1000, most: float = 1000) -> float:
    """Return an option that must be a number within bounds."""
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= value <= most:  # type: ignore[operator]
        raise ArgumentError(f"{name} must be a number from {least:g} to {most:g}, not {value!r:.60}")
    return float(value)
