"""Imports the class or function that a name such as `mybot:Greedy` stands for, with the modules of its own folder."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import itertools
import operator
import os
import pkgutil
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from polyblok._base.errors import PolyblokError
from polyblok.bots.names import OwnName
from polyblok.bots.users.code import LIBRARIES, Code, CodeReader, Source, is_edited, read_module

LOCK = threading.RLock()  # for what all threads share: `sys.modules` and `sys.path`
_PACKAGE = "bot_folder"  # stands for a folder that is no package, so that relative imports work in it


class ChangedCodeError(PolyblokError):
    """A process has found other code than a match began with. That is no bot's fault."""


class Modules:
    """The modules of the bots in one folder. They are in `sys.modules` only while one of those bots runs.

    Args:
        path: Where they import from first. Without any, it stands for the modules that bots share with the program.
    """

    def __init__(self, *path: str) -> None:
        self.is_private, self._path = bool(path), list(path)
        self._names = {_PACKAGE, *(found.name for found in pkgutil.iter_modules(path[-1:]))} - LIBRARIES
        self._modules: dict[str, ModuleType] = {}
        self._loaded: dict[str, Source | None] = {}  # by name, each module and file as a bot was last loaded with it
        self._bots: set[frozenset[str]] = set()  # those names, for each bot
        self._unverified: set[Source] = set()

    @contextmanager
    def entered(self, modules: Iterable[Source] = ()) -> Iterator[None]:
        """Surround any call of a bot's code. Before its first, give its modules."""
        if not self.is_private:
            yield
            return
        with LOCK:
            self._names.update(module.name.partition(".")[0] for module in modules)
            others, path = self._take_out(), list(sys.path)
            sys.modules.update(self._modules)
            sys.path[:0] = self._path
            try:
                yield
            finally:
                self._path = list(dict.fromkeys(each for each in sys.path if each in self._path or each not in path))
                self._modules, sys.path[:] = self._take_out(), path
                sys.modules.update(others)

    def load(self, name: OwnName, folder: str, code: Code) -> Callable[..., object]:
        """Return the class or function, as it is in `code`."""
        self.refresh(folder, code)
        found: Callable[..., object] = operator.attrgetter(name.attribute)(_import(_locate(name, folder)))
        self.verify(code)
        return found

    def refresh(self, folder: str, code: Code) -> None:
        """Let imports find this code. The modules of every bot that has another version of a part are dropped."""
        sources = *code.modules, *code.files
        new = [source for source in sources if self._loaded.get(source.name) != source]
        if folder not in sys.path or (new and not self.is_private and sys.path[0] != folder):
            sys.path.insert(len(self._path), folder)
        self._bots.add(frozenset(source.name for source in sources))
        if stale := {source.name for source in new if self._is_stale(source)}:
            for module in [_PACKAGE, *(module for modules in self._bots if modules & stale for module in modules)]:
                sys.modules.pop(module, None)
        if new:
            importlib.invalidate_caches()
        for source in sources if stale else new:
            if source in code.modules and is_edited(source.path):
                with suppress(OSError):  # Python trusts bytecode if an edit in the same second has kept the size.
                    os.unlink(importlib.util.cache_from_source(source.path))
            self._loaded[source.name] = source
            self._unverified.add(source)

    def verify(self, code: Code) -> None:
        """Refuse a module that was imported since `refresh`, if it is not as `code` has it."""
        for source in self._unverified.intersection(code.modules):
            file = _file_of(source.name)
            is_same_module = file == source.path or not os.path.exists(source.path)  # It may be installed elsewhere.
            if file and is_same_module and read_module(file).version != source.version:
                self._loaded[source.name] = None
                raise ChangedCodeError(f"{file} has changed since the bot was first loaded")
            self._unverified.discard(source)

    def __deepcopy__(self, _: object) -> Modules:
        return self

    def _is_stale(self, source: Source) -> bool:
        file, earlier = _file_of(source.name), self._loaded.get(source.name, source)
        is_edit = earlier is None or (earlier.path == source.path and earlier != source)
        return is_edit or (file is not None and (file != source.path or is_edited(file)))

    def _take_out(self) -> dict[str, ModuleType]:
        names = [name for name in self._names if name in sys.modules]
        if packages := tuple(f"{name}." for name in names if hasattr(sys.modules[name], "__path__")):
            names += [name for name in list(sys.modules) if name.startswith(packages)]
        return {name: sys.modules.pop(name) for name in names}


class _Place(NamedTuple):
    module: str
    path: tuple[str, ...] = ()  # the bot's own folders, the last of which has its file
    file: str | None = None  # if no import finds it


def modules_of(name: OwnName | None, folder: str) -> Modules:
    """Return the modules that a bot sees: those of its file's folder, if it is named by a path."""
    return _modules_in(*(_locate(name, folder).path if name else ()))


_modules_in = functools.cache(Modules)


def read_code(name: OwnName, folder: str) -> Code:
    """Return a bot's code as it is now."""
    module, path, file = _locate(name, folder)
    reader = CodeReader(*path, folder)
    if file is None:
        reader.add_module(module)
    else:
        reader.add_file(module, file)
    for option, value in name.options.items():
        reader.add_weights(f"{option}={value}", value)
    return reader.code()


def _locate(name: OwnName, folder: str) -> _Place:
    if not name.is_path:
        return _Place(name.module)
    file = Path(folder, name.module).resolve()
    packages = list(itertools.takewhile(lambda each: (each / "__init__.py").exists(), file.parents))
    if not packages and not file.with_name(f"{file.parent.name}.py").exists() and _imports(file, file.parent.name):
        packages = [file.parent]
    parts = [*(package.name for package in reversed(packages)), file.stem]
    if packages and all(map(str.isidentifier, parts)) and parts[0] not in LIBRARIES:
        return _Place(".".join(parts), (str(packages[-1].parent), str(file.parent)))
    return _Place(f"{_PACKAGE}.{file.stem.replace('.', '_')}", (str(file.parent),), str(file))


def _imports(file: Path, package: str) -> bool:
    """Tell whether a module takes its folder for a package, although that has no `__init__.py`."""
    pattern = rb"(from|import) %b\b" % re.escape(os.fsencode(package))
    return file.is_file() and re.search(pattern, file.read_bytes()) is not None


def _import(place: _Place) -> ModuleType:
    if place.file is None or place.module in sys.modules:
        return importlib.import_module(place.module)
    sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE)).__path__ = list(place.path)
    spec = importlib.util.spec_from_file_location(place.module, place.file)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[place.module] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[place.module]
        raise
    return module


def _file_of(module: str) -> str | None:
    return getattr(sys.modules.get(module), "__file__", None)
