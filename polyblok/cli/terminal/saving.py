"""Starts, saves and resumes a terminal game. Its file is the game's own JSON, with the players under one more key."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence

from polyblok import bots
from polyblok._base import files
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.formats import Format
from polyblok.cli.terminal.players import DEFAULT_BOT, TerminalGame, seat_of, seated
from polyblok.engines import entrant
from polyblok.game.create import from_json, new_game
from polyblok.game.saving import SAVED_GAME
from polyblok.rules import Rules

KEY = "play"
_PLAYERS = Format("polyblok-play", 1, f"the saved game's '{KEY}'")  # only its version is stored


def save(play: TerminalGame, path: str) -> None:
    """Write the file whole or not at all."""
    if path.lower().endswith(".blksgf"):
        raise ArgumentError("a game is saved as JSON, with its bots and seed: give a name such as game.json")
    about = {"version": _PLAYERS.version, "players": play.players, "seed": play.seed}
    files.write_whole(path, json.dumps({**json.loads(play.game.to_json()), KEY: about}) + "\n")


def load(path: str, seed: int) -> TerminalGame:
    """Read what `save` or `game.to_json` wrote. The latter gets the default players, and this seed."""
    data = files.read_bytes(path)
    with files.blamed(path):
        game, about = from_json(data), json.loads(data).get(KEY)
        if about is None:
            return TerminalGame(game, seated(game.rules, 0, [DEFAULT_BOT]), seed)
        if isinstance(about, dict):
            _PLAYERS.check_version(about.get("version"))
        match about:
            case {"players": list(players), "seed": int(seed)} if _are_players(players, len(game.rules.seats)):
                return TerminalGame(game, tuple(players), seed)
        raise SAVED_GAME.damaged(f"'{KEY}' needs a version, a seed, and for each seat but one a bot's name")


def check_bots(play: TerminalGame, path: str) -> None:
    """Refuse saved opponents that are not built in. A file from somebody else could name any command."""
    with files.blamed(path):
        for bot in entrant.enter(play.opponents):
            if bot.is_program:
                raise FormatError(
                    f"{brief(bot.spec)} is not a built-in bot, and a saved game may not start a program: "
                    "if you trust it, name the opponents again with --bots"
                )
            with SAVED_GAME.reading("its players"):
                bots.create(bot.spec)


def _are_players(players: list[object], seats: int) -> bool:
    return len(players) == seats and [name for name in players if not isinstance(name, str)] == [None]


def start_game(
    rules: Rules, seed: int, color: str | None, opponents: Sequence[str] | None, resume: str | None, save: str | None
) -> TerminalGame:
    """Start a game or resume one. A color or opponents that are given replace the defaults, or the saved ones."""
    if resume is None:
        game = new_game(rules, seed=seed)
        play = TerminalGame(game, seated(game.rules, 0, [DEFAULT_BOT]), seed)
    else:
        play = load(resume, seed)
        if not opponents:
            check_bots(play, resume)
    if save is not None and os.path.isfile(save) and not (resume is not None and os.path.samefile(save, resume)):
        raise ArgumentError(f"{save} exists: continue it by adding --resume {save}, or save under a new name")
    seat = play.seat if color is None else seat_of(play.game.rules, color)
    return TerminalGame(play.game, seated(play.game.rules, seat, opponents or play.opponents), play.seed)
