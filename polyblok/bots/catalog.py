"""The bots by name."""

from __future__ import annotations

import inspect
from collections.abc import Callable

from polyblok._base.errors import ArgumentError, brief
from polyblok.bots import names
from polyblok.bots.builder import Builder
from polyblok.bots.champion import Champion
from polyblok.bots.policy import Bot
from polyblok.bots.sage import Master, Sage
from polyblok.bots.simple import Pip, Random

_BOTS: dict[str, Callable[..., Bot]] = {
    "random": Random,
    "pip": Pip,
    "builder": Builder,
    "sage": Sage,
    "master": Master,
    "champion": Champion,
}

NAMES: tuple[str, ...] = tuple(_BOTS)
"""The names that `create` takes, weakest first."""


def create(name: str, seed: int | None = None, **options: object) -> Bot:
    """Return a new built-in bot. It runs no other code, so an untrusted name is safe.

    Args:
        name: One of `NAMES`, with any options after a colon: `"sage:ideas=8,playouts=5"`.
        seed: The random seed. Without one, each bot plays differently.
        **options: The arguments of the bot's class. They override those in `name`.

    Raises:
        ArgumentError: There is no such bot or option, or a value is invalid.
    """
    parsed = names.parse(name, NAMES)
    if not isinstance(parsed, names.BuiltInName):
        raise ArgumentError(
            f"{brief(name)} is not a built-in bot: choose from {', '.join(NAMES)}. "
            "Only matches and commands take a class of your own or an engine by name"
        )
    options = {"seed": seed, **parsed.options, **options}
    known = list(inspect.signature(_BOTS[parsed.kind]).parameters)
    for option in options:
        if option not in known:
            raise ArgumentError(f"{parsed.kind} has no option {brief(option)}: it has {', '.join(known)}")
    return _BOTS[parsed.kind](**options)
