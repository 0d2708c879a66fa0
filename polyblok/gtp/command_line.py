"""Splits an engine's command into words."""

from __future__ import annotations

import os
import re
import shlex

from polyblok._base.errors import ArgumentError, brief

# A single quote opens only where a word or a value begins, and closes only where one ends, as O'Brien's does not.
_QUOTED = re.compile(r""" "(?P<double>[^"]*)" | (?<![^\s="']) '(?P<single>.*?)' (?![^\s"]) """, re.VERBOSE | re.DOTALL)
_WORD = re.compile(rf"""(?: {_QUOTED.pattern} | (?<=\S)' | [^\s"'] )+ | (?P<unclosed>["'])""", re.VERBOSE | re.DOTALL)


def read_command(command: object) -> list[str]:
    """Return the program and its arguments, from a text, a path or a list."""
    words = [command] if isinstance(command, os.PathLike) else command
    if isinstance(command, str):
        try:
            words = split_for_windows(command) if os.name == "nt" else shlex.split(command)
        except ValueError as error:
            raise ArgumentError(f"cannot read the engine's command {brief(command)}: {str(error).lower()}") from None
    if not (isinstance(words, list | tuple) and words and all(isinstance(word, str | os.PathLike) for word in words)):
        raise ArgumentError(
            f"expected an engine's command, such as 'pentobi-gtp --nobook --level 3', not {brief(command)}"
        )
    return [os.path.expanduser(words[0]), *map(os.fspath, words[1:])]


def split_for_windows(command: str) -> list[str]:
    """As `shlex.split`, but a backslash escapes nothing and an apostrophe within a word quotes nothing."""
    words = list(_WORD.finditer(command))
    if any(word["unclosed"] for word in words):
        raise ValueError("no closing quotation")
    return [_QUOTED.sub(r"\g<double>\g<single>", word[0]) for word in words]
