"""Play a match between bots, and report their win rates and Elo difference.

A BOT is a built-in bot (sage, sage:ideas=8), your own class (module:Class, module:Class:depth=2)
or an engine ("gtp:pentobi-gtp --nobook --level 3", "json:node bot.js").
The bots rotate through the seats. If there are fewer bots than seats, a bot takes several.
Ctrl-C stops the match and reports on the finished games.
"""

from __future__ import annotations

import argparse

from polyblok.cli import competitions, flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    competitions.add_arguments(parser, games="the number of games (default: 100, or up to 100000 with --sprt)")
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("ELO0", "ELO1"),
        help="stop as soon as a sequential test decides whether the first bot's Elo lead is ELO0 (H0) or ELO1 (H1)",
    )
    parser.add_argument(
        "--sprt-errors",
        nargs=2,
        type=float,
        default=[],
        metavar=("ALPHA", "BETA"),
        help="the chances of wrongly accepting H1 and H0 (default: 0.05 0.05)",
    )


def run(options: argparse.Namespace) -> None:
    from polyblok import arena

    if not options.sprt:
        flags.refuse(options, "sprt_errors", "without --sprt")
    sprt = options.sprt and options.sprt + options.sprt_errors
    competitions.run(arena.Match(**competitions.terms(options), sprt=sprt), options)
