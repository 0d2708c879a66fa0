"""Reads the numbers in commands, and keeps the values of `param` and `param_base`."""

from __future__ import annotations

import re
from typing import TypeAlias

from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, brief
from polyblok.bots.champion import MAX_SIMULATIONS

Parameters: TypeAlias = dict[str, bool | int | float]

# Pentobi's names, of past versions too, and its defaults. Only `fixed_simulations` and `use_book` have an effect.
PARAMETERS: Parameters = {
    "avoid_symmetric_draw": True,
    "exploration_constant": 0.4,
    "fixed_simulations": 0,
    "rave_child_max": 2000.0,
    "rave_parent_max": 50_000.0,
    "rave_weight": 0.7,
    "reuse_subtree": True,
    "use_book": False,
}
BASE_PARAMETERS: Parameters = {"accept_illegal": False, "resign": True}

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]{1,30}\.?|[0-9]{0,30}\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")


def read_whole(word: str, least: int | None = None) -> int:
    if not _WHOLE.fullmatch(word) or (least is not None and int(word) < least):
        raise ArgumentError(f"expected a whole number{_from(least)}, not {brief(word)}")
    return int(word)


def read_decimal(word: str, least: int | None = None) -> float:
    if not _DECIMAL.fullmatch(word) or (least is not None and float(word) < least):
        raise ArgumentError(f"expected a number{_from(least)}, not {brief(word)}")
    return float(word)


def _from(least: int | None) -> str:
    return "" if least is None else f" of {least} or more"


def get_or_set(parameters: Parameters, key: str | None, value: str | None) -> str:
    """Return all the parameters, one on each line, or set one to a value of the type that it has."""
    if key is None:
        return "\n".join(f"{name} {number:g}" for name, number in parameters.items())
    if key not in parameters:
        raise ArgumentError(f"unknown parameter {brief(key)}: there are {', '.join(parameters)}")
    if value is None:
        raise ArgumentError(f"expected a value after {key}")
    if isinstance(parameters[key], float):
        parameters[key] = read_decimal(value)
    elif isinstance(parameters[key], bool):
        parameters[key] = bool(read_count(read_whole(value), key, 0, 1))
    else:
        parameters[key] = read_count(read_whole(value), key, 0, MAX_SIMULATIONS)
    return ""
