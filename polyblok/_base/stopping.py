"""How a long call learns that it should return."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from polyblok._base.errors import ArgumentError, brief

Item = TypeVar("Item")


class Stop(Protocol):
    """A `threading.Event`, or anything else with its `is_set`."""

    def is_set(self) -> bool: ...


def read_stop(stop: Stop | None) -> Stop | None:
    """Check a `stop=` argument."""
    if stop is not None and not callable(getattr(stop, "is_set", None)):
        raise ArgumentError(f"stop must be a threading.Event or None, not {brief(stop)}")
    return stop


class Deadline:
    """A `Stop` that is set so many seconds from now, or as soon as another is."""

    def __init__(self, seconds: float = math.inf, stop: Stop | None = None) -> None:
        self._end, self._stop = time.perf_counter() + seconds, read_stop(stop)

    def left(self) -> float:
        """Return the seconds until it is set: none or fewer if it is."""
        return 0 if self._stop is not None and self._stop.is_set() else self._end - time.perf_counter()

    def is_set(self) -> bool:
        return self.left() <= 0

    def within(self, seconds: float) -> Deadline:
        """Return one that is set so many seconds from now at the latest."""
        return Deadline(min(seconds, self.left()), self._stop)

    def share(self, part: float) -> Deadline:
        """Return one that has a part of the time that is left."""
        return Deadline(part * self.left(), self._stop)

    def limit(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yield the first item in any case, and the others until it is set."""
        for item in items:
            yield item
            if self.is_set():
                return
