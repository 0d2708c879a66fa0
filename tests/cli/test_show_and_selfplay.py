import json

import pytest

import polyblok
from polyblok.cli import main
from tests.support.playing import DATA, random_game, run_python

SAMPLE = DATA / "formats" / "written-0.1.blksgf"


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        assert err.count("\n") == (status != 0)
        return err if status else json.loads(out) if "--json" in arguments else out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("write", [polyblok.sgf.dumps, polyblok.contest.dumps, polyblok.Game.to_json])
def test_show_tells_a_format_by_its_contents(run, write, encoding, tmp_path):
    (path := tmp_path / "game").write_text(write(random_game("duo")), encoding=encoding)
    for game, flags in (random_game("duo"), ()), (random_game("duo", 5), ("--move", 5)):
        shown = run("show", path, *flags)
        assert all(part(game) in shown for part in (polyblok.text.board, polyblok.text.scores, polyblok.text.status))
    assert "no move 99: the game has" in run("show", path, "--move", 99, status=2)


def test_show_prints_a_records_facts_and_the_moves_comment(run):
    shown = run("show", SAMPLE, "--move", 1)
    assert shown.startswith("duo, game 1 of 2, after move 1 of 2\nblue: Zoë [1]\nyellow: Ann Lee\ndate: 2026-03-14\n")
    assert shown.endswith("blue to move\n\nToward the center.\nA \\ and a ] stay.\n")
    report = run("show", SAMPLE, "--game", 2, "--json")
    assert (report["move"], report["turn"], report["winners"]) == (27, None, [0, 1])
    assert "no game 3: the file has 2" in run("show", SAMPLE, "--game", 3, status=2)


def test_a_records_text_stays_text_in_any_terminal(tmp_path):
    (path := tmp_path / "game").write_text("(;GM[Blokus Duo]PB[李\x1b[2J]C[\x9b\x07[red\\]])", encoding="utf-8")
    done = run_python("-m", "polyblok", "show", path, PYTHONIOENCODING="ascii")
    assert "blue: ? [2J\n" in done.stdout
    assert done.stdout.endswith("  [red]\n")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "it is empty"),
        (b"Dear Bob,", "it is not a .blksgf record, a JSON game or a list of contest codes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not a .blksgf record"),
        (b'{"format": "polyblok-ga', "not valid JSON"),
        (b'// mine\n{"format": "polyblok-game"}', "not valid JSON"),
        (b"(;GM[Blokus Duo];B[a1])", "line 1, move 1"),
        (b"55u0\nzzzz", "line 2, move 2"),
    ],
)
def test_show_names_the_file_and_its_fault(run, contents, cause, tmp_path):
    (path := tmp_path / "game").write_bytes(contents)
    message = run("show", path, status=2)
    assert message.startswith(f"polyblok show: {path}: ")
    assert cause in message


@pytest.mark.parametrize(("rules", "name"), [("duo", "a.blksgf"), ("trigon_3", "a"), ("shuffle_2", "a.JSON")])
def test_selfplay_saves_the_game_that_it_prints(run, rules, name, tmp_path):
    played = run("selfplay", "--rules", rules, "--bot", "pip", "--seed", 1, "--out", tmp_path / name, "--json")
    shown = run("show", tmp_path / name, "--json")
    assert (shown["rules"], shown["move"], shown["scores"]) == (rules, len(played["moves"]), played["scores"])
    assert run("show", tmp_path / name, "--move", 0, "--json")["placed"] == []


def test_selfplays_seed_fixes_the_game(run):
    first, again, other = (run("selfplay", "--rules", "duo", "--seed", seed, "--json") for seed in (1, 1, 2))
    assert first == again
    assert first["moves"] != other["moves"]


def test_selfplay_refuses_what_it_could_not_save_before_it_starts_the_bot(run, tmp_path):
    assert "JSON" in run("selfplay", "--rules", "race", "--bot", "nobody", "--out", tmp_path / "a.blksgf", status=2)
    assert "missing" in run("selfplay", "--bot", "nobody", "--out", tmp_path / "missing" / "a.json", status=2)
    assert "nobody" in run("selfplay", "--bot", "nobody", "--out", tmp_path / "a.json", status=2)
    assert list(tmp_path.iterdir()) == []


def test_selfplay_names_a_bot_that_fails(run, tmp_path, monkeypatch):
    (tmp_path / "stumbler.py").write_text("class Bot:\n    def choose(self, game):\n        return 1 / 0")
    monkeypatch.syspath_prepend(tmp_path)
    assert "stumbler:Bot failed at move 1: ZeroDivisionError" in run("selfplay", "--bot", "stumbler:Bot", status=2)


def test_show_analyzes_the_position_that_it_prints(run, tmp_path):
    (path := tmp_path / "game.json").write_text(random_game("duo").to_json())
    best = polyblok.bots.analyze(random_game("duo", 6), simulations=15)
    flags = "--move", 6, "--analyze", "--level", 3
    assert run("show", path, *flags, "--json")["analysis"] == [each.to_data() for each in best]
    assert run("show", path, *flags).splitlines()[-5].split()[1:3] == [str(best[0].visits), str(best[0].move)]
    assert run("show", path, "--analyze").endswith("There is no move to analyze.\n")
    assert "seconds must be a number" in run("show", path, "--analyze", "--seconds", "nan", status=2)
