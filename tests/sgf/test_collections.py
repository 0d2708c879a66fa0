import gc
import json
import pickle
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyblok
from polyblok import FormatError, sgf
from polyblok._base import files
from polyblok.cli import main
from polyblok.sgf import pieces
from tests.support.playing import DATA

ONE_BAD, LEFTOVER = (DATA / "records" / f"{name}.blksgf" for name in ("one-bad-game", "leftover-tail"))
FIRST, LAST = "(;GM[Blokus Duo]PB[Zoë]\n;B[e10])\n", "(\n;FF[4]GM[Blokus Duo]PB[李];B[e10,e11](;W[j5])(;W[j5,j6]))\n"
MIDDLE = "(;GM[Blokus Duo]PB[Bo];B[e10]C[a (b\\]](;W[j5])(;W[j5,j6]))"


def read(data):
    """Return the first player of each good game, and the number and line of each fault."""
    errors = []
    records = sgf.loads_all(data, errors.append)
    return [record.players[0] for record in records], [(error.number, error.line) for error in errors]


@pytest.mark.parametrize("reader", [sgf.iter_all, sgf.load_all])
def test_a_bad_game_is_reported_and_its_neighbors_are_read(reader):
    errors = []
    assert [record.game().scores() for record in reader(ONE_BAD, errors.append)] == [(3, 1), (2, 1)]
    [error] = pickle.loads(pickle.dumps(errors))
    assert (error.number, error.line) == (2, 4)
    with pytest.raises(FormatError, match=r"one-bad-game\.blksgf: game 2, line 4, move 3: .* edge.*\n.*on_error"):
        list(reader(ONE_BAD))
    with pytest.raises(polyblok.ArgumentError, match="on_error must be a function"):
        reader(ONE_BAD, "skip")


def test_a_game_is_reached_by_its_number_beside_a_bad_one(capsys):
    assert [polyblok.load(ONE_BAD, number).scores() for number in (1, 3)] == [(3, 1), (2, 1)]
    with pytest.raises(FormatError, match="game 2, line 4, move 3"):
        polyblok.load(ONE_BAD, 2)
    assert main(["show", str(ONE_BAD), "--game", "3", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["players"][0], shown["games"]) == ("Third", 3)


def test_a_leftover_tail_is_reported_and_the_game_before_it_is_read(capsys):
    errors = []
    assert [record.game().scores() for record in sgf.iter_all(LEFTOVER, errors.append)] == [(2, 1)]
    assert [(error.number, error.line) for error in errors] == [(1, 5)]
    with pytest.warns(UserWarning, match=r"leftover-tail\.blksgf: skipped line 5"):
        assert polyblok.load(LEFTOVER).scores() == (2, 1)
    assert main(["show", str(LEFTOVER)]) == 0
    assert capsys.readouterr().err.startswith(f"polyblok show: {LEFTOVER}: skipped line 5")


@pytest.mark.parametrize("tail", [";B[f12](;W[j5])(;W[j6]))", "12](;W[j5])(;W[j6]))", "g13]\n;W[j5]"])
def test_the_variations_of_a_leftover_tail_are_no_games(tail):
    assert read(FIRST + tail + LAST) == (["Zoë", "李"], [(1, 3 + tail.count("\n"))])


@pytest.mark.parametrize("line_end", ["", "\n"])
def test_a_game_that_is_cut_anywhere_costs_only_itself(line_end):
    for end in range(2, len(MIDDLE)):
        assert read(FIRST + MIDDLE[:end] + line_end + LAST) == (["Zoë", "李"], [(2, 3)]), MIDDLE[:end]
        assert read(MIDDLE[:end] + line_end + FIRST) == (["Zoë"], [(1, 1)]), MIDDLE[:end]
        assert read(FIRST + MIDDLE[:end]) == (["Zoë"], [(2, 3)])
    assert read(FIRST + "(") == (["Zoë"], [(2, 3)])


@pytest.mark.parametrize(
    "bad",
    [MIDDLE[1:], MIDDLE.replace(";", "", 1), "(;GM[1];B[pd])", "(;SZ[19];B[pd])", "(;GM[Blokus]" + "(;" * 10_001],
    ids=range(5),
)
def test_a_bad_game_of_any_kind_keeps_its_number(bad):
    assert read(FIRST + bad + LAST) == (["Zoë", "李"], [(2, 3)])
    assert read(bad + LAST) == (["李"], [(1, 1)])
    assert polyblok.loads(FIRST + bad + LAST, 3).scores() == (2, 1)


@settings(max_examples=200)
@given(
    st.integers(0, len(MIDDLE)), st.integers(0, 20), st.binary(max_size=3) | st.sampled_from([b"(", b")", b"[", b"]"])
)
def test_no_damage_reaches_the_neighbors(at, length, scrap):
    names, faults = read(f"{FIRST}{MIDDLE[:at]}".encode() + scrap + f"{MIDDLE[at + length :]}{LAST}".encode())
    assert (names[0], names[-1]) == ("Zoë", "李")
    assert len(names) == 3 or faults


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[Blokus Duo](;GM[Blokus Duo];B[e10])(;GM[Blokus Duo];B[e10,e11]))",
        "(;GM[Blokus Duo];B[e10]C[It begins (;GM[Blokus Duo];W[j5])",
        "(;GM[Blokus Duo];B[e10]C[(;GM[Blokus Duo\\];B[e10\\])];W[j5])",
        "(;C[a (; b]GM[Blokus Duo];B[e10];W[j5])",
    ],
)
def test_a_gm_in_a_variation_or_a_comment_begins_no_game(text):
    assert [len(list(record.walk())) > 2 for record in sgf.loads_all(FIRST + text + LAST)] == [False, True, True]


def test_each_game_has_its_own_encoding():
    games = [("", "Zoë", "utf-8"), ("", "José", "cp1252"), ("CA[KOI8-R]", "Иван", "koi8-r"), ("", "Яна", "koi8-r")]
    data = b"".join(f"(;GM[Blokus Duo]{ca}PB[{name}])\n".encode(encoding) for ca, name, encoding in games)
    assert read(data) == (["Zoë", "José", "Иван", "Яна"], [])
    assert polyblok.loads(data, 4).scores() == (0, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\r"])
def test_blocks_may_end_anywhere_and_a_game_that_is_too_large_costs_only_itself(encoding, line_end, monkeypatch):
    monkeypatch.setattr(files, "MAX_SIZE", 100)
    for lines in 0, 50, 200:
        text = FIRST + f"(;GM[Blokus Duo]C[{' ' * 90}{chr(10) * lines}])" + LAST + "(;GM[Go])" + FIRST
        for block in range(30, 70, 3):
            monkeypatch.setattr(pieces, "_BLOCK", block)
            expected = ["Zoë", "李", "Zoë"], [(2, 3), (4, 5 + lines)]
            assert read(text.replace("\n", line_end).encode(encoding)) == expected


def test_memory_does_not_grow_with_the_number_of_games(tmp_path):
    def peak(games):
        (path := tmp_path / "games").write_text(f"(;GM[Blokus Duo]C[{'x' * 20_000}];B[e10])" * games)
        tracemalloc.start()
        for count, _ in enumerate(sgf.iter_all(path), 1):
            if count % 20 == 0:
                gc.collect(0)  # A record has cycles, and how soon Python frees those depends on its version.
        assert count == games
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(1)
    assert peak(600) < 600 * 20_000 / 3


def test_a_data_set_takes_the_good_games_of_a_mixed_file(tmp_path):
    (path := tmp_path / "games").write_text("(;GM[Blokus];1[a20])" + ONE_BAD.read_text())
    errors = []
    data = polyblok.batch.dataset(sgf.iter_all(path, errors.append), "duo", errors.append)
    assert (data.games.tolist(), len(errors)) == ([1, 1, 1, 2, 2], 2)


@pytest.mark.parametrize("comment", ["a;b", "a (;-) b", "see (;B[e10\\];W[j5\\])"])
@pytest.mark.parametrize("cut", ["(;GM[Blokus Duo]PB[Bo];B[e10]", "(;GM[Blokus Duo]PB[B", MIDDLE[:-12]])
def test_a_cut_off_game_hides_none_that_has_a_semicolon_before_its_name(cut, comment):
    assert read(f"{cut}\n(;C[{comment}]GM[Blokus Duo]PB[Cy];B[e10])\n{LAST}") == (["Cy", "李"], [(1, 1)])


@pytest.mark.parametrize(
    ("properties", "name", "encoding"),
    [
        ("C[not CA[KOI8-R]PB[{}]", "José", "cp1252"),
        ("C[not CA[KOI8-R]CA[ISO-8859-2]PB[{}]", "Łukasz", "iso8859-2"),
        ("XCA[KOI8-R]PB[{}]", "José", "cp1252"),
        ("PB[{}]CA[GBK]", "乕", "gbk"),  # Its second byte is a "[".
        ("PB[{}]CA[Shift_JIS]", "表", "shift_jis"),  # Its second byte is a backslash.
    ],
)
def test_only_the_property_ca_names_a_character_set(properties, name, encoding):
    assert read(f"(;GM[Blokus Duo]{properties.format(name)};B[e10])".encode(encoding)) == ([name], [])
