"""The options in the name of a bot or of rules: `depth=2,komi=[0,3]`. Reading them runs nothing."""

from __future__ import annotations

import contextlib
import itertools
import re
import warnings

from polyblok._base.errors import ArgumentError, PolyblokError, brief

_DEEPEST = 8
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
# A quoted text counts only where a value begins, so that an apostrophe within a word is just a character.
_TOKEN = re.compile(rf"(?<![^=:,(\[{{])\s*+{_QUOTED}|\s++|.", re.DOTALL)
_SCALAR = rf"(?:[rbuRBU]{{0,2}}{_QUOTED}|[+-]?\.?\d\w*+\.?\w*+(?:[+-]\w++)?|True|False|None)"
_ITEM = rf"[\s(\[{{]*+{_SCALAR}?+[\s)\]}}]*+"
_LITERAL = re.compile(rf"{_ITEM}(?:[,:]{_ITEM})*+", re.DOTALL)
_WORD = re.compile(r"[\w#^./+-]+")


def read_options(text: str, hint: str, *, error: type[PolyblokError] = ArgumentError) -> list[tuple[str, object]]:
    """Return each name with its value. `hint` begins the error for an item that is no option.

    A value is a Python literal, `true` or `false`, or else text. Text needs no quotes within brackets either.
    """
    options = []
    for item in _split(text):
        name, equals, value = map(str.strip, item.partition("="))
        if not equals or not all(part.isidentifier() for part in name.split(".")):
            raise error(f"{hint}, not {brief(item)}")
        options.append((name, _read_value(value)))
    return options


def write_value(value: object) -> str:
    """Return one of JSON's values as `read_options` reads it, with quotes only where they are needed."""
    if isinstance(value, list):
        return f"[{','.join(map(write_value, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{write_value(key)}:{write_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, str):
        return value if _WORD.fullmatch(value) and _read_value(value) == value else repr(value)
    return str(value).lower()


def _split(text: str) -> list[str]:
    """Split at the commas that are outside all brackets and quotes."""
    items, start, depth = [], 0, 0
    for token in _TOKEN.finditer(text):
        depth += _change_of_depth(token[0])
        if token[0] == "," and depth <= 0:
            items.append(text[start : token.start()])
            start, depth = token.end(), 0
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def _change_of_depth(token: str) -> int:
    return (token in ("(", "[", "{")) - (token in (")", "]", "}"))


def _read_value(text: str, depth: int = 0) -> object:
    import ast

    literal = text.capitalize() if text in ("true", "false") else text
    # Python's parser is given nothing but shallow literals. On Pyodide a deep expression would crash it.
    depths = itertools.accumulate(map(_change_of_depth, _TOKEN.findall(literal)))
    if _LITERAL.fullmatch(literal) and all(each <= 4 * _DEEPEST for each in depths):
        # Python warns of words such as 1in.
        with contextlib.suppress(ValueError, SyntaxError, TypeError), warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(literal)
    brackets = text[:1] + text[-1:] if depth < _DEEPEST else ""
    if brackets == "[]":
        return [_read_value(item, depth + 1) for item in _split(text[1:-1])]
    if brackets == "{}":
        pairs = [item.partition(":") for item in _split(text[1:-1])]
        table = {key.strip().strip("'\""): _read_value(item.strip(), depth + 1) for key, colon, item in pairs if colon}
        if len(table) == len(pairs):
            return table
    return text
