"""`polyblok check`, on generators with planted bugs, and its suite."""

import json
import shlex
import shutil
import sys

import pytest

import polyblok
from polyblok.cli import main
from polyblok.cli.check import positions
from polyblok.rules import PRESETS
from polyblok.sgf.variants import VARIANTS
from tests.support import faulty_generators
from tests.support.playing import ROOT, random_game

FUNCTION = "tests.support.faulty_generators:"
ENGINE = f"gtp:{shlex.quote(sys.executable)} -m tests.support.faulty_generators "
SUITE = json.loads(positions.suite_text())["positions"]


@pytest.fixture
def check(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)

    def check(name, *flags, status):
        assert main(["check", name, *flags]) == status
        out, err = capsys.readouterr()
        return err if status == 2 else json.loads(out) if "--json" in flags else out

    return check


@pytest.mark.parametrize("name", [FUNCTION + "as_cells", ENGINE + "none"], ids=["function", "engine"])
def test_a_right_generator_passes_in_any_notation(check, name):
    report = check(name, "--rules", "duo", "--games", "1", "--json", status=0)
    in_suite = sum(len(entry["moves"]) + 1 for entry in SUITE if entry["rules"] == "duo")
    assert report["difference"] is None
    assert in_suite + 15 < report["positions"] < in_suite + 44


def test_an_engine_named_by_its_bare_command_is_led_to_a_position_by_moves(check):
    shown = check(ENGINE.removeprefix("gtp:") + "none", "--position", random_game("duo").to_text(), status=0)
    assert shown == "No difference in 1 position of duo.\n"


@pytest.mark.parametrize("rules", ["obstacles_3", "software_challenge"])
def test_a_function_is_checked_under_any_rules_without_cards(check, rules, monkeypatch):
    monkeypatch.setattr(positions, "suite_games", lambda *_: [])
    assert "No difference in" in check(FUNCTION + "right", "--rules", rules, "--games", "1", status=0)
    assert "1 missing move" in check(FUNCTION + "lacks_the_last", "--rules", rules, status=1)


@pytest.mark.parametrize(
    ("prefix", "bug", "rules", "kind", "why", "pieces"),
    [
        (FUNCTION, "lacks_an_orientation", "duo", "missing", "covers the start cell e10", 0),
        (FUNCTION, "avoids_a_column", "trigon_3", "missing", "at a corner from", 1),
        (FUNCTION, "lists_at_each_corner", "classic", "doubled", "listed 2 times", 1),
        (FUNCTION, "ignores_rivals", "classic_2", "illegal", "is covered by", 2),
        (FUNCTION, "ignores_rivals", "trigon_3", "illegal", "is covered by", 1),
        (FUNCTION, "wraps_around", "duo", "illegal", "o5", 1),
        (ENGINE, "avoids_a_column", "duo", "missing", "covers the start cell", 0),
        (ENGINE, "reuses_the_single", "duo", "illegal", "already", 1),
        (ENGINE, "ignores_rivals", "junior", "illegal", "is covered by", 3),
    ],
    ids=lambda value: {FUNCTION: "function", ENGINE: "engine"}.get(value),
)
def test_a_planted_bug_is_shown_in_a_small_position(check, prefix, bug, rules, kind, why, pieces):
    found = check(prefix + bug, "--rules", rules, "--json", status=1)["difference"]
    game, first = polyblok.from_text(found["position"]), found["faults"][0]
    assert (first["kind"], str(game.turn)) == (kind, found["color"])
    assert why in first["why"]
    assert len(game.placed) == len(found["pieces"]) <= pieces
    listed = list(map(str, getattr(faulty_generators, bug)(game)))
    expected = {"missing": (True, 0), "doubled": (True, 2), "illegal": (False, 1)}[kind]
    assert (game.is_legal(first["move"]), listed.count(first["move"].lower())) == expected


def test_the_text_has_the_position_the_board_and_the_reasons_and_the_position_shows_it_again(check):
    shown = check(ENGINE + "lists_at_each_corner", "--rules", "duo", status=1)
    text = shown.partition("Position: ")[2].split()[0]
    board = polyblok.text.board(polyblok.from_text(text), marked=shown.split(":\n  ")[1].split(":")[0].split(","))
    assert board in shown
    assert "doubled moves of" in shown
    again = check(ENGINE + "lists_at_each_corner", "--position", text, status=1)
    assert again.partition("\n")[2] == shown.partition("\n")[2]


def test_a_function_takes_options_and_what_it_returns_stays_text(check):
    assert "missing" in check(FUNCTION + "avoids_a_column:x=4", "--position", polyblok.Game("duo").to_text(), status=1)
    shown = check(FUNCTION + "babbles", status=1)
    assert "1 illegal move" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (ENGINE + "no_bonus", "It gave 'B+84' for final_score, but the score is B+104"),
        (ENGINE + "crashes", "It failed"),
        (ENGINE + "in_turn", "doubled moves"),
        (FUNCTION + "overflows", "It raised IndexError: list index out of range (faulty_generators.py, line"),
    ],
    ids=["score", "crash", "in_turn", "exception"],
)
def test_other_differences_are_shown_with_their_position(check, name, cause):
    shown = check(name, "--rules", "duo", "--games", "0", status=1)
    assert cause in shown
    assert "Position: pb1.duo." in shown


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        (ENGINE + "no_all_legal", [], "unknown command"),
        (ENGINE + "none", ["--rules", "race"], "a GTP engine cannot play"),
        ("builder", [], "polyblok's own generator"),
        ("gtp:no-such-engine", [], "would not start"),
        ("gtp:timeout=soon:engine", [], "timeout must be a number"),
        (FUNCTION + "absent", [], "cannot load"),
        (FUNCTION + "returns_nothing", [], "expected it to return its moves, not None"),
        (FUNCTION + "right", ["--rules", "shuffle"], "without cards"),
        (FUNCTION + "right", ["--position", "pb1.duo.x"], "position text"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_what_cannot_be_checked_is_a_mistake(check, name, flags, cause):
    assert cause in check(name, *flags, status=2)


@pytest.mark.parametrize("entry", SUITE, ids=lambda entry: f"{entry['rules']} {entry['name']}")
def test_the_suites_figures_are_true(entry):
    game = polyblok.Game(entry["rules"])
    for color, move in entry["moves"]:
        assert str(game.turn) == color
        game.push(move)
    assert (game.to_text(), None if game.is_over else str(game.turn)) == (entry["position"], entry["turn"])
    assert [len(game.legal_moves(color)) for color in game.rules.colors] == entry["counts"]
    assert [game.points(color) for color in game.rules.colors] == entry["points"]
    quick = [count for count in entry["perft"][:4] if count < 3_000_000]
    assert [game.perft(depth + 1) for depth in range(len(quick))] == quick


def test_the_suite_is_printed_and_has_every_board_and_every_bonus(check):
    assert json.loads(check("--suite", status=0))["positions"] == SUITE
    for rules in PRESETS.values():
        names = {name for name, _ in positions.suite_games(rules.replace(deck=None), 0)}
        assert {"the suite's game 'start'", "the suite's game 'out, another piece last'"} <= names


@pytest.mark.skipif(not shutil.which("pentobi-gtp"), reason="pentobi-gtp is not on the PATH")
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.rules.name)
def test_pentobi_passes(check, variant, monkeypatch):
    monkeypatch.setattr(positions, "suite_games", lambda *_: [])
    check("gtp:pentobi-gtp --nobook --level 1", "--rules", variant.rules.name, "--games", "1", status=0)
