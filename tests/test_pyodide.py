"""What polyblok does where Python has no threads and no processes. `.ci/pyodide` runs these."""

import sys

import pytest

import polyblok
from polyblok import arena, cli

pytestmark = pytest.mark.skipif(sys.platform != "emscripten", reason="only on Pyodide")


def test_work_for_several_threads_is_done_by_one():
    game = polyblok.Game("duo")
    assert game.perft(2, threads=2) == game.perft(2)
    assert (game.playouts(5000, seed=1, threads=2) == game.playouts(5000, seed=1)).all()


def test_a_match_is_played_and_resumed_in_this_process(tmp_path, capsys):
    for games in (2, 4):
        command = ["match", "pip", "random", "--rules", "duo", "--games", str(games), "--out", str(tmp_path / "out")]
        assert cli.main(command) == 0
        assert f"{games} games" in capsys.readouterr().out
    assert len((tmp_path / "out").read_text().splitlines()) == 4


def test_selfplay_runs_a_users_bot_in_this_process(tmp_path):
    (tmp_path / "mine.py").write_text("class First:\n    def choose(self, game): return game.legal_moves()[0]\n")
    assert cli.main(["selfplay", "--rules", "duo", "--bot", f"{tmp_path}/mine.py:First"]) == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("match pip random --jobs 2", "jobs needs processes"),
        ("match pip gtp:engine", "an external engine needs processes"),
        ("match pip random --movetime 1", "movetime needs threads"),
        ("check engine", "an external engine needs processes"),
        ("serve", "needs threads"),
    ],
)
def test_what_needs_processes_or_threads_says_so(command, cause, capsys):
    assert cli.main(command.split()) == 2
    assert f"{cause}, and Pyodide has none" in capsys.readouterr().err


def test_a_refused_match_writes_no_file(tmp_path):
    with pytest.raises(polyblok.PolyblokError, match="needs processes"):
        arena.Match(["pip", "random"], "duo").run(jobs=2, out=tmp_path / "out")
    assert not [*tmp_path.iterdir()]
