"""Turns the text that names a bot into a policy."""

from __future__ import annotations

import importlib
import inspect
import operator
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from polyblok import bots, gtp
from polyblok._base.errors import ArgumentError, PolyblokError, brief
from polyblok._base.printable import describe
from polyblok.bots.names import BuiltInName, EngineName, OwnName, parse
from polyblok.game.base import BaseGame
from polyblok.gtp.client import variant_for_engine
from polyblok.rules import Rules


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
    factory: Callable[..., object] | None

    def start(self, seed: int) -> bots.Policy:
        """Return a new policy."""
        if self.factory is not None:
            return _construct(self.factory, seed, {})
        match self._parse():
            case BuiltInName():
                return bots.create(self.spec, seed)
            case EngineName(command, timeout):
                return gtp.Engine(command, seed) if timeout is None else gtp.Engine(command, seed, timeout=timeout)
            case OwnName(module, attribute, options):
                if self.folder not in sys.path:
                    sys.path.insert(0, self.folder)
                return _construct(operator.attrgetter(attribute)(importlib.import_module(module)), seed, options)

    def start_for(self, rules: Rules, seed: int) -> bots.Policy:
        """Return a new policy, or raise an error that names the bot and why it cannot play."""
        if self._is(EngineName):
            variant_for_engine(rules)
        try:
            return self.start(seed)
        except (Exception, SystemExit) as error:
            raise ArgumentError(f"cannot start {self.spec}: {describe(error)}") from error

    def check(self, rules: Rules) -> None:
        """Start the bot and close it again, so that a mistake in its name stops a match before the first game."""
        close(self.start_for(rules, 0))

    @property
    def is_program(self) -> bool:
        """Whether it is an engine or the user's own code, and not a built-in bot."""
        return self.factory is not None or self._is(EngineName) or self._is(OwnName)

    def _is(self, kind: type) -> bool:
        try:
            return self.factory is None and isinstance(self._parse(), kind)
        except ArgumentError:  # `start` reports it
            return False

    def _parse(self) -> BuiltInName | OwnName | EngineName:
        return parse(self.spec, bots.NAMES, self.folder)


def enter(given: Sequence[str | Callable[..., object]]) -> tuple[Entrant, ...]:
    """Return an entrant for each name, class or function."""
    specs = list(map(_spec, given))
    return tuple(
        Entrant(
            spec,
            spec if specs.count(spec) == 1 else f"{spec} #{specs[: at + 1].count(spec)}",
            os.getcwd(),
            None if isinstance(bot, str) else bot,
        )
        for at, (bot, spec) in enumerate(zip(given, specs, strict=True))
    )


@contextmanager
def blamed(name: str, game: BaseGame) -> Iterator[None]:
    """Report whatever goes wrong while a bot chooses and plays a move as that bot's failure."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise PolyblokError(f"{name} failed at move {len(game.history) + 1}: {describe(error)}") from error


def close(policy: object) -> None:
    """Close a policy that can be closed. Its game is decided, so a failure here changes nothing."""
    with suppress(Exception, SystemExit):
        getattr(policy, "close", lambda: None)()


def _spec(bot: object) -> str:
    if isinstance(bot, str):
        return bot.strip()
    if callable(bot) and hasattr(bot, "__qualname__"):
        return f"{bot.__module__}:{bot.__qualname__}"
    raise ArgumentError(
        f"each game gets new bots, so give a name, a class or a function that returns a policy, not {brief(bot)}"
    )


def _construct(factory: Callable[..., object], seed: int, options: dict[str, object]) -> bots.Policy:
    policy = factory(**({"seed": seed, **options} if _takes_seed(factory) else options))
    if not isinstance(policy, bots.Policy):
        raise ArgumentError(f"a bot needs a method choose(game), and {type(policy).__name__} has none")
    return policy


def _takes_seed(factory: Callable[..., object]) -> bool:
    """Tell whether there is a parameter `seed`, perhaps in a base class that `**options` are handed on to."""
    for each in getattr(factory, "__mro__", [factory]):
        try:
            parameters = inspect.signature(each).parameters
        except ValueError:  # a compiled class may have no signature
            return False
        if "seed" in parameters or all(one.kind is not one.VAR_KEYWORD for one in parameters.values()):
            return "seed" in parameters
    return False
