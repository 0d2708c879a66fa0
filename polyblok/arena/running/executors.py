"""Plays games in this process or on a `concurrent.futures.Executor`, and makes one of a Dask cluster."""

from __future__ import annotations

import importlib
import os
import queue
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from polyblok._base.errors import ArgumentError, PolyblokError, brief, needs_extra
from polyblok._base.printable import describe
from polyblok.arena import referee
from polyblok.arena.outcome import Outcome
from polyblok.arena.referee import Fixture
from polyblok.engines import log
from polyblok.engines.entrant import Entrant

Value = TypeVar("Value")
_Done: TypeAlias = tuple[Value | PolyblokError, bytes]  # what a task returned or raised, and its log

POLL_SECONDS = 0.05  # between looks at whether to stop
_MOST_SUBMITTED = 2000  # keeps a large cluster busy without queueing a whole long match
_BATCH = 16  # games that are submitted between two looks at those that have ended
_CONNECT_SECONDS = 10


class Runner:
    """Where games are played: in this class one after another, in this process.

    Args:
        log: The file for the engines' lines. Those of a game stay together.
    """

    def __init__(self, log: str | None = None) -> None:
        self._log = log

    def check(self, bot: Entrant, fixture: Fixture) -> None:
        """Start a bot and close it again, so that one which cannot play stops a match before the first game."""
        referee.check(bot, fixture, self._log)

    def play_all(self, fixtures: Iterator[Fixture], stop: threading.Event) -> Generator[Outcome, None, None]:
        """Yield each game as it ends, until `stop` is set. Closing the generator gives up the rest."""
        for fixture in fixtures:
            if stop.is_set():
                return
            yield referee.play(fixture, log=self._log)


class _OnExecutor(Runner):
    def __init__(self, executor: Executor, log: str | None) -> None:
        super().__init__(log)
        self._executor = executor

    def check(self, bot: Entrant, fixture: Fixture) -> None:
        self._result(self._submit(_task, self._log is not None, referee.check, bot, fixture))

    def play_all(self, fixtures: Iterator[Fixture], stop: threading.Event) -> Generator[Outcome, None, None]:
        pending: set[Future[_Done[Outcome]]] = set()
        ended: queue.SimpleQueue[Future[_Done[Outcome]]] = queue.SimpleQueue()
        try:
            while not stop.is_set():
                batch = list(islice(fixtures, min(_BATCH, _MOST_SUBMITTED - len(pending))))
                for fixture in batch:
                    pending.add(future := self._submit(_task, self._log is not None, referee.play, fixture))
                    future.add_done_callback(ended.put)
                if not pending:
                    return
                try:
                    future = ended.get(block=not batch, timeout=POLL_SECONDS)
                except queue.Empty:
                    continue
                failures = []
                for each in future, *(ended.get() for _ in range(ended.qsize())):
                    pending.remove(each)
                    try:
                        yield self._result(each)
                    except PolyblokError as error:  # The other games that have ended must not be lost.
                        failures.append(error)
                if failures:
                    raise failures[0]
        finally:
            self._cancel(pending)

    def _submit(self, function: Callable[..., Value], *arguments: object) -> Future[Value]:
        future = self._executor.submit(function, *arguments) if hasattr(self._executor, "submit") else None
        if not isinstance(future, Future):
            raise ArgumentError(
                f"give a concurrent.futures.Executor, a Dask client or a number as jobs=, not {brief(self._executor)}"
            )
        return future

    def _cancel(self, futures: Iterable[Future[Value]]) -> None:
        for future in futures:
            future.cancel()

    def _result(self, future: Future[_Done[Value]]) -> Value:
        """Wait for a task. Whatever a bot raises is caught where it runs, so any other error is the executor's."""
        try:
            result, logged = future.result()
        except PolyblokError:
            raise
        except Exception as error:
            raise PolyblokError(f"the executor failed: {describe(error)}") from error
        if self._log is not None:
            log.add(self._log, logged)
        if isinstance(result, PolyblokError):
            raise result
        return result


class _OnDask(_OnExecutor):
    """Dask's own executor plays games in any order, cancels them one by one, and prints a traceback for each."""

    def __init__(self, executor: Any, log: str | None) -> None:
        super().__init__(executor, log)
        self._client, self._options = executor._client, {**executor._kwargs, "pure": False}
        self._priorities = count(0, -1)

    def _submit(self, function: Callable[..., Value], *arguments: object) -> Future[Value]:
        task = self._client.submit(function, *arguments, priority=next(self._priorities), **self._options)
        return cast(Future[Value], task)

    def _cancel(self, futures: Iterable[Future[Value]]) -> None:
        self._client.cancel(list(futures))


def on_executor(executor: Executor, log: str | None) -> Runner:
    """Return what plays on an executor or a Dask client."""
    executor = executor.get_executor() if hasattr(executor, "get_executor") else executor
    return (_OnDask if type(executor).__module__.startswith("distributed.") else _OnExecutor)(executor, log)


def _task(logs: bool, function: Callable[..., Value], *arguments: object) -> _Done[Value]:
    """It may run on another machine, so its log comes back with it."""
    with tempfile.TemporaryDirectory(prefix="polyblok-") if logs else nullcontext() as folder:
        path = folder and os.path.join(folder, "log")
        result: Value | PolyblokError
        try:
            result = function(*arguments, log=path)
        except PolyblokError as error:
            result = error
        return result, Path(path).read_bytes() if path and os.path.exists(path) else b""


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Connect to a Dask scheduler for the length of a `with` block, and give an executor for `Match.run`.

    The workers need polyblok, and any module or engine that the bots name.

    Args:
        address: The scheduler's address, such as `"tcp://127.0.0.1:8786"`.
    """
    with needs_extra("cluster", "a Dask cluster"):
        distributed = importlib.import_module("distributed")
    if not isinstance(address, str) or not address.strip():  # Dask would start a cluster of its own
        raise ArgumentError("give the Dask scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a malformed address gives ValueError, AssertionError or RuntimeError
        raise PolyblokError(f"cannot reach a Dask scheduler at {address}: {describe(error)}") from error
    with client:
        yield client.get_executor(pure=False)
