"""Plays games in local processes.

`ProcessPoolExecutor` would do but for three things: one bot's crash breaks the whole pool and names
nobody, a running game cannot be stopped, and its processes outlive a parent that is killed.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import random
import signal
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any

from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.printable import describe
from polyblok.arena import referee
from polyblok.arena.fixture import Fixture
from polyblok.arena.outcome import Forfeit, Outcome

_GRACE_SECONDS = 5  # for a stopped worker to close its engines
_NOBODY = (-1, -1)


def play_all(fixtures: Iterator[Fixture], jobs: int) -> Generator[Outcome, None, None]:
    """Yield each game as it ends. No process is left when the generator is closed."""
    workers: list[_Worker] = []
    try:
        for fixture in islice(fixtures, jobs):
            workers.append(_Worker())
            workers[-1].assign(fixture)
        busy = list(workers)
        while busy:
            # A process that a bot forked keeps the pipe of a dead worker open, hence the timeout.
            ready = wait([worker.pipe for worker in busy], timeout=1)
            for worker in [worker for worker in busy if worker.pipe in ready or not worker.process.is_alive()]:
                if outcome := worker.collect():
                    yield outcome
                    if following := next(fixtures, None):
                        worker.assign(following)
                    else:
                        busy.remove(worker)
    finally:
        for worker in workers:
            worker.process.terminate()
        for worker in workers:
            worker.reap()


class _Worker:
    """A process that plays one game at a time, and is replaced if a bot takes it down."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.acting = context.RawArray("i", _NOBODY)  # the seat whose code runs, and the ply
        self.process = context.Process(target=_serve, args=(far_end, self.acting))
        with _ignoring_ctrl_c(), far_end:
            self.process.start()

    def assign(self, fixture: Fixture, crashes: tuple[Forfeit, ...] = ()) -> None:
        self.fixture, self.crashes = fixture, crashes
        self.acting[:] = _NOBODY
        try:
            task = pickle.dumps((fixture, crashes))
        except (pickle.PicklingError, AttributeError) as error:
            raise ArgumentError(f"with jobs, define each bot at the top level of a module: {error}") from error
        with suppress(OSError):  # `collect` finds out why
            self.pipe.send_bytes(task)

    def collect(self) -> Outcome | None:
        """Return the finished game. After a crash, start it again with a forfeit at that point, and return None."""
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                reply: Outcome | PolyblokError = self.pipe.recv()
                if isinstance(reply, PolyblokError):
                    raise reply
                return reply
        self.reap()
        (seat, ply), status = self.acting, self.process.exitcode or 0
        how = f"status {status}" if status >= 0 else f"signal {-status}"
        # SIGKILL and SIGTERM come from outside: from a person, or the system when memory runs out.
        if seat < 0 or status in (-9, -15) or len(self.crashes) > 2 * len(self.fixture.seats):
            raise PolyblokError(f"the process that played game {self.fixture.number} ended with {how}")
        crash = Forfeit(self.fixture.seats[seat].name, ply, f"ended its process with {how}")
        self._start()
        self.assign(self.fixture, (*self.crashes, crash))
        return None

    def reap(self) -> None:
        self.process.join(_GRACE_SECONDS)
        self.process.kill()
        self.process.join()
        self.pipe.close()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process started meanwhile ignores it too, and so prints no traceback if it comes during the imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


class _Stopped(KeyboardInterrupt):
    """Unwinds a worker's game, which closes its engines."""


def _serve(pipe: Connection, acting: Any) -> None:
    def announce(seat: int, ply: int) -> None:
        acting[:] = seat, ply

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)
        acting[:] = _NOBODY
        raise _Stopped

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's. Unlike SIG_IGN, this is not inherited.
    os.dup2(2, 1)  # What bots print must not mix with the report.
    try:
        signal.signal(signal.SIGTERM, stop)
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        while True:
            task = pipe.recv_bytes()
            try:
                fixture, crashes = pickle.loads(task)
            except Exception as error:
                pipe.send(ArgumentError(f"with jobs, each bot must be importable: {describe(error)}"))
                continue
            random.seed(fixture.game_seed)  # for the many bots that call `random.choice`
            pipe.send(referee.play(fixture, crashes, announce))
    except (_Stopped, EOFError, OSError):
        acting[:] = _NOBODY
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)
