"""Makes text from files, engines and errors safe to print."""

from __future__ import annotations

import itertools
import re
import sys
import unicodedata

from polyblok._base.errors import PolyblokError

_LONGEST_ERROR = 600
# What emoji and some scripts are spelled with, and `str.isprintable` refuses: the non-joiner and the joiner, the tags
# of a region's flag, and emoji that are newer than this Python.
_SPELLING = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f300-\U0001faff]")


def prints(mark: str) -> bool:
    """Tell whether a character can stand in a line of text."""
    return mark.isprintable() or _SPELLING.match(mark) is not None


def printable(text: str) -> str:
    """Return text with a space for each control that a terminal would obey. Lines and tabs stay."""
    return "".join(" " if unicodedata.category(mark) == "Cc" and mark not in "\n\t" else mark for mark in text)


def one_line(text: str) -> str:
    """Return text for one line of a message, with a space for each run of characters that do not print."""
    runs = ("".join(marks).strip() for is_kept, marks in itertools.groupby(text, prints) if is_kept)
    return " ".join(filter(None, runs))


def encodable(text: str, errors: str, encoding: str | None = None) -> str:
    """Return text without the characters that an encoding lacks, by default that of standard output."""
    encoding = encoding or sys.stdout.encoding or "utf-8"
    return text.encode(encoding, errors).decode(encoding)


def describe(error: BaseException) -> str:
    """Return any error as one line of bounded length, with its type unless it is one of polyblok's."""
    try:
        message = str(error)
    except Exception:
        message = ""
    if not isinstance(error, PolyblokError):
        message = f"{type(error).__name__}: {message}".removesuffix(": ")
    return one_line(message[:_LONGEST_ERROR])


def describe_file_error(error: BaseException) -> str | None:
    """Return "file: cause" for an error that names a file, and None for any other."""
    if isinstance(error, OSError) and error.filename is not None:
        return one_line(f"{error.filename}: {error.strerror}")
    return None


def cause_of(error: BaseException) -> str:
    """Return any error as `describe` does, but a file's as "file: cause"."""
    return describe_file_error(error) or describe(error)
