"""Writes a file whole or not at all."""

from __future__ import annotations

import contextlib
import os
import shutil
from typing import TypeAlias

from polyblok._core.errors import ArgumentError, brief

PathLike: TypeAlias = str | os.PathLike[str]


def read_path(path: object) -> str:
    """Return a caller's path as text. `open` alone would take a number for a file descriptor."""
    if isinstance(path, str | os.PathLike) and "\0" not in (name := os.fsdecode(path)):
        return name
    raise ArgumentError(f"expected the path of a file, not {brief(path)}")


def write_whole(path: PathLike, text: str) -> None:
    """Write text as UTF-8. Whatever goes wrong, the file holds either all of it or what it held before.

    A symbolic link is followed, and a file that exists keeps its permissions.

    Raises:
        OSError: The file cannot be written. The error names `path`.
    """
    name, data = read_path(path), text.encode()
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or /dev/stdout must not be replaced
            with open(name, "wb") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _replace(target: str, data: bytes) -> None:
    exists = os.path.exists(target)
    if exists:
        open(target, "ab").close()  # A rename would go through even if the file is write-protected.
    draft = os.path.join(os.path.dirname(target), f".polyblok-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if exists:
                shutil.copymode(target, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
