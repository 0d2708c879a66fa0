"""A match plays the code that it names, as that is now, and no file mixes the games of two versions."""

import copy
import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import polyblok
from polyblok import arena
from polyblok.arena import referee
from tests.support import entrants
from tests.support.playing import ROOT, run_python, untimed

FIRST, LAST = (str(polyblok.Game("duo").legal_moves()[index]) for index in (0, -1))
CHOOSE = "class B:\n    def choose(self, game):\n        {}\n        return game.legal_moves()[{}]\n"
LAYOUTS = {  # the bot's text, and the file and text that give it the index of its move
    "sibling": ("import weights\n" + CHOOSE.format("pass", "weights.W"), "weights.py", "W = {:2}"),
    "late import": (CHOOSE.format("from weights import W", "W"), "weights.py", "W = {:2}"),
    "package": ("from nets.weights import W\n" + CHOOSE.format("pass", "W"), "nets/weights.py", "W = {:2}"),
    "own path": (
        "import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), 'lib'))\nimport weights\n"
        + CHOOSE.format("pass", "weights.W"),
        "lib/weights.py",
        "W = {:2}",
    ),
    "by name": (
        "import importlib\n" + CHOOSE.format("pass", "importlib.import_module('weights').W"),
        "weights.py",
        "W = {:2}",
    ),
    "read at import": (
        "import pathlib\nW = int((pathlib.Path(__file__).parent / 'nets' / 'v1' / f'weights.{1}').read_text())\n"
        + CHOOSE.format("pass", "W"),
        "nets/v1/weights.1",
        "{:2}",
    ),
    "data": (
        "import pathlib\n" + CHOOSE.format("pass", "int(pathlib.Path(__file__).with_name('weights.txt').read_text())"),
        "weights.txt",
        "{:2}",
    ),
}


def write_bot(folder, index, layout="sibling"):
    bot, name, text = LAYOUTS[layout]
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text.format(index))
    (folder / "mybot.py").write_text(bot)


def openers(bots, *executor, **where):
    """Each bot's first move as blue."""
    report = arena.Match(bots, "duo", games=2).run(*executor, **where)
    assert [game.forfeits for game in report.outcomes] == [(), ()]
    return [game.moves[0] for game in report.outcomes]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    yield tmp_path
    for name in "mybot", "twin", "weights", "nets", "nets.weights":
        sys.modules.pop(name, None)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_versions_of_a_bot_each_get_their_own_modules(folder, monkeypatch, layout):
    write_bot(folder / "old", 0, layout)
    write_bot(folder / "new", -1, layout)
    assert openers(["old/mybot.py:B", "new/mybot.py:B"]) == [FIRST, LAST]
    monkeypatch.chdir("new")
    with ThreadPoolExecutor(2) as threads:
        assert openers(["mybot.py:B", "../old/mybot.py:B"], threads) == [LAST, FIRST]
    assert openers(["../old/mybot.py:B", "mybot.py:B"]) == [FIRST, LAST]


def test_so_they_do_in_jobs_and_with_a_time_limit(folder):
    write_bot(folder / "old", 0, "late import")
    write_bot(folder, -1, "late import")
    report = arena.Match(["old/mybot.py:B", "mybot:B"], "duo", games=2, movetime=60).run(jobs=1)
    assert [game.moves[0] for game in report.outcomes] == [FIRST, LAST]


def test_so_they_do_as_an_environments_opponents(folder):
    env = pytest.importorskip("polyblok.env")
    write_bot(folder / "old", 0, "late import")
    write_bot(folder / "new", -1, "late import")
    both = [env.GymEnvironment("duo", opponent=f"{name}/mybot.py:B", seat=1) for name in ("old", "new")]
    both.append(copy.deepcopy(both[0]))
    for each in both:
        each.reset()
    assert [str(each.game.history[0][1]) for each in both] == [FIRST, LAST, FIRST]
    assert "weights" not in sys.modules


@pytest.mark.parametrize(
    ("bot", "first_line", "weights", "package"),
    [
        ("pkg/mybot.py", "from pkg import weights", "pkg/weights.py", "pkg/__init__.py"),
        ("pkg/mybot.py", "from pkg import weights", "pkg/weights.py", "none"),
        ("pkg/bots/mybot.py", "from .. import weights", "pkg/weights.py", "pkg/__init__.py pkg/bots/__init__.py"),
        ("mybot/mybot.py", "from . import weights", "mybot/weights.py", "none"),
        ("mybot/mybot.py", "import weights", "mybot/weights.py", "mybot/__init__.py"),
        ("my bots/v1.2.py", "import weights", "my bots/weights.py", "none"),
        ("bots/b.py", "import sys; sys.path.insert(0, __file__[:-10]); import weights", "weights.py", "none"),
    ],
)
def test_so_they_do_in_packages_and_below_a_projects_root(folder, monkeypatch, bot, first_line, weights, package):
    for version, index in ("old", 0), ("new", -1):
        (folder / version / bot).parent.mkdir(parents=True)
        (folder / version / bot).write_text(f"{first_line}\n" + CHOOSE.format("pass", "weights.W"))
        (folder / version / weights).write_text(f"W = {index}")
        for name in package.split():
            (folder / version / name).touch()
    monkeypatch.chdir("new")
    bots = [f"../old/{bot}:B", f"{bot}:B"]
    assert openers(bots, out="out") == [FIRST, LAST]
    (folder / "old" / weights).write_text("W = 1")
    with pytest.raises(polyblok.FormatError, match=r"'weights\.py' has changed"):
        openers(bots, out="out")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("place", [".", "old"])
def test_an_edited_bot_is_played_as_it_is_now_and_never_into_its_old_files(folder, layout, place):
    bots = [f"{place}/mybot.py:B", "pip"]
    write_bot(folder / place, 0, layout)
    assert openers(bots, out="out", records="records")[0] == FIRST
    before = (folder / "out").read_bytes()
    write_bot(folder / place, -1, layout)  # within the same second, and to the same size
    with pytest.raises(polyblok.FormatError, match=r"line 1: .*:B., whose .weights\.\w+. has changed.*another file"):
        openers(bots, out="out")
    with pytest.raises(polyblok.ArgumentError, match="played by another version"):
        openers(bots, records="records")
    assert openers(bots, out="other")[0] == LAST
    write_bot(folder / place, 0, layout)
    assert openers(bots, out="out", records="records")[0] == FIRST
    assert (folder / "out").read_bytes() == before


def test_bots_that_share_an_edited_module_both_get_the_new_one_and_others_stay(folder):
    write_bot(folder, 0)
    (folder / "twin.py").write_text((folder / "mybot.py").read_text())
    assert openers(["mybot:B", "twin:B"]) == [FIRST, FIRST]
    openers([f"{entrants.OWN}:First", "pip"])
    write_bot(folder, -1)
    assert openers(["mybot:B", "twin:B"]) == [LAST, LAST]
    assert sys.modules[entrants.OWN] is entrants


def test_the_same_text_in_another_folder_is_another_bot(folder, monkeypatch):
    for name, index, expected in ("one", 0, FIRST), ("two", -1, LAST):
        write_bot(folder / name, index, "data")
        monkeypatch.chdir(folder / name)
        assert openers(["mybot:B", "pip"])[0] == expected


def test_comments_line_ends_logs_and_the_main_block_are_no_other_code(folder):
    text = (
        CHOOSE.format("open('calls.log', 'a').close(); open('stats.json', 'a').write('1')", 0)
        + "if __name__ == '__main__':\n    games = {}\n"
    )
    (folder / "mybot.py").write_text(text.format(2))
    openers(["mybot:B", "pip"], out="out")
    (folder / "mybot.py").write_text("# Mine.\n" + text.format(4), newline="\r\n")
    (folder / "calls.log").write_text("more")
    assert len(arena.Match(["mybot:B", "pip"], "duo", games=4).run(out="out").outcomes) == 4


def test_weights_that_an_option_names_and_an_engines_script_are_code(folder):
    (folder / "mybot.py").write_text(CHOOSE.format("pass", 0) + "    def __init__(self, net): pass\n")
    engine = "import weights\nfrom polyblok import gtp\nif __name__ == '__main__':\n    gtp.serve('pip')\n"
    (folder / "engine.py").write_text(engine)
    command = f'gtp:"{sys.executable}" engine.py --weights w.dat'
    for bot, file in ("mybot:B:net=best.pt", "best.pt"), (command, "weights.py"), (command, "w.dat"):
        (folder / file).write_text("1")
        openers([bot, "pip"], out=f"{file}.jsonl")
        (folder / file).write_text("2")
        with pytest.raises(polyblok.FormatError, match="another version"):
            openers([bot, "pip"], out=f"{file}.jsonl")


SCRIPT = """
import argparse, dataclasses, functools, random
import numpy as np
from polyblok import arena
class Settings(dict):
    __getattr__ = dict.__getitem__
@dataclasses.dataclass
class Net:
    bias: object
def feature():
    return 0 + 10
WEIGHTS, CACHE, calls, SETTINGS, NET = [0, 11], {}, 12, Settings(a=13), Net(np.array([14]))
FEATURES, TABLE, OPTIONS, RNG = [feature], {(0, 1): 15}, argparse.Namespace(depth=16, games=2), random.Random()
def index():
    global calls
    CACHE[calls] = calls = calls + 1
    B.nodes += 1
    return WEIGHTS[0] * SETTINGS.a * NET.bias[0] * FEATURES[0]() * TABLE[0, 1] * OPTIONS.depth * RNG.randrange(2)
class B:
    nodes = 0
    def __init__(self, net):
        pass
    def choose(self, game):
        return game.legal_moves()[index() * 17]
bot = functools.partial(B, Net(18))
for more in 0, 2:
    report = arena.Match({"b": bot, "pip": "pip"}, "duo", games=OPTIONS.games + more).run(out="out")
"""


def test_a_scripts_class_is_known_by_its_methods_and_the_values_that_they_name():
    def play(script):
        exec(script, names := {"__name__": "__main__"})
        return names["report"]

    assert [game.forfeits for game in play(SCRIPT).outcomes] == [()] * 4
    assert len(play(SCRIPT.replace("games=2", "games=4")).outcomes) == 6
    for number in range(10, 19):
        with pytest.raises(polyblok.FormatError, match=r"another version|another match"):
            play(SCRIPT.replace(str(number), "99"))


def test_a_class_that_was_imported_before_an_edit_is_not_recorded_as_the_new_code(folder):
    write_bot(folder, 0)
    sys.path.insert(0, str(folder))
    import mybot

    write_bot(folder, -1)
    assert openers([mybot.B, "pip"], out="out")[0] == FIRST
    with pytest.raises(polyblok.FormatError, match="another version"):
        openers(["mybot:B", "pip"], out="out")


def test_a_module_that_the_program_imported_stays_its_own(folder):
    write_bot(folder, 0)
    sys.path.insert(0, str(folder))
    for name in "mybot.py", "weights.py":  # The clock of files is coarse.
        os.utime(name, (time.time() - 0.1,) * 2)
    import mybot

    mybot.weights.W = -1
    assert (openers(["mybot:B", "pip"])[0], sys.modules["mybot"]) == (LAST, mybot)


def test_weights_that_change_during_a_match_leave_a_file_that_is_refused(folder):
    write_bot(folder, 0, "data")
    openers(["mybot:B", "pip"], out="out", on_game=lambda _: (folder / "weights.txt").write_text("-01"))
    write_bot(folder, 0, "data")
    with pytest.raises(polyblok.FormatError, match="line 2"):
        openers(["mybot:B", "pip"], out="out")


def test_random_is_seeded_on_threads_under_any_name_whatever_other_threads_draw(folder):
    (folder / "mybot.py").write_text("""
import random as rnd, threading
from random import choice
class B:
    def choose(self, game):
        if threading.current_thread() is not threading.main_thread():
            (other := threading.Thread(target=rnd.random)).start()
            other.join()
        return choice(rnd.choices(game.legal_moves(), k=2 + (rnd.gauss(0, 1) > rnd.random())))
""")
    match = arena.Match(["mybot:B", "pip"], "duo", games=4)
    with ThreadPoolExecutor(2) as threads:
        assert untimed(match.run()) == untimed(match.run(threads))


def test_a_dask_worker_plays_no_module_that_it_kept_from_an_earlier_match(folder):
    pytest.importorskip("distributed")
    (folder / "drive.py").write_text("""
import pathlib, distributed
from polyblok import arena
if __name__ == "__main__":
    import mybot, weights
    with distributed.Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
        class Scripts:
            def choose(self, game):
                return game.legal_moves()[weights.W]
        for bot in mybot.B, "mybot:B", Scripts:
            for index in 0, -1:
                pathlib.Path("weights.py").write_text(f"W = {index:2}")
                print(arena.Match([bot, "pip"], "duo", games=1).run(client).outcomes[0].moves[0])
""")
    write_bot(folder, 0)
    assert run_python("drive.py", cwd=folder, PYTHONPATH=str(ROOT)).stdout.split() == [FIRST, LAST] * 3


def test_a_process_that_would_load_other_code_than_the_match_began_with_stops_it(folder):
    write_bot(folder, 0)
    fixture = arena.Match(["mybot:B", "pip"], "duo")._fixture(1)
    write_bot(folder, -1)
    with pytest.raises(polyblok.PolyblokError, match=r"weights\.py has changed since the bot was first loaded"):
        referee.play(fixture)


def test_bots_think_side_by_side_on_threads(folder):
    (folder / "mybot.py").write_text(CHOOSE.format("game.history or self.both.wait(60)", 0))
    sys.path.insert(0, str(folder))
    import mybot

    mybot.B.both = threading.Barrier(2)
    with ThreadPoolExecutor(2) as threads:
        assert openers([mybot.B, mybot.B], threads, out="out") == [FIRST, FIRST]
    assert len(json.loads((folder / "out").read_text().splitlines()[0])["code"]) == 2


@pytest.mark.parametrize(
    "body",
    [
        "return int(" + " + ".join(["x"] * 400) + ")",
        "return x" + ".conjugate()" * 200,
        "return f'{" + "+".join(["x"] * 400) + ":{x}}'",
        "if x:\n        pass\n" + "    elif x:\n        pass\n" * 400,
    ],
    ids=["sum", "calls", "f-string", "elif"],
)
def test_a_bot_with_generated_code_plays_and_each_edit_counts(folder, body):
    write_bot(folder, 0)
    (folder / "weights.py").write_text(text := f"W = 0\ndef value(x):\n    {body}\n")
    assert openers(["mybot:B", "pip"], out="out")[0] == FIRST
    for end in text.index("x", text.index("x") + 1), text.rindex("x"):
        (folder / "weights.py").write_text(f"{text[:end]}y{text[end + 1 :]}")
        with pytest.raises(polyblok.FormatError, match=r"'weights\.py' has changed"):
            openers(["mybot:B", "pip"], out="out")
