"""Turns the text that names a bot into a policy."""

from __future__ import annotations

import ast
import functools
import importlib
import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from polyblok import bots, gtp
from polyblok._base.errors import ArgumentError, PolyblokError, RulesError, brief
from polyblok.rules import Rules
from polyblok.sgf import variants

_OWN_CLASS = re.compile(r"(?:\./)?(?P<module>\w[\w./-]*?)(?:\.py)?:(?P<name>[^\W\d][\w.]*)(?::(?P<options>.*))?")
_ENGINE = re.compile(r"gtp:(?:timeout=(?P<timeout>[^:]+):)?(?P<command>.*)", re.IGNORECASE | re.DOTALL)
_LONGEST_CAUSE = 600


@dataclass(frozen=True)
class Entrant:
    """How to make a bot, in any process.

    Attributes:
        spec: The bot as the user named it.
        name: The same, with a number if the match has several of them.
        folder: Where the user's modules are looked for first. A worker may have another current folder.
        factory: The class or function, if the user gave it rather than its name.
    """

    spec: str
    name: str
    folder: str
    factory: Callable[..., Any] | None

    def start(self, seed: int) -> bots.Policy:
        """Return a new policy."""
        if self.factory is not None:
            return _construct(self.factory, seed, {})
        if engine := _ENGINE.fullmatch(self.spec):
            limit = {"timeout": float(engine["timeout"])} if engine["timeout"] else {}
            return gtp.Engine(engine["command"], seed=seed, **limit)
        own, kind = _OWN_CLASS.fullmatch(self.spec), self.spec.partition(":")[0]
        if own is None or (kind in bots.NAMES and not os.path.exists(os.path.join(self.folder, f"{kind}.py"))):
            return bots.create(self.spec, seed=seed)
        if self.folder not in sys.path:
            sys.path.insert(0, self.folder)
        module = importlib.import_module(own["module"].replace("/", "."))
        factory: Any = functools.reduce(getattr, own["name"].split("."), module)
        return _construct(factory, seed, _read_options(own["options"] or ""))

    def check(self, rules: Rules | None = None) -> None:
        """Start the bot and close it again, so that a mistake in its name stops the match before the first game."""
        if rules and self.factory is None and _ENGINE.match(self.spec) and variants.matching(rules) is None:
            raise RulesError(f"a GTP engine cannot play {variants.described(rules)}, only {variants.NAMES}")
        try:
            policy = self.start(0)
        except (Exception, SystemExit) as error:
            raise ArgumentError(f"cannot start {self.spec}: {describe(error)}") from error
        close(policy)


def enter(given: list[Any]) -> tuple[Entrant, ...]:
    """Return an entrant for each name, class or function."""
    specs = list(map(_spec, given))
    return tuple(
        Entrant(
            spec,
            spec if specs.count(spec) == 1 else f"{spec} #{specs[: at + 1].count(spec)}",
            os.getcwd(),
            None if isinstance(given[at], str) else given[at],
        )
        for at, spec in enumerate(specs)
    )


def close(policy: object) -> None:
    """Close a policy that can be closed. Its game is decided, so a failure here changes nothing."""
    with suppress(Exception, SystemExit):
        getattr(policy, "close", lambda: None)()


def describe(error: BaseException) -> str:
    """Return an error as one line of bounded length, with its type unless it is one of polyblok's."""
    try:
        message = str(error)
    except Exception:
        message = ""
    if not isinstance(error, PolyblokError):
        message = f"{type(error).__name__}: {message}".removesuffix(": ")
    return " ".join("".join(mark if mark.isprintable() else " " for mark in message[:_LONGEST_CAUSE]).split())


def _spec(bot: Any) -> str:
    if isinstance(bot, str):
        return bot.strip()
    if callable(bot) and hasattr(bot, "__qualname__"):
        return f"{bot.__module__}:{bot.__qualname__}"
    raise ArgumentError(
        f"each game gets new bots, so give a name, a class or a function that returns a policy, not {brief(bot)}"
    )


def _construct(factory: Callable[..., Any], seed: int, options: dict[str, Any]) -> bots.Policy:
    policy = factory(**({"seed": seed, **options} if _takes_seed(factory) else options))
    if not isinstance(policy, bots.Policy):
        raise ArgumentError(f"a bot needs a method choose(game), and {type(policy).__name__} has none")
    return policy


def _takes_seed(factory: Callable[..., Any]) -> bool:
    """Tell whether there is a parameter `seed`, perhaps in a base class that `**options` are handed on to."""
    for each in getattr(factory, "__mro__", [factory]):
        try:
            parameters = inspect.signature(each).parameters
        except ValueError:  # a compiled class may have no signature
            return False
        if "seed" in parameters or all(one.kind is not one.VAR_KEYWORD for one in parameters.values()):
            return "seed" in parameters
    return False


def _read_options(text: str) -> dict[str, Any]:
    options = {}
    for item in filter(str.strip, text.split(",")):
        name, equals, value = map(str.strip, item.partition("="))
        if not equals or not name.isidentifier():
            raise ArgumentError(f"a bot's option is written name=value, not {brief(item)}")
        try:
            options[name] = ast.literal_eval(value.capitalize() if value in ("true", "false") else value)
        except (ValueError, SyntaxError):
            options[name] = value
    return options
