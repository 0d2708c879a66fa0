"""Reads the fields of a saved game, and says where it is damaged."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from polyblok._base.errors import FormatError, PolyblokError, brief

Kind = TypeVar("Kind")

_JSON_NAMES = {list: "a list", dict: "an object", str: "a string", int: "a whole number"}


def field(data: dict[str, Any], key: str, kind: type[Kind]) -> Kind:
    """Return a field that must be there, and be of one type."""
    if key not in data:
        raise FormatError(f"the saved game is damaged: '{key}' is missing")
    value = data[key]
    if not isinstance(value, kind) or isinstance(value, bool):
        raise FormatError(f"the saved game is damaged: '{key}' must be {_JSON_NAMES[kind]}, not {brief(value)}")
    return value


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Report whatever the rules refuse as damage to this part of the saved game."""
    try:
        yield
    except FormatError:
        raise
    except PolyblokError as error:
        raise FormatError(f"the saved game is damaged in {part}: {error}") from error
