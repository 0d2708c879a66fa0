"""Imports the class or function that a name such as `mybot:Greedy` stands for, with the modules of its own folder."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import operator
import os
import pkgutil
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from polyblok._base.errors import PolyblokError
from polyblok.bots.code import LIBRARIES, Code, CodeReader, Source, file_digest
from polyblok.bots.names import OwnName

LOCK = threading.RLock()  # for what all threads share: `sys.modules`, `sys.path` and the state of `random`
_STARTED = time.time()


class Modules:
    """The modules of the bots in one folder. They are in `sys.modules` only while one of those bots runs.

    Without a folder, those of the current folder and the installed ones, which bots share with the program.
    """

    def __init__(self, folder: str | None) -> None:
        self.is_private = folder is not None
        self._path = [folder] if folder else []
        self._names = {found.name for found in pkgutil.iter_modules(self._path)} - LIBRARIES
        self._modules: dict[str, ModuleType] = {}
        self._loaded: dict[str, Source | None] = {}  # by module, its file as it was when a bot was loaded
        self._bots: set[frozenset[str]] = set()  # the names of each one's modules
        self._unverified: set[Source] = set()

    @contextmanager
    def entered(self, sources: Iterable[Source] = ()) -> Iterator[None]:
        """Surround any call of a bot's code. Before its first, give its sources."""
        if not self.is_private:
            yield
            return
        with LOCK:
            self._names.update(source.module.partition(".")[0] for source in sources)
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
        found: Callable[..., object] = operator.attrgetter(name.attribute)(_import(*_locate(name, folder)))
        self.verify(code)
        return found

    def refresh(self, folder: str, code: Code) -> None:
        """Let imports find this code. The modules of every bot that has another version of one of them are dropped."""
        new = [source for source in code.sources if self._loaded.get(source.module) != source]
        if folder not in sys.path or (new and not self.is_private and sys.path[0] != folder):
            sys.path.insert(len(self._path), folder)
        self._bots.add(frozenset(source.module for source in code.sources))
        if stale := {source.module for source in new if self._is_stale(source)}:
            for module in [module for modules in self._bots if modules & stale for module in modules]:
                sys.modules.pop(module, None)
            new = list(code.sources)
        for source in new:  # Python takes bytecode for current if an edit in the same second has kept the size.
            if _changed_at(bytecode := importlib.util.cache_from_source(source.path)) <= _changed_at(source.path):
                with suppress(OSError):
                    os.unlink(bytecode)
            importlib.invalidate_caches()
            self._loaded[source.module] = source
            self._unverified.add(source)

    def verify(self, code: Code) -> None:
        """Refuse modules that were imported since `refresh` from other files than `code` describes."""
        for source in self._unverified.intersection(code.sources):
            if (file := _file_of(source.module)) and file_digest(file) != source.digest:
                self._loaded[source.module] = None
                raise PolyblokError(f"{file} differs from the file that the bot had at the start")
            self._unverified.discard(source)

    def __deepcopy__(self, _: object) -> Modules:
        return self

    def _is_stale(self, source: Source) -> bool:
        file = _file_of(source.module)  # If the program imported it, only its age tells which version that was.
        is_other = file is not None and (file != source.path or _changed_at(file) > _STARTED)
        return is_other or source.module in self._loaded

    def _take_out(self) -> dict[str, ModuleType]:
        names = [name for name in self._names if name in sys.modules]
        if packages := tuple(f"{name}." for name in names if hasattr(sys.modules[name], "__path__")):
            names += [name for name in list(sys.modules) if name.startswith(packages)]
        return {name: sys.modules.pop(name) for name in names}


def modules_of(name: OwnName | None, folder: str) -> Modules:
    """Return the modules that a bot sees: those of its file's folder, if it is named by a path."""
    return _modules_in(name and _own_folder(name, folder))


_modules_in = functools.cache(Modules)


def read_code(name: OwnName, folder: str) -> Code:
    """Return a bot's code as it is now."""
    reader, (module, path) = CodeReader(_own_folder(name, folder) or folder, folder), _locate(name, folder)
    if path is None:
        reader.add_module(module)
    else:
        reader.add_file(module, path)
    for option, value in name.options.items():
        reader.add_weights(f"{option}={value}", value)
    return reader.code()


def _own_folder(name: OwnName, folder: str) -> str | None:
    return str(Path(folder, name.module).resolve().parent) if name.module.endswith(".py") else None


def _locate(name: OwnName, folder: str) -> tuple[str, str | None]:
    """The name of a bot's module, and its file unless an import of that name finds it."""
    if not name.module.endswith(".py"):
        return name.module, None
    parts = name.module.removesuffix(".py").split("/")
    if all(map(str.isidentifier, parts)) and parts[0] not in LIBRARIES:  # so that relative imports work
        return ".".join(parts), None
    path = Path(folder, name.module).resolve()
    return f"bot_{zlib.crc32(os.fsencode(path)):08x}", str(path)


def _import(name: str, path: str | None) -> ModuleType:
    if path is None or name in sys.modules:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise
    return sys.modules[name]


def _file_of(module: str) -> str | None:
    return getattr(sys.modules.get(module), "__file__", None)


def _changed_at(path: str) -> float:
    return os.path.getmtime(path) if os.path.exists(path) else 0
