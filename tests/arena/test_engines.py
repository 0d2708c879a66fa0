"""An engine in a match: the test before the first game, and its log."""

import re
import shlex
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

import polyblok
from polyblok import arena
from polyblok.cli import main
from tests.support.playing import ROOT, random_game

LINE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} (start|game \d+) (.*)")


@pytest.fixture
def engine(tmp_path):
    script = ROOT / "tests" / "support" / "misbehaving_engine.py"
    return lambda fault: "e=gtp:" + shlex.join([sys.executable, "-IS", str(script), str(tmp_path), fault])


def by_game(path):
    lines = [LINE.fullmatch(line).groups() for line in path.read_text("utf-8").splitlines()]
    return [(label, [text for _, text in group]) for label, group in groupby(lines, lambda line: line[0])]


@pytest.mark.parametrize("command", ["set_game", "clear_board", "play", "loadsgf"])
def test_an_engine_that_refuses_what_every_game_needs_plays_none(engine, command, tmp_path):
    openings = [polyblok.Game("duo"), random_game("duo", 4).to_text()]
    match = arena.Match(["pip", engine(f"lacks:{command}")], "duo", openings=openings)
    with pytest.raises(polyblok.ArgumentError, match=f"cannot start .* refused '{command}"):
        match.run(out=tmp_path / "out", log=tmp_path / "log")
    assert not (tmp_path / "out").exists()
    assert "< ? no such thing" in by_game(tmp_path / "log")[0][1]


def test_play_refuses_such_an_engine_before_the_first_move(engine, capsys):
    assert main(["play", "--bots", engine("lacks:set_game")]) == 2
    assert "refused 'set_game Blokus'" in capsys.readouterr().err


@pytest.mark.parametrize("where", ["here", "jobs", "threads"])
def test_the_log_has_each_games_lines_together(engine, where, tmp_path):
    match, log = arena.Match([engine("crash"), "pip"], "duo", games=2), tmp_path / "log"
    with ThreadPoolExecutor(2) as threads:
        match.run(**{"here": {}, "jobs": {"jobs": 2}, "threads": {"executor": threads}}[where], log=log)
    first, second, start = (lines for _, lines in sorted(by_game(log)))
    assert (start[0], start[-3:]) == ("# e", ["> quit", "< =", "< "])
    assert first[:4] == ["# blue is e, yellow is pip", "blue > name", "blue < = Faulty", "blue < "]
    assert second[-4:-2] == ["yellow > genmove w", "yellow ! out of cheese"]
    assert second[-2].startswith("# forfeit at move 2: e failed: Faulty failed: it exited with status 1")


def test_a_game_that_is_given_up_is_in_the_log(engine, tmp_path):
    stop, commands = threading.Event(), tmp_path / "commands"
    stop.is_set = lambda: "genmove" in commands.read_text()
    arena.Match([engine("hang"), "pip"], "duo").run(jobs=1, log=tmp_path / "log", stop=stop)
    assert by_game(tmp_path / "log")[1][1][-1] == "blue > genmove b"


def test_the_log_is_added_to_and_keeps_controls_and_unended_lines_as_text(tmp_path):
    script = r"import os; input(); os.write(1, b'a\r\n\x1b[2J\xff'); os.write(2, b'b')"
    bot = "gtp:" + shlex.join([sys.executable, "-IS", "-c", script])
    for _ in range(2):
        assert main(["tournament", f"e={bot}", "pip", "--log", str(tmp_path / "log")]) == 2
    [(_, lines)] = by_game(tmp_path / "log")
    assert sorted(lines) == sorted(["# e", "> name", "< a", r"< \x1b[2J\xff", "! b"] * 2)


def test_a_log_that_would_be_empty_or_do_harm_is_refused(engine, tmp_path):
    with pytest.raises(polyblok.ArgumentError, match="only for external engines"):
        arena.Match(["pip", "pip"]).run(log=tmp_path / "log")
    with pytest.raises(polyblok.ArgumentError, match="a file of its own"):
        arena.Match(["pip", engine("none")]).run(log=tmp_path / "log", out=tmp_path / "log")
    for log, records in (tmp_path / "log", tmp_path / "log"), (tmp_path / "game-0001.blksgf", tmp_path):
        with pytest.raises(polyblok.ArgumentError, match="a file of its own"):
            arena.Match(["pip", engine("none")]).run(log=log, records=records)
    with pytest.raises(FileNotFoundError):
        arena.Match(["pip", engine("none")]).run(log=tmp_path / "absent" / "log")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("match ENGINE pip --rules duo --openings a.toml", "(;GM[Blokus Duo];B[e10])"),
        ("tournament ENGINE pip --rules a.toml", 'base = "duo"'),
        ("check ENGINE --rules a.toml", 'base = "duo"'),
    ],
)
def test_the_log_is_not_added_to_a_file_that_the_command_reads(command, text, engine, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "a.toml").write_text(text)
    assert main([*(engine("none") if word == "ENGINE" else word for word in command.split()), "--log", "a.toml"]) == 2
    assert "a.toml contains something else" in capsys.readouterr().err
    assert path.read_text() == text
