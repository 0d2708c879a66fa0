"""Checks shared by the rule values, which take friendly arguments and store one form of each."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

from polyblok._base.arguments import read_list
from polyblok._base.cells import Cell, cell_items, read_cell
from polyblok._base.color import COLORS, Color, read_color
from polyblok._base.errors import RulesError, brief, did_you_mean
from polyblok._base.printable import prints

Choice = TypeVar("Choice", bound=StrEnum)
Kind = TypeVar("Kind")

_MOST_ITEMS = 4096  # more than a board has cells, or a set pieces


def freeze(value: object, **fields: object) -> None:
    """Set the fields of a frozen dataclass from its `__init__`."""
    vars(value).update(fields)


@contextmanager
def in_field(field: str) -> Iterator[None]:
    """Note on an error which field of the rules is to blame, for `with_field`."""
    try:
        yield
    except RulesError as error:
        vars(error).setdefault("_field", field)
        raise


def with_field(error: Exception) -> str:
    """Return an error's message, after the field that is to blame unless it begins with that."""
    field, message = vars(error).get("_field", ""), str(error)
    return message if message.startswith(field) else f"{field}: {message}"


def check_keys(keys: Collection[str], known: Sequence[str], name: str, needed: Sequence[str] = ()) -> None:
    """Refuse the fields of a table unless all are known, and the needed ones are there."""
    for key in keys:
        if key not in known:
            raise RulesError(
                f"{brief(key)} is not a field of {name}{did_you_mean(key, known)}: there are {', '.join(known)}"
            )
    for key in needed:
        if key not in keys:
            raise RulesError(f"'{key}' is missing from {name}")


def read_items(value: object, name: str, most: int = _MOST_ITEMS) -> tuple[Any, ...]:
    """Return the items of an argument that must be a list. One that is far too long is refused before they are read."""
    items = read_list(value, f"{name} must be a list", error=RulesError)
    if len(items) > most:
        raise RulesError(f"{name} has {len(items):,} items, which is more than any rules can have")
    return items


def read_cell_list(value: object, name: str) -> tuple[Cell, ...]:
    """Return one cell, the cells of a list, or those of a text with commas or spaces between them."""
    return tuple(read_cell(item, error=RulesError) for item in read_items(cell_items(value), name))


def read_choice(value: object, kind: type[Choice], name: str) -> Choice:
    """Return the member of an enumeration, given itself or its text."""
    for member in kind:
        if isinstance(value, str) and value.strip().lower() == member.value:
            return member
    raise RulesError(f"{name} must be one of {', '.join(kind)}, not {brief(value)}{did_you_mean(value, kind)}")


def read_color_in(field: str, value: object, count: int) -> Color:
    """Return one of the first `count` colors, which a field names."""
    with in_field(field):
        try:
            return read_color(value, count, error=RulesError)
        except RulesError as error:
            raise RulesError(f"{error}{did_you_mean(value, map(str, COLORS[:count]))}") from None


def read_flag(value: object, name: str) -> bool:
    """Return a bool. Anything else is refused, since "false" would count as true."""
    if not isinstance(value, bool):
        raise RulesError(f"{name} must be True or False, not {brief(value)}")
    return value


def read_instance(value: object, kind: type[Kind], name: str) -> Kind:
    """Return a value that must be of one class."""
    if not isinstance(value, kind):
        raise RulesError(f"{name} must be a {kind.__name__}, not {brief(value)}")
    return value


def read_name(value: object, name: str, longest: int) -> str:
    """Return a name that can be printed on one line."""
    text = value.strip() if isinstance(value, str) and all(map(prints, value)) else ""
    if len(text) > longest or not text.strip(" \u200c\u200d"):
        raise RulesError(f"{name} must be 1 to {longest} printable characters, not {brief(value)}")
    return text
