"""The quick measurements behind `polyblok bench`. benchmarks/ has the full suite."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import NamedTuple

from polyblok import bulk
from polyblok._base.errors import ArgumentError
from polyblok.bots.builder import Builder
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import Rules
from polyblok.rules.actions import Action

PHASES = {"opening": 0.1, "middle": 0.45, "end": 0.8}  # how far into a game, where the rules have no fixed positions
POSITION_DEPTH = 3


class Times(NamedTuple):
    """Seconds by the wall clock, and those that all threads spent on a processor. Other load raises only the first."""

    wall: float
    cpu: float


@dataclass(frozen=True)
class PositionSpeed:
    """The wall time that a call from Python takes in a position, and a count to check another generator by."""

    phase: str
    text: str
    moves: int
    perft_depth: int
    perft_count: int
    count_ns: float  # len(game.legal_moves())
    list_ns: float  # list(game.legal_moves())


@dataclass(frozen=True)
class Speed:
    """Rates and times by the wall clock, each followed by the same in CPU time."""

    loop_games_per_s: float
    loop_games_per_cpu_s: float
    playouts_per_s: float
    playouts_per_cpu_s: float
    weighted_playouts_per_s: float
    weighted_playouts_per_cpu_s: float
    perft_depth: int  # these four with the shortcut
    perft_count: int
    perft_s: float
    perft_cpu_s: float
    plain_perft_depth: int
    plain_perft_count: int
    plain_perft_s: float
    plain_perft_cpu_s: float
    positions: tuple[PositionSpeed, ...]


def _stopwatch() -> Callable[[], Times]:
    wall, cpu = time.perf_counter(), time.process_time()
    return lambda: Times(time.perf_counter() - wall, time.process_time() - cpu)


def _rates(repeat: Callable[[int], object], seconds: float) -> tuple[float, float]:
    """Repeats a second of wall time and of CPU time, from runs that grow until the time is used up."""
    repeat(1)  # builds tables
    times, done, elapsed = 1, 0, _stopwatch()
    while times > 0:
        repeat(times)
        done, (wall, cpu) = done + times, elapsed()
        times = min(done, int(done * (seconds - wall) / wall))
    return done / wall, done / (cpu or wall)  # Windows counts CPU time in steps of 16 ms.


def _deepest_perft(
    game: BaseGame, seconds: float, threads: int, *, shortcut: bool, most: int = 99
) -> tuple[int, int, float, float]:
    """Deepen until one more ply would take longer than `seconds`. Return the depth, the count and both times."""
    depth, count, before, times = 0, 1, 1, Times(0, 0)
    while depth < most and times.wall * count / before <= seconds:  # Each sequence that was counted is played next.
        elapsed = _stopwatch()
        if not (deeper := game.perft(depth + 1, threads, shortcut=shortcut)):
            break
        depth, count, before, times = depth + 1, deeper, count, elapsed()
    return depth, count, *times


def _positions(start: BaseGame, seed: int) -> Iterator[tuple[str, BaseGame]]:
    """Yield an opening, a middle and an end position: the fixed ones of these rules, or else those of a random game."""
    entries = json.loads((resources.files(__package__) / "positions.json").read_text("utf-8"))
    lines = {entry["phase"]: entry["moves"] for entry in entries if entry["rules"] == str(start.rules)}
    if not lines:
        moves = [move for _, move in _random_game(start.copy(), random.Random(seed)).history]
        lines = {phase: moves[: int(share * len(moves))] for phase, share in PHASES.items()}
    for phase, moves in lines.items():
        game = start.copy()
        for move in moves:
            game.push(move)
        yield phase, game


def _random_game(game: BaseGame, rng: random.Random) -> BaseGame:
    while not game.is_over:
        game.push(rng.choice(game.legal_moves()))
    return game


def _time_position(phase: str, game: BaseGame, seconds: float) -> PositionSpeed:
    def nanoseconds(use: Callable[[Sequence[Action]], object]) -> float:
        def repeat(times: int) -> None:
            for _ in range(times):
                use(game.legal_moves())

        return 1e9 / _rates(repeat, seconds / 2)[0]

    depth, count, _, _ = _deepest_perft(game, seconds, 1, shortcut=True, most=POSITION_DEPTH)
    return PositionSpeed(
        phase, game.to_text(), len(game.legal_moves()), depth, count, nanoseconds(len), nanoseconds(list)
    )


def measure(rules: Rules, *, seconds: float, seed: int, threads: int) -> Speed:
    """Time each kind of work for at most about `seconds`. With cards there are no positions: their text hides those."""
    if not 0 < seconds <= 3600:
        raise ArgumentError(f"seconds must be more than 0 and at most 3600, not {seconds}")
    rng, start, weights = random.Random(seed), new_game(rules, seed=seed), bulk.Weights(Builder()._weights)

    def loop(games: int) -> None:
        for number in range(games):
            _random_game(new_game(rules, seed=seed + number), rng)

    figures = (
        _rates(loop, seconds)
        + _rates(lambda games: start.playouts(games, seed, threads), seconds)
        + _rates(lambda games: bulk.playouts(start, weights, games, seed=seed, threads=threads), seconds)
        + _deepest_perft(start, seconds, threads, shortcut=True)
        + _deepest_perft(start, seconds, threads, shortcut=False)
    )
    positions = () if start.has_hidden_cards else _positions(start, seed)
    return Speed(*figures, tuple(_time_position(phase, game, seconds / 3) for phase, game in positions))
