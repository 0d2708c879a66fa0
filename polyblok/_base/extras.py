"""The error for an optional dependency that is not installed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from polyblok._base.errors import PolyblokError


class MissingExtraError(PolyblokError, ImportError):
    """Callers may expect either base."""


@contextlib.contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Surround the imports of an extra's packages, so that a missing one gives an error that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{feature} needs the extra '{extra}': pip install 'polyblok[{extra}]'") from error
