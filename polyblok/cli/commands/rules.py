"""List the preset rules, or explain one rule set and draw its board and pieces."""

from __future__ import annotations

import argparse

from polyblok.cli import flags, output
from polyblok.game.create import new_game
from polyblok.rules import ALIASES, PRESETS, Rules, to_data


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", nargs="?", metavar="NAME", help="a preset, a modified preset or a rules file")
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    if options.rules is not None and options.json:
        output.print_json(to_data(options.rules))
    elif options.rules is not None:
        output.print_text(_described(options.rules))
    elif options.json:
        output.print_json({"presets": {name: each.summary for name, each in PRESETS.items()}, "aliases": dict(ALIASES)})
    else:
        width = max(map(len, PRESETS))
        for name, preset in PRESETS.items():
            aliases = "".join(f"; also called {alias}" for alias in ALIASES if ALIASES[alias] == name)
            print(f"{name:{width}}  {preset.summary}{aliases}")


def _described(rules: Rules) -> str:
    from polyblok.cli.terminal import blocks

    labels = [piece.name if piece.copies == 1 else f"{piece.name} x{piece.copies}" for piece in rules.pieces]
    drawings = [str(piece.shape).replace(".", " ") for piece in rules.pieces]
    pieces = [blocks.from_ansi(f"{label}\n{drawing}\n\n") for label, drawing in zip(labels, drawings, strict=True)]
    lines = [line.plain.rstrip() for line in blocks.flow(pieces, width=72, gap=3)]
    parts = str(rules), "\n".join(rules.describe()), str(new_game(rules, seed=0)), "\n".join(lines).rstrip()
    return "\n\n".join(parts)
