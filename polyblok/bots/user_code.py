"""Imports the class or function that a name such as `mybot:Greedy` stands for."""

from __future__ import annotations

import importlib
import importlib.util
import operator
import os
import sys
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from polyblok.bots.names import OwnName

_IMPORTING = threading.RLock()


def load(name: OwnName, folder: str) -> Callable[..., object]:
    """Return the class or function without calling it. Its module is looked for in `folder` first."""
    _search_first(folder)
    is_file = name.module.endswith(".py")
    module = _import_file(Path(folder, name.module).resolve()) if is_file else importlib.import_module(name.module)
    found: Callable[..., object] = operator.attrgetter(name.attribute)(module)
    return found


def _search_first(folder: str) -> None:
    if folder not in sys.path:
        sys.path.insert(0, folder)


def _import_file(path: Path) -> ModuleType:
    """The module is named for the whole path, so that two versions of one bot.py stay apart."""
    name = f"{path.stem}_{zlib.crc32(os.fsencode(path)):08x}"
    with _IMPORTING:
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, path)
            assert spec is not None
            assert spec.loader is not None
            _search_first(str(path.parent))
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]
