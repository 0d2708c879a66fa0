"""An engine's process: starts it, sends a command and reads its reply, and ends it with all that it started."""

from __future__ import annotations

import contextlib
import os
import queue
import re
import shlex
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import IO, NamedTuple

from polyblok._base.errors import ArgumentError, PolyblokError, brief, refuse_on_pyodide
from polyblok._base.printable import one_line
from polyblok._base.process_group import ProcessGroup


class EngineError(PolyblokError):
    """An engine would not start, crashed, ran out of time, refused a command or gave an illegal reply."""

    __module__ = "polyblok.gtp"


class ResignedError(EngineError):
    """An engine resigned, so it has no move to give."""

    __module__ = "polyblok.gtp"


class RefusedError(EngineError):
    """An engine answered that it cannot do what was asked."""


MAX_REPLY = 2**20  # bytes; every legal move of a crowded Trigon position takes a tenth of that
_LOG_FACTOR = 1024  # An engine may log this many times as much before a reply. More is an endless loop.
_KEPT_ERRORS = 2000  # bytes
_GRACE = 1.0  # seconds for an engine to end by itself


class Framing(NamedTuple):
    """How a protocol's replies stand out from whatever else an engine prints."""

    first_line: re.Pattern[bytes]  # matches its start
    ends_with_blank_line: bool  # If not, a reply is one line.
    farewell: str | None = None  # is sent before the input is closed


class Process:
    """All reading and writing happens in threads, so that no pipe, full or silent, can outlast a time limit.

    Args:
        log: Is given the lines of its input after "> ", of its output after "< " and of its errors after "! ".
    """

    def __init__(
        self, words: Sequence[str], framing: Framing, cwd: str | None, log: Callable[[str], object] | None = None
    ) -> None:
        refuse_on_pyodide("an external engine", "processes")
        self._owner, self._framing, self._log = os.getpid(), framing, log
        self._commands: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes | EngineError | None] = queue.SimpleQueue()
        self._errors = self._stray_output = b""
        self._group, pipe = ProcessGroup(), subprocess.PIPE
        try:
            # Unbuffered: a thread that waits on a buffered pipe holds a lock which a fork or an exit would need.
            self._child = subprocess.Popen(
                words, 0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, process_group=self._group.id
            )
        except (OSError, ValueError) as error:
            self._group.kill()
            raise EngineError(getattr(error, "strerror", None) or str(error)) from None
        self._group.add(self._child.pid)
        self._error_reader = threading.Thread(target=self._keep_errors, args=[self._child.stderr], daemon=True)
        self._error_reader.start()
        self._reader = threading.Thread(
            target=self._exchange, args=[self._child.stdin, self._child.stdout], daemon=True
        )
        self._reader.start()

    @property
    def is_ours(self) -> bool:
        """False in a forked copy of the program that started it."""
        return self._owner == os.getpid()

    def ask(self, name: str, command: str, seconds: float | None, margin: float = 0) -> bytes:
        """Send one line and wait for its reply. Errors call it `name`, and after one the process is of no more use."""
        self._commands.put(command)
        try:
            reply = self._replies.get(timeout=None if seconds is None else seconds + margin)
        except queue.Empty:
            raise EngineError(f"it did not answer {name} within {seconds:g} s{self._last_output()}") from None
        if reply is None:
            raise EngineError(f"it {self._how_it_ended()} before it answered {name}{self._last_output()}")
        if isinstance(reply, EngineError):
            raise reply
        return reply

    def end(self, *, graceful: bool = True) -> None:
        """Leave nothing running. If `graceful`, the engine is first told, and gets a moment to end."""
        if not self.is_ours:
            return
        try:
            if graceful and self._framing.farewell:
                self._commands.put(self._framing.farewell)
            self._commands.put(None)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._child.wait(_GRACE if graceful else 0)
        finally:
            self._group.kill()
            self._child.kill()
            self._child.wait()
        for reader in (self._reader, self._error_reader) if self._log else ():
            if reader is not threading.current_thread():  # The garbage collector may end a process from any thread.
                reader.join(_GRACE)

    def _how_it_ended(self) -> str:
        try:
            status = self._child.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its pipes"
        self._error_reader.join(_GRACE)
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def _last_output(self) -> str:
        lines = (self._errors.strip() or self._stray_output).decode(errors="replace").strip().splitlines()
        said = one_line(" / ".join(lines[-3:]))[-400:]
        return f": {said}" if said else ""

    def _keep_errors(self, stream: IO[bytes]) -> None:
        with stream:
            for chunk in self._chunks(stream, "!"):
                self._errors = (self._errors + chunk)[-_KEPT_ERRORS:]

    def _exchange(self, to_engine: IO[bytes], from_engine: IO[bytes]) -> None:
        with from_engine:
            lines = _lines(self._chunks(from_engine, "<"))
            with to_engine:
                while (command := self._commands.get()) is not None:
                    self._tell_log(">", line := os.fsencode(command))
                    with contextlib.suppress(OSError):  # If it has died, what it printed first is still of interest.
                        unsent = line + b"\n"
                        while unsent:  # A signal may cut a long line short.
                            unsent = unsent[to_engine.write(unsent) :]
                    self._replies.put(self._read_reply(lines))
            for _ in lines if self._log else ():  # what it printed after its last reply
                pass

    def _chunks(self, stream: IO[bytes], mark: str) -> Iterator[bytes]:
        """Yield what comes from a pipe, and log each line once it is whole or very long."""
        rest = b""
        while chunk := stream.read(2**16):
            if self._log:
                whole, end, rest = (rest + chunk).rpartition(b"\n")
                if end:
                    self._tell_log(mark, whole)
                if len(rest) > MAX_REPLY:
                    self._tell_log(mark, rest)
                    rest = b""
            yield chunk
        if rest:
            self._tell_log(mark, rest)

    def _tell_log(self, mark: str, data: bytes) -> None:
        if self._log:
            lines = data.decode(errors="backslashreplace").split("\n")
            with contextlib.suppress(Exception):  # It would end this thread, and the engine would get the blame.
                self._log("\n".join(f"{mark} {line}".removesuffix("\r") for line in lines))

    def _read_reply(self, output: Iterator[bytes]) -> bytes | EngineError | None:
        lines: list[bytes] = []
        size = logged = 0
        for line in output:
            if lines and not line.strip():
                return b"\n".join(lines)
            if lines or self._framing.first_line.match(line):
                lines.append(line.rstrip())
                size += len(line) + 1
            else:  # a banner, or logging sent to the wrong stream
                self._stray_output = (self._stray_output + line + b"\n")[-_KEPT_ERRORS:]
                logged += len(line) + 1
            if size > MAX_REPLY or logged > _LOG_FACTOR * MAX_REPLY:
                return EngineError(f"it printed {size + logged:,} bytes without ending its reply")
            if lines and not self._framing.ends_with_blank_line:
                return lines[0]
        return None


def _lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Yield each line without its end, and one that is longer than any reply in parts."""
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
        if len(rest) > MAX_REPLY:
            yield rest
            rest = b" "  # What follows is not the start of a line, and so not of a reply.
    yield from filter(None, [rest])


# A single quote opens only where a word or a value begins, and closes only where one ends, as O'Brien's does not.
_QUOTED = re.compile(r""" "(?P<double>[^"]*)" | (?<![^\s="']) '(?P<single>.*?)' (?![^\s"]) """, re.VERBOSE | re.DOTALL)
_WORD = re.compile(rf"""(?: {_QUOTED.pattern} | (?<=\S)' | [^\s"'] )+ | (?P<unclosed>["'])""", re.VERBOSE | re.DOTALL)


def read_command(command: object) -> list[str]:
    """Return the program and its arguments, from a text, a path or a list."""
    words = [command] if isinstance(command, os.PathLike) else command
    if isinstance(command, str):
        try:
            words = split_for_windows(command) if os.name == "nt" else shlex.split(command)
        except ValueError as error:
            raise ArgumentError(f"cannot read the engine's command {brief(command)}: {str(error).lower()}") from None
    if not (isinstance(words, list | tuple) and words and all(isinstance(word, str | os.PathLike) for word in words)):
        raise ArgumentError(
            f"expected an engine's command, such as 'pentobi-gtp --nobook --level 3', not {brief(command)}"
        )
    return [os.path.expanduser(words[0]), *map(os.fspath, words[1:])]


def split_for_windows(command: str) -> list[str]:
    """As `shlex.split`, but a backslash escapes nothing and an apostrophe within a word quotes nothing."""
    words = list(_WORD.finditer(command))
    if any(word["unclosed"] for word in words):
        raise ValueError("no closing quotation")
    return [_QUOTED.sub(r"\g<double>\g<single>", word[0]) for word in words]
