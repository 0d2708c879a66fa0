"""Writes a match's games as `.blksgf` files, one each, since Pentobi opens only a file's first game.

Rules that those cannot express give saved games in JSON.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from polyblok import sgf
from polyblok._base import files
from polyblok._base.errors import ArgumentError
from polyblok._base.printable import encodable
from polyblok.arena.outcome import Outcome
from polyblok.arena.running.match_file import Digests
from polyblok.engines.seeds import derive_seed
from polyblok.game.base import BaseGame
from polyblok.rules import Rules
from polyblok.sgf import variants


class Folder:
    """Where the records go. Whatever would make that fail, or replace another's file, is refused before any game."""

    def __init__(self, path: files.PathLike, rules: Rules, match: dict[str, object], code: Digests) -> None:
        self._suffix = "blksgf" if variants.matching(rules, or_free_start=True) else "json"
        self._path = Path(files.read_path(path))
        self._own, self._code = _event(match), f" code {derive_seed(json.dumps(code)):08x}" if code else ""

    @staticmethod
    def takes(folder: str, path: str) -> bool:
        """Tell whether a path is that of the folder, or of a record in it."""
        own, other = Path(folder).resolve(), Path(path).resolve()
        return other == own or (other.parent == own and other.match("game-[0-9]*"))

    def open(self, matches: Iterable[dict[str, object]]) -> None:
        """Make the folder, or accept the records of these matches in it. The match file vouches for others' code."""
        events = list(map(_event, matches))
        for found in self._path.glob(f"game-[0-9]*.{self._suffix}"):
            text = files.read_bytes(found).decode("latin-1")
            if not any(event in text for event in events):
                raise ArgumentError(f"{found} is not a record of this match: choose another folder")
            if f"{self._own} code" in text and self._own + self._code not in text:
                raise ArgumentError(
                    f"{found} was played by another version of a bot: restore that version, or choose another folder"
                )
        self._path.mkdir(parents=True, exist_ok=True)
        files.check_writable(self.path_of(1))

    def path_of(self, number: int) -> Path:
        return self._path / f"game-{number:04}.{self._suffix}"

    def save(self, outcome: Outcome, game: BaseGame, match: dict[str, object]) -> None:
        event = (event := _event(match)) + self._code * (event == self._own)
        forfeits = [f"Forfeit at move {one.ply + 1}: {one.bot} {one.cause}" for one in outcome.forfeits]
        if self._suffix == "json":
            about = {"event": event, "players": outcome.seats, "forfeits": forfeits}
            saved = json.dumps({**json.loads(game.to_json()), "match": about})
            files.write_whole(self.path_of(outcome.number), saved + "\n")
            return
        is_walkover = outcome.forfeits and len(outcome.seats) == 2
        result = f"{'BW'[outcome.winners[0]]}+F" if is_walkover else None
        record = sgf.Record.from_game(game, players=map(_encodable, outcome.seats), result=result)
        record.root.properties["EV"] = [event]
        if forfeits:
            record.root.properties["GC"] = [_encodable("\n".join(forfeits))]
        sgf.save(record, self.path_of(outcome.number))


def _event(match: dict[str, object]) -> str:
    return f"polyblok match {derive_seed(json.dumps(match)):08x}"


def _encodable(text: str) -> str:
    """An engine's path may hold bytes that are no UTF-8."""
    return encodable(text, "backslashreplace", "utf-8")
