"""`polyblok play`, as a person at the keyboard meets it."""

import io
import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

import polyblok
from polyblok.cli import main
from tests.support.diagrams import TWO_EACH, position
from tests.support.entrants import OWN
from tests.support.playing import DATA, ROOT, random_game

DUO = "--rules", "duo", "--seed", "1", "--bots", "pip"


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Type some lines into `polyblok play` in an empty folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LINES", raising=False)

    def play(lines, *flags, status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", *flags]) == status
        printed = capsys.readouterr()
        assert len(printed.err.splitlines()) == (1 if status else 0)
        return printed.err if status else printed.out

    return play


@pytest.fixture
def resume(play, tmp_path):
    """As `play`, from a game made in Python."""

    def resume(game, lines):
        (tmp_path / "start.json").write_text(game.to_json())
        return play(lines, "--resume", "start.json", "--bots", "pip", "--seed", "1")

    return resume


def saved(name):
    with open(name) as file:
        return polyblok.from_json(file.read())


@pytest.mark.parametrize("name", polyblok.rules.PRESETS)
def test_every_preset_starts_and_can_be_played_to_its_end(play, resume, name):
    assert "(you) places" in play(["hint", "1"], "--rules", name, "--as", "yellow", "--seed", "1")
    game = random_game(name)
    for _ in range(8):
        game.pop()
    assert "The game is over" in resume(game, ["hint", "1"] * 16)


def test_the_board_the_hand_and_the_scores_are_shown(play):
    out = play([], *DUO)
    assert "You are blue; pip is yellow." in out
    assert "10 . . . . + . . . . . . . . ." in out
    assert all(f" {name}" in out for name in polyblok.rules.get("duo").pieces.names)
    assert "21 pieces left" in out


@pytest.mark.parametrize("line", ["e10,e11", "E11 E10", " e10, e11 ", "2 e10 e11", "i2 E10,e11"])
def test_a_move_is_typed_as_cells_or_as_piece_and_place(play, line):
    out = play([line], *DUO)
    assert "blue (you) places 2 on e10,e11\nyellow (pip) places " in out


def test_a_piece_and_a_place_with_several_ways_gives_a_numbered_choice(play):
    out = play(["2 e10", "5", "3"], *DUO)
    assert re.search(r"1\)    2\)    3\)   4\)\n.*# @   @ #   @    #\n.*  #    @\n", out)
    assert "the last number in the list is 4" in out
    assert "places 2 on e9,e10" in out


def test_a_name_of_both_a_piece_and_a_cell_is_the_piece_in_upper_case(resume):
    game = polyblok.Game.from_position("duo", {"blue": ["h2"], "yellow": ["n14"]})
    assert "places 2 on i3,i4" in resume(game, ["i3 i4"])
    assert "places 2 on i3,i4" in resume(game, ["I3,I4"])
    assert "places I3 on i3,i4,i5" in resume(game, ["I3 i4"])
    assert "places I3 on i3,j3,k3" in resume(game, ["i3 k3"])


def test_a_piece_alone_shows_where_it_fits(play):
    out = play(["x"], *DUO)
    assert "X fits at e10." in out
    assert ".*+" in out


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("e11,e12", "e11 shares an edge with blue's e10"),
        ("a1,a2", "it must touch blue at a corner"),
        ("a1,a3", "no piece of this game has that shape"),
        ("z9,z10", "z9 is off the board"),
        ("1 f11", "blue has no 1 left"),
        ("F a1", "F cannot cover a1: the piece must touch blue at a corner"),
        ("F e10", "F cannot cover e10: pieces cannot overlap"),
        ("F z1", "z1 is off the board"),
        ("F there", "'there' is not a cell"),
        ("pass", "blue cannot pass"),
        ("dance \x1b[2J", r"'dance \x1b[2J' is neither a move nor a command"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(play, line, why):
    assert why in play(["e10", line], *DUO, "--save", "game.json")
    assert len(saved("game.json").history) == 2


def test_passing_works_where_the_rules_allow_it(play):
    assert "blue (you) passes" in play(["pass"], "--rules", "race")


def test_resigning_takes_two_commands_and_can_be_taken_back(play):
    assert "resigns" not in play(["resign", "board", "resign"], *DUO)
    out = play(["e10", "resign", "resign", "save a.json", "resign", "undo", "save b.json"], *DUO)
    assert "blue (you) resigns" in out
    assert "Took back your resignation." in out
    assert "The game is over: blue resigned, and yellow wins." in out
    assert (saved("a.json").resigned, saved("b.json").resigned, len(saved("b.json").history)) == ((0,), (), 2)


def test_the_bots_play_on_after_a_resignation(play):
    play(["resign", "resign"], "--rules", "shuffle_3", "--bots", "random", "--save", "game.json")
    assert (saved("game.json").result().reason, saved("game.json").points("blue")) == ("no_moves", -89)


def test_a_set_first_piece_the_round_and_komi_are_shown(resume):
    rules = polyblok.rules.get("duo").replace(first_piece="W", rounds=1, komi=[0, 3])
    out = resume(polyblok.Game(rules), ["F e10", "W e10", "1"])
    for words in "Place W on a starting point", "round 1 of 1", "yellow has a komi of 3", "blue must open with W":
        assert words in out
    assert "The game is over after its last round: yellow wins." in out


def test_the_shared_colors_hand_is_shown_to_the_person_who_plays_it(resume):
    rules = {"deck": polyblok.rules.Deck(shared_hand=True)}
    three_green = TWO_EACH.replace(". . . . . . .", ". . g g g . .")
    game = position("shuffle_3", three_green, "green", rules=rules, hands={3: ["skip", "wild"]})
    assert "green's cards: Skip, Wild" in resume(game, [])


def test_a_hint_is_only_played_if_the_person_takes_it(play):
    out = play(["hint", "save a.json", "1", "save b.json"], *DUO)
    move = saved("b.json").history[0][1]
    assert f"Hint: {move.piece} on {move}." in out
    assert saved("a.json").history == ()


def test_undo_takes_back_the_persons_move_and_the_replies(play):
    out = play(["undo", "j5", "undo", "undo"], *DUO, "--as", "yellow", "--save", "game.json")
    assert (out.count("you have no move to take back"), out.count("Took back j5.")) == (2, 1)
    assert len(saved("game.json").history) == 1


def test_a_shuffle_turn_is_a_card_its_choices_and_a_piece(resume):
    game = position("shuffle", TWO_EACH, hands={0: ["wild", "warp"]})
    out = resume(game, ["skip", "2", "b6", "f6", "f5", "c4 d4 e4"])
    for words in (
        "cards: Wild, Warp",
        "2) Warp: Move an opponent's piece",
        "blue cannot play skip: it has no such card to play",
        "it is blue's, not an opponent's",
        "blue (you) lifts yellow's 2 from e6,f6",
        "blue (you) moves yellow's 2 to f5,f6",
        "blue (you) places I3 on c4,d4,e4",
    ):
        assert words in out
    assert "Place a piece as if it were red." in resume(game, ["Wild", "red"])


def test_the_screen_shows_no_hidden_card(resume):
    games = [position("shuffle", TWO_EACH, hands={0: ["draw_2", "skip"]}, seed=seed) for seed in (1, 2)]
    assert games[0].hands != games[1].hands
    assert resume(games[0], ["hint", "board"]) == resume(games[1], ["hint", "board"])


@pytest.mark.parametrize("rules", ["duo", "shuffle_3", "trigon_3"])
def test_no_line_ends_the_game_with_an_error(play, rules):
    words = "1 2 3 0 99999 ² hint undo pass lift warp wild red F i3 a20 t20 e10 p14 z99 , ? board \0 é"
    rng = random.Random(rules)
    lines = [" ".join(rng.choices(words.split(), k=rng.choice([1, 1, 2, 3]))) for _ in range(120)]
    assert play(lines, "--rules", rules, "--bots", "pip", "--seed", "1").count("> ") == 121


@pytest.mark.parametrize("rules", ["classic_3", "shuffle_3"])
def test_a_resumed_game_has_the_same_players_and_goes_on_as_it_would_have(play, rules):
    flags, turn = ("--rules", rules, "--bots", "pip", "sage:ideas=2", "--as", "red", "--seed", "4"), ["hint", "1"]
    play([*turn * 2, "save half.json", *turn * 3, "save whole.json"], *flags)
    out = play([*turn * 3, "save"], "--resume", "half.json")
    assert "You are red; pip is blue, sage:ideas=2 is yellow." in out
    assert saved("half.json").history == saved("whole.json").history


def test_the_stored_sample_still_resumes(play):
    out = play([], "--resume", str(DATA / "play-1.json"))
    assert "classic_3, seed 7. You are yellow; pip is blue, sage:ideas=2 is red." in out


def test_other_bots_and_another_color_can_be_given_on_resuming(play):
    out = play([], "--resume", str(DATA / "play-1.json"), "--as", "blue", "--bots", "random")
    assert "You are blue; random is yellow, random is red." in out


def test_a_save_that_fails_leaves_the_old_file_and_the_game(play, monkeypatch, tmp_path):
    play(["e10", "save game.json"], *DUO)
    before = (tmp_path / "game.json").read_bytes()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    out = play(["f11,f12", "save", "undo"], "--resume", "game.json")
    assert "Not saved: game.json: No space left on device" in out
    assert "Took back f11,f12." in out
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("game.json", before)]


def test_a_failed_save_gives_its_cause_even_if_the_error_names_no_file(play, monkeypatch):
    def fail(*arguments):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr("polyblok.cli.terminal.saving.save", fail)
    assert "Not saved: OSError: [Errno 5] Input/output error" in play(["save game.json"], *DUO)


def test_another_file_is_replaced_only_when_the_person_insists(play, tmp_path):
    (tmp_path / "my notes").write_text("mine")
    assert "my notes exists" in play([], "--save", "my notes", status=2)
    assert "my notes exists" in play(["save my notes", "help", "save my notes"], *DUO)
    assert (tmp_path / "my notes").read_text() == "mine"
    play(["save my notes", 'save "my notes"'], *DUO)
    assert saved("my notes").rules.name == "duo"


def test_quitting_an_unsaved_game_takes_two_quits(play):
    assert "Hint" not in play(["quit", "hint"], *DUO)
    assert "Hint" in play(["e10", "quit", "hint"], *DUO)
    assert "Hint" not in play(["e10", "quit", "quit", "hint"], *DUO)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rules chess", "'chess' is not a rule set"),
        ("--bots nobody", "'nobody' is not a bot"),
        ("--bots pip pip", "classic takes one bot, or 3 for the other seats, not 2"),
        ("--rules duo --as red", "not a color of this game"),
        ("--rules classic_3 --as green", "green is shared"),
        ("--resume missing.json", "missing.json: No such file"),
        ("--save nowhere/game.json", "nowhere/game.json: No such file"),
        ("--save game.blksgf", "saved as JSON"),
    ],
)
def test_a_mistake_in_the_flags_is_one_line(play, flags, cause):
    assert cause in play([], *flags.split(), status=2)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 3}, "a later polyblok"),
        ({"players": [None, None, "pip"]}, "'play' needs"),
        ({"players": ["pip", None]}, "'play' needs"),
        ({"seed": "7"}, "'play' needs"),
        ({"players": ["gtp:echo", None, "os:getcwd"]}, "is not a built-in bot"),
    ],
)
def test_damaged_players_are_refused_with_the_cause(play, tmp_path, damage, cause):
    data = json.loads((DATA / "play-1.json").read_text())
    data["play"] |= damage
    (tmp_path / "game.json").write_text(json.dumps(data))
    assert cause in play([], "--resume", "game.json", status=2)


ENGINE = f"gtp:{shlex.quote(sys.executable)} -m polyblok gtp --bot pip"


@pytest.mark.parametrize(("bot", "rules"), [(f"{OWN}:First", "duo"), (f"{OWN}:First", "shuffle_2"), (ENGINE, "duo")])
def test_an_own_bot_or_an_engine_plays_but_a_save_does_not_start_it(play, monkeypatch, bot, rules):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    out = play(["hint", "1"], "--rules", rules, "--seed", "1", "--bots", bot, "--save", "game.json")
    assert f"yellow ({bot}) places" in out
    assert "name the opponents again with --bots" in play([], "--resume", "game.json", status=2)
    assert f"yellow ({bot}) " in play(["hint", "1"] * 9, "--resume", "game.json", "--bots", bot)


@pytest.mark.parametrize("fault", ["raises", "exits", "repeats", "forgets"])
def test_a_bot_that_fails_is_named_and_the_game_can_be_saved(play, tmp_path, fault):
    bot = f"{OWN}:Faulty:fault={fault},ply=0"
    out = play(["e10", "j5", "hint", "", "save game.json", "undo"], "--rules", "duo", "--bots", bot)
    assert (out.count(f"{bot} failed at move 2: "), out.count("it is not your turn")) == (2, 2)
    assert json.loads((tmp_path / "game.json").read_text())["moves"] == ["e10"]
    assert "Took back e10" in out


def start(**options):
    environment = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "TERM": "xterm-256color", **options.pop("env", {})}
    inherited = {key: value for key, value in os.environ.items() if "COLOR" not in key}
    command = [sys.executable, "-m", "polyblok", "play", *DUO]
    return subprocess.Popen(command, env=inherited | environment, stderr=subprocess.PIPE, **options)


def test_bytes_and_letters_that_the_terminal_lacks_do_no_harm():
    process = start(stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={"PYTHONIOENCODING": "ascii"})
    out, errors = process.communicate(b"\xff\xc3\xa9\r\ne10\r\n", timeout=60)
    assert (process.returncode, errors, b"places 1 on e10" in out) == (0, b"", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", [False, True])
def test_a_terminal_has_color_unless_no_color_is_set_and_ctrl_c_ends_cleanly(no_color):
    ours, theirs = os.openpty()
    process = start(
        stdin=theirs,
        stdout=theirs,
        env={"NO_COLOR": "1"} if no_color else {},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # ignored if the tests run in the background
    )
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        out = b""
        while b"blue> " not in out:
            out += terminal.read(4096)
        for _ in range(60):  # A signal that arrives just before the prompt starts to wait does not wake it.
            time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            try:
                errors = process.communicate(timeout=2)[1]
                break
            except subprocess.TimeoutExpired:
                continue
    assert (process.returncode, errors) == (130, b"")
    assert (b"\x1b[38;5;33m" in out, "■".encode() in out) == (not no_color, not no_color)


def test_a_level_seats_champion(play):
    assert "champion:level=2" in play(["e10"], "--rules", "duo", "--level", "2", "--save", "game.json")
    assert len(saved("game.json").history) == 2
