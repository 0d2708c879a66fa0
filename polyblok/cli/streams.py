"""Standard streams that are closed, or that lead to a closed pipe."""

from __future__ import annotations

import errno
import os
import sys


def open_closed() -> None:
    """Put the null device in place of each stream that the process was started without.

    Each takes the lowest free descriptor, which is its own. A file that a command opens later could otherwise
    get that number, and with it whatever a bot or an engine prints.
    """
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace", closefd=False))


def is_closed_pipe(error: BaseException) -> bool:
    """Tell whether writing failed because the reader has gone, as after `| head`. Windows reports that as EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def drop_unwritable() -> None:
    """Discard buffered output that cannot be written. Python would try again at exit, complain and give status 120."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
