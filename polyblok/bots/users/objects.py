"""Finds the code of a bot that is given as a class or function. A script's can only be read from memory."""

from __future__ import annotations

import argparse
import dis
import functools
import os
import sys
import weakref
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace

from polyblok.bots.users.code import LIBRARIES, Code, CodeReader, digest, is_edited, is_installed

# By function or class, each value that it names and that value's first digest: a cache that fills is no new code.
_FIRST_SEEN: weakref.WeakKeyDictionary[object, dict[str, tuple[object, str]]] = weakref.WeakKeyDictionary()
_ASSIGNMENTS = ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")
_DEEPEST, _LONGEST = 50, 10_000  # the levels of a value that count, and the items that are looked at one by one


def code_of(factory: object, folder: str) -> Code:
    """Return its modules and files. Of what no import can give, return the bytecode and the values that it names."""
    reader = _ObjectReader(folder)
    reader.add(factory)
    code = reader.code()
    values = [(name, first if name in reader.assigned else now) for name, first, now in reader.values]
    for module in code.modules:
        if module.name in sys.modules and is_edited(module.path):  # The program still has what was there before.
            values.append((os.path.basename(module.path), "edited"))
    return code._replace(values=tuple(values))


class _ObjectReader(CodeReader):
    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self.values: list[tuple[str, str, str]] = []  # a name, with its digest at first and now
        self.assigned: set[str] = set()  # the variables that the bot sets itself
        self._seen: set[object] = set()
        self._described: dict[int, tuple[object, str]] = {}  # by id, which stays unique while the value is held
        self._names: set[str] = set()  # of the variables and attributes that its functions use

    def add(self, value: object) -> None:
        """Add a class, a function or a module, or whatever is made of one."""
        if isinstance(value, functools.partial):
            self._add_values(value, {"function": value.func, "arguments": (value.args, value.keywords)})
        elif isinstance(value, MethodType | staticmethod | classmethod | property):
            self.add(value.fget if isinstance(value, property) else value.__func__)
        elif not isinstance(value, type | FunctionType | ModuleType):
            self.add(_attributes(value).get("__wrapped__", type(value)))
        elif value not in self._seen:
            module = value.__name__ if isinstance(value, ModuleType) else str(value.__module__)
            path = getattr(sys.modules.get(module), "__file__", None)
            is_users = path and module.partition(".")[0] not in LIBRARIES and not (self._seen and is_installed(path))
            self._seen.add(value)
            if is_users:
                self.add_module(module)
            if not isinstance(value, ModuleType) and (module == "__main__" or (is_users and "<" in value.__qualname__)):
                self._add_values(value, dict(self._members(value)))

    def _members(self, owner: type | FunctionType) -> Iterator[tuple[str, object]]:
        if isinstance(owner, type):
            yield owner.__name__, owner.__bases__
            yield from (each for each in vars(owner).items() if callable(each[1]) or not each[0].startswith("__"))
            return
        codes = [owner.__code__]
        for code in codes:
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
            self._names.update(code.co_names)
            self.assigned.update(step.argval for step in dis.get_instructions(code) if step.opname in _ASSIGNMENTS)
            yield from ((name, owner.__globals__[name]) for name in code.co_names if name in owner.__globals__)
        bytecode = [(code.co_code, code.co_names, code.co_consts) for code in codes]
        yield f"{owner.__qualname__}()", (bytecode, owner.__defaults__, owner.__kwdefaults__)
        for name, cell in zip(owner.__code__.co_freevars, owner.__closure__ or (), strict=True):
            try:
                yield name, cell.cell_contents
            except ValueError:  # It has no value yet.
                continue

    def _add_values(self, owner: object, values: Mapping[str, object]) -> None:
        seen = _FIRST_SEEN.setdefault(owner, {})
        for name, value in values.items():
            now = self._describe(value, 0)
            earlier, first = seen.setdefault(name, (value, now))
            self.values.append((name, first, first if earlier is value else now))

    def _describe(self, value: object, depth: int) -> str:
        """Return a digest that is the same in every run. A library's objects count only by their class."""
        if isinstance(value, str | os.PathLike):
            self.add_weights(str(value), value)
        if value is None or isinstance(value, str | bytes | int | float | complex | os.PathLike):
            return repr(value)
        if id(value) not in self._described:
            self._described[id(value)] = value, "itself"  # for a value that holds itself
            self._described[id(value)] = value, self._describe_parts(value, depth) if depth < _DEEPEST else ""
        return self._described[id(value)][1]

    def _describe_parts(self, value: object, depth: int) -> str:
        self.add(value)
        if hasattr(type(value), "tolist"):  # an array or a tensor
            return digest(value.tobytes() if hasattr(value, "tobytes") else repr(value.tolist()))  # type: ignore[attr-defined]
        parts: Iterable[object] = ()
        if isinstance(value, Mapping | list | tuple | set | frozenset):
            if len(value) > _LONGEST:
                return digest(repr(value))
            parts = value.items() if isinstance(value, Mapping) else value
        elif isinstance(value, argparse.Namespace | SimpleNamespace):  # It may hold the number of games too.
            parts = [each for each in vars(value).items() if each[0] in self._names]
        elif type(value).__module__ == "__main__" and not isinstance(value, type):
            parts = _attributes(value).items()
        texts = [self._describe(part, depth + 1) for part in parts]
        label = value.__qualname__ if isinstance(value, type | FunctionType) else type(value).__qualname__
        return digest(" ".join([label, *(sorted(texts) if isinstance(value, set | frozenset) else texts)]))


def _attributes(value: object) -> dict[str, object]:
    """Without running a `__getattr__` of the user's."""
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return {}
