"""The bots by name."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from polyblok import ArgumentError
from polyblok.bots.builder import Builder
from polyblok.bots.champion import Champion
from polyblok.bots.policy import Policy
from polyblok.bots.sage import Master, Sage
from polyblok.bots.simple import Pip, Random

_BOTS: dict[str, Callable[..., Policy]] = {
    "random": Random,
    "pip": Pip,
    "builder": Builder,
    "sage": Sage,
    "master": Master,
    "champion": Champion,
}

NAMES: tuple[str, ...] = tuple(_BOTS)
"""The names that `create` takes, weakest first."""


def create(name: str, seed: int | None = None, **options: Any) -> Policy:
    """Return a new bot.

    Args:
        name: One of `NAMES`, with any options after a colon: `"sage:ideas=8,playouts=5"`.
        seed: Fixes the bot's play. Without one, each bot plays differently.
        **options: The arguments of the bot's class. They override those in `name`.

    Raises:
        ArgumentError: There is no such bot or option, or a value makes no sense.
    """
    kind, _, text = name.partition(":") if isinstance(name, str) else ("", "", "")
    kind = kind.strip().lower()
    if kind not in _BOTS:
        raise ArgumentError(f"{name!r:.60} is not a bot: choose from {', '.join(NAMES)}")
    options = {"seed": seed, **_read_options(text), **options}
    known = list(inspect.signature(_BOTS[kind]).parameters)
    for option in options:
        if option not in known:
            raise ArgumentError(f"{kind} has no option {option!r:.60}: it has {', '.join(known)}")
    return _BOTS[kind](**options)


def _read_options(text: str) -> dict[str, int | float]:
    options: dict[str, int | float] = {}
    for item in filter(str.strip, text.split(",")):
        option, _, value = item.partition("=")
        try:
            options[option.strip().lower()] = int(value) if value.strip().lstrip("+-").isdigit() else float(value)
        except ValueError:
            raise ArgumentError(f"a bot's option is written name=number, not {item.strip()!r:.60}") from None
    return options
