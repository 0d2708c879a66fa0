"""The bot in one seat of one game, held to the time limit if there is one."""

from __future__ import annotations

import ctypes
import math
import os
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from typing import TypeVar

from polyblok._base.errors import PolyblokError
from polyblok.bots.policy import Policy, ask
from polyblok.engines import entrant
from polyblok.engines.gtp import START_SECONDS, TIME_MARGIN
from polyblok.game.base import BaseGame
from polyblok.rules import Rules
from polyblok.rules.actions import MoveLike

Value = TypeVar("Value")

CLOSING = 2**31 - 1  # a ply that no game reaches: a crash in `close` forfeits nothing
_CLOSE_SECONDS = 5


class OvertimeError(PolyblokError):
    """A bot ran out of time. The message is the rest of a sentence that starts with its name."""

    @classmethod
    def after(cls, seconds: float) -> OvertimeError:
        return cls(f"ran out of time: it did not answer within {seconds:g} s")


class Watcher:
    """Whoever watches over a game from outside its process. This class stands for nobody.

    Attributes:
        interrupt: The exception that stops the game. Any other that comes out of a bot's code is the bot's fault.
    """

    interrupt: type[BaseException] = KeyboardInterrupt

    def announce(self, seat: int, ply: int, seconds: float) -> None:
        """Take note that a bot's code is about to run, and how long it may take."""


class Player:
    """Under a time limit a Python bot lives in a thread of its own, which can be left behind if it hangs."""

    def __init__(self, bot: entrant.Entrant, seat: int, movetime: float | None, watcher: Watcher) -> None:
        self._bot, self._seat, self._movetime, self._watcher = bot, seat, movetime, watcher
        self._is_timed = movetime is not None and not bot.is_engine  # An engine's client keeps its time.
        self._thread: _Thread | None = None
        self._policy: Policy | None = None
        self._folder: str | None = None

    def start(self, seed: int, ply: int) -> None:
        def start() -> Policy:
            make = self._bot.load()
            self._folder = os.getcwd()  # A module is imported only once, so a change of folder by that must last.
            return make(seed)

        self._policy = self._call(start, ply, START_SECONDS)

    def choose(self, game: BaseGame, ply: int) -> tuple[MoveLike, float]:
        """Return the bot's move, and the seconds that it took."""

        def choose() -> tuple[MoveLike, float]:
            assert self._policy is not None
            started = time.perf_counter()
            return ask(self._policy, game, seconds=self._movetime), time.perf_counter() - started

        limit = self._movetime or math.inf
        move, seconds = self._call(choose, ply, limit)
        if self._is_timed and seconds > limit + TIME_MARGIN:  # A bot that holds the GIL keeps its timer waiting too.
            raise OvertimeError.after(limit)
        return move, seconds

    def close(self) -> None:
        """Close the bot, and go back to the folder in which it started."""
        try:
            self._call(lambda: entrant.close(self._policy), CLOSING, _CLOSE_SECONDS)
        except BaseException as error:
            if isinstance(error, self._watcher.interrupt):
                raise
        if self._thread:
            self._thread.end()
        if self._folder and self._bot.is_program:
            with suppress(OSError):
                os.chdir(self._folder)

    def _call(self, function: Callable[[], Value], ply: int, seconds: float) -> Value:
        self._watcher.announce(self._seat, ply, seconds if self._is_timed else math.inf)
        if not self._is_timed:
            return function()
        self._thread = self._thread or _Thread()
        future: Future[Value] = Future()
        try:
            self._thread.submit(function, future)
            if wait([future], seconds + TIME_MARGIN).not_done:
                raise OvertimeError.after(seconds)
        except BaseException:
            self._thread.interrupt()
            self._thread = None
            raise
        return future.result()


def check(bot: entrant.Entrant, rules: Rules, movetime: float | None, watcher: Watcher | None = None) -> None:
    """Start a bot and close it again, or raise an error that names it and says why it cannot play."""
    with closing(Player(bot, 0, movetime, watcher or Watcher())) as player, bot.starting(rules):
        player.start(0, 0)


class _Thread:
    """Makes calls one after another. Unlike a `ThreadPoolExecutor`'s, it does not keep the program from ending."""

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def submit(self, function: Callable[[], Value], future: Future[Value]) -> None:
        def call() -> None:
            try:
                value = function()
            except BaseException as error:
                future.set_exception(error)
            else:
                future.set_result(value)

        self._calls.put(call)

    def end(self) -> None:
        self._calls.put(None)

    def interrupt(self) -> None:
        """Raise `SystemExit` in the call that runs, as soon as it is in Python code, and end."""
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
        )
        self.end()

    def _serve(self) -> None:
        while call := self._calls.get():
            call()
