"""Play one game of random moves, and print the board and the scores."""

from __future__ import annotations

import argparse
import dataclasses
import random

import polyblok
from polyblok.cli import flags, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    flags.add_seed(parser)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    game, chance = polyblok.new_game(options.rules, seed=options.seed), random.Random(options.seed)
    while (result := game.result()) is None:
        game.push(chance.choice(game.legal_moves()))
    moves = [str(move) for _, move in game.history]
    if options.json:
        about = {"rules": game.rules.name, "seed": options.seed, "backend": polyblok.backend()}
        output.print_json({**about, "moves": moves, **dataclasses.asdict(result)})
    else:
        print(f"{game.rules.name}, seed {options.seed}: {len(moves)} moves on the {polyblok.backend()} backend\n")
        output.print_game(game)
