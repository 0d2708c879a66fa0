"""Plays games in this process or on a `concurrent.futures.Executor`, and makes one of a Dask cluster."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from polyblok._base.errors import ArgumentError, PolyblokError, brief, needs_extra
from polyblok._base.printable import describe
from polyblok.arena import player, referee
from polyblok.arena.outcome import Outcome
from polyblok.arena.referee import Fixture
from polyblok.engines.entrant import Entrant
from polyblok.rules import Rules

Value = TypeVar("Value")

POLL_SECONDS = 0.05  # between looks at whether to stop
_MOST_SUBMITTED = 2000  # keeps a large cluster busy without queueing a whole long match
_CONNECT_SECONDS = 10


class Runner:
    """Where games are played: in this class one after another, in this process."""

    def check(self, bot: Entrant, rules: Rules, movetime: float | None) -> None:
        """Start a bot and close it again, so that a mistake in its name stops a match before the first game."""
        player.check(bot, rules, movetime)

    def play_all(self, fixtures: Iterator[Fixture], stop: threading.Event) -> Generator[Outcome, None, None]:
        """Yield each game as it ends, until `stop` is set. Closing the generator gives up the rest."""
        for fixture in fixtures:
            if stop.is_set():
                return
            yield referee.play(fixture)


class OnExecutor(Runner):
    """Plays on an executor or a Dask client."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor

    def check(self, bot: Entrant, rules: Rules, movetime: float | None) -> None:
        _result(self._submit(player.check, bot, rules, movetime))

    def play_all(self, fixtures: Iterator[Fixture], stop: threading.Event) -> Generator[Outcome, None, None]:
        pending: set[Future[Outcome]] = set()
        try:
            while not stop.is_set():
                for fixture in islice(fixtures, _MOST_SUBMITTED - len(pending)):
                    pending.add(self._submit(referee.play, fixture))
                if not pending:
                    return
                done = wait(pending, POLL_SECONDS, FIRST_COMPLETED).done
                pending -= done
                # Finished games come first, so that none is lost if another raises.
                yield from map(_result, sorted(done, key=lambda future: future.cancelled() or bool(future.exception())))
        finally:
            for future in pending:
                future.cancel()

    def _submit(self, function: Callable[..., Value], *arguments: object) -> Future[Value]:
        future = self._executor.submit(function, *arguments) if hasattr(self._executor, "submit") else None
        if not isinstance(future, Future):
            raise ArgumentError(
                f"give a concurrent.futures.Executor, a Dask client or a number as jobs=, not {brief(self._executor)}"
            )
        return future


def _result(future: Future[Value]) -> Value:
    """Wait for a task. Whatever a bot raises is caught where it runs, so any other error is the executor's."""
    try:
        return future.result()
    except PolyblokError:
        raise
    except Exception as error:
        raise PolyblokError(f"the executor failed: {describe(error)}") from error


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Connect to a Dask scheduler for the length of a `with` block, and give an executor for `Match.run`.

    The workers need polyblok, and any module or engine that the bots name.

    Args:
        address: The scheduler's, such as `"tcp://127.0.0.1:8786"`.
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
