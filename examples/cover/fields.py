"""Checks JSON's values against annotations, for requests and for the saves in them."""

import dataclasses
import inspect
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

KINDS = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


class MalformedError(Exception):
    """A request lacks a field or has a wrong one."""

    def __init__(self, place: str, fault: str) -> None:
        super().__init__(f"{place or 'the request'}: {fault}")


def read(kind: Any, value: object, place: str) -> Any:
    """Return a value as its annotation has it. `Annotated` adds the `range` of a number, or of a length."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        value, allowed = read(inner[0], value, place), inner[1]
        is_number = isinstance(value, int)
        if (value if is_number else len(value)) not in allowed:
            limit = f"be from {allowed[0]} to" if is_number else "have a length of at most"
            raise MalformedError(place, f"it must {limit} {allowed[-1]}")
        return value
    if origin is Literal:
        if type(value) is not type(inner[0]) or value not in inner:
            raise MalformedError(place, f"it must be {' or '.join(map(repr, inner))}")
        return value
    if kind is object:
        return value
    if origin in (Union, UnionType):
        return read(next((each for each in inner if _json_type(each) is type(value)), inner[0]), value, place)
    if type(value) is not _json_type(kind):
        raise MalformedError(place, f"it must be {KINDS[_json_type(kind)]}")
    if dataclasses.is_dataclass(kind):
        return kind(**read_arguments(kind, value, place))
    if origin is list:
        return [read(inner[0], item, f"{place}.{index}") for index, item in enumerate(value)]
    return value


def read_arguments(function: Callable[..., object], fields: dict[str, object], place: str = "") -> dict[str, Any]:
    """Return an object's fields as the keyword-only arguments of a function or a class."""
    known = {
        name: each for name, each in inspect.signature(function).parameters.items() if each.kind is each.KEYWORD_ONLY
    }
    arguments = {}
    for name, parameter in known.items():
        if name in fields:
            arguments[name] = read(parameter.annotation, fields[name], f"{place}.{name}" if place else name)
        elif parameter.default is parameter.empty:
            raise MalformedError(f"{place}.{name}" if place else name, "it is missing")
    if unknown := [name for name in fields if name not in known]:
        raise MalformedError(place, f"it has no field {unknown[0][:60]!r}")
    return arguments


def _json_type(kind: Any) -> type:
    if get_origin(kind) is Annotated:
        return _json_type(get_args(kind)[0])
    return dict if dataclasses.is_dataclass(kind) else get_origin(kind) or kind
