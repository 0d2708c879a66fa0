"""Reads text as people save it, and writes a file whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import math
import os
import shutil
from collections.abc import Iterator
from typing import TypeAlias

from polyblok._base.errors import ArgumentError, FormatError, brief

PathLike: TypeAlias = str | os.PathLike[str]

MAX_SIZE = 32 * 2**20


def read_path(path: object) -> str:
    """Return a caller's path as text. `open` alone would take a number for a file descriptor."""
    if isinstance(path, str | os.PathLike) and (name := os.fsdecode(path)) and "\0" not in name:
        return name
    raise ArgumentError(f"expected the path of a file, not {brief(path)}")


def read_bytes(path: PathLike) -> bytes:
    """Return a file's bytes, but of an endless one only enough for `decode` to refuse it."""
    with open(read_path(path), "rb") as stream:
        return stream.read(MAX_SIZE + 1)


@contextlib.contextmanager
def blamed(path: PathLike) -> Iterator[None]:
    """Put the file's name before whatever is wrong with its contents."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{os.fsdecode(path)}: {error}") from None


def decode(data: str | bytes, legacy: str | None = None, *, limit: int = MAX_SIZE) -> str:
    """Return text without a byte order mark, and with a line feed for each line's end.

    Bytes may be UTF-8, UTF-16 or UTF-32, or else in the `legacy` encoding, or else Latin-1.
    """
    if not isinstance(data, str | bytes | bytearray):
        raise ArgumentError(f"expected the text itself as str or bytes, not {brief(data)}")
    if len(data) > limit:
        raise FormatError(f"it is larger than the limit of {limit // 2**20} MiB")
    text = data if isinstance(data, str) else _decode(data, legacy)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, legacy: str | None) -> str:
    import json

    from charset_normalizer import from_bytes

    # A sample of one byte and no threshold turn off the rating of how much the result looks like prose. Records
    # and logs are mostly punctuation, and by that rating valid UTF-8 can lose to Latin-1 or to UTF-16.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), legacy or "cp1252", "latin_1"]
    matches = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    return str(min(matches, key=lambda match: match.encoding == "latin_1"))  # It takes any bytes, so it comes last.


def write_whole(path: PathLike, contents: str | bytes) -> None:
    """Write bytes, or text as UTF-8. Whatever goes wrong, the file holds either all of it or what it held before.

    A symbolic link is followed, and a file that exists keeps its permissions.

    Raises:
        OSError: The file cannot be written. The error names `path`.
    """
    name, data = read_path(path), contents.encode() if isinstance(contents, str) else contents
    try:
        if os.path.exists(name) and not os.path.isfile(name):  # a pipe or /dev/stdout must not be replaced
            with open(name, "wb") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def check_writable(path: PathLike) -> None:
    """Raise the `OSError` that `write_whole` would, as far as that can be foreseen, before work is spent."""
    name = read_path(path)
    folder = os.path.dirname(target := os.path.realpath(name))
    if os.path.isdir(target):
        number = errno.EISDIR
    elif not os.path.exists(name) and not os.path.isdir(folder):
        number = errno.ENOENT
    elif not os.access(name if os.path.exists(name) else folder, os.W_OK):
        number = errno.EACCES
    else:
        return
    raise OSError(number, os.strerror(number), name)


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
