"""What one game of a match leaves behind."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from polyblok.game.setup import is_dealt
from polyblok.rules import Rules


@dataclass(frozen=True)
class Forfeit:
    """A bot's loss by its own fault.

    Attributes:
        bot: Its name, from `Match.names`.
        ply: How many moves had been played.
        cause: What it did, as the rest of a sentence that starts with its name.
    """

    bot: str
    ply: int
    cause: str


@dataclass(frozen=True)
class Outcome:
    """One game of a match. `Match.replay` turns it into a game again.

    Attributes:
        number: Its place in the match, from 1.
        seats: The name of the bot in each seat.
        seed: The seed for `polyblok.new_game`, which fixes the cards, obstacles or first piece.
        moves: Every move as text that `push` takes, the opening's included.
        scores: By seat, when play stopped.
        winners: The seats with the highest score, but none of a side that forfeited.
        forfeits: In the order in which they happened.
        decisions: By seat, how many moves its bot chose.
        seconds: By seat, the wall-clock time that its bot took over them.
        start: The position that `moves` start from, as text, if an opening set one up.
    """

    number: int
    seats: tuple[str, ...]
    seed: int
    moves: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    forfeits: tuple[Forfeit, ...]
    decisions: tuple[int, ...]
    seconds: tuple[float, ...]
    start: str | None = None


def identity(rules: Rules, game: Outcome) -> Hashable:
    """Return a value that is equal for two games if one repeats the other."""
    return game.seats, game.start, game.moves, is_dealt(rules) and game.seed
