"""The one grammar of the names of rules: `duo`, or with changed fields `duo:komi=[0,3]`. A name opens no file."""

from __future__ import annotations

from typing import Any

from polyblok._base.errors import RulesError, brief
from polyblok._base.options import read_options, write_value
from polyblok.rules import written
from polyblok.rules.data import build_rules, data_of
from polyblok.rules.presets import PRESETS, preset_named
from polyblok.rules.ruleset import Rules

_LONGEST = 20_000  # more than any rules need


def get(rules: Rules | str) -> Rules:
    """Return the rules that a name stands for. `Rules` come back as they are.

    A name is a preset or an alias, in any case. Changed fields may follow, as in `"duo:komi=[0,3],first=yellow"`.
    It never opens a file: `load` does that.
    """
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str) or ":" not in rules:
        return preset_named(rules)
    name, _, options = rules.partition(":")
    base = preset_named(name)
    if len(options) > _LONGEST:
        raise RulesError(f"a rule set's name has at most {_LONGEST:,} characters, not {len(rules):,}")
    fields: dict[str, Any] = {}
    for key, value in read_options(options, "write a change to rules as field=value", error=RulesError):
        field, _, part = key.partition(".")
        table, entry = (fields.setdefault(field.lower(), {}), part) if part else (fields, field.lower())
        if not isinstance(table, dict) or entry in table:
            raise RulesError(f"{brief(key)} is given twice")
        table[entry] = value
    return written.read(fields, base)


def to_data(rules: Rules | str) -> dict[str, Any]:
    """Return a rule set as JSON-compatible data."""
    return data_of(get(rules))


def from_data(data: object) -> Rules:
    """Return the rules that `to_data` wrote. Fields with a default may be left out. A name is accepted too."""
    return get(data) if isinstance(data, str) else build_rules(data)


def name_of(rules: Rules) -> str:
    """Return the rules' name. If that is a preset's, add the fields that differ from it, as `get` reads them."""
    base = PRESETS.get(rules.name)
    if base is None or base == rules:
        return rules.name
    changes = written.changes(rules, base)
    return f"{rules.name}:{','.join(f'{field}={write_value(value)}' for field, value in changes.items())}"
