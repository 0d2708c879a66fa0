"""Each layer imports only from itself and those before it. docs/contributing.md describes them."""

import ast
import re
import shutil

import pytest

import polyblok
from tests.support.playing import ROOT, run_python

LAYERS = [
    {"_base", "_core"},
    {"rules"},
    {"game", "bulk"},
    {"bots", "sgf", "contest", "kit", "svg", "text", "batch"},
    {"arena", "gtp", "env", "ladder"},
    {"cli", "__main__"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}
# A notebook asks the game itself for its picture.
EXCEPTIONS = {("game/base.py", "svg")}
PACKAGE = ROOT / "polyblok"
SOURCES = [
    path for pattern in ("*.py", "*.pyx", "*.pxd") for path in PACKAGE.rglob(pattern) if path != PACKAGE / "__init__.py"
]


def imported(path):
    """The dotted names under `polyblok.` that a file imports, or reaches as attributes of the package."""
    if path.suffix != ".py":
        return set(re.findall(r"^\s*(?:from|import|cimport) polyblok\.([\w.]+)", path.read_text("utf-8"), re.MULTILINE))
    names = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute):
            names.add(re.match(r"[\w.]*", ast.unparse(node))[0])
    return {name.removeprefix("polyblok.") for name in names if name.startswith("polyblok.")}


def test_no_file_imports_from_a_later_layer():
    found = set()
    for path in SOURCES:
        layer = LAYER_OF[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for name in imported(path):
            part = name.partition(".")[0]
            if LAYER_OF.get(part, LAYER_OF["game"]) > layer:  # The package's own names are those of the games.
                found.add((path.relative_to(PACKAGE).as_posix(), part))
    assert found == EXCEPTIONS


def test_examples_and_benchmarks_use_public_names_only():
    for path in [*ROOT.glob("examples/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]:
        for name in imported(path):
            first, _, rest = name.partition(".")
            if first in polyblok.__all__ and first != "rules":
                continue
            assert not first.startswith("_") or first == "__version__", (path, name)
            assert not rest or rest.partition(".")[0] in getattr(polyblok, first).__all__, (path, name)


def test_tests_share_code_through_the_support_folder_alone():
    shared = re.compile(r"^\s*(?:from|import) tests\b(?!\.support\b)", re.MULTILINE)
    assert [path.name for path in ROOT.glob("tests/**/*.py") if shared.search(path.read_text("utf-8"))] == []


def test_the_core_names_no_variant():
    variants = re.compile(r"\b(classic|duo|junior|trigon|race|sudden.death)\b", re.IGNORECASE)
    files = [path for path in (PACKAGE / "_core").rglob("*") if path.suffix in {".py", ".pyx", ".pxd", ".h", ".c"}]
    assert [path.name for path in files if variants.search(path.read_text("utf-8"))] == []


def test_playing_imports_neither_numpy_nor_rich():
    program = """
import sys, polyblok
for name in "classic", "shuffle":
    game = polyblok.new_game(name)
    game.push(game.legal_moves()[0])
    str(game), game.to_json()
print(sorted({"numpy", "rich"} & set(sys.modules)))
"""
    assert run_python("-c", program).stdout == "[]\n"


def test_an_unbuilt_checkout_says_what_to_run(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "polyblok", ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    outcome = run_python("-S", "-c", "import polyblok", cwd=tmp_path, PYTHONPATH="")
    assert outcome.stderr.splitlines()[-1].endswith(f"In {tmp_path}, run: python -m pip install -e .")


def test_a_name_that_is_no_submodule_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'chess'"):
        _ = polyblok.chess
