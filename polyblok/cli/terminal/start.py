"""Sets up the game that the command line asks for."""

from __future__ import annotations

import os
from collections.abc import Sequence

from polyblok._base.errors import ArgumentError
from polyblok.cli.terminal import saving
from polyblok.cli.terminal.players import DEFAULT_BOT, TerminalGame, seat_of, seated
from polyblok.game.opening import new_game


def start_game(
    rules: str, seed: int, color: str | None, opponents: Sequence[str] | None, resume: str | None, save: str | None
) -> TerminalGame:
    """Start a game or resume one. A color or opponents that are given replace the defaults, or the saved ones."""
    if resume is None:
        game = new_game(rules, seed=seed)
        play = TerminalGame(game, seated(game.rules, 0, [DEFAULT_BOT]), seed)
    else:
        play = saving.load(resume, seed)
        if not opponents:
            saving.check_bots(play, resume)
    if save is not None and os.path.isfile(save) and not (resume is not None and os.path.samefile(save, resume)):
        raise ArgumentError(f"{save} exists: go on with it by adding --resume {save}, or save under a new name")
    seat = play.seat if color is None else seat_of(play.game.rules, color)
    return TerminalGame(play.game, seated(play.game.rules, seat, opponents or play.opponents), play.seed)
