"""Steps a second of `polyblok.env` and `polyblok.batch`, beside the PettingZoo environment of blokus-rl.

    pip install ".[env,bench]" blokus-rl==0.4.0
    python benchmarks/training_speed.py

Every contestant plays Classic with uniformly random legal actions, and gives the legal moves and an observation at
every step. The actions are chosen beforehand and replayed, so only the environment's own calls are timed. The
contestants take turns in one process, on its CPU time. Without blokus-rl, the ratios are left out.
"""

import argparse
import importlib.metadata
import importlib.util
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import psutil

import polyblok

SIZES = (256, 2560)
LAYOUTS = {
    "dense": ("masks", "observations", "hands"),
    "packed": ("packed_masks", "observations", "hands"),
    "sparse": ("ragged_ids", "boards", "hands"),
}

Run = Callable[[], int]
"""Replays some games and returns the number of steps that placed a piece."""


def environment_run(env: Any, games: int = 60) -> Run:
    rng, scripts = np.random.default_rng(0), []
    for _ in range(games):
        env.reset()
        scripts.append(script := [])
        for _ in env.agent_iter():
            observation, _, ended, _, _ = env.last()
            script.append(None if ended else int(rng.choice(np.flatnonzero(observation["action_mask"]))))
            env.step(script[-1])
    steps = sum(action is not None for script in scripts for action in script)

    def run() -> int:
        for script in scripts:
            env.reset()
            for action in script:
                env.last()
                env.step(action)
        return steps

    return run


def batch_run(games: int, *calls: str, plies: int = 120) -> Run:
    batch, script = polyblok.batch.Batch("classic", games, seed=0), []
    for _ in range(plies):
        script.append(batch.random_actions())
        step = batch.step(script[-1])
    writers = [getattr(batch, call) for call in calls]
    outs = [np.empty(games * 2000, np.int32) if write == batch.ragged_ids else write() for write in writers]

    def run() -> int:
        batch.reset()
        for actions in script:
            for write, out in zip(writers, outs, strict=True):
                write(out=out)
            batch.step(actions, out=step)
        return games * plies

    return run


def print_memory() -> None:
    """Print the resident memory that a game adds to a batch, once every slot also holds an ended one."""
    kept = []  # A freed batch's memory would serve the next.
    for games in 1, *SIZES:  # The first pays for the rules' tables.
        before = psutil.Process().memory_info().rss
        kept.append(batch := polyblok.batch.Batch("classic", games, seed=0))
        for _ in range(90):
            batch.step(batch.random_actions())
        if games in SIZES:
            print(
                f"{f'Batch of {games:,}':24}{(psutil.Process().memory_info().rss - before) / games:12,.0f} bytes a game"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=9, help="how often each is timed; the median counts")
    rounds = parser.parse_args().rounds

    print_memory()
    runs: dict[str, Run] = {}
    peer = None
    if importlib.util.find_spec("blokus_rl"):
        peer = f"blokus-rl {importlib.metadata.version('blokus-rl')}"
        runs[peer] = environment_run(importlib.import_module("blokus_rl").BlokusEnv())
    runs["env.make"] = environment_run(polyblok.env.make("classic"))
    for layout, calls in LAYOUTS.items():
        runs |= {f"Batch of {games:,}, {layout}": batch_run(games, *calls) for games in SIZES}

    rates: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            start = time.thread_time()
            steps = run()
            rates[name].append(steps / (time.thread_time() - start))
    for name, samples in rates.items():
        rate = statistics.median(samples)
        ratio = f"{rate / statistics.median(rates[peer]):7.1f} x" if peer else ""
        print(f"{name:24}{rate:12,.0f} steps/s{1e6 / rate:8.2f} us a step{ratio}")


if __name__ == "__main__":
    main()
