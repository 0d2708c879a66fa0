import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from polyblok import arena
from polyblok.cli import competitions, main
from tests.support.playing import ROOT, run_python, untimed

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

# -P keeps the current folder off the path, as the installed command does.
MATCH = ["-P", "-m", "polyblok", "match", "--rules", "duo"]

OWN_BOT = """
print("importing")
class Bot:
    def choose(self, game):
        print("thinking")
        return game.legal_moves()[0]
"""

STUCK_ENGINE = """
import os, pathlib, sys, time
for line in sys.stdin:
    if line.startswith("genmove"):
        pathlib.Path(f"{os.getpid()}.pid").touch()
        time.sleep(120)
    print("=\\n", flush=True)
"""


def engine(script, options=""):
    return f"gtp:{options}{shlex.join([sys.executable, '-IS', '-c', script])}"


def started(*arguments, cwd):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, *MATCH, *arguments]
    return subprocess.Popen(
        command, cwd=cwd, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    )


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def moves_in(path):
    return sorted((game["number"], game["moves"]) for game in map(json.loads, path.read_text().splitlines()))


def test_the_report_shows_each_bot_and_names_who_forfeited(capsys):
    faulty = "tests.support.entrants:Faulty:fault=raises"
    assert main(["match", "pip", faulty, "--rules", "duo", "--games", "7", "--jobs", "1"]) == 0
    printed = capsys.readouterr()
    assert " ".join(printed.out.split("\n")[3].split()).startswith("pip 7 0 0 100.0% (64.6-100.0)")
    for words in f"{faulty} forfeited 7 games", "game 1, move 6: raised KeyError", "and 2 more", "multiple of 2":
        assert words in printed.out
    assert printed.err == ""


def test_a_bot_in_the_current_folder_plays_in_workers_and_its_prints_stay_out_of_the_json(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOT)
    done = run_python(*MATCH, "mine:Bot", "pip", "--games", 4, "--jobs", 2, "--json", cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (report["games"], report["forfeits"], report["standings"][0]["bot"]) == (4, [], "mine:Bot")
    assert "thinking" in done.stderr


def test_what_bots_do_as_they_start_disturbs_neither_the_command_nor_an_engine(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "engine.py").write_text("import sys\nfor _ in sys.stdin: print('= resign\\n', flush=True)")
    unruly = [f"{fault}=tests.support.entrants:Unruly:fault={fault}" for fault in ("thread", "writes", "moves")]
    bots = [f"gtp:{shlex.quote(sys.executable)} -S engine.py", *unruly]
    flags = "--rules", "duo", "--gauntlet", "--games", 2, "--jobs", 1, "--out", "out", "--json"
    done = run_python("-P", "-m", "polyblok", "tournament", *bots, *flags, cwd=tmp_path)
    assert [one["cause"].split()[-1] for one in json.loads(done.stdout)["forfeits"]] == ["resigned"] * 6
    assert len(moves_in(tmp_path / "out")) == 6


def test_selfplay_is_as_safe_from_its_bot(capfd):
    selfplay = ["selfplay", "--rules", "duo", "--json", "--bot"]
    assert main([*selfplay, "tests.support.entrants:Unruly:fault=writes"]) == 0
    assert json.loads(capfd.readouterr().out)["moves"]
    assert main([*selfplay, "tests.support.entrants:Unruly:fault=exits"]) == 2
    assert "fault=exits ended its process with status 0" in capfd.readouterr().err


def test_a_tournament_lists_the_best_first_with_a_cross_table(capsys):
    assert main(["tournament", "random", "top=builder", "--rules", "duo", "--games", "4", "--jobs", "1"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[3].startswith("1 top 4 0 0 +191 (")
    assert lines[7:9] == ["1 top . 4-0-0", "2 random 0-0-4 ."]
    assert lines[10].startswith("top beat the others every time")


def test_an_sprt_shows_its_progress_and_its_verdict(capsys, monkeypatch):
    monkeypatch.setattr(competitions, "_LOG_SECONDS", -1)
    command = ["match", "random", "pip", "--rules", "duo", "--sprt", "-100", "0", "--jobs", "1"]
    assert main([*command, "--sprt-errors", "0.1", "0.2", "--json"]) == 0
    printed = capsys.readouterr()
    test = json.loads(printed.out)["sprt"]
    assert (test["accepted"], test["alpha"], test["beta"]) == ("H0", 0.1, 0.2)
    assert printed.err.endswith(f"LLR {test['llr']:.2f} (-1.50, 2.08)\n")


@needs_signals
def test_ctrl_c_prints_the_report_so_far(tmp_path):
    out = tmp_path / "match.jsonl"
    with started("pip", "random", "--games", "100000", "--jobs", "1", "--out", out, cwd=tmp_path) as command:
        wait_until(lambda: out.exists() and out.stat().st_size > 5000)
        command.send_signal(signal.SIGINT)
        assert b"of 100000 games" in command.communicate()[0]
    assert command.returncode == 130


def test_an_engine_that_will_not_start_is_reported_in_its_own_words(capsys):
    assert main(["match", "pip", engine("import sys; sys.exit('no ' + 'licence')")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("no licence")


def test_an_engine_that_hangs_forfeits_at_its_time_limit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [game] = arena.Match(["pip", engine(STUCK_ENGINE, "timeout=1.5:")], "duo", games=1).run().outcomes
    assert "did not answer genmove within 1.5 s" in game.forfeits[0].cause


@needs_signals
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_or_engine_outlives_the_command(how, tmp_path):
    psutil = pytest.importorskip("psutil")

    def is_gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    with started("tests.support.entrants:Stuck", engine(STUCK_ENGINE), "--jobs", "2", cwd=tmp_path) as command:
        wait_until(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
        children = psutil.Process(command.pid).children(recursive=True)
        assert {int(path.stem) for path in tmp_path.glob("*.pid")} <= {child.pid for child in children}
        os.killpg(command.pid, signal.SIGINT) if how == "ctrl-c" else command.kill()
        wait_until(lambda: all(map(is_gone, children)))
        assert command.communicate()[1] == b""
    assert command.returncode == (130 if how == "ctrl-c" else -9)


@needs_signals
def test_a_killed_match_goes_on_to_the_same_games_and_a_running_one_keeps_its_file(tmp_path):
    out = tmp_path / "match.jsonl"
    with started("pip", "random", "--games", "100000", "--jobs", "2", "--out", out, cwd=tmp_path) as command:
        wait_until(lambda: out.exists() and out.stat().st_size > 5000)
        command.send_signal(signal.SIGSTOP)
        second = run_python(*MATCH, "pip", "random", "--out", out)
        command.kill()
    assert (second.returncode, "still running" in second.stderr) == (2, True)
    games = out.read_text().count("\n") + 20
    assert run_python(*MATCH, "pip", "random", "--games", games, "--jobs", 1, "--out", out).returncode == 0
    unbroken = arena.Match(["pip", "random"], "duo", games=games).run().outcomes
    assert moves_in(out)[:games] == [(game.number, list(game.moves)) for game in unbroken]


@needs_signals
def test_a_terminal_gets_a_progress_bar(tmp_path):
    import pty
    import select

    screen, terminal = pty.openpty()
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "TERM": "xterm"}
    command, shown = [sys.executable, *MATCH, "pip", "pip", "--games", "2"], b""
    with subprocess.Popen(command, env=environment, stderr=terminal) as match:
        # Unread, the bar of a slow match would fill the terminal's buffer and stop it.
        while (match.poll() is None) | (has_text := bool(select.select([screen], [], [], 0.1)[0])):
            shown += os.read(screen, 2**16) if has_text else b""
    assert match.returncode == 0
    os.close(screen)
    os.close(terminal)
    assert b"2/2" in shown


def test_a_dask_cluster_plays_the_same_games_and_drops_the_rest_at_a_verdict(tmp_path, caplog):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "mine.py").write_text(OWN_BOT)
    match = [*MATCH, "mine:Bot", "pip", "--games", 6, "--random-moves", 2, "--out"]
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        done = run_python(*match, "dask.jsonl", "--scheduler", cluster.scheduler_address, cwd=tmp_path)
        with distributed.Client(cluster, set_as_default=False) as client:
            assert len(arena.Tournament(["pip"] * 3, "duo", games=2, movetime=60).run(client).outcomes) == 6
            caplog.clear()  # Dask may log a traceback whenever a client leaves, so only this match's log counts.
            cancel, cancelled = client.cancel, []
            client.cancel = lambda tasks: (cancelled.append(len(tasks)), cancel(tasks))
            sprt = arena.Match(["pip", "random"], "duo", opening=2, sprt=(0, 200))
            assert untimed(sprt.run(client)) == untimed(sprt.run())
            wait_until(lambda: not cluster.scheduler.tasks)
            assert (len(cancelled), "Traceback" in caplog.text) == (1, False)
    assert (done.returncode, done.stderr) == (0, "")
    run_python(*match, "local.jsonl", cwd=tmp_path)
    assert moves_in(tmp_path / "dask.jsonl") == moves_in(tmp_path / "local.jsonl")
    assert len(moves_in(tmp_path / "dask.jsonl")) == 6


@pytest.mark.parametrize("kind", [arena.Match, arena.Tournament])
def test_a_report_prints_as_the_commands_table(kind, tmp_path, capsys):
    out = str(tmp_path / "games.jsonl")
    report = kind(["pip", "random"], "duo", games=3, opening=1).run(out=out)
    flags = ["--rules", "duo", "--games", "3", "--random-moves", "1", "--jobs", "1", "--out", out]
    assert main([kind.__name__.lower(), "pip", "random", *flags]) == 0
    assert capsys.readouterr().out == f"{report}\n"
    assert str(report).startswith("duo, seed 0: 3 games, opened by 1 random move\n\nBot ")
