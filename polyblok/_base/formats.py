"""What the stored formats share: a name, a version, and fields of JSON's types."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from polyblok._base.arguments import as_integer
from polyblok._base.errors import FormatError, PolyblokError, brief

Kind = TypeVar("Kind")

_JSON_NAMES: dict[type, str] = {
    list: "a list",
    dict: "an object",
    str: "a string",
    int: "a whole number",
    float: "a number",
}

MATCH_FILE = "polyblok-match"  # the name of a format that is easily taken for a saved game


@dataclass(frozen=True)
class Format:
    """A stored format.

    Attributes:
        name: The value of its field "format".
        version: The latest. It and every earlier one are read.
        subject: What messages call the stored thing, as in "the saved game is damaged".
    """

    name: str
    version: int
    subject: str

    def envelope(self, version: int | None = None) -> dict[str, object]:
        """Return the two fields that data in this format begins with. Give a `version` if an earlier one holds it."""
        return {"format": self.name, "version": version or self.version}

    def open(self, data: object, otherwise: str) -> dict[str, Any]:
        """Return parsed JSON whose envelope is this format's. `otherwise` is the message for any other."""
        if not isinstance(data, dict) or data.get("format") != self.name:
            raise FormatError(otherwise)
        self.check_version(data.get("version"))
        return data

    def check_version(self, version: object) -> None:
        """Refuse a version that this release cannot read. Some JSON tools write 1 as 1.0."""
        number = int(version) if isinstance(version, float) and version.is_integer() else as_integer(version)
        if number is None:
            raise self.damaged(f"'version' must be a whole number, not {brief(version)}")
        if number < 1:
            raise self.damaged(f"there is no format version {brief(number)}")
        if number > self.version:
            raise FormatError(
                f"{self.subject} has format version {brief(number)}, from a later polyblok: "
                f"this one reads up to version {self.version}, so upgrade it"
            )

    def field(self, data: Mapping[str, object], key: str, kind: type[Kind]) -> Kind:
        """Return a field that must be there, and be of one type."""
        if key not in data:
            raise self.damaged(f"'{key}' is missing")
        return self._checked(data[key], f"'{key}'", kind)

    def items(self, data: Mapping[str, object], key: str, kind: type[Kind]) -> tuple[Kind, ...]:
        """Return a field that must be a list, with items of one type."""
        return tuple(self._checked(item, f"each item of '{key}'", kind) for item in self.field(data, key, list))

    @contextmanager
    def reading(self, part: str) -> Iterator[None]:
        """Report whatever the library refuses as damage to this part of the data."""
        try:
            yield
        except FormatError:
            raise
        except PolyblokError as error:
            raise self.damaged_in(part, error) from error

    def damaged_in(self, part: str, cause: object) -> FormatError:
        return FormatError(f"{self.subject} is damaged in {part}: {cause}")

    def damaged(self, cause: str) -> FormatError:
        return FormatError(f"{self.subject} is damaged: {cause}")

    def _checked(self, value: object, name: str, kind: type[Kind]) -> Kind:
        if type(value) is int:  # It will do for a float too, since some JSON tools write 0.0 as 0.
            fits = kind in (int, float) and abs(value) < 2**63
        else:
            fits = type(value) is kind and not (isinstance(value, float) and not math.isfinite(value))
        if not fits:
            raise self.damaged(f"{name} must be {_JSON_NAMES[kind]}, not {brief(value)}")
        return cast(Kind, value)
