"""Count the sequences of placements of a given length, to check or time a move generator."""

from __future__ import annotations

import argparse
import time

from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._core.backend import backend
from polyblok.cli import flags, output
from polyblok.game.plain import Game
from polyblok.rules import get


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--depth", type=flags.whole_number(0), required=True, metavar="N", help="placements to count")
    parser.add_argument("--divide", action="store_true", help="also give the count after each first move")
    parser.add_argument(
        "--moves", nargs="*", default=[], metavar="MOVE", help="play these first, one an argument: a20,b20 t20"
    )
    flags.add_rules(parser)
    flags.add_seed(parser, default=0)
    flags.add_threads(parser)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    rules = get(options.rules)
    if rules.deck is not None:
        raise ArgumentError(f"perft counts games without cards, such as classic or duo, and not {rules.name}")
    game = Game(rules, seed=options.seed)
    for number, move in enumerate(options.moves, 1):
        try:
            game.push(move)
        except PolyblokError as error:
            raise ArgumentError(f"move {number} of --moves: {error}") from error

    started = time.perf_counter()
    divided = game.divide(options.depth, options.threads) if options.divide and options.depth else None
    count = game.perft(options.depth, options.threads) if divided is None else sum(divided.values())
    seconds = time.perf_counter() - started

    by_move = {str(move): each for move, each in sorted((divided or {}).items())}
    if options.json:
        report = {"rules": rules.name, "depth": options.depth, "count": count, "seconds": seconds}
        output.print_json({**report, "backend": backend(), **({"divide": by_move} if options.divide else {})})
        return
    for text, each in by_move.items():
        print(f"{text}: {each}")
    print(count)
