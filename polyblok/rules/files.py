"""Rules from a TOML or JSON file."""

from __future__ import annotations

import os
from typing import Any

from polyblok._base.errors import FormatError, RulesError, brief
from polyblok.rules import written
from polyblok.rules.names import get
from polyblok.rules.ruleset import Rules
from polyblok.rules.values import in_field, with_field


def load(path: str | os.PathLike[str]) -> Rules:
    """Return the rules in a file: JSON if its name ends in .json or its text begins with `{`, and TOML otherwise.

    The file has the fields of `Rules`. With `base`, the name of other rules, it needs only those that differ.

    Raises:
        RulesError: It is not valid TOML or JSON, a field is wrong, or the rules cannot be played. The error names the
            file.
        OSError: The file cannot be read.
    """
    from polyblok._base.files import read_bytes  # It would slow every program's start-up.

    return loads(read_bytes(path), os.fsdecode(path))


def loads(data: str | bytes, name: str = "") -> Rules:
    """Return the rules in a file's text or bytes, as `load` does. An error begins with the file's `name`, if given."""
    from polyblok._base.files import decode

    try:
        text = decode(data)
        fields = _parse(text, "JSON" if str(name).lower().endswith(".json") or text.lstrip()[:1] == "{" else "TOML")
        with in_field("base"):
            base = get(fields.pop("base")) if "base" in fields else None
        return written.read(fields, base, also=("base",))
    except (RulesError, FormatError) as error:
        raise RulesError(f"{name}: {with_field(error)}" if name else with_field(error)) from None


def _parse(text: str, language: str) -> dict[str, Any]:
    import json
    import tomllib

    from polyblok._base.nesting import ShallowDecoder, check_toml

    try:
        if language == "JSON":
            fields = json.loads(text, cls=ShallowDecoder, object_pairs_hook=_unique)
        else:
            check_toml(text)
            fields = tomllib.loads(text)
    except RecursionError:
        raise RulesError(f"the {language} is nested too deeply") from None
    except ValueError as error:
        raise RulesError(f"it is not valid {language}: {error}") from None
    if not isinstance(fields, dict):
        raise RulesError(f"it must hold an object with the rules' fields, not {brief(fields)}")
    return fields


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{brief(key)} is given twice")
        table[key] = value
    return table
