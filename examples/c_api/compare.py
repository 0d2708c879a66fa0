"""Hold the perft of search.pyx against polyblok's own, in count and in CPU time, and let its other search play."""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

import search  # type: ignore[import-not-found]

import polyblok

DEPTHS = {"classic": 4, "duo": 3, "trigon": 2}


def timed(count: Callable[[], int]) -> tuple[int, float]:
    start = time.process_time()
    return count(), time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="how often each is timed; the fastest counts")
    rounds = range(max(parser.parse_args().rounds, 1))
    for rules, depth in DEPTHS.items():
        game = polyblok.Game(rules)
        rivals = partial(search.perft, game, depth), partial(game.perft, depth, shortcut=False)
        runs = [[timed(count) for count in rivals] for _ in rounds]
        (leaves, seconds), (expected, own_seconds) = map(min, zip(*runs, strict=True))
        if leaves != expected:
            sys.exit(f"{rules}: the C API counts {leaves} at depth {depth}, and polyblok {expected}")
        speed = f"{own_seconds / seconds:.2f}" if seconds else "?"
        print(f"{rules}, depth {depth}: {leaves:,} leaves, at {speed} of the speed of shortcut=False")

    game, pip = polyblok.Game("duo"), polyblok.bots.create("pip", seed=0)
    while not game.is_over:
        game.push(search.best_move(game) if game.player == 0 else pip.choose(game))
    print("best_move against pip: {} to {}".format(*game.scores()))


if __name__ == "__main__":
    main()
