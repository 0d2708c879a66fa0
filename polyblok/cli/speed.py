"""The quick measurements behind `polyblok bench`. benchmarks/ has the full suite."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from polyblok._base.errors import ArgumentError
from polyblok.game.opening import new_game
from polyblok.game.plain import Game
from polyblok.rules import Rules

PERFT_SIZE = 10**9  # The depth is the first whose count reaches this, so it is the same on every machine.


@dataclass(frozen=True)
class Speed:
    """Rates by the wall clock. Rules with cards have only the first."""

    loop_games_per_s: float
    playouts_per_s: float | None = None
    perft_depth: int | None = None
    perft_count: int | None = None
    perft_s: float | None = None


def _rate(play: Callable[[int], object], seconds: float) -> float:
    """Games a second, from runs that double in length until the time is used up."""
    play(1)  # builds tables and imports NumPy
    games, played, started = 16, 0, time.perf_counter()
    while not played or time.perf_counter() - started < seconds * 2 / 3:
        play(games)
        played, games = played + games, 2 * games
    return played / (time.perf_counter() - started)


def measure(rules: Rules, *, seconds: float, seed: int, threads: int) -> Speed:
    """Time each kind of work for about `seconds`."""
    if not 0 < seconds <= 3600:
        raise ArgumentError(f"seconds must be more than 0 and at most 3600, not {seconds}")
    rng = random.Random(seed)

    def loop(games: int) -> None:
        for number in range(games):
            game = new_game(rules, seed=seed + number)
            while not game.is_over:
                game.push(rng.choice(game.legal_moves()))

    loop_rate = _rate(loop, seconds)
    if rules.deck is not None:
        return Speed(loop_rate)
    start = Game(rules, seed=seed)
    playout_rate = _rate(lambda games: start.playouts(games, seed, threads), seconds)
    depth, count, took = 0, 1, 0.0
    while 0 < count < PERFT_SIZE:
        depth, started = depth + 1, time.perf_counter()
        count = start.perft(depth, threads)
        took = time.perf_counter() - started
    return Speed(loop_rate, playout_rate, depth, count, took)
