"""Turns the text that names a bot into a policy."""

from __future__ import annotations

import functools
import inspect
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from polyblok import bots
from polyblok._base.arguments import read_list
from polyblok._base.errors import ArgumentError, PolyblokError, brief
from polyblok._base.printable import describe, one_line
from polyblok.bots.names import BuiltInName, EngineName, OwnName, parse, split_short_name
from polyblok.bots.policy import Policy, decide, limits
from polyblok.bots.users.code import Code, CodeReader
from polyblok.bots.users.modules import LOCK, Modules, modules_of, read_code
from polyblok.bots.users.objects import code_of
from polyblok.engines.client import Client
from polyblok.engines.gtp import Engine, variant_for_engine
from polyblok.engines.json import JsonEngine
from polyblok.engines.log import Log
from polyblok.engines.process import read_command
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import Rules
from polyblok.rules.actions import Action, MoveLike

BotLike: TypeAlias = str | Callable[..., Policy]

_PROGRAM = os.urandom(8)  # tells this process from one with the same id on another machine
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


@dataclass(frozen=True)
class Entrant:
    """How to make a bot, in any process.

    Attributes:
        spec: The bot as the user named it.
        name: Its short name, or else `spec`, with a number if the match has several of them.
        folder: Where the user's modules are looked for first, and engines run. A worker may have another current one.
        factory: The class or function, if the user gave it rather than its name.
        has_short_name: Whether the user chose `name`.
        code: What is to be played, as `with_code` found it.
        process: The one in which that was.
        log: Where an engine's lines go.
    """

    spec: str
    name: str
    folder: str
    factory: Callable[..., object] | None
    has_short_name: bool = False
    code: Code = Code()  # noqa: RUF009
    process: tuple[bytes, int] | None = None
    log: Log | None = None

    def with_code(self) -> Entrant:
        """Return the same bot, with its code as it is now."""
        if isinstance(self._name, EngineName):
            code = _code_of_command(self._name.command, self.folder)
        elif isinstance(self._name, OwnName):
            code = read_code(self._name, self.folder)
        elif self.factory is not None:
            code = code_of(self.factory, self.folder)
        else:
            return self
        return replace(self, code=code, process=(_PROGRAM, os.getpid()))

    @property
    def modules(self) -> Modules:
        """Its code runs within `modules.entered`."""
        return modules_of(self._name if isinstance(self._name, OwnName) else None, self.folder)

    def load(self) -> Callable[[int], bots.Policy]:
        """Import what the bot needs, and return a function from a seed to a new policy."""
        if self.factory is not None:
            self.modules.verify(self.code)
            return functools.partial(_construct, self.factory, {})
        match parse(self.spec, bots.NAMES, self.folder):
            case BuiltInName():
                return functools.partial(bots.create, self.spec)
            case EngineName(command, timeout, protocol):
                folder = self.folder if os.path.isdir(self.folder) else None
                kind = Engine if protocol == "gtp" else JsonEngine
                engine = functools.partial(kind, command, cwd=folder, log=self.log.write if self.log else None)
                return engine if timeout is None else functools.partial(engine, timeout=timeout)
            case OwnName() as own:
                return functools.partial(_construct, self.modules.load(own, self.folder, self.code), own.options)

    def start(self, seed: int) -> bots.Policy:
        """Return a new policy, which enters its modules by itself."""
        modules = self.modules
        with modules.entered(self.code.modules):
            policy = self.load()(seed)
        return _InOwnFolder(policy, modules) if modules.is_private else policy

    def start_for(self, rules: Rules, seed: int) -> bots.Policy:
        """Return a new policy, or raise an error that names the bot and why it cannot play."""
        with self.starting(rules), ExitStack() as unless_ready:
            unless_ready.callback(close, policy := self.start(seed))
            try_out(policy, new_game(rules, seed=0))
            unless_ready.pop_all()
            return policy

    @contextmanager
    def starting(self, rules: Rules) -> Iterator[None]:
        """Refuse rules that the bot cannot play, and report whatever goes wrong inside as its failure to start."""
        if isinstance(self._name, EngineName) and self._name.protocol == "gtp":
            variant_for_engine(rules)
        try:
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self.start_error(describe(error)) from error

    def start_error(self, cause: str) -> ArgumentError:
        return ArgumentError(f"cannot start {self.spec}: {cause}")

    @property
    def is_engine(self) -> bool:
        return isinstance(self._name, EngineName)

    @property
    def is_users_python(self) -> bool:
        return self.factory is not None or isinstance(self._name, OwnName)

    @property
    def has_own_folder(self) -> bool:
        return isinstance(self._name, OwnName) and self._name.is_path

    @property
    def is_program(self) -> bool:
        """Whether it is an engine or the user's own code, and not a built-in bot."""
        return self.is_engine or self.is_users_python

    @functools.cached_property
    def _name(self) -> BuiltInName | OwnName | EngineName | None:
        with suppress(ArgumentError):  # `start` reports it
            return None if self.factory is not None else parse(self.spec, bots.NAMES, self.folder)
        return None

    def __reduce__(self) -> tuple[object, ...]:
        """A class travels by name, so a worker must drop the modules of an earlier match before it reads the state."""
        is_imported = self.factory is not None and self.code.modules
        return _blank_entrant, (self.folder, self.code if is_imported else None, self.process), vars(self)


def _code_of_command(command: str, folder: str) -> Code:
    reader = CodeReader(folder)
    with suppress(ArgumentError):  # `start` reports it
        program, *arguments = read_command(command)
        is_path = os.path.dirname(program)
        reader.add_command(shutil.which(os.path.join(folder, program) if is_path else program), arguments)
    return reader.code()


def _blank_entrant(folder: str, code: Code | None, process: tuple[bytes, int] | None) -> Entrant:
    if code is not None and process != (_PROGRAM, os.getpid()):
        with LOCK:
            modules_of(None, folder).refresh(folder, code)
    return Entrant.__new__(Entrant)


class _InOwnFolder:
    def __init__(self, policy: Policy, modules: Modules) -> None:
        self._policy, self._modules = policy, modules

    def choose(self, game: BaseGame, seconds: float | None = None) -> MoveLike:
        with self._modules.entered():
            return self._policy.choose(game, **limits(self._policy, seconds))

    def close(self) -> None:
        with self._modules.entered():
            close(self._policy)


def enter(given: Iterable[BotLike] | Mapping[str, BotLike]) -> tuple[Entrant, ...]:
    """Return an entrant for each name, class or function. The keys of a mapping are short names."""
    listed = read_list(given.values() if isinstance(given, Mapping) else given, "expected a list of bots")
    named = [split_short_name(bot) if isinstance(bot, str) else (None, _spec(bot)) for bot in listed]
    if isinstance(given, Mapping):
        named = [(_read_short_name(short), spec) for short, (_, spec) in zip(given, named, strict=True)]
    entrants: dict[str, Entrant] = {}
    for bot, (short, spec), name in zip(listed, named, names_of(named), strict=True):
        if name in entrants:
            raise ArgumentError(f"two bots are called {brief(name)}: give each a name of its own")
        entrants[name] = Entrant(spec, name, os.getcwd(), None if isinstance(bot, str) else bot, short is not None)
    return tuple(each.with_code() if isinstance(each._name, OwnName) else each for each in entrants.values())


def names_of(bots: Sequence[tuple[str | None, str]]) -> Iterator[str]:
    """Yield for each short name and bot the former, or else the bot, with a number if there are several of it."""
    for at, (short, spec) in enumerate(bots):
        number = f" #{bots[: at + 1].count((None, spec))}" if bots.count((None, spec)) > 1 else ""
        yield spec + number if short is None else _read_short_name(short)


def move_of(name: str, bot: Policy, game: BaseGame) -> Action:
    """As `decide`, but whatever goes wrong is reported as the failure of the bot with this name."""
    try:
        return decide(bot, game)
    except (Exception, SystemExit) as error:
        raise PolyblokError(f"{name} failed at move {len(game.history) + 1}: {describe(error)}") from error


def try_out(policy: object, game: BaseGame) -> None:
    """Make a move in a game, and bring an engine there. One that refuses any of that would forfeit every game."""
    if isinstance(policy, Client):
        game.push(game.legal_moves()[0])
        policy._go_to(game)


def close(policy: object) -> None:
    """Close a policy that can be closed. Its game is decided, so a failure here changes nothing."""
    with suppress(Exception, SystemExit):
        getattr(policy, "close", lambda: None)()


def _read_short_name(name: object) -> str:
    if not (isinstance(name, str) and name.strip() and one_line(name) == name.strip()):
        raise ArgumentError(f"a bot's short name must be one line of text, not {brief(name)}")
    return name.strip()


def _spec(bot: object) -> str:
    """Name a class or function in a way that is the same in every run."""
    if isinstance(bot, functools.partial):
        arguments = [*map(repr, bot.args), *(f"{key}={value!r}" for key, value in bot.keywords.items())]
        return f"{_spec(bot.func)}:{_ADDRESS.sub('', one_line(','.join(arguments)))}".removesuffix(":")
    if callable(bot) and hasattr(bot, "__qualname__"):
        return f"{bot.__module__}:{bot.__qualname__}"
    if callable(bot) and not isinstance(bot, bots.Policy):
        return _spec(type(bot))
    raise ArgumentError(
        f"each game gets new bots, so give a name, a class or a function that returns a bot, not {brief(bot)}"
    )


def _construct(factory: Callable[..., object], options: dict[str, object], seed: int) -> bots.Policy:
    policy = factory(**({"seed": seed, **options} if _takes_seed(factory) else options))
    if not isinstance(policy, bots.Policy):
        raise ArgumentError(f"a bot needs a method choose(game), and {type(policy).__name__} has none")
    return policy


def _takes_seed(factory: Callable[..., object]) -> bool:
    """Tell whether there is a free parameter `seed`, perhaps in a base class that `**options` are handed on to."""
    if isinstance(factory, functools.partial):
        return _takes_seed(factory.func) and "seed" not in {
            *factory.keywords,
            *inspect.signature(factory.func).bind_partial(*factory.args).arguments,
        }
    for each in getattr(factory, "__mro__", [factory]):
        try:
            parameters = inspect.signature(each).parameters
        except ValueError:  # a compiled class may have no signature
            return False
        if "seed" in parameters or all(one.kind is not one.VAR_KEYWORD for one in parameters.values()):
            return "seed" in parameters
    return False
