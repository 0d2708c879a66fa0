"""Finds the modules that an application can import, and packs them as bytecode. trim.js runs it in Pyodide.

It follows every import statement, also those inside functions, which may run only for a rare error.
"""

import ast
import hashlib
import importlib.util
import marshal
import os
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

# These are kept whole, since compiled code or a computed name imports from them.
WHOLE = [
    "polyblok",
    "numpy._core",
    "encodings",
    "ftfy.bad_codecs",
    "pyodide",
    "_pyodide",
    "_pylong",
    "_strptime",
    "pkgutil",
]
# These are kept only if the application or the rest of polyblok imports them.
# Python and NumPy name them for developers' tools, for the network and for other platforms.
UNUSED = """
    polyblok.__main__ polyblok.arena polyblok.bots.users polyblok.cli polyblok.engines polyblok.env
    polyblok.gtp polyblok.service.schema polyblok._core.c_api
    numpy.ctypeslib numpy.f2py numpy.fft numpy.matlib numpy.polynomial numpy.random numpy.testing
    numpy._core.tests numpy._core._multiarray_tests numpy._core._operand_flag_tests numpy._core._rational_tests
    numpy._core._reduction_loop_tests numpy._core._simd numpy._core._struct_ufunc_tests numpy._core._umath_tests
    pyodide.console pyodide.http
    _pydatetime _pydecimal _pyrepl argparse asyncio.windows_events concurrent.futures.interpreter
    concurrent.futures.process doctest email http importlib.metadata multiprocessing pdb plistlib pydoc tarfile
    unittest urllib.request webbrowser xml
""".split()  # noqa: SIM905
NEVER_TRUE = {"TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'"}

Files = dict[str, bytes]


def is_within(module: str, packages: Iterable[str]) -> bool:
    return any(module == package or module.startswith(f"{package}.") for package in packages)


def read_archives(paths: Iterable[Path]) -> Files:
    files = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            names = (name for name in archive.namelist() if "/tests/" not in name and not name.endswith(("/", ".pyi")))
            files |= {name: archive.read(name) for name in names}
    return files


def module_of(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def imports_in(statements: Iterable[ast.AST], package: str) -> Iterator[str]:
    """Yield each name that may be a module that the statements import."""
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.If) and ast.unparse(node.test) in NEVER_TRUE:
            yield from imports_in(node.orelse, package)
        else:
            for block in "body", "orelse", "finalbody", "handlers", "cases":
                yield from imports_in(getattr(node, block, ()), package)


def compiled(path: str, source: bytes, keeps_docstrings: bool) -> tuple[bytes, list[str]]:
    """Return a source file's .pyc, and its imports."""
    kept = Path("/bytecode", hashlib.sha256(f"{path} {keeps_docstrings} ".encode() + source).hexdigest())
    if not kept.exists():
        tree = ast.parse(source, path)
        code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
        imports = list(imports_in(tree.body, os.path.dirname(path).replace("/", ".")))
        draft = kept.with_suffix(f".{os.urandom(8).hex()}")
        draft.write_bytes(marshal.dumps((importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code), imports)))
        draft.rename(kept)
    return marshal.loads(kept.read_bytes())


def reachable(files: Files, application: Files, unused: list[str]) -> Files:
    """Return the bytecode and the extensions that the application and `WHOLE` lead to."""
    paths = {module_of(path): path for path in files if path.endswith((".py", ".so"))}
    whole = WHOLE + [package for package in UNUSED if package not in unused]
    waiting = [*map(module_of, application), *sys.modules, *(name for name in paths if is_within(name, whole))]
    seen, found, asked = set(), {}, []
    while waiting:
        name = waiting.pop()
        if name in seen or is_within(name, unused):
            continue
        seen.add(name)
        waiting.append(name.rpartition(".")[0])
        path = paths.get(name, "")
        if path.endswith(".so"):
            found[path] = files[path]
        elif path:
            # Pyodide reads its own docstrings, and an application may.
            found[f"{path}c"], imports = compiled(path, files[path], path in application or "pyodide" in path)
            waiting += imports
            if path in application or is_within(name, ["polyblok"]):
                asked += imports
    still_unused = [package for package in unused if not any(is_within(name, [package]) for name in asked)]
    return found if still_unused == unused else reachable(files, application, still_unused)


def main(entry: str) -> None:
    stdlib = read_archives(Path("/lib").glob("python*.zip"))
    polyblok = read_archives(Path("/wheels").glob("polyblok-*"))
    libraries = read_archives(path for path in Path("/wheels").iterdir() if not path.name.startswith("polyblok-"))
    application = {path.name: path.read_bytes() for path in Path("/application").iterdir()}
    if entry.partition(":")[0] not in map(module_of, application) or ":" not in entry:
        raise ValueError(f"the entry must be MODULE:FUNCTION with one of the given modules, not {entry!r}")
    if taken := set(map(module_of, application)) & set(map(module_of, stdlib | polyblok | libraries)):
        raise ValueError(f"the application's module {min(taken)} has the name of another: rename it")

    found = reachable(stdlib | polyblok | libraries | application, application, UNUSED)
    found |= {path: data for path, data in polyblok.items() if path.endswith(".npz")}

    def part_of(files: Files) -> Files:
        return {path: found[path] for path in sorted(found) if path in files or path.removesuffix("c") in files}

    with zipfile.ZipFile("/output/python_stdlib.zip", "w") as archive:
        for path, data in part_of(stdlib).items():
            archive.writestr(zipfile.ZipInfo(path), data)
    for name, files in ("libraries", libraries), ("polyblok", polyblok), ("application", application):
        Path("/output", name).write_bytes(marshal.dumps(part_of(files), 2))  # Later versions vary from run to run.
