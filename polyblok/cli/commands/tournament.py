"""Play any number of bots against each other, and rate them.

A BOT is named as in match. Every pairing of the bots plays a match.
With --out, you can add a bot later, and only its games are played.
Ctrl-C stops the tournament and reports on the finished games.
"""

from __future__ import annotations

import argparse

from polyblok.cli import competitions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    competitions.add_arguments(parser, games="the number of games for each pairing (default: 24)")
    parser.add_argument("--gauntlet", action="store_true", help="play only the pairings that include the first bot")
    parser.add_argument("--anchor", metavar="NAME", help="rate this bot 0 Elo (default: the mean rating is 0)")


def run(options: argparse.Namespace) -> None:
    from polyblok import arena

    competitions.run(
        arena.Tournament(**competitions.terms(options), gauntlet=options.gauntlet, anchor=options.anchor), options
    )
