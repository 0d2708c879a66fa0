"""Steps per second of batches and environments. Choosing the actions is not timed."""

import importlib
import importlib.util
import time
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from timing import Table, Trial, best, figure, timed

import polyblok
import polyblok.env

SIZES = (256, 2560)
BATCHES = {
    "`ragged_ids`, `boards` and `hands`": ("classic", "ragged_ids", "boards", "hands"),
    "The same, but in `shuffle`": ("shuffle", "ragged_ids", "boards", "hands"),
    "`packed_masks`, `observations` and `hands`": ("classic", "packed_masks", "observations", "hands"),
    "`masks`, `observations` and `hands`": ("classic", "masks", "observations", "hands"),
}


def environment_run(env: Any, games: int = 20) -> Trial:
    rng, scripts = np.random.default_rng(0), []
    for _ in range(games):
        env.reset()
        scripts.append(script := [])
        for _ in env.agent_iter():
            observation, _, ended, _, _ = env.last()
            script.append(None if ended else int(rng.choice(np.flatnonzero(observation["action_mask"]))))
            env.step(script[-1])
    steps = sum(action is not None for script in scripts for action in script)

    def run() -> None:
        for script in scripts:
            env.reset()
            for action in script:
                env.last()
                env.step(action)

    return timed(run, steps)


def batch_run(games: int, rules: str, *calls: str, plies: int = 120) -> Trial:
    batch, script = polyblok.batch.Batch(rules, games, seed=0), []
    for _ in range(plies):
        script.append(batch.random_actions())
        step = batch.step(script[-1])
    writers = [getattr(batch, call) for call in calls]
    outs = [np.empty(games * 4000, np.int32) if write == batch.ragged_ids else write() for write in writers]

    def run() -> None:
        batch.reset(seed=0)
        for actions in script:
            for write, out in zip(writers, outs, strict=True):
                write(out=out)
            batch.step(actions, out=step)

    return timed(run, games * plies)


def batches() -> Table:
    trials = {(name, games): batch_run(games, *calls) for name, calls in BATCHES.items() for games in SIZES}
    singles = {"`polyblok.env.make`, one game": polyblok.env.make("classic")}
    if importlib.util.find_spec("blokus_rl"):
        singles["blokus-rl's PettingZoo environment, one game"] = importlib.import_module("blokus_rl").BlokusEnv()
    rates = best(trials | {(name, 1): environment_run(env) for name, env in singles.items()})
    return [
        ["Steps per second in `classic`", *(f"{games:,} games" for games in SIZES)],
        *([name, *(figure(rates[name, games]) for games in SIZES)] for name in BATCHES),
        *([name, figure(rates[name, 1]), ""] for name in singles),
    ]


def vector_rate(envs: Any, steps: int = 30) -> float:
    """The learner takes its first legal action."""
    info, seconds = envs.reset(seed=0)[1], 0.0
    for _ in range(steps):
        actions, started = info["action_mask"].argmax(axis=1), time.perf_counter()
        info = envs.step(actions)[-1]
        seconds += time.perf_counter() - started
    return float(steps * envs.num_envs / seconds)


def vector_environments() -> Table:
    table, modes = [], ("vector_entry_point", "sync")
    for rules, opponent in ("duo", "random"), ("classic", "random"), ("classic", "builder"), ("shuffle", "random"):
        make = partial(gymnasium.make_vec, "polyblok/Blokus-v0", SIZES[0], rules=rules, opponent=opponent)
        rates = best({mode: partial(vector_rate, make(mode)) for mode in modes})
        table.append([f"`{rules}` against `{opponent}`", *map(figure, rates.values())])
    return [["Steps per second, 256 games", "`VectorEnvironment`", "Gymnasium's `SyncVectorEnv`"], *table]
