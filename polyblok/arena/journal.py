"""The match file: one JSON line a game. docs/arena.md describes the fields."""

from __future__ import annotations

import codecs
import errno
import json
import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, TextIO

from polyblok._base import files
from polyblok._base.errors import ArgumentError, FormatError, PolyblokError, brief
from polyblok.arena.outcome import Forfeit, Outcome

_FORMAT = "polyblok-match"
_FORMAT_VERSION = 1
_LONGEST_LINE = 2**22  # bytes; a game takes a few thousand


@contextmanager
def opened(path: files.PathLike, match: dict[str, Any]) -> Iterator[Journal]:
    """Open or create a match's file, and keep other runs out of it."""
    path = files.read_path(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise ArgumentError(f"{path} is not a regular file, so a match cannot be kept in it")
    # Latin-1 hands bytes through one for one, while any kind of line end is found. What is written is ASCII.
    with open(path, "a+", encoding="latin-1", newline="") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:  # Any other error means a file system without locks.
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise PolyblokError(f"{path} is in use by a match that is still running") from None
        yield Journal(file, match)


class Journal:
    """An open match file. Every line names its match, so that a line alone is a whole record."""

    def __init__(self, file: TextIO, match: dict[str, Any]) -> None:
        self._file = file
        self._head: dict[str, Any] = {"format": _FORMAT, "version": _FORMAT_VERSION, "match": match}

    def resume(self, verify: Callable[[Outcome], None]) -> dict[int, Outcome]:
        """Return the games by number, and drop a last line that a kill cut short. A refused file stays as it is."""
        outcomes: dict[int, Outcome] = {}
        self._file.seek(0)
        size, is_ended = 0, True
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), ""), 1):
            text, is_ended = line.encode("latin-1").removeprefix(codecs.BOM_UTF8).strip(), line[-1] in "\r\n"
            if not is_ended and len(line) < _LONGEST_LINE and self._is_cut_short(text):
                self._file.truncate(size)
                return outcomes
            size += len(line)
            try:
                if text:
                    outcome = self._read(text)
                    verify(outcome)
                    outcomes.setdefault(outcome.number, outcome)
            except PolyblokError as error:
                raise FormatError(f"{self._file.name}, line {number}: {error}; the file is left as it is") from None
        if not is_ended:
            self._file.write("\n")
        return outcomes

    def append(self, outcome: Outcome) -> None:
        self._file.write(json.dumps({**self._head, **asdict(outcome)}) + "\n")
        self._file.flush()

    def _is_cut_short(self, text: bytes) -> bool:
        """Tell whether text is the beginning, and no more, of a line of this match."""
        head = json.dumps(self._head).encode().removesuffix(b"}")
        try:
            json.JSONDecoder().raw_decode(text.decode("latin-1"))
        except (ValueError, RecursionError):
            return head.startswith(text[: len(head)]) and text.count(head) <= 1
        return False

    def _read(self, text: bytes) -> Outcome:
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in text[:2]:
            raise FormatError("games can be added only to UTF-8 text, so save it as that")
        data = _parse(text)
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise FormatError("this is not a game of a polyblok match, as one line of JSON")
        if data.get("version") != _FORMAT_VERSION:
            raise FormatError(f"the format's version is {brief(data.get('version'))}, and not {_FORMAT_VERSION}")
        match = _field(data, "match", dict)
        for key, value in self._head["match"].items():
            if match.get(key) != value:
                raise FormatError(f"this is another match, with {key} {brief(match.get(key))} and not {brief(value)}")
        return Outcome(
            number=_field(data, "number", int),
            seats=_items(data, "seats", str),
            seed=_field(data, "seed", int),
            moves=_items(data, "moves", str),
            scores=_items(data, "scores", int),
            winners=_items(data, "winners", int),
            forfeits=tuple(
                Forfeit(_field(one, "bot", str), _field(one, "ply", int), _field(one, "cause", str))
                for one in _items(data, "forfeits", dict)
            ),
            decisions=_items(data, "decisions", int),
            seconds=_items(data, "seconds", float),
        )


def _parse(text: bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fits(value: Any, kind: type) -> bool:
    if kind is float:  # Other JSON tools write 0.0 as 0.
        return _fits(value, int) or (type(value) is float and math.isfinite(value))
    return type(value) is kind and not (isinstance(value, int) and abs(value) >= 2**63)


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if not _fits(data.get(key), kind):
        raise FormatError(f"'{key}' is missing or damaged")
    return data[key]


def _items(data: dict[str, Any], key: str, kind: type) -> tuple[Any, ...]:
    if not all(_fits(item, kind) for item in _field(data, key, list)):
        raise FormatError(f"'{key}' is damaged")
    return tuple(data[key])
