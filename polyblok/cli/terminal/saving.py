"""A table in a file: the game's own JSON, with the players under one more key."""

from __future__ import annotations

import json

import polyblok
from polyblok import ArgumentError, FormatError
from polyblok._base import files
from polyblok.cli.terminal.table import DEFAULT_BOT, Table, seated

KEY = "play"
VERSION = 1


def save(table: Table, path: str) -> None:
    """Write the file whole or not at all."""
    if path.lower().endswith(".blksgf"):
        raise ArgumentError("a game is saved as JSON, with its bots and seed: give a name such as game.json")
    about = {"version": VERSION, "players": table.players, "seed": table.seed}
    files.write_whole(path, json.dumps({**json.loads(table.game.to_json()), KEY: about}) + "\n")


def load(path: str, seed: int) -> Table:
    """Read what `save` or `game.to_json` wrote. The latter gets the default players, and this seed."""
    data = files.read_bytes(path)
    with files.blamed(path):
        text = files.decode(data)
        game = polyblok.from_json(text)
        match json.loads(text).get(KEY):
            case None:
                return Table(game, seated(game.rules, 0, [DEFAULT_BOT]), seed)
            case {"version": int(version)} if version > VERSION:
                raise FormatError(
                    f"its players were saved by a later polyblok than this, which reads version {VERSION}"
                )
            case {"version": 1, "players": list(players), "seed": int(seed)} if _fit(players, len(game.rules.seats)):
                try:
                    return Table(game, tuple(players), seed)
                except ArgumentError as error:
                    raise FormatError(f"the saved game is damaged in its players: {error}") from None
        raise FormatError(
            f"the saved game is damaged: '{KEY}' needs a version, a seed, and for each seat but one a bot's name"
        )


def _fit(players: list[object], seats: int) -> bool:
    return len(players) == seats and [name for name in players if not isinstance(name, str)] == [None]
