"""The ladder: games at its tables, and the stars that they earn."""

import contextlib
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from saves import LadderSave
from sitting import Sitting, players

from polyblok import ArgumentError, FormatError, ladder


def describe_table(table: ladder.Table) -> dict[str, Any]:
    """`firsts` has the seat that must open for the player to move first, second and so on.

    `opened_by` is the table that must be won before it, or None.
    """
    seats = table.rules.seats
    opponents = zip(players(table.opponents), seats[1:], strict=True)
    return {
        **table.to_data(),
        "opponents": [{**opponent, "color": str(colors[0])} for opponent, colors in opponents],
        "firsts": [-place % len(seats) for place in range(len(seats))],
        "opened_by": None if ladder.Progress().is_open(table.number) else table.number - 1,
    }


def add_stars(save: LadderSave, earned: Iterable[object]) -> None:
    """Raise a save's stars to those of other progress, as far as that can be read."""
    stars = ladder.Progress.from_data(save.progress).stars
    for data in earned:
        with contextlib.suppress(FormatError):
            stars = tuple(map(max, stars, ladder.Progress.from_data(data).stars))
    save.progress = ladder.Progress(stars).to_data()


def sit(save: LadderSave | None) -> Sitting:
    if save is None or save.game is None:
        raise ArgumentError("no game is running: start one first")
    saved, table = save.game, ladder.table(save.game.table)
    if not ladder.Progress.from_data(save.progress).is_open(table.number):
        raise ArgumentError(f"table {table.number} is closed until the one before it is won")
    return Sitting(table.new_game(saved.first), 0, table.opponents, saved)


def describe(save: LadderSave, sitting: Sitting | None) -> dict[str, Any]:
    """Bring the save up to date, and return it with all that the page shows."""
    progress, view, hint = ladder.Progress.from_data(save.progress), None, None
    if sitting and (saved := save.game):
        game, table = sitting.game, ladder.table(saved.table)
        sitting.store(saved)
        progress = progress.after(table.number, game, helped=saved.helped)
        # The page knows a table's rules by the preset's name, whoever moves first.
        view = {**sitting.view(), "rules": table.rules.name, "stars": table.stars(game, helped=saved.helped)}
        hint = sitting.describe_hint()
    save.progress = progress.to_data()
    tables = [{"open": progress.is_open(number), "stars": stars} for number, stars in enumerate(progress.stars, 1)]
    return {"save": asdict(save), "progress": tables, "game": view, "hint": hint}
