"""Act as a GTP engine on standard input and output, in place of pentobi-gtp."""

from __future__ import annotations

import argparse
import sys

from polyblok.cli import flags

DEFAULT_LEVEL = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    parser.add_argument("--bot", metavar="NAME", help="as in match (default: champion, at --level)")
    flags.add_seed(parser)

    theirs = parser.add_argument_group("as in pentobi-gtp")
    unset = argparse.SUPPRESS
    theirs.add_argument(
        "--game",
        "-g",
        dest="rules",
        type=_variant,
        default=unset,
        metavar="NAME",
        help="--rules, which also takes c, c2, c3, d, j, t, t2 and t3",
    )
    theirs.add_argument("-r", dest="seed", type=flags.whole_number(0), default=unset, metavar="N", help="--seed")
    flags.add_level(theirs, f"Champion's budget (default: {DEFAULT_LEVEL})", "-l")
    theirs.add_argument("--quiet", "-q", action="store_true", help="print no warning on standard error")
    theirs.add_argument("--nobook", action="store_true", help="no effect: there is no opening book")
    theirs.add_argument("--noresign", action="store_true", help="no effect: no bot resigns")


def _variant(word: str) -> str:
    from polyblok.sgf import variants

    return variants.ABBREVIATIONS.get(word.lower(), word)


def run(options: argparse.Namespace) -> None:
    from polyblok import gtp
    from polyblok.arena import entrant

    name = options.bot
    if not name or (options.level and name.strip().lower() == "champion"):
        name = f"champion:level={options.level or DEFAULT_LEVEL}"
    elif options.level and not options.quiet:  # no error: a controller's script may always pass it
        print(f"polyblok gtp: --level has no effect with --bot {name!r}", file=sys.stderr)
    (bot,) = entrant.enter([name])
    gtp.serve(bot.start, options.rules, seed=options.seed)
