"""Finds the modules and files that a bot is made of, without running any of it."""

from __future__ import annotations

import ast
import functools
import glob
import hashlib
import importlib.util
import itertools
import os
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

LIBRARIES = frozenset({"polyblok", "__main__", *sys.stdlib_module_names})

# Not every file that a bot names counts, since it may be the bot's own log.
_WEIGHTS = re.compile(
    r"weight|param|config|setting|model|\.(np[yz]|pth?|ckpt|onnx|safetensors|h5|keras|pkl|pickle|joblib|bin|json|toml"
    r"|ya?ml|[cm]?js|jar|dll|sh|rb|lua)$",
    re.IGNORECASE,
)
_WRITES = re.compile(r"\b(save|dump|write)\w*\(|open\(.*'[wax][b+]?'|\bout=")
_F_STRING_PARTS = ast.JoinedStr | ast.FormattedValue | ast.Constant
_STARTED = time.time()


class Source(NamedTuple):
    name: str  # a module's, or another file's path
    path: str
    version: str


class Module(NamedTuple):
    nodes: list[ast.AST]
    text: str  # without its comments and layout
    version: str


class Code(NamedTuple):
    """A bot's code at one moment. A built-in bot has none.

    Attributes:
        modules: Its own, and those that it imports from its folder or package.
        files: Its weights and settings, and an engine's program.
        values: By name, a digest of each part that only the running program has.
    """

    modules: tuple[Source, ...] = ()
    files: tuple[Source, ...] = ()
    values: tuple[tuple[str, str], ...] = ()

    def digests(self) -> dict[str, str]:
        """Return one for each part, by a name that says nothing of its place. `files` are taken as they are now."""
        parts = defaultdict(list)
        for module in self.modules:
            parts[os.path.basename(module.path)].append(module.version)
        for file in self.files:
            parts[os.path.basename(file.path)].append(_file_digest(file.path, _stamp(file.path)))
        for name, version in self.values:
            parts[name].append(version)
        return {name: digest(" ".join(versions)) for name, versions in parts.items()}


def digest(data: str | bytes) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:12]


def read_module(path: str, *, is_script: bool = False) -> Module:
    """Only a script keeps its `if __name__ == "__main__":`. A compiled or damaged module has no statements."""
    try:
        tree = ast.parse(Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return Module([], "", _file_digest(path, _stamp(path)))
    parts = _Splitter(tree).parts
    tree.body = [statement for statement in tree.body if is_script or not _is_main_block(statement)]
    text = "\n".join(map(ast.unparse, parts))
    return Module([node for part in parts for node in ast.walk(part)], text, digest(text))


def is_edited(path: str) -> bool:
    """Tell whether a module's file has changed since the program imported it, as far as its bytecode's age shows."""
    with suppress(OSError):
        bytecode = importlib.util.cache_from_source(path)
        return os.path.getmtime(path) >= (os.path.getmtime(bytecode) if os.path.exists(bytecode) else _STARTED)
    return False


def is_installed(path: str) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(path).parts)


class CodeReader:
    """Collects a bot's `Code`. Modules and files are looked for in `folders`."""

    def __init__(self, *folders: str) -> None:
        importlib.invalidate_caches()
        self._folders = list(folders)
        self._homes: dict[str, list[str]] = {}  # by top-level name, the folders to look in if not `_folders`
        self._modules: dict[str, Source] = {}
        self._files: set[str] = set()

    def code(self) -> Code:
        files = tuple(Source(path, path, _stamp(path)) for path in sorted(self._files))
        return Code(tuple(self._modules.values()), files)

    def add_module(self, name: str) -> None:
        """Add a bot's own module, wherever it is installed."""
        top = name.partition(".")[0]
        with suppress(ValueError):
            spec = PathFinder.find_spec(top, self._folders) or importlib.util.find_spec(top)
            if spec and (place := next(iter(spec.submodule_search_locations or ()), spec.origin)):
                self._homes[top] = [root := os.path.dirname(place)]
                self._folders += [] if is_installed(root) or top in LIBRARIES else [root]
        self._add_import(name)

    def add_file(self, name: str, path: str) -> None:
        """Add a module and all that it names."""
        nodes, text, version = read_module(path, is_script=name == "__main__")
        self._modules[name], file = Source(name, path, version), Path(path)
        strings, folders = _strings(nodes), [str(file.parent)]
        for folder in folders:  # Strings may be the parts of a path.
            below = (os.path.normpath(os.path.join(folder, string)) for string in strings)
            folders += [each for each in dict.fromkeys(below) if each not in folders and os.path.isdir(each)]
            del folders[50:]
        if "sys.path" in text:
            self._folders[:0] = [*folders, *map(str, file.parents[1:3])]
        for string in strings:
            self.add_weights(string, string, *folders)
            if string.startswith("."):  # It may replace the suffix of the module's own name.
                self.add_weights(string, file.stem + string, *folders)
            if "import_module" in text and string.isidentifier():
                self._add_import(string)
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._add_statement(node, name if file.stem == "__init__" else name.rpartition(".")[0], file)

    def add_weights(self, label: str, pattern: object, *folders: str) -> None:
        """Add the files that a value names, if its label says that they hold weights or settings."""
        if isinstance(pattern, str | os.PathLike) and _WEIGHTS.search(label) and "\0" not in str(pattern):
            for folder in dict.fromkeys([*folders, *self._folders]):
                found = glob.glob(glob.escape(os.path.join(folder, pattern)).replace("[*]", "*"))
                self._files.update(filter(os.path.isfile, map(os.path.normpath, found)))

    def add_command(self, program: str | None, arguments: Iterable[str]) -> None:
        """Add an engine's program, and the scripts, modules and weights among its arguments."""
        self._files.update([program] if program else [])
        words = [part for word in arguments for part in word.split("=", word.startswith("--"))]
        for before, word in itertools.pairwise(["", *words]):
            place = word.rpartition(":")[0] if before == "--bot" else word
            if place.endswith(".py"):
                self._folders.insert(0, os.path.dirname(path := os.path.join(self._folders[-1], place)))
                self.add_file("__main__", path)
            elif before in ("-m", "--bot"):
                self._add_import(f"{place}.__main__")
            else:
                self.add_weights(f"{before} {word}", word)

    def _add_statement(self, node: ast.Import | ast.ImportFrom, package: str, file: Path) -> None:
        level, module = (node.level, node.module) if isinstance(node, ast.ImportFrom) else (0, None)
        for alias in node.names:
            name = ".".join(filter(None, [module, alias.name]))
            if level:
                self._add_import(name, package.rsplit(".", level - 1)[0], [str(file.parents[:level][-1])])
            else:
                self._add_import(name)

    def _add_import(self, name: str, package: str = "", places: list[str] | None = None) -> None:
        parts = name.split(".")
        places = places or ([] if parts[0] in LIBRARIES else self._homes.get(parts[0], self._folders))
        for part in parts:
            package = f"{package}.{part}".lstrip(".")
            if not (places and (spec := PathFinder.find_spec(part, places))):
                return
            if spec.origin and package not in self._modules:
                self.add_file(package, spec.origin)
            places = list(spec.submodule_search_locations or ())


class _Splitter(ast.NodeTransformer):
    """Cuts a tree into `parts` that are shallow enough for `ast.unparse`. A sum of 400 terms is not."""

    def __init__(self, tree: ast.AST) -> None:
        self.parts, self._depth = [tree], 0
        for part in self.parts:
            self.generic_visit(part)

    def visit(self, node: ast.AST) -> ast.AST:
        if self._depth > 40 and isinstance(node, ast.expr | ast.stmt) and not isinstance(node, _F_STRING_PARTS):
            self.parts.append(node)
            return ast.Pass() if isinstance(node, ast.stmt) else ast.Name("_", ast.Load())
        self._depth += 1
        self.generic_visit(node)
        self._depth -= 1
        return node


def _is_main_block(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'"


def _strings(nodes: list[ast.AST]) -> list[str]:
    """Those that may name a file to read, with a * for each field of an f-string."""
    calls = (node for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute))
    written = {part for call in calls if _WRITES.search(ast.unparse(call)) for part in ast.walk(call)}
    found = []
    for node in nodes:
        if isinstance(node, ast.JoinedStr) and node not in written:
            found.append("".join(str(each.value) if isinstance(each, ast.Constant) else "*" for each in node.values))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in written:
            found.append(node.value)
    return [each for each in dict.fromkeys(found) if not os.path.basename(each).startswith("*.")]


def _stamp(path: str) -> str:
    with suppress(OSError):
        status = os.stat(path)
        return f"{status.st_size} {status.st_mtime_ns}"
    return ""


@functools.lru_cache(maxsize=1024)
def _file_digest(path: str, stamp: str) -> str:
    with suppress(OSError), open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return ""
