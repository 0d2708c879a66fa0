import re
from xml.etree import ElementTree

from tests.support.playing import DATA, ROOT, run_python

EXAMPLES = ROOT / "examples"


def test_the_bot_of_ones_own_beats_pip():
    run = run_python(EXAMPLES / "own_bot.py")
    own, pip = map(int, re.findall(r"(\d+) wins", run.stdout))
    assert own > 2 * pip


def test_the_command_line_takes_the_bot_of_ones_own():
    run = run_python("-m", "polyblok", "match", "own_bot:Crowder", "pip", "--rules", "duo", "--games", 2, cwd=EXAMPLES)
    assert (run.returncode, "Crowder" in run.stdout) == (0, True), run.stderr


def test_the_variant_of_ones_own_is_played_measured_and_saved():
    run = run_python(EXAMPLES / "own_variant.py")
    assert run.stdout.count("averages") == 3
    assert re.search(r"saved and reopened: \(\d+, \d+, \d+\)", run.stdout)


def test_a_record_becomes_one_picture_for_each_position(tmp_path):
    record = tmp_path / "game.blksgf"
    record.write_text("(;GM[Blokus Duo]PB[<Ada> & co]PW[Zoë];B[e10];W[j5,k5])", encoding="utf-8")
    run_python(EXAMPLES / "record_pictures.py", record, tmp_path / "out")
    pictures = sorted((tmp_path / "out").glob("*.svg"))
    assert len(pictures) == (tmp_path / "out" / "index.html").read_text().count("<img") == 3
    assert ElementTree.parse(pictures[-1]).getroot()[0].text == "<Ada> & co vs Zoë, move 2: 1 to 2"


def test_a_file_that_is_no_record_gets_one_line(tmp_path):
    run = run_python(EXAMPLES / "record_pictures.py", DATA / "cover-save-1.json", tmp_path / "out")
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert not (tmp_path / "out").exists()
