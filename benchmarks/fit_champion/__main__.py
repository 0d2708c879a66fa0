"""Fit Champion's networks from nothing, on games that they play against themselves.

Run: OPENBLAS_NUM_THREADS=1 python benchmarks/fit_champion KIND polyblok/bots/champion/weights/KIND.npz

With four colors, run about 200 rounds with --trace 0.95 first, and then continue at the default. A low lambda takes
hundreds of rounds to carry results back to the opening, and a high one is noisy.
"""

from __future__ import annotations

import argparse
import random
import time

import numpy as np
from games import GAMES, MIXES, Samples, play, policy_inputs, random_rules, value_inputs
from networks import Array, PolicyNetwork, ValueNetwork

import polyblok
from polyblok import bulk

ROUND = 4096  # moves played between two phases of learning
MEMORY = 100 * ROUND  # the latest moves, which are learned from
VALUE_STEPS, VALUE_BATCH = 40, 512
POLICY_STEPS, POLICY_BATCH = 12, 256
RATE = 0.002
TRACE = 0.75


def untrained(kind: str, rng: np.random.Generator, choice: random.Random) -> tuple[PolicyNetwork, ValueNetwork]:
    """Random networks, whose inputs are standardized by what random games give."""
    features, areas = [], []
    for _ in range(30):
        game = polyblok.Game(random_rules(kind, choice), seed=0)
        while not game.is_over:
            move = choice.choice(game.legal_moves())
            features.append(policy_inputs(game, [move.id]))
            areas.append(value_inputs(game.rules, bulk.areas(game, bulk.AREAS, [move])[0]))
            game.push(move)
    return PolicyNetwork(np.concatenate(features), rng), ValueNetwork(
        np.concatenate(areas), 2 if kind == "two" else 4, rng
    )


def loss_matrix_of(kind: str, colors: int) -> Array:
    """An error that all sides share changes no choice, so it counts for little."""
    signs = np.resize([1, -1], colors)
    between_sides = 2 * np.eye(colors) - 2 / colors if kind == "many" else np.outer(signs, signs)
    return (between_sides + 0.1 * np.eye(colors)).astype(np.float32)


def save(path: str, policy: PolicyNetwork, value: ValueNetwork) -> None:
    networks = {"policy": policy.plain(), "value": value.plain()}
    arrays = {f"{name}_{part}": array.astype(np.float16) for name in networks for part, array in networks[name].items()}
    with open(path, "wb") as file:
        np.savez_compressed(file, **arrays)


def load(path: str, policy: PolicyNetwork, value: ValueNetwork) -> None:
    with np.load(path) as arrays:
        for name, network in {"policy": policy, "value": value}.items():
            network.start_from({part: arrays[f"{name}_{part}"].astype(np.float32) for part in network.weights})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python benchmarks/fit_champion", description=__doc__)
    parser.add_argument("kind", choices=MIXES, help="two colors, two teams of two, or any other seating")
    parser.add_argument("out", metavar="FILE", help="is written after every 50 rounds, and at the end")
    parser.add_argument("--rounds", type=int, default=1000, help=f"each of {ROUND} moves (default: %(default)s)")
    parser.add_argument("--start", metavar="FILE", help="go on from these weights, not from random ones")
    parser.add_argument("--rate", type=float, default=RATE, help="falls evenly from this (default: %(default)s)")
    parser.add_argument("--trace", type=float, default=TRACE, help="the lambda of TD(lambda) (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rng, choice, started = np.random.default_rng(options.seed), random.Random(options.seed), time.monotonic()
    policy, value = untrained(options.kind, rng, choice)
    if options.start:
        load(options.start, policy, value)
    loss_matrix = loss_matrix_of(options.kind, len(value.weights["last_bias"]))
    memory, played, games = None, 0, 0
    for number in range(1, options.rounds + 1):
        players = policy.plain(), value.plain()
        while played < number * ROUND:
            samples = play(random_rules(options.kind, choice), *players, options.trace, rng)
            memory = memory or Samples(*(np.zeros((MEMORY, *part.shape[1:]), np.float32) for part in samples))
            rows = np.arange(played, played + len(samples.gains)) % MEMORY
            for kept, part in zip(memory, samples, strict=True):
                kept[rows] = part
            played, games = played + len(rows), games + GAMES

        # The samples of random networks are soon outdated, so of those at most the later quarter counts.
        oldest = played - min(MEMORY, played if options.start else max(ROUND, played // 4))
        rate = options.rate * (0.03 + 0.97 * (1 - number / options.rounds))
        for rows in rng.integers(oldest, played, (VALUE_STEPS, VALUE_BATCH)) % MEMORY:
            error = value.learn(*(part[rows] for part in memory[2:]), loss_matrix, rate)
        for rows in rng.integers(oldest, played, (POLICY_STEPS, POLICY_BATCH)) % MEMORY:
            cross_entropy = policy.learn(memory.features[rows], memory.targets[rows], 2 * rate)
        if number % 50 == 0 or number == options.rounds:
            save(options.out, policy, value)
            print(
                f"round {number}, {games:,} games, {time.monotonic() - started:.0f} s: "
                f"the value network is off by {error:.2f} points, the policy network by {cross_entropy:.2f} nats",
                flush=True,
            )


if __name__ == "__main__":
    main()
