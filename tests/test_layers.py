"""Each layer imports only from itself and those before it. docs/contributing.md describes them."""

import ast
import functools
import graphlib
import pickle
import re
import shutil

import pytest

import polyblok
from tests.support.playing import ROOT, run_python

LAYERS = [
    {"_base"},
    {"_core"},
    {"rules"},
    {"game"},
    {"bulk", "batch", "kit", "svg", "text", "sgf", "contest"},
    {"files"},
    {"bots"},
    {"service"},
    {"engines"},
    {"gtp", "env", "ladder"},
    {"arena"},
    {"cli", "__main__"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}
# A notebook asks a value itself for its picture, and Lift names Move in an annotation.
EXCEPTIONS = {("_base/notebook.py", "svg"), ("_base/actions.py", "_core")}
PACKAGE = ROOT / "polyblok"
CORE = PACKAGE / "_core"
SOURCES = [
    path for pattern in ("*.py", "*.pyx", "*.pxd") for path in PACKAGE.rglob(pattern) if path != PACKAGE / "__init__.py"
]
CORE_SOURCES = [path for path in CORE.rglob("*") if path.suffix in {".py", ".pyx", ".pxd", ".h", ".c"}]


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def matching(pattern, paths):
    return [path.relative_to(ROOT).as_posix() for path in paths if re.search(pattern, path.read_text("utf-8"))]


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


@functools.cache
def imports():
    """Each file with each other part of the package that it imports."""
    pairs = {(path, name.partition(".")[0]) for path in SOURCES for name in imported(path)}
    return [(path, part) for path, part in pairs if part != part_of(path)]


def test_nothing_is_imported_through_the_package_itself():
    assert [(path.name, part) for path, part in imports() if part not in LAYER_OF] == []


def test_no_file_imports_from_a_later_layer():
    later = [(path, part) for path, part in imports() if LAYER_OF[part] > LAYER_OF[part_of(path)]]
    assert {(path.relative_to(PACKAGE).as_posix(), part) for path, part in later} == EXCEPTIONS


def test_the_parts_of_one_layer_import_each_other_in_no_circle():
    order = graphlib.TopologicalSorter()
    for path, part in imports():
        if LAYER_OF[part] == LAYER_OF[part_of(path)]:
            order.add(part_of(path), part)
    assert {"kit", "svg"} <= set(order.static_order())  # It raises for a circle.


def test_the_core_is_compiled_code_in_layers():
    assert {path.name for path in CORE.rglob("*.py")} == {"__init__.py"}
    assert {path.name for path in (CORE / "c").iterdir()} == {"board", "kernel", "cards", "batch", "analysis"}
    assert matching(r'#include "(kernel|cards|batch|analysis)/', CORE.glob("c/board/*")) == []
    # One table of entry points serves the kernel and the batch, so that the generator is compiled once for both.
    assert matching(r'#include "(batch|analysis)/', CORE.glob("c/kernel/*")) == [
        "polyblok/_core/c/kernel/entry_points.h"
    ]
    assert matching(r'#include "(batch|analysis)/', CORE.glob("c/cards/*")) == []
    assert matching(r'#include "analysis/', CORE.glob("c/batch/*")) == []


def test_one_header_knows_the_layouts_of_packed_integers():
    layouts = r"& (4095|511|3)\b|(<<|>>) (12|9)\b|\w << (2 \| color|6 \|)"
    assert matching(layouts, {*SOURCES, *CORE_SOURCES} - {CORE / "c/kernel/vector.h", CORE / "c/kernel/cpu.c"}) == [
        "polyblok/_core/c/board/packed.h"
    ]


def test_no_later_layer_asks_for_a_games_class_its_deck_or_its_private_members():
    later = [path for path in SOURCES if LAYER_OF[part_of(path)] > LAYER_OF["game"]]
    asking = r"isinstance\([^()]*\b(Shuffle)?Game\b|(get|has)attr\((game|trial)\b|Game \| ShuffleGame|game: Any[,)]"
    assert matching(asking, later) == []
    assert matching(r"\.deck\b|\b(_?game|Game|trial|before|after|twin)\._[a-z]", later) == []


def test_examples_and_benchmarks_use_public_names_only():
    for path in [*ROOT.glob("examples/**/*.py"), *ROOT.glob("benchmarks/**/*.py")]:
        for name in imported(path):
            first, _, rest = name.partition(".")
            if first in polyblok.__all__ and first != "rules":
                continue
            assert not first.startswith("_") or first == "__version__", (path, name)
            assert not rest or rest.partition(".")[0] in getattr(polyblok, first).__all__, (path, name)


def test_tests_share_code_through_the_support_folder_alone():
    assert matching(r"(?m)^\s*(from|import) tests\b(?!\.support\b)", ROOT.glob("tests/**/*.py")) == []


def test_the_core_names_no_variant():
    assert matching(r"(?i)\b(classic|duo|junior|trigon|race|sudden.death)\b", CORE_SOURCES) == []


def test_playing_imports_no_dependency():
    program = """
import sys, polyblok
for name in "classic", "shuffle":
    game = polyblok.new_game(name)
    game.push(game.legal_moves()[0])
    str(game), game.to_json()
print(sorted({"numpy", "rich", "ftfy", "filelock"} & set(sys.modules)))
"""
    assert run_python("-c", program).stdout == "[]\n"


@pytest.mark.parametrize(
    "first_use",
    [
        "polyblok.ShuffleGame",
        "type(polyblok.new_game('shuffle'))",
        f"type(pickle.loads({pickle.dumps(polyblok.new_game('shuffle', seed=1))!r}))",
    ],
    ids=["name", "new_game", "pickle"],
)
def test_the_game_with_cards_loads_at_first_use(first_use):
    program = f"""
import pickle, sys, typing, polyblok
polyblok.new_game().legal_moves()
assert isinstance(polyblok.Game(), typing.get_type_hints(polyblok.new_game)["return"])
print("polyblok.game.shuffle" in sys.modules, set(polyblok.__all__) <= set(dir(polyblok)))
print({first_use} is polyblok.ShuffleGame)
"""
    assert run_python("-c", program).stdout == "False True\nTrue\n"


def test_an_unbuilt_checkout_says_what_to_run(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "polyblok", ignore=shutil.ignore_patterns("*.so", "*.pyd", "__pycache__"))
    outcome = run_python("-S", "-c", "import polyblok", cwd=tmp_path, PYTHONPATH="")
    assert outcome.stderr.splitlines()[-1].endswith(f"In {tmp_path}, run: python -m pip install -e .")


def test_a_name_that_is_no_submodule_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'chess'"):
        _ = polyblok.chess
