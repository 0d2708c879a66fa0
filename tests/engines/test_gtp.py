import gc
import pickle
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import polyblok
from polyblok.engines import process
from polyblok.engines.process import split_for_windows
from polyblok.gtp import Engine, EngineError, ResignedError
from tests.support.playing import ROOT, after, random_game

MISBEHAVING = ROOT / "tests" / "support" / "misbehaving_engine.py"
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


class Faulty:
    """Starts misbehaving engines, and reads what they log."""

    def __init__(self, folder):
        self.folder = folder

    def command(self, fault):
        return [sys.executable, "-S", str(MISBEHAVING), str(self.folder), fault]

    def __call__(self, fault, **options):
        return Engine(self.command(fault), **options)

    def log(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def all_ended(self):
        def has_ended(pid):
            try:
                return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
            except OSError:
                return True

        return eventually(lambda: all(map(has_ended, self.log("pids"))))


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.fixture
def faulty(tmp_path):
    return Faulty(tmp_path)


@pytest.fixture(scope="module")
def ours():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        with Engine([sys.executable, "-m", "polyblok", "gtp", "--bot", "random"], seed=1) as engine:
            yield engine


def boards_agree(engine, game):
    return polyblok.text.board(game).strip() in engine.send("showboard")


@pytest.mark.parametrize("rules", ["duo", "classic_3", "trigon_2", "junior"])
def test_one_engine_plays_any_variant_and_keeps_in_step_after_undos(ours, rules):
    game, turns = polyblok.Game(rules), 0
    while not game.is_over:
        game.push(ours.choose(game))
        turns += 1
        if turns % 7 == 0:
            for _ in range(3):
                game.pop()
            game.push(game.legal_moves()[0])
    assert ours.name == "polyblok"
    assert boards_agree(ours, game)


def test_a_position_that_was_set_up_is_loaded(ours):
    game = polyblok.Game.from_position("duo", {"blue": ["a1"], "yellow": ["n14,n13"]}, "yellow")
    for _ in range(3):
        game.push(ours.choose(game))
    assert boards_agree(ours, game)


def test_only_what_the_engine_lacks_is_sent(faulty):
    game = polyblok.Game(polyblok.rules.get("duo").replace(first="yellow"))
    game.push("j5")
    with faulty("none", seed=2**32 + 7) as engine:
        assert engine.choose(game) == engine.choose(game)
    assert faulty.log("commands") == [
        *("name", "param_base resign 0", "set_random_seed 7", "set_game Blokus Duo", "clear_board", "play w j5"),
        *("genmove b", "undo", "genmove b", "quit"),
    ]


def test_an_engine_without_undo_or_extensions_is_set_up_again(faulty):
    game = polyblok.Game(polyblok.rules.get("duo").replace(first="yellow"))
    game.push("j5")
    with faulty("lacks:undo,name,param_base,set_random_seed", seed=1) as engine:
        assert engine.choose(game) == engine.choose(game)
    assert faulty.log("commands").count("play w j5") == 2


@pytest.mark.parametrize("fault", ["flood", "logs", "chatty", "say:=  E10 "])
def test_noise_does_not_disturb_the_game(faulty, fault):
    with faulty(fault) as engine:
        assert str(engine.choose(polyblok.Game("duo"))) == "e10"


@pytest.mark.parametrize(
    ("fault", "error", "message"),
    [
        ("say:= Resign", ResignedError, "Faulty resigned"),
        ("say:= pass", EngineError, "passed, but blue has a move"),
        ("say:= a1", EngineError, "illegal move: .* must cover e10"),
        ("say:= hello", EngineError, "illegal move: 'hello' is not a move"),
        ("say:=", EngineError, "illegal move"),
        ("lacks:set_game", EngineError, "refused 'set_game Blokus Duo': no such thing"),
        ("crash", EngineError, "exited with status 1 before it answered genmove: out of cheese"),
        ("babble", EngineError, "without ending its reply"),
    ],
)
def test_a_failure_is_named(faulty, fault, error, message, monkeypatch):
    monkeypatch.setattr(process, "MAX_REPLY", 10_000)
    with faulty(fault) as engine, pytest.raises(error, match=message):
        engine.choose(polyblok.Game("duo"))


def test_a_crashed_engine_starts_again(faulty):
    with faulty("crash-once") as engine:
        with pytest.raises(EngineError):
            engine.choose(polyblok.Game("duo"))
        assert str(engine.choose(polyblok.Game("duo"))) == "e10"


def test_a_parameter_outlasts_a_restart():
    with Engine([sys.executable, "-m", "polyblok", "gtp"]) as engine:
        engine.send("param fixed_simulations 7")
        engine.close()
        assert "fixed_simulations 7" in engine.send("param")


def test_an_engine_that_will_not_start_is_reported_with_its_own_message(faulty):
    with pytest.raises(EngineError, match=r"would not start: .* Error: no such level"):
        faulty("no-start")
    with pytest.raises(EngineError, match="missing would not start"):
        Engine(faulty.folder / "missing")


def test_starting_may_take_longer_than_a_reply(faulty):
    with faulty("loads", timeout=1) as engine:
        assert engine.name == "Faulty"


@pytest.mark.parametrize(
    ("fault", "seconds", "told"),
    [
        ("none", 30, ["time_settings 0 30 1", "time_left b 30 1", "time_left b 30 1"]),
        ("none", 30.5, ["time_settings 0 30.5 1", "time_left b 30.5 1", "time_left b 30.5 1"]),
        ("whole-seconds", 30.5, ["time_settings 0 30.5 1", "time_settings 0 30 1", *["time_left b 30 1"] * 2]),
        ("lacks:time_settings", 30, ["time_settings 0 30 1"]),
    ],
)
def test_an_engine_is_told_its_time_in_a_form_that_it_takes(faulty, fault, seconds, told):
    game = polyblok.Game("duo")
    with faulty(fault) as engine:
        assert engine.choose(game, seconds=seconds) == engine.choose(game, seconds=seconds) == engine.choose(game)
    assert [line for line in faulty.log("commands") if line.startswith("time_")] == [*told, "time_settings 0 1 0"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"C:\Users\O'Brien\p.exe --level 3", [r"C:\Users\O'Brien\p.exe", "--level", "3"]),
        (r"C:\O'Brien\p.exe D:\O'Neil\ ''", [r"C:\O'Brien\p.exe", "D:\\O'Neil\\", ""]),
        (r"'C:\My Files\p.exe' --book='a b\c'", [r"C:\My Files\p.exe", r"--book=a b\c"]),
        (r"'C:\Mr O'Brien\p.exe' \\host\x", [r"C:\Mr O'Brien\p.exe", r"\\host\x"]),
        ('"C:\\Mr O\'Brien\\" -x', ["C:\\Mr O'Brien\\", "-x"]),
        (shlex.join(["a b", 'say("it\'s")\n', "'x'"]), ["a b", 'say("it\'s")\n', "'x'"]),
    ],
)
def test_windows_keeps_backslashes_and_apostrophes(command, words):
    assert split_for_windows(command) == words
    for unclosed in ' "a', " 'a":
        with pytest.raises(ValueError, match="no closing"):
            split_for_windows("p.exe" + unclosed)


def test_no_shell_reads_the_command(faulty):
    Engine(shlex.join(faulty.command("none")) + " 'a b' $HOME; * > x").close()
    assert faulty.log("arguments") == [str(["a b", "$HOME;", "*", ">", "x"])]


@linux
def test_a_hang_ends_at_the_time_limit_with_all_that_the_engine_started(faulty):
    engine = faulty("hang")
    with pytest.raises(EngineError, match=r"did not answer genmove within 0\.2 s"):
        engine.choose(polyblok.Game("duo"), seconds=0.2)
    assert len(faulty.log("pids")) == 2
    assert faulty.all_ended()


@linux
def test_an_engine_that_ignores_quit_ends_with_its_object(faulty, monkeypatch):
    monkeypatch.setattr(process, "_GRACE", 0.05)
    faulty("stubborn")
    gc.collect()
    assert faulty.all_ended()


@linux
def test_an_engine_ends_when_its_program_is_killed(faulty):
    script = f"import polyblok; polyblok.gtp.Engine({faulty.command('hang')}).choose(polyblok.Game('duo'))"
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as program:
        is_hanging = eventually(lambda: "genmove b" in faulty.log("commands"))
        program.kill()
    assert is_hanging
    assert faulty.all_ended()


def test_a_pickled_engine_is_a_new_process(faulty):
    with faulty("none", seed=3) as engine, pickle.loads(pickle.dumps(engine)):
        assert faulty.log("commands").count("set_random_seed 3") == len(set(faulty.log("pids"))) == 2


def test_games_that_an_engine_cannot_play_are_refused(ours):
    for rules in "race", "shuffle":
        with pytest.raises(polyblok.RulesError, match=rules):
            ours.choose(polyblok.new_game(rules))
    with pytest.raises(polyblok.IllegalMoveError, match="over"):
        ours.choose(random_game("duo"))


def test_a_command_sent_by_hand_cannot_put_the_engine_out_of_step(ours):
    game = after("duo", "e10")
    game.push(ours.choose(game))
    ours.send("set_game Blokus")
    game.push(ours.choose(game))
    assert boards_agree(ours, game)
    for command in "name\nquit", " # only a comment":
        with pytest.raises(polyblok.ArgumentError):
            ours.send(command)


@pytest.mark.parametrize(("command", "timeout"), [("", 1), ([], 1), (None, 1), ("a 'b", 1), ("a", 0), ("a", "1")])
def test_senseless_arguments_are_refused(command, timeout):
    with pytest.raises(polyblok.ArgumentError):
        Engine(command, timeout=timeout)
