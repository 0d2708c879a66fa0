"""The file of `--log`: what passed between polyblok and its engines."""

from __future__ import annotations

import os
import re
import threading
from dataclasses import dataclass
from datetime import datetime

from polyblok._base.errors import ArgumentError
from polyblok._base.files import check_writable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_TIME = re.compile(rb"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} ")
_WRITING = threading.Lock()  # On Windows, two appends at once can overwrite each other.


@dataclass(frozen=True)
class Log:
    """Adds lines to a file, each after the time and a label. Several threads may share it."""

    path: str
    label: str

    def write(self, lines: str) -> None:
        """Add one or more lines. A control character is written as its escape."""
        start = f"{datetime.now().isoformat(' ', 'milliseconds')} {self.label} "
        text = _CONTROL.sub(lambda mark: f"\\x{ord(mark[0]):02x}", start + lines.replace("\n", f"\n{start}"))
        add(self.path, f"{text}\n".encode(errors="backslashreplace"))

    def note(self, remark: str) -> None:
        """Add a line of polyblok's own."""
        self.write(f"# {remark}")


def check_log(path: str) -> None:
    """Refuse a file that holds anything but a log, such as openings, rules or a bot's code, or cannot be written."""
    check_writable(path)
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if (start := file.read(32)) and not _TIME.match(start):
                raise ArgumentError(f"the log needs a file of its own, and {path} contains something else")


def add(path: str, data: bytes) -> None:
    """Append to a file, which is made if it is missing."""
    with _WRITING, open(path, "ab") as file:
        file.write(data)
