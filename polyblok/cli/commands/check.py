"""Hold another generator's legal moves and final scores against polyblok's.

It checks each position of a suite of hard games and of random ones. At the first difference it prints a small
position that still shows it, and exits with status 1.
"""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Iterator

from polyblok._base.errors import ArgumentError
from polyblok._base.printable import encodable, printable
from polyblok.cli import flags, output
from polyblok.cli.check import positions
from polyblok.game.create import from_text, new_game
from polyblok.game.plain import Game, read_plain_game

DIFFERS = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument(
        "engine",
        nargs="?",
        metavar="ENGINE",
        help="gtp:COMMAND, or module:name for a function from a game to its moves",
    )
    subject.add_argument("--suite", action="store_true", help="print the suite's file, with counts and perft figures")
    where = parser.add_mutually_exclusive_group()
    flags.add_rules(where)
    where.add_argument("--position", metavar="TEXT", help="check this position alone")
    parser.add_argument(
        "--games", type=flags.whole_number(0), default=20, metavar="N", help="random games (default: %(default)s)"
    )
    flags.add_seed(parser, default=0)
    flags.add_json(parser)


def run(options: argparse.Namespace) -> int:
    from polyblok.cli.check import differences, generators, report

    if options.suite:
        print(positions.suite_text(), end="")
        return 0
    start = new_game(options.rules, seed=0) if options.position is None else from_text(options.position)
    start, rules = read_plain_game(start, "check"), start.rules
    checked, found, remaining = 0, None, _positions(options, start)
    with generators.opened(options.engine, rules, options.seed) as generator:
        while not found and (position := next(remaining, None)):
            source, game = position
            checked, found = checked + 1, differences.compare(generator, game)
        if found and checked == 1 and options.position is None and found.faults[0].kind == "failure":
            raise ArgumentError(f"{options.engine} cannot be checked: it {found.faults[0].why}")
        small = found and differences.shrink(generator, found)

    if options.json:
        difference = small and {"source": source, **report.as_data(small)}
        output.print_json({"rules": rules.name, "positions": checked, "difference": difference})
    elif small:
        pieces = len(positions.placements(small.game))
        shrunk = f" It still shows with {pieces} piece{'s' * (pieces != 1)}." * (small is not found)
        heading = f"{options.engine} differs in {source}.{shrunk}"
        print(encodable(printable(f"{heading}\n\n{report.as_text(small)}"), "replace"))
    else:
        print(f"No difference in {checked:,} position{'s' * (checked > 1)} of {rules.name}.")
    return DIFFERS if small else 0


def _positions(options: argparse.Namespace, start: Game) -> Iterator[tuple[str, Game]]:
    """Yield each position, and where it comes from."""
    if options.position is not None:
        yield "the position given", start
        return
    rules = start.rules
    games = positions.suite_games(rules, options.seed), positions.random_games(rules, options.games, options.seed)
    for name, game in itertools.chain(*games):
        for position in positions.along(game):
            yield f"{name}, after move {len(position.history)}", position
