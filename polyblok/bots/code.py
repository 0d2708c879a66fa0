"""Finds out what a user's bot is made of, without running any of it."""

from __future__ import annotations

import ast
import dis
import functools
import hashlib
import importlib.util
import itertools
import json
import os
import random
import re
import sys
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import NamedTuple

LIBRARIES = frozenset({"polyblok", "__main__", *sys.stdlib_module_names})

# Not every file that a bot names counts, since it may be the bot's own log.
_WEIGHTS = re.compile(r"weight|param|config|setting|model|\.(np[yz]|pth?|ckpt|onnx|safetensors|h5|keras|pkl)$", re.I)
_SCRIPT = re.compile(r"\.([cm]?js|ts|jar|dll|exe|sh|rb|pl|lua|jl)$", re.I)
_CALLS_RANDOM = re.compile(r"(?<![\w.])random\.(?!Random)[a-z]|from random import (?!Random$)|import random as", re.M)
_MAIN_GUARD = "__name__ == '__main__'"

# By function or class, each value that it names and how that looked at first: a cache that fills is no new code.
_FIRST_SEEN: weakref.WeakKeyDictionary[object, dict[str, tuple[object, str]]] = weakref.WeakKeyDictionary()


class Source(NamedTuple):
    module: str
    path: str
    digest: str


class Code(NamedTuple):
    """A bot's code at one moment. A built-in bot has none.

    Attributes:
        sources: Its module, and those that it imports from its folder or package.
        text: A digest of those without comments, and of any classes and values of the running script.
        files: Its weights, and an engine's program.
        calls_random: Whether it seems to use the functions of the `random` module.
    """

    sources: tuple[Source, ...] = ()
    text: str = ""
    files: tuple[str, ...] = ()
    calls_random: bool = False

    def digest(self) -> str:
        """Return a short text that changes with the code and the files' contents, but not with their place."""
        return _digest([self.text, *map(file_digest, self.files)])


def file_digest(path: str) -> str:
    """Return an empty text for a file that cannot be read."""
    with suppress(OSError), open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""


class CodeReader:
    """Collects a bot's `Code`. Modules and files are looked for in `folders`."""

    def __init__(self, *folders: str) -> None:
        importlib.invalidate_caches()
        self._folders, self._packages = list(folders), dict[str, str]()
        self._paths: dict[str, str] = {}
        self._texts: list[tuple[str, str]] = []  # each with the name of its variable, if it is one's value
        self._files: set[str] = set()
        self._seen: set[object] = set()
        self._assigned: set[str] = set()  # variables that the bot itself sets

    def code(self) -> Code:
        texts = [text for variable, text in self._texts if variable not in self._assigned]
        sources = tuple(Source(module, path, file_digest(path)) for module, path in self._paths.items())
        return Code(sources, _digest(texts), tuple(sorted(self._files)), any(map(_CALLS_RANDOM.search, texts)))

    def add_module(self, name: str) -> None:
        """Add a bot's own module, wherever it is installed."""
        top = name.partition(".")[0]
        with suppress(ValueError):
            spec = PathFinder.find_spec(top, self._folders) or importlib.util.find_spec(top)
            if spec and (place := next(iter(spec.submodule_search_locations or ()), spec.origin)):
                self._packages[top] = root = os.path.dirname(place)
                self._folders += [] if _is_installed(root) or top in LIBRARIES else [root]
        self._add_import(name)

    def add_file(self, name: str, path: str) -> None:
        """Add a module and all that it names. Its `if __name__ == "__main__":` counts only if it is run as a script."""
        self._paths[name] = path
        try:
            tree = ast.parse(Path(path).read_bytes())
            if name != "__main__":
                tree.body = [s for s in tree.body if not (isinstance(s, ast.If) and ast.unparse(s.test) == _MAIN_GUARD)]
            self._texts.append(("", text := ast.unparse(tree)))
        except (OSError, SyntaxError, ValueError, RecursionError):  # It is compiled, or its import will say why not.
            self._files.add(path)
            return
        nodes, here = list(ast.walk(tree)), os.path.dirname(path)
        strings = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        named_folders = [folder for string in strings if os.path.isdir(folder := os.path.join(here, string))]
        self._folders[:0] = named_folders if "sys.path" in text else []
        for string in strings:
            self.add_weights(string, string, here, *named_folders)
            if "import_module" in text and string.isidentifier():
                self._add_import(string)
        package = name if Path(path).stem == "__init__" else name.rpartition(".")[0]
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                level, module = (node.level, node.module) if isinstance(node, ast.ImportFrom) else (0, None)
                for alias in node.names:
                    parts = level and package.rsplit(".", level - 1)[0], module, alias.name
                    self._add_import(".".join(str(part) for part in parts if part))

    def add_weights(self, label: str, value: object, *folders: str) -> None:
        """Add the file that a value names, if its label says that it holds weights or settings."""
        if isinstance(value, str | os.PathLike) and _WEIGHTS.search(label):
            paths = (os.path.normpath(os.path.join(folder, value)) for folder in (*folders, *self._folders))
            self._files.update(filter(os.path.isfile, paths))

    def add_command(self, program: str | None, arguments: Iterable[str]) -> None:
        """Add an engine's program, and the scripts, modules and weights among its arguments."""
        self._files.update([program] if program else [])
        for before, word in itertools.pairwise(["", *arguments]):
            path = os.path.join(self._folders[-1], word)
            if word.endswith(".py"):
                self._folders.insert(0, os.path.dirname(path))
                self.add_file("__main__", path)
            elif before in ("-m", "--bot"):
                self._add_import(word.partition(":")[0].removesuffix(".py"))
            else:
                self.add_weights("weights" if _SCRIPT.search(word) else word, word.rpartition("=")[2])

    def add_object(self, value: object) -> None:
        """Add a class or function. Of one that no import can give, such as a script's, add what it is and names."""
        if isinstance(value, functools.partial):
            self._add_values(value, {"": value.func, **value.keywords, **{str(n): v for n, v in enumerate(value.args)}})
        elif isinstance(value, ModuleType):
            self._add_origin(value.__name__)
        elif isinstance(value, MethodType | BuiltinMethodType) and value.__self__ is vars(random).get("_inst"):
            self._texts.append(("", f"random.{value.__name__}"))
        elif not isinstance(value, type | FunctionType):
            inner = (getattr(value, name, None) for name in ("__func__", "__wrapped__", "fget"))
            self.add_object(next(filter(None, inner), type(value)))
        elif value not in self._seen:
            self._seen.add(value)
            self._add_origin(module := str(value.__module__))
            if module == "__main__" or (module in self._paths and "<" in value.__qualname__):
                self._add_values(value, dict(self._members(value)))

    def _add_origin(self, module: str) -> None:
        path = getattr(sys.modules.get(module), "__file__", None)
        if path and module.partition(".")[0] not in LIBRARIES and not (_is_installed(path) and len(self._seen) > 1):
            self.add_module(module)

    def _add_import(self, name: str) -> None:
        parts = name.split(".")
        places = [self._packages[parts[0]]] if parts[0] in self._packages else self._folders
        for count, part in enumerate(parts if parts[0] not in LIBRARIES else [], 1):
            if not (spec := PathFinder.find_spec(part, places)):
                return
            if spec.origin and ".".join(parts[:count]) not in self._paths:
                self.add_file(".".join(parts[:count]), spec.origin)
            places = list(spec.submodule_search_locations or ())

    def _members(self, owner: type | FunctionType) -> Iterator[tuple[str, object]]:
        if isinstance(owner, type):
            yield from ((base.__qualname__, base) for base in owner.__bases__)
            yield from (each for each in vars(owner).items() if callable(each[1]) or not each[0].startswith("__"))
            return
        yield "defaults", (owner.__defaults__, owner.__kwdefaults__)
        with suppress(ValueError):  # a variable that has no value yet
            cells = (cell.cell_contents for cell in owner.__closure__ or ())
            yield from zip(owner.__code__.co_freevars, cells, strict=True)
        for code in (codes := [owner.__code__]):
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
            self._texts.append(("", _described([code.co_code.hex(), code.co_names, code.co_consts])))
            steps = dis.get_instructions(code)
            self._assigned.update(step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF"))
            for each in code.co_consts:
                self.add_weights(str(each), each)
            for name in filter(owner.__globals__.__contains__, code.co_names):
                yield name, owner.__globals__[name]
                if owner.__globals__[name] is random:
                    yield from ((each, vars(random)[each]) for each in code.co_names if each in random.__all__)

    def _add_values(self, owner: object, values: Mapping[str, object]) -> None:
        seen = _FIRST_SEEN.setdefault(owner, {})
        for name, value in values.items():
            if callable(value) or isinstance(value, ModuleType):
                self.add_object(value)
                continue
            if name not in seen or seen[name][0] is not value:
                seen[name] = value, _described(value)
            self._texts.append((name, seen[name][1]))
            self.add_weights(f"{name}={value}" if isinstance(value, str | os.PathLike) else "", value)
            self.add_object(value)


def _described(value: object) -> str:
    """The same in every run: plain data and arrays count by their contents, and other objects by their class."""

    def plain(part: object) -> object:
        if isinstance(part, set | frozenset):
            return sorted(map(_described, part))
        return part.tolist() if hasattr(type(part), "tolist") else type(part).__qualname__  # type: ignore[attr-defined]

    with suppress(ValueError, RecursionError):
        return json.dumps(value, default=plain, skipkeys=True)
    return type(value).__qualname__


def _is_installed(path: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(path).parts)


def _digest(texts: list[str]) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
