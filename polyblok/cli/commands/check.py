"""Compare your move generator's legal moves and final scores with polyblok's.

It checks every position of a test suite and of some random games. At the first difference, it prints a small position
that reproduces it and exits with status 1.
"""

from __future__ import annotations

import argparse

from polyblok.cli import flags, output
from polyblok.cli.check import games
from polyblok.game.create import from_text, new_game
from polyblok.game.plain import read_plain_game
from polyblok.game.setup import is_dealt

DIFFERS = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument(
        "engine",
        nargs="?",
        metavar="ENGINE",
        help="gtp:COMMAND, json:COMMAND, or module:name for a Python function that returns a game's legal moves",
    )
    subject.add_argument("--suite", action="store_true", help="print the test suite as JSON, with its perft counts")
    flags.add_rules(parser)
    parser.add_argument("--position", metavar="TEXT", help="check only this position")
    parser.add_argument(
        "--games",
        type=flags.whole_number(0),
        default=20,
        metavar="N",
        help="the number of random games (default: %(default)s)",
    )
    flags.add_seed(parser, default=0)
    flags.add_log(parser)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> int:
    from polyblok.cli.check import comparing, generators
    from polyblok.engines.log import Log, check_log

    if options.suite:
        flags.refuse(options, "rules position games seed log", "with --suite")
        print(games.suite_text(), end="")
        return 0
    if options.position is not None:
        flags.refuse(options, "rules games seed", "with --position")
    start = new_game(options.rules, seed=0) if options.position is None else from_text(options.position)
    start, rules = read_plain_game(start, "check"), start.rules
    if not (options.games or is_dealt(rules) or rules.passing or rules.first_piece):
        flags.refuse(options, "seed", f"in {rules} with --games 0")
    if options.log is not None:
        check_log(options.log)
    log = None if options.log is None else Log(options.log, "check")
    cases = (
        comparing.positions_of(rules, options.games, options.seed)
        if options.position is None
        else [(comparing.GIVEN, start)]
    )
    with generators.opened(options.engine, rules, options.seed, log) as generator:
        verdict = comparing.compare(generator, options.engine, rules, cases, log)
    if options.json:
        output.print_json(verdict.as_data())
    else:
        output.print_text(verdict.as_text())
    return DIFFERS if verdict.difference else 0
