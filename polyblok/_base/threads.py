"""Spreads the parts of a long call over threads."""

from __future__ import annotations

from collections.abc import Callable

from polyblok._base.arguments import read_count

MAX_THREADS = 256


def read_threads(value: object) -> int:
    """Check a `threads=` argument. More than MAX_THREADS would only cost memory, so they are not started."""
    return min(read_count(value, "threads", 1), MAX_THREADS)


def run_parts(work: Callable[[int], None], parts: int, threads: int, failures: list[BaseException]) -> None:
    """Call `work(part)` once for each part, on this thread and up to `threads - 1` others.

    The first exception, Ctrl-C included, goes into `failures` and is raised once every thread has
    stopped. Work that takes long should give up when `failures` is no longer empty.
    """
    if min(threads, parts) <= 1:
        for part in range(parts):
            work(part)
        return

    import threading

    remaining = iter(range(parts))

    def take_parts() -> None:
        try:
            for part in remaining:
                if failures:
                    return
                work(part)
        except BaseException as failure:
            failures.append(failure)

    helpers = []
    try:
        for _ in range(min(threads, parts) - 1):
            helper = threading.Thread(target=take_parts, daemon=True)
            try:
                helper.start()
            except RuntimeError:  # The system has no more threads to give; those that run do all the parts.
                break
            helpers.append(helper)
        take_parts()
        for helper in helpers:
            while helper.is_alive():
                helper.join(0.05)  # On Windows, Ctrl-C cannot break into a wait without a timeout.
    except BaseException as failure:
        failures.append(failure)
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
