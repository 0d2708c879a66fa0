"""A process that runs users' code, one task at a time, and tells whose code it was if it goes down."""

from __future__ import annotations

import math
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import cast

from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.printable import describe
from polyblok._base.process_group import ProcessGroup
from polyblok.arena.player import OvertimeError, Watcher

_GRACE_SECONDS = 5  # for a stopped worker to close its bots
_STUCK_SECONDS = 2  # past a bot's limit: the worker would have acted by now, if the bot had let go of the GIL
_NOBODY = (-1, -1, math.inf, math.inf)  # the seat whose code runs, the ply, its seconds, and when they are over


class CrashError(PolyblokError):
    """A bot took its process down. The message is the rest of a sentence that starts with its name."""

    def __init__(self, cause: str, seat: int, ply: int) -> None:
        super().__init__(cause)
        self.seat, self.ply = seat, ply


class Worker:
    """The parent's side. After a crash or `end`, the next task starts a new process."""

    def __init__(self) -> None:
        self._is_started = False

    def submit(self, subject: str, function: Callable[..., object], *arguments: object) -> None:
        """Have the process call `function(*arguments, watcher)`. Errors call the task `subject`."""
        try:
            task = pickle.dumps((function, arguments))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise ArgumentError(f"with jobs, define each bot at the top level of a module: {error}") from error
        if not self._is_started:
            self._start()
        self._subject, self._acting[:] = subject, _NOBODY
        with suppress(OSError):  # `result` finds out why
            self.pipe.send((subject, task))

    def has_failed(self) -> bool:
        """Tell whether it is dead or stuck. The pipe need not show that: a process that a bot forked keeps it open."""
        return not self._process.is_alive() or self._is_stuck()

    def result(self) -> object:
        """Return what the task returned, once the pipe can be read or the worker has failed.

        Raises:
            CrashError: A bot ended the process, or hung so that it had to be ended.
            PolyblokError: The task raised, or the process was ended from outside.
        """
        with suppress(EOFError, OSError):
            if self.pipe.poll():
                if isinstance(reply := self.pipe.recv(), PolyblokError):
                    raise reply
                return reply
        is_stuck = self._process.is_alive() and self._is_stuck()
        seat, ply, seconds, _ = self._acting
        status = self._reap(0 if is_stuck else _GRACE_SECONDS)
        if is_stuck:
            raise CrashError(str(OvertimeError.after(seconds)), int(seat), int(ply))
        how = f"status {status}" if status >= 0 else f"signal {-status}"
        # SIGKILL and SIGTERM come from outside: from a person, or the system when memory runs out.
        if seat < 0 or status in (-9, -15):
            raise PolyblokError(f"the process for {self._subject} ended with {how}")
        raise CrashError(f"ended its process with {how}", int(seat), int(ply))

    def _is_stuck(self) -> bool:
        return time.monotonic() > self._acting[-1] + _STUCK_SECONDS

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._acting = cast(MutableSequence[float], context.RawArray("d", _NOBODY))
        with _ignoring_ctrl_c(), far_end:
            self._group = ProcessGroup()
            self._process = context.Process(target=_serve, args=(far_end, self._acting, self._group.id))
            self._process.start()
            self._group.add(self._process.pid or 0)
            self._is_started = True

    def _reap(self, seconds: float) -> int:
        self._process.join(seconds)
        self._process.kill()
        self._process.join()
        self._group.kill()
        self.pipe.close()
        self._is_started = False
        return self._process.exitcode or 0


def end(*workers: Worker) -> None:
    """End the processes, and all that their bots started."""
    started, deadline = [each for each in workers if each._is_started], time.monotonic() + _GRACE_SECONDS
    for worker in started:
        worker._process.terminate()
    for worker in started:
        worker._reap(max(0, deadline - time.monotonic()))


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
    """Unwinds a worker's game, which closes its bots."""


class _Parent(Watcher):
    interrupt = _Stopped

    def __init__(self, acting: MutableSequence[float]) -> None:
        self._acting = acting

    def announce(self, seat: int, ply: int, seconds: float) -> None:
        self._acting[:] = seat, ply, seconds, time.monotonic() + seconds


def _serve(pipe: Connection, acting: MutableSequence[float], group: int | None) -> None:
    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise _Stopped

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's. Unlike SIG_IGN, this is not inherited.
    os.dup2(2, 1)  # What bots print must not mix with the report.
    sys.stdout = sys.stderr
    try:
        signal.signal(signal.SIGTERM, stop)
        if group is not None and sys.platform != "win32":
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # To the terminal, another group is in the background.
            os.setpgid(0, group)
        while True:
            subject, task = pipe.recv()
            reply = _run(subject, task, _Parent(acting))
            acting[:] = _NOBODY
            pipe.send(reply)
    except (_Stopped, EOFError, OSError):
        acting[:] = _NOBODY
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sum(not thread.daemon for thread in threading.enumerate()) > 1:  # Python would wait for a bot's thread.
        os._exit(0)


def _run(subject: str, task: bytes, watcher: Watcher) -> object:
    """Return what a task returns, or else an error for the parent to raise."""
    try:
        function, arguments = pickle.loads(task)
    except Exception as error:
        return ArgumentError(f"with jobs, each bot must be importable: {describe(error)}")
    try:
        return function(*arguments, watcher)
    except _Stopped:
        raise
    except BaseException as error:
        failure = error if isinstance(error, PolyblokError) else PolyblokError(f"{subject} failed: {describe(error)}")
        failure.add_note(f"In the worker:\n{traceback.format_exc().rstrip()}")
        return failure
