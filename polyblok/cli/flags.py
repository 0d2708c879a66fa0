"""The flags that mean the same in every command, and how a flag that would have no effect is refused."""

from __future__ import annotations

import argparse
import os
import random
from collections.abc import Callable

from polyblok._base.errors import ArgumentError
from polyblok.rules import Rules, get, load
from polyblok.rules.presets import is_file_name

_GIVEN = "flags given"


class Store(argparse.Action):
    """How every flag is stored. It notes that the flag was given, and refuses a value that would be lost."""

    def __call__(
        self, parser: argparse.ArgumentParser, options: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        if flag is not None:
            given = vars(options).setdefault(_GIVEN, {})
            if self.nargs != 0 and self.dest in given:
                parser.error(f"{flag} would replace the {given[self.dest]} before it: give only one")
            if value == "":
                parser.error(f"{flag} needs a value")
            given[self.dest] = flag
        setattr(options, self.dest, self.const if self.nargs == 0 else value)


def given(options: argparse.Namespace, name: str) -> str | None:
    """Return the flag with which an option was given, or None if it has its default."""
    flags: dict[str, str] = getattr(options, _GIVEN, {})
    return flags.get(name)


def refuse(options: argparse.Namespace, names: str, where: str) -> None:
    """Raise an error if any of these options was given. `where` ends the sentence "It has no effect"."""
    for name in names.split():
        if flag := given(options, name):
            raise ArgumentError(f"{flag} has no effect {where}")


def whole_number(least: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number of at least `least`."""

    def read(text: str) -> int:
        try:
            if int(text) >= least:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a whole number of {least} or more, not {text[:40]!r}")

    return read


def add_rules(parser: argparse._ActionsContainer, default: str = "classic") -> None:
    meaning = "a preset, a modified preset such as duo:komi=[0,3], or a .toml or .json file (default: %(default)s)"
    parser.add_argument("--rules", default=default, metavar="NAME", help=meaning)


def read_rules(text: str, out: str | None) -> Rules:
    """Return the rules that a command's argument names. Only here may a name be that of a file, other than `out`."""
    if not is_file_name(text):
        return get(text)
    if out is not None and os.path.exists(out) and os.path.samefile(text, out):
        raise ArgumentError(f"--out needs a file of its own, and {out} is the rules file")
    return load(text)


def add_seed(parser: argparse.ArgumentParser, default: int | None = None) -> None:
    """Add `--seed`. Without a default it is drawn anew, from too many for a bot to try until the cards fit."""
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=random.SystemRandom().randrange(10**15) if default is None else default,
        metavar="N",
        help=f"the random seed (default: {'a new one each run' if default is None else default})",
    )


def add_level(parser: argparse._ActionsContainer, meaning: str, *aliases: str) -> None:
    parser.add_argument("--level", *aliases, type=int, choices=range(1, 10), metavar="1-9", help=meaning)


def add_threads(parser: argparse.ArgumentParser) -> None:
    meaning = "the number of threads (default: %(default)s)"
    parser.add_argument("--threads", type=whole_number(1), default=1, metavar="N", help=meaning)


def add_log(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--log", metavar="FILE", help="append each engine's input, output and errors to this file")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of text")
