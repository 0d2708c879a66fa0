"""`perft`, `bench`, and what every command does about mistakes."""

import json
import sys

import pytest

import polyblok
from polyblok.cli import main
from tests.support.playing import random_game, run_python


def test_perft_prints_the_count(capsys):
    assert main(["perft", "--depth", "3"]) == 0
    assert capsys.readouterr().out == "195112\n"


def test_perft_divides_after_the_given_moves(capsys):
    main(["perft", "--rules", "Travel", "--depth", "2", "--divide", "--threads", "2", "--moves", "E10 F10", "j5"])
    *lines, total = capsys.readouterr().out.splitlines()
    game = polyblok.Game.from_position("duo", [("blue", "e10,f10"), ("yellow", "j5")])
    assert dict(line.split(": ") for line in lines) == {str(move): str(n) for move, n in game.divide(2).items()}
    assert int(total) == game.perft(2)


def test_perft_divides_in_the_order_of_a_bytewise_sort(capsys):
    main(["perft", "--rules", "duo", "--depth", "1", "--divide"])
    *lines, _ = capsys.readouterr().out.splitlines()
    assert (len(lines), lines) == (414, sorted(lines))


def test_perft_starts_from_a_position_text_and_can_make_every_move(capsys):
    game = random_game("trigon", 40)
    main(["perft", "--depth", "2", "--position", game.to_text(), "--no-shortcut", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["rules"], report["count"], report["shortcut"]) == ("trigon", game.perft(2), False)


def test_perft_reports_as_json(capsys):
    main(["perft", "--depth", "1", "--divide", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["count"], report["divide"]["a20"], len(report["divide"])) == (58, 1, 58)


def test_bench_names_the_backend_and_times_the_positions_of_the_board(capsys):
    main(["bench", "--seconds", "0.01", "--rules", "shuffle"])
    assert capsys.readouterr().out.split()[:2] == ["backend", polyblok.backend()]
    main(["bench", "--seconds", "0.01", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["backend"], report["perft_depth"], report["perft_count"]) == (polyblok.backend(), 5, 1898244648)
    assert [(each["phase"], each["moves"]) for each in report["positions"]] == [
        ("opening", 114),
        ("middle", 279),
        ("end", 9),
    ]
    assert (report["plain_perft_depth"], report["plain_perft_count"]) == (5, 1898244648)
    main(["bench", "--seconds", "0.01", "--rules", "junior"])
    *_, perft, _, middle, _ = capsys.readouterr().out.splitlines()
    assert perft.endswith("with the shortcut")
    assert middle.startswith("middle       86 moves counted in ")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("", "give a command: bench"),
        ("dance", "choose from"),
        ("selfplay --rules chess", "choose from classic, classic_2"),
        ("selfplay --seed x", "a whole number"),
        ("perft", "--depth"),
        ("perft --depth -1", "0 or more"),
        ("perft --depth 1 --moves a20 a20", "move 2 of --moves: yellow cannot place 1 on a20"),
        ("perft --depth 1 --moves hello", "write its cells like"),
        ("perft --depth 1 --rules shuffle", "without cards"),
        ("perft --depth 1 --position hello", "position"),
        ("bench --threads 0", "1 or more"),
        ("bench --seconds nan", "more than 0"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, advice):
    outcome = run_python("-m", "polyblok", *arguments.split())
    [line] = outcome.stderr.splitlines()
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert advice in line


@pytest.mark.skipif(sys.platform == "win32", reason="without a console, Rich sets colors by system calls")
def test_the_board_is_in_color_on_a_terminal_unless_no_color_is_set():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    assert "\x1b[38;5;33m" in run_python("-m", "polyblok", "selfplay", **terminal, NO_COLOR="").stdout
    assert "\x1b" not in run_python("-m", "polyblok", "selfplay", **terminal, NO_COLOR="1").stdout
