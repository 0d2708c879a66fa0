"""Let a bot play one game against itself, and print the board and the scores."""

from __future__ import annotations

import argparse
import dataclasses

from polyblok._base.wording import counted
from polyblok._core.backend import backend
from polyblok.cli import flags, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    parser.add_argument(
        "--bot", default="builder", metavar="NAME", help="the bot, named as in match (default: %(default)s)"
    )
    flags.add_seed(parser)
    parser.add_argument("--out", metavar="FILE", help="save the game: as JSON if FILE ends in .json, else as .blksgf")
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from polyblok.cli import selfplay

    game = selfplay.play(options.rules, options.bot, options.seed, options.out)
    moves, result = [str(move) for _, move in game.history], game.result()
    assert result is not None
    if options.json:
        about = {"rules": str(game.rules), "bot": options.bot, "seed": options.seed, "backend": backend()}
        output.print_json({**about, "moves": moves, **dataclasses.asdict(result)})
    else:
        played = f"{counted(len(moves), 'move')} by {options.bot} on the {backend()} backend"
        output.print_text(f"{game.rules}, seed {options.seed}: {played}\n")
        output.print_game(game)
