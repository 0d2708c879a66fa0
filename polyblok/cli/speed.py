"""The quick measurements behind `polyblok bench`. benchmarks/ has the full suite."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import resources

from polyblok._base.errors import ArgumentError
from polyblok._core.movelist import MoveList
from polyblok.game.create import new_game
from polyblok.game.plain import Game
from polyblok.rules import Rules, get

# Depths follow from counts, so they are the same on every machine.
PERFT_SIZE = 10**9  # With the shortcut, the first whose count reaches this.
PLAIN_PERFT_MOVES = 2 * 10**7  # Without, the last whose last ply but one has no more moves to make than this.


@dataclass(frozen=True)
class PositionSpeed:
    """The time that a call from Python takes in one of the fixed positions."""

    phase: str
    moves: int
    count_ns: float  # len(game.legal_moves())
    list_ns: float  # list(game.legal_moves())


@dataclass(frozen=True)
class Speed:
    """Rates and times by the wall clock. Rules with cards have only the first."""

    loop_games_per_s: float
    playouts_per_s: float | None = None
    perft_depth: int | None = None  # these three with the shortcut
    perft_count: int | None = None
    perft_s: float | None = None
    plain_perft_depth: int | None = None
    plain_perft_count: int | None = None
    plain_perft_s: float | None = None
    positions: tuple[PositionSpeed, ...] = ()


def _rate(repeat: Callable[[int], object], seconds: float) -> float:
    """Repeats a second, from runs that double in length until the time is used up."""
    repeat(1)  # builds tables and imports NumPy
    times, done, started = 16, 0, time.perf_counter()
    while not done or time.perf_counter() - started < seconds * 2 / 3:
        repeat(times)
        done, times = done + times, 2 * times
    return done / (time.perf_counter() - started)


def _fixed_positions(rules: Rules) -> Iterator[tuple[str, Game]]:
    """Yield the opening, middle and end position of this board and these pieces."""
    for entry in json.loads((resources.files(__package__) / "positions.json").read_text("utf-8")):
        own = get(entry["rules"])
        if (own.board, own.pieces) == (rules.board, rules.pieces):
            game = Game(own)
            for move in entry["moves"]:
                game.push(move)
            yield entry["phase"], game


def _time_position(phase: str, game: Game, seconds: float) -> PositionSpeed:
    def nanoseconds(use: Callable[[MoveList], object]) -> float:
        def repeat(times: int) -> None:
            for _ in range(times):
                use(game.legal_moves())

        return 1e9 / _rate(repeat, seconds)

    return PositionSpeed(phase, len(game.legal_moves()), nanoseconds(len), nanoseconds(list))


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
    if new_game(rules, seed=seed).has_hidden_cards:
        return Speed(loop_rate)
    start = Game(rules, seed=seed)
    playout_rate = _rate(lambda games: start.playouts(games, seed, threads), seconds)

    def perft(depth: int, shortcut: bool) -> tuple[int, int, float]:
        started = time.perf_counter()
        return depth, start.perft(depth, threads, shortcut=shortcut), time.perf_counter() - started

    runs = [perft(0, True)]
    while 0 < runs[-1][1] < PERFT_SIZE:
        runs.append(perft(len(runs), True))
    plain_depth = 1 + max(depth for depth, count, _ in runs[:-1] if count <= PLAIN_PERFT_MOVES)
    positions = tuple(_time_position(phase, game, seconds / 6) for phase, game in _fixed_positions(rules))
    return Speed(loop_rate, playout_rate, *runs[-1], *perft(plain_depth, False), positions)
