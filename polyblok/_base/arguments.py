"""Checks on the numbers that callers pass."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeGuard, cast

from polyblok._base.errors import ArgumentError, PolyblokError, brief


def as_integer(value: object) -> int | None:
    """Return the value of a Python or NumPy integer, and None for anything else, a bool included."""
    if type(value).__name__ == "bool":  # NumPy's has that name too, and converts to an index before NumPy 2.3.
        return None
    try:
        return int(operator.index(value))  # type: ignore[arg-type]
    except TypeError:
        return None


def read_count(
    value: object, name: str, least: int = 0, most: int | None = None, *, error: type[PolyblokError] = ArgumentError
) -> int:
    """Return `value` as an int within its bounds, or raise an error that calls it `name`."""
    number = as_integer(value)
    if number is None or number < least or (most is not None and number > most):
        bounds = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise error(f"{name} must be a whole number {bounds}, not {brief(value)}")
    return number


def read_number(value: object, name: str, least: float, most: float) -> float:
    """Return `value` as a float within its bounds, or raise an error that calls it `name`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= cast(float, value) <= most:
        raise ArgumentError(f"{name} must be a number from {least:g} to {most:g}, not {brief(value)}")
    return float(value)


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Tell whether a value has items. A string does not count, nor does a NumPy array that is one bare number."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) != 0


def read_list(value: object, expected: str, *, error: type[PolyblokError] = ArgumentError) -> tuple[Any, ...]:
    """Return the items of any iterable but a string, which is refused and not split into letters."""
    if not is_list(value):
        raise error(f"{expected}, not {brief(value)}")
    return tuple(value)


def read_seed(value: object) -> int:
    """Return a seed as 64 bits. None draws a fresh one from the operating system."""
    if value is None:
        return int.from_bytes(os.urandom(8))
    number = as_integer(value)
    if number is None:
        raise ArgumentError(f"seed must be a whole number or None, not {brief(value)}")
    return number % 2**64


def check_callback(value: object, name: str) -> None:
    """Refuse anything but a function or None, before the work that would call it."""
    if not (value is None or callable(value)):
        raise ArgumentError(f"{name} must be a function such as print, or None, not {brief(value)}")
