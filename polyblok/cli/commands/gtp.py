"""Act as a GTP engine on standard input and output, in place of pentobi-gtp."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from polyblok._base.version import __version__
from polyblok.cli import flags

if TYPE_CHECKING:
    from polyblok.gtp.player import BotLike


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    parser.add_argument("--bot", metavar="NAME", help="the bot that plays, named as in match (default: champion)")
    flags.add_seed(parser)
    parser.add_argument(
        "--layout",
        choices=["polyblok", "pentobi"],
        help="how boards are drawn (default: pentobi with --showboard or --color, and otherwise polyblok)",
    )

    theirs = parser.add_argument_group("options for compatibility with pentobi-gtp")
    unset = argparse.SUPPRESS
    theirs.add_argument("files", nargs="*", metavar="FILE", help="read commands from here, not standard input")
    theirs.add_argument(
        "--game",
        "-g",
        dest="rules",
        type=_variant,
        default=unset,
        metavar="NAME",
        help="like --rules, but also accepts c, c2, c3, d, j, t, t2 and t3",
    )
    theirs.add_argument(
        "-r", dest="seed", type=flags.whole_number(0), default=unset, metavar="N", help="the same as --seed"
    )
    flags.add_level(theirs, "Champion's level (default: 4, or as strong as a time limit allows)", "-l")
    theirs.add_argument("--config", "-c", metavar="FILE", help="commands to run first, without replies")
    theirs.add_argument("--book", metavar="FILE", help="an opening book: a record whose good moves are played")
    theirs.add_argument("--nobook", action="store_true", help="ignore --book")
    theirs.add_argument("--showboard", action="store_true", help="print the board on standard error after each change")
    theirs.add_argument("--color", action="store_true", help="draw boards in ANSI colors")
    theirs.add_argument("--quiet", "-q", action="store_true", help="print only errors on standard error (the default)")
    theirs.add_argument("--noresign", action="store_true", help="never resign (the default)")
    theirs.add_argument("--threads", type=flags.whole_number(1), default=1, metavar="N", help="must be 1")
    theirs.add_argument("--version", "-v", action="version", version=f"polyblok {__version__}")


def _variant(word: str) -> str:
    from polyblok.sgf import variants

    return variants.ABBREVIATIONS.get(word.lower(), word)


def run(options: argparse.Namespace) -> None:
    from polyblok import sgf
    from polyblok.gtp import server
    from polyblok.gtp.player import Book
    from polyblok.gtp.session import Settings

    if options.quiet:
        flags.refuse(options, "showboard", "with --quiet")
    if options.threads > 1:
        flags.refuse(options, "threads", "above 1: a bot thinks on one thread")
    settings = Settings(
        layout=options.layout or ("pentobi" if options.showboard or options.color else "polyblok"),
        color=options.color,
        showboard=options.showboard,
        book=Book(sgf.load_all(options.book)) if options.book else None,
        nobook=options.nobook,
        noresign=options.noresign,
    )
    sources, sink = list(map(server.script, options.files)) or [sys.stdin.buffer], sys.stdout.buffer
    with server.started(_bot(options), options.rules, options.seed, settings) as session:
        if options.config:
            server.configure(session, options.config)
        for source in sources:
            server.answer(session, source, sink)


def _bot(options: argparse.Namespace) -> BotLike | None:
    from polyblok.engines import entrant

    if options.level and (options.bot or "champion").strip().lower() == "champion":
        return f"champion:level={options.level}"
    flags.refuse(options, "level", f"with --bot {options.bot}")
    return entrant.enter([options.bot])[0].start if options.bot else None
