"""What one game of a match leaves behind, and who came before whom in it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from polyblok._base.color import Color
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
        number: Its number in the match, from 1.
        seats: The name of the bot in each seat.
        seed: The seed for `polyblok.new_game`, which determines the cards, obstacles or first piece.
        moves: Every move as text that `push` takes, the opening's included.
        scores: By seat, when play stopped.
        winners: The seats with the highest score, but none of a side that forfeited.
        forfeits: In the order in which they happened.
        decisions: By seat, how many moves its bot chose.
        seconds: By seat, the wall-clock time that its bot took for them.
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


def seats_left(rules: Rules, seats: Sequence[str], forfeits: Iterable[Forfeit]) -> list[int]:
    """Return the seats of the sides that have not forfeited."""
    out = {side for one in forfeits for side, name in zip(rules.sides, seats, strict=True) if name == one.bot}
    return [seat for seat, side in enumerate(rules.sides) if side not in out]


def winning_sides(rules: Rules, game: Outcome) -> set[tuple[Color, ...]]:
    return {rules.sides[seat] for seat in game.winners}


def share(rules: Rules, game: Outcome, bot: str) -> float:
    """Return the part of the winning sides that a bot played for."""
    return len({rules.sides[seat] for seat in game.winners if game.seats[seat] == bot}) / len(
        winning_sides(rules, game)
    )


def head_to_head(rules: Rules, game: Outcome) -> dict[tuple[str, str], float]:
    """Return for each bot and rival 1 if the bot came first, 0.5 if they were level, and else 0.

    A bot with several seats is judged by its best. Sides that forfeited come last.
    """
    left = seats_left(rules, game.seats, game.forfeits)
    places = [
        (seat in game.winners, seat in left, score if seat in left else 0) for seat, score in enumerate(game.scores)
    ]
    best = {bot: max(places[seat] for seat in seats_of(game, bot)) for bot in game.seats}
    side = dict(zip(game.seats, rules.sides, strict=True))
    return {
        (bot, rival): 0.5 if best[bot] == best[rival] else float(best[bot] > best[rival])
        for bot, rival in permutations(best, 2)
        if side[bot] != side[rival]
    }


def rank(rules: Rules, game: Outcome, results: dict[tuple[str, str], float], bot: str) -> float:
    """Return a bot's place from 1, given the game's `head_to_head`. Those that were level share their places."""
    side = dict(zip(game.seats, rules.sides, strict=True))
    return 1 + sum({side[rival]: 1 - result for (own, rival), result in results.items() if own == bot}.values())


def seats_of(game: Outcome, bot: str) -> Iterator[int]:
    return (seat for seat, name in enumerate(game.seats) if name == bot)
