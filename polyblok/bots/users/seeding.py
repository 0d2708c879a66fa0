"""Gives a game its own stream from the `random` module, for the many bots that call `random.choice`."""

from __future__ import annotations

import functools
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_THREAD = threading.local()
_SHARED: random.Random = vars(random)["_inst"]  # of which the module's functions are methods


@contextmanager
def as_random_module(rng: random.Random) -> Iterator[None]:
    """Let the `random` module go on from a generator's state for a while, and then from its own again."""
    programs = random.getstate()
    random.setstate(rng.getstate())
    try:
        yield
    finally:
        random.setstate(programs)


@contextmanager
def as_threads_random_module(rng: random.Random) -> Iterator[None]:
    """The same for this thread alone, since other games and an executor's own threads draw numbers meanwhile."""
    _redirect()
    earlier, _THREAD.rng = getattr(_THREAD, "rng", None), rng
    try:
        yield
    finally:
        _THREAD.rng = earlier


@functools.cache
def _redirect() -> None:
    """Let the functions that touch the state, on which all others are built, use the thread's generator if any."""
    for name in "random", "getrandbits", "gauss", "seed", "getstate", "setstate":
        function = functools.partial(_call, getattr(random.Random, name))
        setattr(random, name, function)
        setattr(_SHARED, name, function)


def _call(method: Callable[..., object], *arguments: object, **keywords: object) -> object:
    return method(getattr(_THREAD, "rng", None) or _SHARED, *arguments, **keywords)
