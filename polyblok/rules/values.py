"""Reads the fields of rule values, which take friendly arguments and store one form of each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from typing import Any, TypeVar

from polyblok._base.arguments import read_count, read_list
from polyblok._base.cells import Cell, read_cell
from polyblok._base.color import COLORS, read_color
from polyblok._base.errors import RulesError, brief
from polyblok._base.printable import prints
from polyblok._core.compiled_rules import MAX_KOMI
from polyblok.rules.pieces import Piece, PieceSet

Choice = TypeVar("Choice", bound=StrEnum)
Kind = TypeVar("Kind")


def freeze(value: object, **fields: object) -> None:
    """Set the fields of a frozen dataclass from its `__init__`."""
    vars(value).update(fields)


def read_items(value: object, name: str) -> tuple[Any, ...]:
    """Return the items of an argument that must be a list."""
    return read_list(value, f"{name} must be a list", error=RulesError)


def read_cell_list(value: object, name: str) -> tuple[Cell, ...]:
    """Return the cells of a list, or of a text with commas or spaces between them."""
    items = value.replace(",", " ").split() if isinstance(value, str) else read_items(value, name)
    return tuple(read_cell(item, error=RulesError) for item in items)


def read_choice(value: object, kind: type[Choice], name: str) -> Choice:
    """Return the member of an enumeration, given itself or its text."""
    for member in kind:
        if isinstance(value, str) and value.strip().lower() == member.value:
            return member
    raise RulesError(f"{name} must be one of {', '.join(kind)}, not {brief(value)}")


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


RANDOM_PIECE = "random"


def read_first_piece(piece: Piece | str, pieces: PieceSet) -> str:
    """Return a piece's name as its set spells it, or `RANDOM_PIECE`."""
    if piece in pieces:
        return pieces[pieces.index(piece)].name
    if isinstance(piece, str) and piece.strip().lower() == RANDOM_PIECE:
        return RANDOM_PIECE
    raise RulesError(f"first_piece must be '{RANDOM_PIECE}' or one of {', '.join(pieces.names)}, not {brief(piece)}")


def read_komi(komi: object, seats: int) -> tuple[int, ...]:
    """Return the points by seat, or nothing if all are 0."""
    if isinstance(komi, Mapping | Set):
        raise RulesError(f"komi must be a list in the order of the seats, not {brief(komi)}")
    points = tuple(read_count(each, "komi", -MAX_KOMI, MAX_KOMI, error=RulesError) for each in read_items(komi, "komi"))
    if len(points) not in (0, seats):
        raise RulesError(f"komi must have a number for each of the {seats} seats, not {len(points)}")
    return points if any(points) else ()


def read_color_count(colors: object, starts: tuple[Cell, ...]) -> int:
    """Return the number of colors, given itself, the colors, or None for one on each start cell."""
    if colors is None:
        if not 2 <= len(starts) <= len(COLORS):
            advice = "give more" if len(starts) < 2 else "give fewer, or set colors and free_start"
            raise RulesError(f"{len(starts)} start cells cannot be one for each of 2 to 4 colors: {advice}")
        return len(starts)
    if isinstance(colors, Iterable) and not isinstance(colors, str):
        listed = tuple(read_color(color, error=RulesError) for color in colors)
        if listed != COLORS[: len(listed)]:
            raise RulesError(
                "colors are always the first two or more of blue, yellow, red and green: give their number"
            )
        colors = len(listed)
    return read_count(colors, "the number of colors", 2, len(COLORS), error=RulesError)
