"""Everything about a game that is settled before it starts."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from polyblok.arena.entrant import Entrant
from polyblok.arena.openings import Opening
from polyblok.rules import Rules


@dataclass(frozen=True)
class Fixture:
    """All that a worker needs to play one game.

    Attributes:
        number: The game's place in the match, from 1.
        rules: The match's rules.
        seats: The bot in each seat.
        opening: What is played for the bots first.
        random_moves: How many random moves are played for them after that.
        movetime: The seconds for a move, if there is a limit.
        round_seed: Fixes the random moves and all else that the start leaves to chance.
            The games of a round share it.
        game_seed: Fixes the bots' play.
    """

    number: int
    rules: Rules
    seats: tuple[Entrant, ...]
    opening: Opening
    random_moves: int
    movetime: float | None
    round_seed: int
    game_seed: int


def derive_seed(*parts: object) -> int:
    """Return a seed that depends on the parts alone. It has 31 bits, which any engine or JSON reader can take."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, parts)).encode()).digest()[:4]) >> 1
