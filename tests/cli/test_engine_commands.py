"""`perft`, `bench`, and what every command does about mistakes."""

import json
import sys
import types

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


def test_perft_counts_the_decisions_of_a_deal(capsys):
    main(["perft", "--rules", "shuffle_2", "--seed", "4", "--depth", "2", "--moves", "a20", "t20", "t1", "a1"])
    game = polyblok.new_game("shuffle_2", seed=4)
    for move in "a20", "t20", "t1", "a1":
        game.push(move)
    assert int(capsys.readouterr().out) == game.perft(2)


def bench(capsys, rules):
    main(["bench", "--seconds", "0.01", "--json", "--rules", rules])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("rules", ["classic", "software_challenge", "duo:komi=[0,3]", "shuffle"])
def test_bench_counts_in_positions_of_the_rules_that_it_is_given(capsys, rules):
    report, start = bench(capsys, rules), polyblok.new_game(rules, seed=0)
    assert report["backend"] == polyblok.backend()
    assert all(value > 0 for name, value in report.items() if "_per_" in name)
    for kind in "perft", "plain_perft":
        assert report[f"{kind}_count"] == start.perft(report[f"{kind}_depth"]) > 1
    assert len(report["positions"]) == (0 if start.has_hidden_cards else 3)
    for each in report["positions"]:
        game = polyblok.from_text(each["text"])
        assert game.rules == start.rules
        assert (each["moves"], each["perft_count"]) == (len(game.legal_moves()), game.perft(each["perft_depth"]))


def test_bench_prints_the_fixed_positions_of_a_preset_that_has_them(capsys):
    assert [each["moves"] for each in bench(capsys, "classic")["positions"]] == [114, 279, 9]
    main(["bench", "--seconds", "0.01", "--rules", "junior"])
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("CPU time", "Builder's weights", "middle       pb1.junior.", " 86 moves, "))


def test_bench_stops_at_the_depth_that_its_time_allows(capsys, monkeypatch):
    """On this clock a perft takes a microsecond for each move that it makes."""
    now, perft = [0.0], polyblok.Game.perft

    def slow_perft(game, depth, *args, **options):
        now[0] += 1e-6 * perft(game, depth - 1)
        return perft(game, depth, *args, **options)

    def clock():
        now[0] += 1e-5
        return now[0]

    monkeypatch.setattr(polyblok.Game, "perft", slow_perft, raising=False)
    monkeypatch.setattr("polyblok.cli.speed.time", types.SimpleNamespace(perf_counter=clock, process_time=clock))
    monkeypatch.setattr("polyblok.cli.speed._rates", lambda *_: (1, 1))
    assert bench(capsys, "classic")["plain_perft_depth"] == 3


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
        ("perft --depth 1 --rules shuffle --divide", "without cards"),
        ("perft --depth 1 --position hello", "position"),
        ("bench --threads 0", "1 or more"),
        ("bench --seconds nan", "more than 0"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, advice, capfd):
    with pytest.raises(SystemExit) as end:
        sys.exit(main(arguments.split()))
    out, err = capfd.readouterr()
    [line] = err.splitlines()
    assert (end.value.code, out) == (2, "")
    assert advice in line


@pytest.mark.skipif(sys.platform == "win32", reason="without a console, Rich sets colors by system calls")
def test_the_board_is_in_color_on_a_terminal_unless_no_color_is_set():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color"}
    assert "\x1b[38;5;33m" in run_python("-m", "polyblok", "selfplay", **terminal, NO_COLOR="").stdout
    assert "\x1b" not in run_python("-m", "polyblok", "selfplay", **terminal, NO_COLOR="1").stdout
