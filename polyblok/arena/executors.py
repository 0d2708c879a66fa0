"""Plays games on a `concurrent.futures.Executor`, and makes one of a Dask cluster."""

from __future__ import annotations

import importlib
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.printable import describe
from polyblok.arena import referee
from polyblok.arena.fixture import Fixture
from polyblok.arena.outcome import Outcome

Value = TypeVar("Value")

_MOST_SUBMITTED = 2000  # keeps a large cluster busy without queueing a whole long match
_CONNECT_SECONDS = 10


def play_all(fixtures: Iterator[Fixture], executor: Executor) -> Generator[Outcome, None, None]:
    """Yield each game as it ends. Those that have not started are cancelled when the generator is closed."""
    pending: set[Future[Outcome]] = set()
    try:
        while True:
            for fixture in islice(fixtures, _MOST_SUBMITTED - len(pending)):
                pending.add(executor.submit(referee.play, fixture))
            if not pending:
                return
            done = wait(pending, return_when=FIRST_COMPLETED).done
            pending -= done
            # Finished games come first, so that none is lost if another raises.
            yield from map(result, sorted(done, key=lambda future: future.cancelled() or bool(future.exception())))
    finally:
        for future in pending:
            future.cancel()


def result(future: Future[Value]) -> Value:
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
    try:
        distributed = importlib.import_module("distributed")
    except ImportError as error:
        raise PolyblokError("a Dask cluster needs the extra 'cluster': pip install 'polyblok[cluster]'") from error
    if not isinstance(address, str) or not address.strip():  # Dask would start a cluster of its own
        raise ArgumentError("give the Dask scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a malformed address gives ValueError, AssertionError or RuntimeError
        raise PolyblokError(f"cannot reach a Dask scheduler at {address}: {describe(error)}") from error
    with client:
        yield client.get_executor(pure=False)
