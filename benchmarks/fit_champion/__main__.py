"""Fit Champion's networks from nothing, on games that they play against themselves.

Run: OPENBLAS_NUM_THREADS=1 python benchmarks/fit_champion KIND polyblok/bots/weights/KIND.npz
"""

from __future__ import annotations

import argparse
import random
import time

import numpy as np
from games import MIXES, Lessons, draw_rules, judge_inputs, play, ranker_inputs
from networks import Array, Judge, Ranker

import polyblok
from polyblok import bulk

ROUND = 4096  # moves played between two spells of learning
MEMORY = 100 * ROUND  # the latest moves, which are learned from
JUDGE_STEPS, JUDGE_BATCH = 64, 512
RANKER_STEPS, RANKER_BATCH = 16, 256
RATE = 0.002


def untrained(kind: str, chance: np.random.Generator, choice: random.Random) -> tuple[Ranker, Judge]:
    """Random networks, whose inputs are standardized by what random games give."""
    features, areas = [], []
    for _ in range(30):
        game = polyblok.Game(draw_rules(kind, choice), seed=0)
        while not game.is_over:
            move = choice.choice(game.legal_moves())
            features.append(ranker_inputs(game, [move.id]))
            areas.append(judge_inputs(game.rules, bulk.areas(game, bulk.AREAS, [move])[0]))
            game.push(move)
    return Ranker(np.concatenate(features), chance), Judge(np.concatenate(areas), 2 if kind == "two" else 4, chance)


def stress_of(kind: str, colors: int) -> Array:
    """An error that all sides share changes no choice, so it counts for little."""
    signs = np.resize([1, -1], colors)
    between_sides = 2 * np.eye(colors) - 2 / colors if kind == "many" else np.outer(signs, signs)
    return (between_sides + 0.1 * np.eye(colors)).astype(np.float32)


def save(path: str, ranker: Ranker, judge: Judge) -> None:
    networks = {"ranker": ranker.plain(), "judge": judge.plain()}
    arrays = {f"{name}_{part}": array.astype(np.float16) for name in networks for part, array in networks[name].items()}
    with open(path, "wb") as file:
        np.savez_compressed(file, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python benchmarks/fit_champion", description=__doc__)
    parser.add_argument("kind", choices=MIXES, help="two colors, two teams of two, or any other seating")
    parser.add_argument("out", metavar="FILE", help="is written after every 50 rounds, and at the end")
    parser.add_argument("--rounds", type=int, default=1000, help=f"each of {ROUND} moves (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    chance, choice, started = np.random.default_rng(options.seed), random.Random(options.seed), time.monotonic()
    ranker, judge = untrained(options.kind, chance, choice)
    stress = stress_of(options.kind, len(judge.weights["last_bias"]))
    memory, played, games = None, 0, 0
    for number in range(1, options.rounds + 1):
        players = ranker.plain(), judge.plain()
        while played < number * ROUND:
            lessons = play(draw_rules(options.kind, choice), *players, chance)
            memory = memory or Lessons(*(np.zeros((MEMORY, *part.shape[1:]), np.float32) for part in lessons))
            rows = np.arange(played, played + len(lessons.gains)) % MEMORY
            for kept, part in zip(memory, lessons, strict=True):
                kept[rows] = part
            played, games = played + len(rows), games + 1

        # Early lessons are soon outdated, so at most the later quarter of them counts.
        oldest = played - min(MEMORY, max(ROUND, played // 4))
        rate = RATE * (0.03 + 0.97 * (1 - number / options.rounds))
        for rows in chance.integers(oldest, played, (JUDGE_STEPS, JUDGE_BATCH)) % MEMORY:
            error = judge.learn(*(part[rows] for part in memory[2:]), stress, rate)
        for rows in chance.integers(oldest, played, (RANKER_STEPS, RANKER_BATCH)) % MEMORY:
            surprise = ranker.learn(memory.features[rows], memory.wanted[rows], 2 * rate)
        if number % 50 == 0 or number == options.rounds:
            save(options.out, ranker, judge)
            print(
                f"round {number}, {games:,} games, {time.monotonic() - started:.0f} s: "
                f"the judge is off by {error:.2f} points, the ranker by {surprise:.2f} nats",
                flush=True,
            )


if __name__ == "__main__":
    main()
