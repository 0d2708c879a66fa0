"""What bots spend their time on: weighted playouts, features, areas, whole searches, and Shuffle."""

import random
import re
import subprocess
from functools import partial

from timing import Table, Trial, best, figure, middle_positions, timed

import polyblok
from polyblok import bots, bulk

BUILDERS = {"size": 4, "corners_gained": 1, "corners_lost": -1, "corners_taken": 4}
PENTOBI = {"classic": ("classic", "1"), "duo": ("duo", "b"), "trigon": ("trigon", "1")}  # its game and first color


def simulations(program: str, rules: str) -> float:
    """Pentobi prints its rate on standard error after a move."""
    variant, color = PENTOBI[rules]
    command = [program, "--nobook", "--level", "7", "--threads", "1", "--game", variant]
    printed = subprocess.run(command, input=f"genmove {color}\n", capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"Sim/s (\d+)", printed)[-1])


def weighted(game: polyblok.BaseGame, weights: dict[str, int]) -> Trial:
    return timed(partial(bulk.playouts, game, bulk.Weights(weights), 100), 100)


def weighted_playouts(pentobi: str | None) -> Table:
    table = []
    for rules in PENTOBI:
        game = polyblok.Game(rules)
        trials = {
            "Uniform": timed(partial(game.playouts, 1000), 1000),
            "`size` alone": weighted(game, {"size": 4}),
            "Builder's weights": weighted(game, BUILDERS),
        }
        rates = best(trials | ({"Pentobi's simulations": partial(simulations, pentobi, rules)} if pentobi else {}))
        table.append([f"`{rules}`", *map(figure, rates.values())])
    return [["Games per second", *rates], *table]


def calls() -> Table:
    table = []
    for rules in PENTOBI:
        game, _ = middle_positions()[rules]
        moves = game.legal_moves()
        trials = {
            "Builder's 4 features": timed(partial(bulk.features, game, BUILDERS, moves)),
            "All 21 features": timed(partial(bulk.features, game, bulk.FEATURES, moves)),
            "All areas, per move (12 per call)": timed(partial(bulk.areas, game, bulk.AREAS, moves.ids[::20][:12]), 12),
            "A simulation by Champion": timed(partial(bots.analyze, game, simulations=500), 500),
            "A move by Master": timed(partial(bots.Master(0).choose, game)),
        }
        table.append([f"`{rules}`", *(figure(1e6 / rate) for rate in best(trials).values())])
    return [["Microseconds", *trials], *table]


def python_game(rules: str, rng: random.Random, decisions: int = 999) -> polyblok.BaseGame:
    game = polyblok.new_game(rules, seed=rng.getrandbits(32))
    for _ in range(decisions):
        if game.is_over:
            break
        game.push(rng.choice(game.legal_moves()))
    return game


def shuffle() -> Table:
    def trials(rules: str) -> dict[str, Trial]:
        start, later = polyblok.new_game(rules, seed=0), python_game(rules, random.Random(0), 24)
        return {
            "Uniform playouts": timed(partial(start.playouts, 1000), 1000),
            "Playouts with Builder's weights": weighted(start, BUILDERS),
            "Random games from Python": timed(partial(python_game, rules, random.Random(0))),
            "`key`": timed(lambda: later.key),
            "`redeal`": timed(partial(later.redeal, 0, 1)),
        }

    presets = "shuffle", "classic"
    rates = best({(name, rules): trial for rules in presets for name, trial in trials(rules).items()})
    rows = [[name, *(figure(rates[name, rules]) for rules in presets)] for name in trials("classic")]
    return [["Per second", *(f"`{rules}`" for rules in presets)], *rows]
