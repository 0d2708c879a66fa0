"""`polyblok rules`, and rules of one's own in every command."""

import io
import json
import shutil

import pytest

import polyblok
from polyblok.cli import main
from tests.support.playing import ROOT


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    shutil.copy(ROOT / "tests/data/rules/ring.toml", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("help\nquit\n"))

    def run(command, status=0):
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_it_lists_every_preset_on_a_line(run):
    lines = run("rules").splitlines()
    assert (
        [line.split()[0] for line in lines]
        == [*polyblok.rules.PRESETS]
        == [*json.loads(run("rules --json"))["presets"]]
    )
    assert lines[4].endswith("2 players, 14 by 14; also called travel")


def test_it_prints_the_sentences_the_board_and_the_pieces(run):
    name, sentences, board, pieces = run("rules ring.toml").split("\n\n")
    ring = polyblok.rules.load("ring.toml")
    assert (name, tuple(sentences.splitlines()), board) == ("ring", ring.describe(), str(polyblok.Game(ring)))
    assert pieces == "dot x3   hook\n#        #\n         ##\n"


def test_its_json_is_a_rules_file(run, tmp_path):
    (tmp_path / "mine.json").write_text(run("rules duo:komi=[0,3] --json"))
    assert run("rules mine.json").startswith("duo:komi=[0,3]\n")


@pytest.mark.parametrize(("rules", "name"), [("ring.toml", "ring"), ("Duo:rounds=2", "duo:rounds=2")])
@pytest.mark.parametrize("command", ["perft --depth 1", "selfplay", "match pip random --games 2 --jobs 1"])
def test_a_command_takes_changes_and_files_and_names_them(run, command, rules, name):
    assert json.loads(run(f"{command} --rules {rules} --json"))["rules"] == name


def test_what_was_stored_opens_without_the_rules_file(run, tmp_path):
    ring = polyblok.rules.load("ring.toml")
    run("match pip random --games 2 --jobs 1 --seed 1 --rules ring.toml --out match.jsonl --records games")
    (tmp_path / "ring.toml").unlink()
    assert polyblok.load("games/game-0002.json").rules == ring
    line = (tmp_path / "match.jsonl").read_text().splitlines()[0]
    assert polyblok.rules.from_data(json.loads(line)["match"]["rules"]) == ring


@pytest.mark.parametrize("command", ["selfplay", "match pip random"])
def test_a_command_does_not_write_over_its_rules_file(run, command, tmp_path):
    (path := tmp_path / "mine.json").write_text('{"base": "duo"}')
    assert "mine.json is the rules file" in run(f"{command} --rules mine.json --out ./mine.json", status=2)
    assert path.read_text() == '{"base": "duo"}'


def test_the_terminal_game_has_the_rules_under_its_help(run):
    assert "The rules of ring:\n  The board is 4 by 4 squares, with 4 holes." in run("play --rules ring.toml")


def test_a_missing_file_gets_one_line(run):
    assert run("bench --rules rung.toml", status=2) == "polyblok bench: rung.toml: No such file or directory\n"
