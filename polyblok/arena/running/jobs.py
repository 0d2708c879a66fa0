"""Plays games in local processes.

`ProcessPoolExecutor` would do but for three things: one bot's crash breaks the whole pool and names
nobody, a running game cannot be stopped, and its processes outlive a parent that is killed.
"""

from __future__ import annotations

import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from multiprocessing.connection import wait
from typing import Self, TypeVar, cast

from polyblok._base.errors import PolyblokError, refuse_on_pyodide
from polyblok.arena import player, referee
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.arena.referee import Fixture
from polyblok.arena.running.executors import POLL_SECONDS, Runner
from polyblok.arena.running.worker import CrashError, Worker, end
from polyblok.engines.entrant import Entrant

Value = TypeVar("Value")

_MOST_PIPES = 60  # that Windows can wait for at once


class Jobs(Runner):
    """Plays in up to `count` processes, of which none is left after its `with` block."""

    def __init__(self, count: int, log: str | None = None) -> None:
        refuse_on_pyodide("playing with jobs", "processes")
        super().__init__(log)
        self._count, self._workers, self._ending = count, [Worker()], ExitStack()
        self._folder = log and self._ending.enter_context(tempfile.TemporaryDirectory(prefix="polyblok-"))

    def call(self, subject: str, function: Callable[..., Value], *arguments: object) -> Value:
        """Return the result of one task. See `Worker.submit`."""
        worker = self._workers[0]
        worker.submit(subject, function, *arguments)
        while not _ready([worker]):
            pass
        return cast(Value, worker.result())

    def check(self, bot: Entrant, fixture: Fixture) -> None:
        try:
            self.call(f"starting {bot.name}", referee.check, bot, fixture, self._log)
        except CrashError as crash:
            if crash.ply != player.CLOSING:
                raise bot.start_error(f"it {crash}") from None

    def play_all(self, fixtures: Iterator[Fixture], stop: threading.Event) -> Generator[Outcome, None, None]:
        """A game in which a bot takes its process down starts again, with a forfeit at that point."""
        playing: dict[Worker, tuple[Fixture, tuple[Forfeit, ...]]] = {}

        def assign(worker: Worker, fixture: Fixture, crashes: tuple[Forfeit, ...] = ()) -> None:
            playing[worker] = fixture, crashes
            worker.submit(f"game {fixture.number}", referee.play, fixture, crashes, self._log_of(worker))

        for at, fixture in enumerate(islice(fixtures, self._count)):
            if at == len(self._workers):
                self._workers.append(Worker())
            assign(self._workers[at], fixture)
        while playing and not stop.is_set():
            for worker in _ready(list(playing)):
                fixture, crashes = playing.pop(worker)
                self._collect_log(worker)
                try:
                    outcome = cast(Outcome, worker.result())
                except CrashError as crash:
                    name = fixture.seats[crash.seat].name
                    if len(crashes) > 2 * len(fixture.seats):
                        raise PolyblokError(
                            f"game {fixture.number} keeps crashing: the last time, {name} {crash}"
                        ) from None
                    assign(worker, fixture, (*crashes, Forfeit(name, crash.ply, str(crash))))
                    continue
                yield outcome
                if outcome.forfeits and fixture.movetime:  # A bot that ran out of time may be running still.
                    end(worker)
                if following := next(fixtures, None):
                    assign(worker, following)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._ending:
            end(*self._workers)
            for worker in self._workers:
                self._collect_log(worker)

    def _log_of(self, worker: Worker) -> str | None:
        """Each process logs to a file of its own, so that games do not mix."""
        return self._folder and os.path.join(self._folder, str(self._workers.index(worker)))

    def _collect_log(self, worker: Worker) -> None:
        if self._log and (path := self._log_of(worker)) and os.path.exists(path):
            with open(path, "r+b") as lines, open(self._log, "ab") as whole:
                shutil.copyfileobj(lines, whole)
                lines.truncate(0)


def _ready(workers: Sequence[Worker]) -> list[Worker]:
    """Wait a moment at most, and return the workers that have a result."""
    groups = [workers[at : at + _MOST_PIPES] for at in range(0, len(workers), _MOST_PIPES)]
    readable: list[object] = []
    for group in groups:
        readable += wait([worker.pipe for worker in group], 0 if readable else POLL_SECONDS / len(groups))
    return [worker for worker in workers if worker.pipe in readable or worker.has_failed()]
