import errno
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import polyblok
from polyblok import arena
from tests.support.entrants import OWN
from tests.support.playing import DATA, untimed

TERMS = {"bots": ["pip", "random"], "rules": "duo", "games": 4, "seed": 7}


def run(out, **changes):
    return arena.Match(**{**TERMS, **changes}).run(out=out)


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]


@pytest.fixture
def path(tmp_path):
    run(tmp_path / "match.jsonl")
    return tmp_path / "match.jsonl"


def test_each_game_is_in_the_file_as_soon_as_it_ends(tmp_path):
    path, seen = tmp_path / "match.jsonl", []
    report = arena.Match(**TERMS).run(out=path, on_game=lambda game: seen.append(lines(path)[-1]["moves"]))
    assert seen == [list(game.moves) for game in report.outcomes]


def test_a_running_match_keeps_its_file_from_other_threads_even_after_it_was_read(tmp_path):
    path, refusals = tmp_path / "match.jsonl", []

    def intrude(game):
        path.read_text()
        with ThreadPoolExecutor(1) as thread:
            refusals.append(str(thread.submit(run, path).exception()))

    report = arena.Match(**TERMS).run(out=path, on_game=intrude)
    assert refusals == [f"{path} is in use by a match that is still running"] * 4
    assert run(path) == report
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("ignore:flock")
def test_a_soft_lock_of_another_host_is_named_with_the_way_to_go_on(tmp_path, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOSYS, "no locks here")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    path, held = tmp_path / "match.jsonl", {}
    report = arena.Match(**TERMS).run(
        out=path, on_game=lambda _: held.update({lock: lock.read_text() for lock in tmp_path.glob(".*.lock")})
    )
    [(lock, owner)] = held.items()
    lock.write_text(owner.replace(f"\n{socket.gethostname()}\n", "\nnode7\n"))
    with pytest.raises(polyblok.PolyblokError) as refusal:
        run(path)
    assert f"process {os.getpid()} on node7: if that match is no longer running, delete {lock}" in str(refusal.value)
    lock.unlink()
    assert run(path) == report
    lock.write_text(owner.replace(str(os.getpid()), str(2**22 + 1), 1))  # a process of this host that has ended
    assert run(path) == report


def test_a_file_cut_anywhere_goes_on_to_the_same_games(path):
    whole, expected = path.read_bytes(), untimed(run(None))
    first = whole.index(b"\n")
    for length in [0, 1, 30, first - 1, first, first + 1, first + 2, *range(100, len(whole), 211), len(whole) - 1]:
        path.write_bytes(whole[:length])
        assert untimed(run(path)) == expected
        assert [line["moves"] for line in lines(path)] == [list(game.moves) for game in expected]
        assert path.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, length) + 1])


def test_only_the_missing_games_are_played(path):
    before = path.read_text().splitlines(keepends=True)
    path.write_text(before[3] + before[0])
    assert untimed(run(path, games=5)) == untimed(run(None, games=5))
    assert [line["number"] for line in lines(path)] == [4, 1, 2, 3, 5]
    assert len(run(path, games=2).outcomes) == 2
    assert len(lines(path)) == 5


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n", b" \n\n"])
def test_a_file_as_an_editor_saves_it_reads_the_same(path, line_end):
    expected, saved = run(path), b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", line_end)
    path.write_bytes(saved)
    assert run(path) == expected
    assert path.read_bytes() == saved
    path.write_bytes(saved[:-20])
    assert untimed(run(path)) == untimed(expected)
    assert len(lines(path)) == 4


def test_games_that_lost_their_line_ends_are_not_taken_for_one_cut_short(path):
    glued = path.read_bytes().replace(b"\n", b" ")
    path.write_bytes(glued)
    with pytest.raises(polyblok.FormatError, match="line 1"):
        run(path)
    assert path.read_bytes() == glued


def test_custom_rules_and_forfeits_come_back_from_the_file(tmp_path):
    terms = {"bots": [f"{OWN}:Faulty:fault=raises", "pip"], "rules": polyblok.rules.get("duo").replace(passing=True)}
    assert run(tmp_path / "match.jsonl", **terms) == run(tmp_path / "match.jsonl", **terms)
    with pytest.raises(polyblok.FormatError, match="another match, with rules"):
        run(tmp_path / "match.jsonl", bots=terms["bots"])


@pytest.mark.parametrize(
    "change", [{"seed": 8}, {"rules": "junior"}, {"bots": ["random", "pip"]}, {"opening": 2}, {"movetime": 9}]
)
def test_another_matchs_file_is_refused_untouched(path, change):
    before = path.read_bytes()[:-20]
    path.write_bytes(before)
    with pytest.raises(polyblok.FormatError, match=f"line 1: this is another match, with {next(iter(change))}"):
        run(path, **change)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"notes", b"notes\n", b"[" * 10**5, b"{}", b"\xff\xfe{\0", b'{"format": "polyblok-match", "version": 5, "ma'],
    ids=range(6),
)
def test_any_other_file_is_refused_untouched(path, content):
    path.write_bytes(content)
    with pytest.raises(polyblok.FormatError, match="line 1"):
        run(path)
    assert path.read_bytes() == content


def test_a_damaged_field_is_refused_with_its_line(path):
    first, second, *_ = lines(path)
    wrong = {"version": 5, "number": 0, "seed": 1, "moves": second["moves"][:-1], "scores": [1, 2], "winners": [0, 1]}
    for key in second:
        for value in [None, [None], wrong.get(key, ["x"])]:
            path.write_text(f"{json.dumps(first)}\n{json.dumps({**second, key: value})}\n")
            with pytest.raises(polyblok.FormatError, match="line 2"):
                run(path)


def test_a_file_of_version_1_is_taken_up_without_playing(path):
    sample = (DATA / "match-1.jsonl").read_bytes()
    path.write_bytes(sample)
    report = run(path, games=2, opening=2)
    assert [list(game.moves) for game in report.outcomes] == [line["moves"] for line in lines(path)]
    assert path.read_bytes() == sample


def test_a_file_of_version_1_that_was_cut_short_goes_on(path):
    path.write_bytes((DATA / "match-1.jsonl").read_bytes()[:-20])
    assert untimed(run(path, games=3, opening=2)) == untimed(run(None, games=3, opening=2))
    assert [line["version"] for line in lines(path)] == [1, 3, 3]


def test_a_file_of_version_3_is_taken_up_without_playing(path, monkeypatch):
    path.write_bytes(sample := (DATA / "match-3.jsonl").read_bytes())
    path.with_name("sample_bot.py").write_text("class B:\n    def choose(self, game): return game.legal_moves()[0]\n")
    monkeypatch.chdir(path.parent)
    report = run(path, bots=["sample_bot:B", "pip"], games=2)
    assert [list(game.moves) for game in report.outcomes] == [line["moves"] for line in lines(path)]
    assert path.read_bytes() == sample


def test_no_file_of_the_users_is_taken_for_the_lock(tmp_path):
    (lock := tmp_path / "a.lock").write_text("mine")
    run(tmp_path / "a")
    assert (sorted(tmp_path.iterdir()), lock.read_text()) == ([tmp_path / "a", lock], "mine")


def test_a_file_of_version_2_is_taken_up_without_playing(path):
    path.write_bytes(sample := (DATA / "match-2.jsonl").read_bytes())
    terms = {"games": 2, "openings": [lines(path)[0]["start"]], "movetime": 9}
    report = arena.Tournament({"a": "pip", "b": "pip", "c": "random"}, "duo", **terms).run(out=path)
    assert [list(game.moves) for game in report.outcomes] == [line["moves"] for line in lines(path)]
    assert path.read_bytes() == sample
    with pytest.raises(polyblok.FormatError, match="another match, with tournament"):
        arena.Tournament({"a": "pip", "b": "pip", "c": "random"}, "duo", **terms, gauntlet=True).run(out=path)
    added = arena.Tournament({"a": "pip", "b": "pip", "c": "random", "d": "pip"}, "duo", **terms).run(out=path)
    assert (added.outcomes[:6], len(lines(path))) == (report.outcomes, 12)


def test_a_file_of_version_3_whose_bots_changed_is_taken_up_without_playing(path):
    path.write_bytes(sample := (DATA / "match-3-grown.jsonl").read_bytes())
    report = arena.Tournament(["pip", "random", "builder"], "duo", games=1).run(out=path)
    assert [list(game.moves) for game in report.outcomes] == [line["moves"] for line in lines(path)]
    assert path.read_bytes() == sample
