"""Prints games and reports."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from polyblok import text
from polyblok.game.base import BaseGame

if TYPE_CHECKING:
    from rich.console import Console


def console(*, stderr: bool = False) -> Console:
    """Return a Rich console that prints text as it is: never as markup, and never wrapped."""
    from rich.console import Console

    class PipeConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with status 1.

    return PipeConsole(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def has_color(screen: Console) -> bool:
    """Tell whether a console shows colors and shapes: not in a pipe, under NO_COLOR or in a legacy encoding."""
    return screen.color_system is not None and not screen.no_color and screen.encoding.startswith("utf")


def print_game(game: BaseGame) -> None:
    """Print the board, the scores, and who is to move or has won."""
    from rich.text import Text

    screen = console()
    color = has_color(screen)
    parts = text.board(game, color=color), text.scores(game, color=color), text.status(game, color=color)
    screen.print(Text.from_ansi("\n\n".join(parts)))


def print_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))
