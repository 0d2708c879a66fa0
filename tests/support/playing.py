"""Ways to get a game into a state worth testing."""

import dataclasses
import os
import random
import shlex
import subprocess
import sys
from pathlib import Path

import polyblok

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
PLAIN_PRESETS = [name for name, rules in polyblok.rules.PRESETS.items() if rules.deck is None]


def after(rules, *moves):
    game = polyblok.Game(rules)
    for move in moves:
        game.push(move)
    return game


def random_game(rules, plies=None, seed=0):
    """A game after so many random decisions, or at its end."""
    game, rng = polyblok.new_game(rules, seed=seed), random.Random(seed)
    for _ in range(10**6 if plies is None else plies):
        if game.is_over:
            break
        game.push(rng.choice(game.legal_moves()))
    return game


def resign_any(game, rng):
    """Resign for a seat that has not, and return it."""
    seat = rng.choice([seat for seat in range(len(game.rules.seats)) if seat not in game.resigned])
    game.resign(seat)
    return seat


def untimed(report):
    """A match's games, without what differs from run to run."""
    return [dataclasses.replace(outcome, seconds=()) for outcome in report.outcomes]


def skip_on_pyodide():
    if sys.platform == "emscripten":
        import pytest  # Not at the top, where it would slow the start of every worker.

        pytest.skip("Pyodide has no threads and no processes")


def run_python(*arguments, stdin=None, cwd=ROOT, **environment):
    """Run this Python in a new process, with polyblok importable and extra environment variables."""
    skip_on_pyodide()
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **environment}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=300, check=False
    )


def json_engine(fault="none"):
    """The command of tests/support/json_engine.py."""
    skip_on_pyodide()
    return shlex.join([sys.executable, "-S", str(ROOT / "tests" / "support" / "json_engine.py"), fault])
