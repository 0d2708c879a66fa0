"""Count all move sequences of a given length, to check or time a move generator."""

from __future__ import annotations

import argparse
import time

from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._core.backend import backend
from polyblok.cli import flags, output
from polyblok.game.create import from_text, new_game
from polyblok.game.plain import read_plain_game
from polyblok.game.setup import is_dealt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--depth", type=flags.whole_number(0), required=True, metavar="N", help="the number of moves")
    parser.add_argument("--divide", action="store_true", help="also print the count after each first move")
    parser.add_argument(
        "--moves", nargs="*", default=[], metavar="MOVE", help="play these moves first, for example: a20,b20 t20"
    )
    parser.add_argument(
        "--no-shortcut",
        dest="shortcut",
        action="store_false",
        help="count the way other engines do, to compare speeds; the result is the same",
    )
    flags.add_rules(parser)
    parser.add_argument("--position", metavar="TEXT", help="start from this position text")
    flags.add_seed(parser, default=0)
    flags.add_threads(parser)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    if options.position is not None:
        flags.refuse(options, "rules seed", "with --position")
    if not options.depth:
        flags.refuse(options, "divide shortcut threads", "with --depth 0")
    game = new_game(options.rules, seed=options.seed) if options.position is None else from_text(options.position)
    rules = game.rules
    if options.position is not None:
        read_plain_game(game, "--position")
    if game.has_hidden_cards:
        flags.refuse(options, "shortcut", "with cards, where there is no shortcut")
    if not is_dealt(rules):
        flags.refuse(options, "seed", f"in {rules}, where nothing is random")
    for number, move in enumerate(options.moves, 1):
        try:
            game.push(move)
        except PolyblokError as error:
            raise ArgumentError(f"move {number} of --moves: {error}") from error

    started = time.perf_counter()
    if options.divide:
        divided = read_plain_game(game, "--divide").divide(options.depth, options.threads, shortcut=options.shortcut)
        count = sum(divided.values())
    else:
        divided, count = {}, game.perft(options.depth, options.threads, shortcut=options.shortcut)
    seconds = time.perf_counter() - started

    # In the order of `LC_ALL=C sort` on the printed lines, which any other engine's output can be given too.
    by_move = {str(move): divided[move] for move in sorted(divided, key=lambda move: f"{move}:")}
    if options.json:
        report = {"rules": str(rules), "depth": options.depth, "count": count, "seconds": seconds}
        report["shortcut"] = options.shortcut
        output.print_json({**report, "backend": backend(), **({"divide": by_move} if options.divide else {})})
        return
    for text, each in by_move.items():
        print(f"{text}: {each}")
    print(count)
