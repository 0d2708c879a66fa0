"""Child processes that end with this one, even if it is killed while they are too busy to notice."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys

# The guard's input ends when this process does. Windows has no groups, so there it is sent the child's id.
_GUARD = """
import os, signal, sys, time
children = sys.stdin.read().split()
if sys.platform == "win32":
    for child in children:
        os.kill(int(child), signal.SIGTERM)
else:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(0, signal.SIGTERM)
    time.sleep(2)
    os.killpg(0, signal.SIGKILL)
"""


class ProcessGroup:
    """A process group that is led by a guard: a small process that waits for this one to end, and then ends the group.

    Attributes:
        id: For a child to join the group by. None on Windows, and in a frozen program, which can start no guard.
    """

    def __init__(self) -> None:
        self._guard: subprocess.Popen[bytes] | None = None
        self.id: int | None = None
        if sys.executable and not getattr(sys, "frozen", False):
            command, silent = [sys.executable, "-I", "-S", "-c", _GUARD], subprocess.DEVNULL
            group = None if sys.platform == "win32" else 0
            self._guard = subprocess.Popen(
                command, 0, stdin=subprocess.PIPE, stdout=silent, stderr=silent, process_group=group
            )
            self.id = None if group is None else self._guard.pid

    def add(self, child: int) -> None:
        """Tell the guard of a child's process id."""
        if self._guard and self._guard.stdin:
            with contextlib.suppress(OSError):
                self._guard.stdin.write(b"%d\n" % child)

    def kill(self) -> None:
        """End the guard, and every process that joined the group or was started by one that did."""
        guard, self._guard = self._guard, None
        if guard:
            with guard, contextlib.suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    guard.kill()
                else:
                    os.killpg(guard.pid, signal.SIGKILL)
