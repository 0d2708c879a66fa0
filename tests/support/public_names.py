"""Lists the public names with their arguments, and the flags of each command.

`python -m tests.support.public_names` adds new ones to the pinned list. It never removes a line.
"""

import argparse
import enum
import importlib
import inspect

import polyblok
from polyblok import cli
from tests.support.playing import DATA

PINNED = DATA / "public-names.txt"
MODULES = ["rules", "bots", "bulk", "arena", "ladder", "kit", "svg", "text", "sgf", "contest", "gtp", "batch", "env"]


def arguments(name, function):
    """A line for each argument, so that adding an optional one breaks no line, and moving or requiring one does."""
    try:
        parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    except (TypeError, ValueError):
        return
    required = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"{name}({', '.join(required)})"
    for place, each in enumerate(parameters):
        if each.default is not each.empty:
            yield f"{name}({'*' if each.kind is each.KEYWORD_ONLY else place}: {each.name}=)"


def members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif not issubclass(kind, BaseException) and not getattr(kind, "_is_protocol", False):
        yield from arguments(name, kind.__init__ if inspect.isfunction(kind.__init__) else None)
    for base in kind.__mro__:
        if not base.__module__.startswith("polyblok"):
            continue
        for member in {*vars(base), *inspect.get_annotations(base)}:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isroutine(value := getattr(kind, member, None)):
                    yield from arguments(f"{name}.{member}", value)


def flags():
    [commands] = [action for action in cli._parser()._actions if isinstance(action, argparse._SubParsersAction)]
    for command, parser in commands.choices.items():
        for action in parser._actions:
            yield from (f"$ polyblok {command} {flag}" for flag in action.option_strings or [action.metavar])


def current():
    lines = set(flags())
    for module in polyblok, *(importlib.import_module(f"polyblok.{name}") for name in MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            lines.add(name)
            if inspect.isclass(value):
                lines.update(members(name, value))
            elif inspect.isroutine(value):
                lines.update(arguments(name, value))
    for name in "rules.PRESETS", "rules.ALIASES", "bots.NAMES", "svg.THEMES":
        module, short = name.split(".")
        lines.update(f"polyblok.{name}[{key}]" for key in getattr(getattr(polyblok, module), short))
    for name in "FEATURES", "AREAS":
        lines.update(f"polyblok.bulk.{name}[{n}] = {key}" for n, key in enumerate(getattr(polyblok.bulk, name)))
    return lines


def pinned():
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(current() | pinned())), "utf-8")
