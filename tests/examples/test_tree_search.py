import re

from tests.support.playing import ROOT, run_python


def test_after_a_little_self_play_the_search_beats_its_own_network():
    run = run_python(ROOT / "examples" / "tree_search.py", "--rounds", 1, "--simulations", 12, "--games", 60)
    won, lost = map(int, re.search(r"won (\d+) and lost (\d+) of 60", run.stdout).groups())
    assert won > lost
