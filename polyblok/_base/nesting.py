"""Refuses users' deeply nested text before it is parsed. On Pyodide, parsing or freeing it would crash Python."""

from __future__ import annotations

import json
import re
from typing import Any

DEEPEST = 200

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_JSON_TOKEN = re.compile(rf"{_STRING}|([\[{{])|([\]}}])", re.DOTALL)
_LONG_STRINGS = r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|' r"'''(?:[^']++|'(?!''))*+'{0,5}"
_TOML_TOKEN = re.compile(rf"{_LONG_STRINGS}|{_STRING}|'[^']*+'?|#[^\n]*|(\.)", re.DOTALL)


class ShallowDecoder(json.JSONDecoder):
    """Raises `RecursionError` for JSON that is nested too deeply."""

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        depth = 0
        for token in _JSON_TOKEN.finditer(s, idx) if s.count("[") + s.count("{") > DEEPEST else ():
            depth += bool(token[1]) - bool(token[2])
            if depth > DEEPEST:
                raise RecursionError
            if depth <= 0:
                break
        return super().raw_decode(s, idx)


def check_toml(text: str) -> None:
    """Raise `RecursionError` if there are too many dots in keys. `tomllib` raises it itself for brackets."""
    if sum(bool(token[1]) for token in _TOML_TOKEN.finditer(text)) > DEEPEST:
        raise RecursionError
