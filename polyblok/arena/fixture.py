"""Everything about a game that is settled before it starts."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from polyblok.arena.entrant import Entrant
from polyblok.rules import Rules


@dataclass(frozen=True)
class Fixture:
    """All that a worker needs to play one game.

    Attributes:
        number: The game's place in the match, from 1.
        rules: The match's rules.
        seats: The bot in each seat.
        opening: How many random moves are played for the bots.
        round_seed: Fixes the opening, the cards and the obstacles. The games of a round share it.
        game_seed: Fixes the bots' play.
    """

    number: int
    rules: Rules
    seats: tuple[Entrant, ...]
    opening: int
    round_seed: int
    game_seed: int


def derive_seed(*parts: object) -> int:
    """Return a seed that depends on the parts alone. It has 31 bits, which any engine or JSON reader can take."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, parts)).encode()).digest()[:4]) >> 1
