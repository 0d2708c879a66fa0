"""Sets the table that the command line asks for."""

from __future__ import annotations

import os
from collections.abc import Sequence

import polyblok
from polyblok.cli.terminal import saving
from polyblok.cli.terminal.table import DEFAULT_BOT, Table, seat_of, seated


def set_table(
    rules: str, seed: int, color: str | None, opponents: Sequence[str] | None, resume: str | None, save: str | None
) -> Table:
    """Start a game or resume one. A color or opponents that are given replace the defaults, or the saved ones."""
    if resume is None:
        game = polyblok.new_game(rules, seed=seed)
        table = Table(game, seated(game.rules, 0, [DEFAULT_BOT]), seed)
    else:
        table = saving.load(resume, seed)
    if save is not None and os.path.isfile(save) and not (resume is not None and os.path.samefile(save, resume)):
        raise polyblok.ArgumentError(
            f"{save} exists: go on with it by adding --resume {save}, or save under a new name"
        )
    seat = table.seat if color is None else seat_of(table.game.rules, color)
    return Table(table.game, seated(table.game.rules, seat, opponents or table.opponents), table.seed)
