"""Lets pickles of earlier releases open. They name classes by the private modules that held them then."""

from __future__ import annotations

import importlib
import sys
from types import ModuleType

# By former module and name: the module and the name today.
MOVED = {
    "polyblok._core.errors": {"Reason": ("polyblok", "Reason")},
    "polyblok._core.lattice": {name: ("polyblok.rules", name) for name in ("Lattice", "Orientation")},
    "polyblok.bots.candidates": {"Candidate": ("polyblok.bots", "Candidate")},
    # Champion's pickle held its networks. It no longer reads them, so any plain class will do.
    "polyblok.bots.knowledge": dict.fromkeys(("Judge", "Ranker"), ("types", "SimpleNamespace")),
}


class _FormerModule(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name not in MOVED[self.__name__]:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, name = MOVED[self.__name__][name]
        return getattr(importlib.import_module(module), name)


def register() -> None:
    """Make the former modules importable. None imports anything until a pickle asks it for a name."""
    sys.modules.update({name: _FormerModule(name) for name in MOVED})
