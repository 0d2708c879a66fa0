"""Who came before whom in one game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from polyblok._base.color import Color
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.rules import Rules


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
