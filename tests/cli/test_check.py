"""`polyblok check`, on generators with planted bugs, and its suite."""

import json
import shlex
import shutil
import sys
from unittest.mock import Mock

import pytest

import polyblok
from polyblok.cli import main
from polyblok.cli.check import games, generators
from polyblok.rules import PRESETS
from polyblok.sgf.variants import VARIANTS
from tests.support import faulty_generators
from tests.support.playing import ROOT, json_engine, random_game

FUNCTION = "tests.support.faulty_generators:"
ENGINE = f"gtp:{shlex.quote(sys.executable)} -m tests.support.faulty_generators "
SUITE = json.loads(games.suite_text())["positions"]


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
    monkeypatch.setattr(games, "suite_games", lambda *_: [])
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


@pytest.mark.parametrize(
    ("option", "rules", "bug"),
    [
        ("first_piece", "software_challenge", "cannot_open_with:piece=F"),
        ("first_piece", "software_challenge", "passes_on_its_first_turn"),
        ("passing", "race", "drops_a_color_that_passed"),
        ("passing", "obstacles_3", "opens_only_in_the_first_round"),
        ("rounds", "software_challenge", "ends_a_round_early"),
        ("rounds", "software_challenge", "ends_at_a_round_of_passes"),
        ("ending", "race_2", "ends_at_the_first_color_out"),
        ("ending", "obstacles_3", "keeps_the_last_piece"),
        ("obstacles", "obstacles_3", "ignores_obstacles"),
        ("free_start", "trigon", "starts_on_its_own_cell"),
        ("pieces", "junior", "has_one_of_each_piece"),
        ("shared", "classic_3", "skips_the_shared_color"),
    ],
)
def test_a_generator_that_gets_a_rule_option_wrong_is_found_without_random_games(check, option, rules, bug):
    assert getattr(PRESETS[rules], option) != getattr(PRESETS["classic"], option)
    assert check(FUNCTION + bug, "--rules", rules, "--games", "0", "--json", status=1)["difference"]["faults"]


# The Software-Challenge's options, on a board that a generator in plain Python gets through quickly
SMALL = PRESETS["software_challenge"].replace(
    board=polyblok.Board.rectangle(7), starts="a7 g7 g1 a1", pieces=list(PRESETS["duo"].pieces)[:4], rounds=5
)


@pytest.mark.parametrize("rules", [SMALL, SMALL.replace(rounds=None, ending="first_color_out")], ids=["rounds", "race"])
def test_a_json_engine_is_told_enough_to_pass(rules):
    assert polyblok.check(f"json:{json_engine()}", rules, games=3) > 80


@pytest.mark.parametrize(
    ("fault", "shown"), [("opens_freely", "illegal moves of blue"), ("miscounts", r"gave \[.*\] for scores, but the")]
)
def test_the_call_fails_a_test_with_the_report(fault, shown):
    with pytest.raises(AssertionError, match=f"(?s)differs in .*Position: pb1.*{shown}"):
        polyblok.check(f"json:{json_engine(fault)}", SMALL)


def test_the_call_takes_a_function():
    assert polyblok.check(faulty_generators.right, SMALL, games=0) > 40
    with pytest.raises(AssertionError, match="lacks_the_last differs"):
        polyblok.check(faulty_generators.lacks_the_last, "duo")


def test_a_json_engine_is_sent_no_move_or_score_and_is_not_blamed_for_a_resignation(check, tmp_path):
    game, log = random_game("classic", 6), tmp_path / "log"
    game.resign(1)
    check(f"json:{json_engine()}", "--position", game.to_text(), "--log", str(log), status=0)
    [asked] = [json.loads(line.partition("> ")[2]) for line in log.read_text().splitlines() if "legal_moves" in line]
    assert asked["params"].keys() == {"color", "pieces", "pieces_left", "first_piece", "round"}


def test_an_engine_that_scores_a_seats_colors_wrongly_is_found(check):
    assert "for final_score" in check(ENGINE + "scores_the_worst_color", "--rules", "classic_2", status=1)


@pytest.mark.parametrize("seed", range(3))
def test_every_color_opens_with_every_piece_that_can_be_drawn(seed):
    found = [game for _, game in games.every(PRESETS["software_challenge"], 0, seed)]
    assert len({(color, move.piece) for game in found for color, move in game.history[:4]}) == 4 * 12


@pytest.mark.parametrize(
    ("rules", "endings"),
    [
        (PRESETS["race"], {"first_color_out", "all_passed"}),
        (PRESETS["race_2"], {"first_side_out", "all_passed"}),
        (PRESETS["obstacles_3"], {"first_color_out", "all_passed"}),
        (PRESETS["software_challenge"], {"round_limit"}),
    ],
)
def test_the_games_reach_each_ending_and_each_bonus_and_the_suite_keeps_its_length(rules, endings):
    ended = [game for _, game in games.every(rules, 0, 0) if game.is_over]
    assert endings <= {game.result().reason for game in ended}
    assert {89 + 15, 89 + 20} <= {game.points(color) for game in ended for color in rules.colors}
    assert sum(len(game.history) for _, game in games.suite_games(rules, 0)) > 60 * len(rules.colors)


def test_a_fault_of_the_last_round_is_shown_on_an_empty_board(check):
    found = check(FUNCTION + "ends_a_round_early", "--rules", "software_challenge", "--json", status=1)["difference"]
    assert (found["pieces"], polyblok.from_text(found["position"]).round) == ([], 24)


@pytest.mark.parametrize("rules", ["classic", "duo"])
def test_an_engine_is_not_blamed_for_a_resignation(check, rules):
    game = random_game(rules, 6)
    game.resign(1)
    assert "No difference" in check(ENGINE + "none", "--position", game.to_text(), status=0)


@pytest.mark.parametrize(("bug", "placed"), [("none", {"blue": ["a1"]}), ("in_turn", {"yellow": ["j5"]})])
def test_an_engine_is_not_blamed_for_a_position_that_it_cannot_be_told(check, bug, placed):
    position = polyblok.Game.from_position("duo", placed).to_text()
    assert "needs loadsgf or a move out of turn" in check(ENGINE + bug, "--position", position, status=2)


def test_an_engine_is_not_blamed_for_the_bonus_of_a_set_up():
    rules, engine = PRESETS["duo"], Mock(_require=lambda _: "B+999")
    [out] = [game for name, game in games.suite_games(rules, 0) if "out, another piece last" in name]
    generator, mirrored = generators.GtpGenerator(engine, rules), [(1 - c, move) for c, move in out.placed]
    assert generator.wrong_score(polyblok.Game.from_position(rules, out.placed))
    assert generator.wrong_score(polyblok.Game.from_position(rules, mirrored)) is None


def test_the_log_names_each_position_before_its_lines(check, tmp_path):
    check(ENGINE + "crashes", "--rules", "duo", "--log", str(tmp_path / "log"), status=1)
    lines = [line.partition(" check ")[2] for line in (tmp_path / "log").read_text().splitlines()]
    at = lines.index("# the suite's game 'start', before the first move")
    assert (lines[at + 1 : at + 3], lines[-2][:11]) == (["> set_game Blokus Duo", "< = "], "> all_legal")
    assert "no effect with a function" in check(FUNCTION + "right", "--log", str(tmp_path / "other"), status=2)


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
        (f"json:{json_engine('only_chooses')}", [], "refused legal_moves"),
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
        names = {name for name, _ in games.suite_games(rules.replace(deck=None), 0)}
        assert {"the suite's game 'start'", "the suite's game 'out, another piece last'"} <= names


@pytest.mark.skipif(not shutil.which("pentobi-gtp"), reason="pentobi-gtp is not on the PATH")
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.rules.name)
def test_pentobi_passes(check, variant, monkeypatch):
    monkeypatch.setattr(games, "suite_games", lambda *_: [])
    check("gtp:pentobi-gtp --nobook --level 1", "--rules", variant.rules.name, "--games", "1", status=0)
