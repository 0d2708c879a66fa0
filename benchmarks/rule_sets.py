"""What cards and custom rules cost: Shuffle's speed, the time to build tables, and memory over many rule sets.

Run it as `python benchmarks/rule_sets.py`. The memory figure needs Linux or macOS.
"""

from __future__ import annotations

import random
import resource
import statistics
import subprocess
import sys
import time

from polyominoes import all_polyominoes

import polyblok
from polyblok import Board, Piece, Rules

ROUNDS = 7


def games_per_second(name: str, games: int) -> float:
    choice, started = random.Random(0).choice, time.process_time()
    for seed in range(games):
        game = polyblok.Game() if name == "classic" else polyblok.ShuffleGame(name, seed=seed)
        while not game.is_over:
            game.push(choice(game.legal_moves()))
    return games / (time.process_time() - started)


def report_shuffle() -> None:
    """Each round times the games back to back, so that a busy machine slows both sides of a ratio."""
    names = "classic", "shuffle", "shuffle_3", "shuffle_2"
    rounds = [[games_per_second(name, 5000 if name == "classic" else 1000) for name in names] for _ in range(ROUNDS)]
    for index, name in enumerate(names):
        rate = statistics.median(rates[index] for rates in rounds)
        ratio = statistics.median(rates[index] / rates[0] for rates in rounds)
        print(f"{name:10} {rate:8,.0f} random games/s, {ratio:.2f} of classic's")


def start_largest(pieces: list[Piece], number: int) -> None:
    """Start a game under the largest rules, with a hole that makes their tables new."""
    board = Board.rectangle(32, holes=[(1 + number % 30, 1 + number // 30)])
    polyblok.Game(Rules(board=board, starts="a32 af32 af1 a1", pieces=pieces))


def numpy_import_seconds() -> float:
    code = "import time; t = time.perf_counter(); import numpy; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def report_tables() -> None:
    pieces, times = all_polyominoes(), []
    for number in range(500):
        started = time.process_time()
        start_largest(pieces, number)
        times.append(time.process_time() - started)
        if number + 1 in (50, 500):
            print(f"peak memory after {number + 1} of the largest rule sets: {peak_megabytes():.0f} MB")
    build, numpy = statistics.median(times), min(numpy_import_seconds() for _ in range(ROUNDS))
    print(f"32x32 with 56 pieces: {1000 * build:.1f} ms to build, {build / numpy:.2f} of a NumPy import")


if __name__ == "__main__":
    report_shuffle()
    report_tables()
