"""The match file: one JSON line a game. docs/arena.md describes the fields."""

from __future__ import annotations

import codecs
import json
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import zip_longest
from operator import ne
from typing import Any, TextIO, TypeAlias

from polyblok._base import files
from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, FormatError, PolyblokError, brief
from polyblok._base.formats import MATCH_FILE, Format
from polyblok._base.nesting import ShallowDecoder
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.arena.schedule import Schedule, Slot
from polyblok.engines.entrant import names_of
from polyblok.rules.data import version_of

Digests: TypeAlias = dict[str, dict[str, str]]
"""By bot, a digest of each part of its code."""

_FORMAT = Format(MATCH_FILE, 4, "the game")  # Version 3 holds rules of version 1, and 4 those of 2.
_LONGEST_LINE = 2**22  # bytes; a game takes a few thousand
_LOCK_SECONDS = 0.1  # time for a second try, after the first has removed a dead process's soft lock


@contextmanager
def opened(path: files.PathLike, code: Callable[[], Digests]) -> Iterator[MatchFile]:
    """Open or create a match's file, and keep other runs out of it."""
    path = files.read_path(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise ArgumentError(f"{path} is not a regular file, so it cannot store a match")
    # As Latin-1 each character is one byte, and text mode finds any kind of line end. What is written is ASCII.
    with open(path, "a+", encoding="latin-1", newline="") as file, _locked(path):
        yield MatchFile(file, code)


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """The lock is a file of its own, since on Windows nobody can read a file that is locked."""
    import filelock  # slow to import, and no worker needs it

    folder, name = os.path.split(os.path.realpath(path))
    lock = filelock.FileLock(os.path.join(folder, f".polyblok-{zlib.crc32(os.fsencode(name)):08x}.lock"))
    try:
        lock.acquire(_LOCK_SECONDS)
    except filelock.Timeout:
        raise PolyblokError(f"{path} is {_held_by(lock.lock_file)}") from None
    except OSError:  # a file system without locks, or a folder that takes no new file
        pass
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):  # Windows refuses, and there `release` removes it.
                os.unlink(lock.lock_file)
            lock.release()


def _held_by(lock: str) -> str:
    """The system's own lock ends with its process. A soft lock is a file that stays, and names a process and a host."""
    with suppress(OSError):
        if owner := re.match(rb"(\d+)\s+(\S+)", files.read_bytes(lock)):
            process, host = (part.decode(errors="replace") for part in owner.groups())
            return f"locked by process {process} on {host}: if that match is no longer running, delete {lock}"
    return "in use by a match that is still running"


class MatchFile:
    """An open match file. Every line names its match, so that a line alone is a whole record."""

    def __init__(self, file: TextIO, code: Callable[[], Digests]) -> None:
        self._file, self._code = file, code

    def resume(
        self, schedule_of: Callable[[dict[str, object]], Schedule], verify: Callable[[Slot, Outcome], None]
    ) -> list[tuple[Slot, Outcome]]:
        """Return each game once, and drop a last line that a kill cut short. A refused file stays as it is."""
        games: dict[int, tuple[Slot, Outcome]] = {}
        schedules: dict[str, Schedule] = {}
        self._file.seek(0)
        size, is_ended, code = 0, True, self._code()
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), ""), 1):
            text, is_ended = line.encode("latin-1").removeprefix(codecs.BOM_UTF8).strip(), line[-1] in "\r\n"
            if not is_ended and len(line) < _LONGEST_LINE and _is_cut_short(text):
                self._file.truncate(size)
                return list(games.values())
            size += len(line)
            try:
                if text:
                    data = _open(text)
                    terms, outcome = _FORMAT.field(data, "match", dict), _read_outcome(data)
                    if (key := json.dumps(terms, sort_keys=True)) not in schedules:
                        schedules[key] = schedule_of(terms)
                    slot = Slot(schedules[key], _read_place(data))
                    _check_code(data, {bot: code[bot] for bot in slot.schedule.names if bot in code})
                    verify(slot, outcome)
                    first, _ = games.setdefault(outcome.number, (slot, outcome))
                    if (first.schedule.names, first.place) != (slot.schedule.names, slot.place):
                        raise FormatError(f"an earlier line has another game with the number {outcome.number}")
            except PolyblokError as error:
                raise FormatError(f"{self._file.name}, line {number}: {error}; the file is left as it is") from None
        if not is_ended:
            self._file.write("\n")
        return list(games.values())

    def append(self, slot: Slot, outcome: Outcome) -> None:
        code = {bot: parts for bot, parts in self._code().items() if bot in slot.schedule.names}
        place = {} if slot.place == outcome.number else {"place": slot.place}
        fields = {key: value for key, value in asdict(outcome).items() if value is not None}
        envelope = _FORMAT.envelope(2 + version_of(slot.schedule.terms["rules"]))
        line = {**envelope, "match": slot.schedule.terms, "code": code, **place, **fields}
        self._file.write(json.dumps(line) + "\n")
        self._file.flush()


def check_same(found: dict[str, object], terms: dict[str, object], but: Collection[str] = ()) -> None:
    """Refuse the terms in a line unless they are a match's own."""
    for key in {**terms, **found}:
        if key not in but and found.get(key) != terms.get(key):
            raise FormatError(f"this is another match, with {key} {_difference(found.get(key), terms.get(key))}")


def bots_of(terms: dict[str, object]) -> dict[str, str]:
    """Return the bots of the match in a line, by name."""
    specs = _FORMAT.items(terms, "bots", str)
    names = _FORMAT.items(terms, "names", str) if "names" in terms else [*names_of([(None, spec) for spec in specs])]
    if not len(specs) == len(names) == len(set(names)):
        raise _FORMAT.damaged("'names' must have a distinct name for each of 'bots'")
    return dict(zip(names, specs, strict=True))


def _difference(found: object, wanted: object) -> str:
    """Show the first part that differs, whole."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        key = next(key for key in {**wanted, **found} if found.get(key, ...) != wanted.get(key, ...))
        return f"whose {key} is {_difference(found.get(key), wanted.get(key))}"
    if isinstance(found, list) and isinstance(wanted, list):
        at, pair = next(each for each in enumerate(zip_longest(found, wanted, fillvalue=...), 1) if ne(*each[1]))
        one, other = ("missing" if item is ... else repr(item) for item in pair)
        return f"whose item {at} is {one} and not {other}"
    return f"{brief(found)} and not {brief(wanted)}"


def _is_cut_short(text: bytes) -> bool:
    """Tell whether text is the beginning, and no more, of a line."""
    head = json.dumps(_FORMAT.envelope()).encode().removesuffix(b"}")
    text = re.sub(rb'"version": [123]', b'"version": %d' % _FORMAT.version, text)
    try:
        ShallowDecoder().raw_decode(text.decode("latin-1"))
    except (ValueError, RecursionError):
        return head.startswith(text[: len(head)]) and text.count(head) <= 1
    return False


def _open(text: bytes) -> dict[str, Any]:
    if not json.detect_encoding(text).startswith("utf-8"):
        raise FormatError("games can be added only to a UTF-8 file: convert it to UTF-8")
    return _FORMAT.open(_parse(text), "this is not a line of a polyblok match file")


def _check_code(data: dict[str, Any], code: Digests) -> None:
    played = _FORMAT.field(data, "code", dict) if data["version"] >= 3 else code
    for bot, parts in code.items():
        for part, digest in _FORMAT.field(played, bot, dict).items():
            if parts.get(part) != digest:
                raise FormatError(
                    f"this game was played by another version of {bot!r}, whose {part!r} has changed: restore "
                    "that version to continue, or give another file for the new one"
                )


def _read_place(data: dict[str, Any]) -> int:
    return read_count(_FORMAT.field(data, "place" if "place" in data else "number", int), "a game's place", 1)


def _read_outcome(data: dict[str, Any]) -> Outcome:
    return Outcome(
        number=read_count(_FORMAT.field(data, "number", int), "a game's number", 1),
        seats=_FORMAT.items(data, "seats", str),
        seed=_FORMAT.field(data, "seed", int),
        moves=_FORMAT.items(data, "moves", str),
        scores=_FORMAT.items(data, "scores", int),
        winners=_FORMAT.items(data, "winners", int),
        forfeits=tuple(
            Forfeit(_FORMAT.field(one, "bot", str), _FORMAT.field(one, "ply", int), _FORMAT.field(one, "cause", str))
            for one in _FORMAT.items(data, "forfeits", dict)
        ),
        decisions=_FORMAT.items(data, "decisions", int),
        seconds=_FORMAT.items(data, "seconds", float),
        start=_FORMAT.field(data, "start", str) if "start" in data else None,
    )


def _parse(text: bytes) -> object:
    try:
        return json.loads(text, cls=ShallowDecoder)
    except (ValueError, RecursionError):
        return None
