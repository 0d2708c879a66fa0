"""The generator by itself: backends, threads, perft and single calls."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import timing
from timing import Table, best, figure, middle_positions, timed

import polyblok

ROOT = Path(__file__).parents[2]
PYODIDE = ROOT / "build" / "pyodide"  # where .ci/pyodide installs the wheel
# The first four trials give Node time to optimize.
TRIAL = f"""{Path(timing.__file__).read_text("utf-8")}
import sys
game = polyblok.Game(sys.argv[1])
print([timed(lambda: game.playouts(1000), 1000)() for _ in range(5)][-1])
"""


def backends() -> Table:
    def trial(rules: str, backend: str) -> float:
        if backend == "pyodide":
            python = [ROOT / "build/emscripten/bin/node", ROOT / ".ci/pyodide_python.mjs"]
            return float(subprocess.check_output([*python, "-c", TRIAL, rules], cwd=PYODIDE))
        environment = {**os.environ, "POLYBLOK_BACKEND": backend}
        return float(subprocess.check_output([sys.executable, "-c", TRIAL, rules], env=environment))

    presets, kinds = ("classic", "duo", "trigon"), [*polyblok.backends(), *["pyodide"] * PYODIDE.exists()]
    rates = best({(rules, kind): partial(trial, rules, kind) for rules in presets for kind in kinds})
    rows = [[f"`{rules}`", *(figure(rates[rules, kind]) for kind in kinds)] for rules in presets]
    return [["Playouts per second", *(f"`{kind}`" for kind in kinds)], *rows]


def play(games: int, threads: int = 1) -> None:
    polyblok.Game("classic").playouts(games, threads=threads)


def threads() -> Table:
    """Each way is timed until its last game ends."""
    games = 100_000
    with ProcessPoolExecutor(2) as pool:
        ways = {
            "One thread": partial(play, games),
            "`threads=2`": partial(play, games, 2),
            "Two processes": lambda: list(pool.map(play, [games // 2] * 2)),
        }
        rates = best({name: timed(work, games) for name, work in ways.items()})
    return [["`classic`", *rates], ["Playouts per second", *map(figure, rates.values())]]


def checked_perft(game: polyblok.Game, depth: int, count: int, shortcut: bool) -> None:
    if game.perft(depth, shortcut=shortcut) != count:
        raise SystemExit(f"perft({depth}) of {game.to_text()} is not {count}")


def perft() -> Table:
    cases = {"`classic`, empty board": (polyblok.Game("classic"), 5, 1_898_244_648)}
    for rules, (game, entry) in middle_positions().items():
        cases[f"`{rules}`, middlegame"] = game, entry["depth"], entry["perft"]
    ways = False, True
    rates = best({(name, way): timed(partial(checked_perft, *cases[name], way)) for name in cases for way in ways})
    rows = [
        [name, str(depth), f"{count:,}", *(f"{figure(1000 / rates[name, way])} ms" for way in ways)]
        for name, (_, depth, count) in cases.items()
    ]
    return [["Position", "Depth", "Count", "Plain", "With the shortcut"], *rows]


def single_calls(game: polyblok.Game) -> dict[str, Callable[[], object]]:
    move = max(game.legal_moves())
    text, pickled = str(move), pickle.dumps(game)
    return {
        "Count": lambda: len(game.legal_moves()),
        "List as `Move`s": lambda: list(game.legal_moves()),
        "`key`": lambda: game.key,
        "Push and pop": lambda: (game.push(move), game.pop()),
        "Push from text and pop": lambda: (game.push(text), game.pop()),
        "Copy": game.copy,
        "Unpickle": lambda: pickle.loads(pickled),
    }


def calls() -> Table:
    table = []
    for rules, (game, entry) in middle_positions().items():
        rates = best({name: timed(work) for name, work in single_calls(game.copy()).items()})
        table.append([f"`{rules}`", str(entry["legal"]), *(figure(1e6 / rate) for rate in rates.values())])
    return [["Microseconds", "Legal moves", *rates], *table]
