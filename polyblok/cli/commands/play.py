"""Play against bots in the terminal, under any rules."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import sys

from polyblok.cli import flags, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    parser.add_argument("--resume", metavar="FILE", help="continue a saved game")
    rivals = parser.add_mutually_exclusive_group()
    rivals.add_argument(
        "--bots",
        nargs="+",
        metavar="NAME",
        help="your opponents, named as in match: one for all of them, or one for each (default: builder)",
    )
    flags.add_level(rivals, "play against the strongest bot, Champion, at this level")
    parser.add_argument("--as", dest="color", metavar="COLOR", help="the color that you play (default: blue)")
    flags.add_seed(parser)
    parser.add_argument("--save", metavar="FILE", help="save the game to this file after every move")


def run(options: argparse.Namespace) -> None:
    from polyblok.cli.terminal.dialog import Dialog
    from polyblok.cli.terminal.saving import start_game
    from polyblok.cli.terminal.screen import Screen

    if options.resume is not None:
        flags.refuse(options, "rules", "with --resume")
    bots = [f"champion:level={options.level}"] if options.level else options.bots
    play = start_game(options.rules, options.seed, options.color, bots, options.resume, options.save)
    if len(play.players) == 1:
        flags.refuse(options, "bots level", f"in {play.game.rules}, which has one seat")
    if flags.given(options, "seed"):
        play.seed = options.seed  # in place of a saved one
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # gives input() its editing keys and history
    console = output.console()
    with play.bots_started():
        Dialog(play, Screen(console, output.has_color(console)), input, options.resume, options.save).run()
