import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyblok
from polyblok import Color, FormatError, sgf
from polyblok.sgf import syntax, variants
from tests.support.playing import DATA

RECORDS = DATA / "reference" / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text())
SAMPLE = (DATA / "formats" / "written-0.1.blksgf").read_text(encoding="utf-8")
CLEAN = "(\n;GM[Blokus Duo]PB[Zoë]C[two\nlines]\n;B[e10,f10]\n;W[j5]\n)\n"


def contents(record):
    return [(node.properties, len(node.children)) for node in record.walk()]


def texts(pairs):
    return [(str(color), str(move)) for color, move in pairs]


@pytest.mark.parametrize("name", EXPECTED)
def test_pentobis_records_give_its_moves_and_score(name):
    game = sgf.load(RECORDS / name).game()
    assert game.is_over
    score = variants.matching(game.rules).score(game)
    assert {"variant": game.rules.name, "moves": len(game.history), "final_score": score} == EXPECTED[name]


def test_the_first_release_s_file_still_loads():
    first, second = sgf.load_all(DATA / "formats" / "written-0.1.blksgf")
    assert (first.players, first.date, first.result) == (("Zoë [1]", "Ann Lee"), "2026-03-14", "W+R")
    assert first.root.children[0].comment == "Toward the center.\nA \\ and a ] stay."
    assert [node.game().scores() for node in first.walk()] == [(1, 2), (1, 5), (3, 5), (3, 5), (3, 6)]
    assert len(second.game().history) == 27
    assert sgf.dumps([first, second]) == SAMPLE


def test_a_file_of_several_games_is_not_read_as_one_that_would_be_saved_over_them(tmp_path):
    (path := tmp_path / "games.blksgf").write_text(SAMPLE, "utf-8")
    with pytest.raises(FormatError, match=r"games\.blksgf: it holds 2 games: read them with sgf\.load_all"):
        sgf.save(sgf.load(path), path)
    sgf.save(sgf.load_all(path), path)
    assert path.read_text("utf-8") == SAMPLE


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\r"),
        "\ufeff" + CLEAN,
        *(CLEAN.encode(codec) for codec in ["utf-8-sig", "utf-16", "latin-1"]),
        CLEAN.replace("e10,f10", "F10,E10"),
        CLEAN.replace("Blokus Duo", " bLOKUS\n  duo "),
        CLEAN.replace("e10,f10", " e10 ,\n\tf10 "),
        CLEAN.replace("e10,f10", "e10 f1\n0"),
        CLEAN.replace("e10,f10", "e10,f\\\n10"),
        CLEAN.replace("[", " \n[").replace(";", " ; "),
        CLEAN.replace("GM[", "gm[").replace(";B[", ";b["),
        CLEAN.replace("e10,f10", "e10][f10"),
        f"From Bob (the club; see [1]) (;-) :(\n{CLEAN}\n-- \nBob (again) :)\x1a\0",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert contents(sgf.loads(saved)) == contents(sgf.loads(CLEAN))


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("Shift_JIS", "shift_jis", "表ソ"),  # each ends in the byte of a backslash
        ("macintosh", "mac_roman", "Zoë"),
        ("KOI8-R", "koi8-r", "Иван"),
        ("ISO-8859-1", "utf-8", "Иван"),
        ("UTF-8", "cp1252", "Zoë €"),
        ("unicode_escape", "latin-1", "Zoë"),
        ("nonsense", "latin-1", "Zoë"),
    ],
)
def test_a_declared_character_set_counts_unless_the_bytes_belie_it(declared, encoding, name):
    record = sgf.loads(f"(;GM[Blokus Duo]CA[{declared}]PB[{name}])".encode(encoding))
    assert record.players[0] == name
    assert "CA[UTF-8]" in sgf.dumps(record)


def test_a_file_that_is_not_all_utf_8_is_all_latin_1():
    record = sgf.loads("(;GM[Blokus Duo]PB[José]".encode() + b"PW[Zo\xeb];B[e10])")
    assert (record.players, record.game().scores()) == (("JosÃ©", "Zoë"), (1, 0))


@pytest.mark.parametrize(("declared", "name"), [("Shift_JIS", "①".encode("cp932")), ("windows-1252", b"\x81")])
def test_bytes_that_the_declared_character_set_lacks_do_not_cost_the_game(declared, name):
    record = sgf.loads(f"(;GM[Blokus Duo]CA[{declared}]PB[".encode() + name + b"];B[e10])")
    assert (record.players[0], record.game().scores()) == (name.decode(declared, "replace"), (1, 0))


def test_old_color_names_are_read_and_written_as_numbers():
    record = sgf.loads("(;GM[Blokus];BLUE[a20][b20];YELLOW[t20];RED[t1];GREEN[a1])")
    assert sgf.dumps(record).split()[2:6] == [";1[a20,b20]", ";2[t20]", ";3[t1]", ";4[a1]"]


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("duo-either-start", (5, 3)),
        ("classic-corners-anticlockwise", (5, 3, 1, 3)),
        ("duo-green", (1, 2)),
        ("duo-numbered-colors", (1, 2)),
        ("duo-setup-order", (0, 1)),
    ],
)
def test_records_of_other_habits_get_pentobis_scores_also_when_written_again(name, scores):
    record = sgf.load(DATA / "records" / f"{name}.blksgf")
    assert record.game().scores() == sgf.loads(sgf.dumps(record)).game().scores() == scores


@pytest.mark.parametrize(
    ("game", "nodes", "standard"),
    [
        ("Blokus Junior", "1[e10];GREEN[j5]", ";B[e10] ;W[j5]"),
        ("Blokus Duo", "A1[a1]AB[c1,c2]A2[n1]PL[2]", ";AB[a1][c1,c2]PL[W]AW[n1]"),
        ("Blokus Two-Player", "AB[a20]AW[t20]PL[W]", ";PL[2]A1[a20]A2[t20]"),
    ],
)
def test_colors_are_read_by_all_of_pentobis_names_and_written_by_one(game, nodes, standard):
    assert sgf.dumps(sgf.loads(f"(;GM[{game}];{nodes})")).split("\n")[2:-2] == standard.split()


@pytest.mark.parametrize(
    ("nodes", "scores"),
    [
        ("AB[j5]AE[j5]", (0, 0)),
        ("AB[a1,a2];AE[a1][n1]", (2, 0)),
        ("AB[a1];AE[a1][a1]", (0, 0)),
        ("AB[j5];AE[j5]AW[j5]", (0, 1)),
        ("AB[j5];AE[j5][j5]AW[j5]", (0, 0)),
        (";B[e10]AE[e10]", (1, 0)),
        ("AB[a1];AE[a1]AB[c1]", (1, 0)),  # Pentobi refuses this one, and the first release read it.
        ("AW[a1];AE[a1]AB[a1];B[b2,b3]", (3, 0)),  # legal only in the first release's order
    ],
)
def test_a_node_adds_first_and_then_removes_what_is_there(nodes, scores):
    assert sgf.loads(f"(;GM[Blokus Duo]{nodes})").game().scores() == scores


def test_only_a_start_on_another_colors_cell_frees_the_starts():
    assert sgf.loads("(;GM[Blokus Duo];B[e10];W[j5])").rules is polyblok.rules.get("duo")
    record = sgf.loads("(;GM[Blokus Duo](;B[e10])(;B[j5]))")
    assert record.rules == record.game().rules == polyblok.rules.get("duo").replace(free_start=True)


def test_a_color_may_move_twice_in_a_row():
    game = sgf.loads("(;GM[Blokus Duo];B[e10];B[f11,f12])").game()
    assert [color for color, _ in game.history] == [Color.BLUE, Color.BLUE]


def test_a_stuck_colors_written_pass_is_dropped():
    text = (RECORDS / "duo.blksgf").read_text().replace(";W[n1,", ";B[];W[n1,")
    record = sgf.loads(text)
    assert len(record.game().history) == 27
    assert "B[]" not in sgf.dumps(record)


def test_set_up_works_in_any_node_and_only_in_its_own_variation():
    record = sgf.loads("(;GM[Blokus Duo]AB[a1,a2];B[b3](;AE[a2,a1]AW[a1]AB[n1,n2]PL[B];B[c4,c5,c6])(;W[j5]))")
    _, moved, set_up, last, other = record.walk()
    assert texts(set_up.game().placed) == [("blue", "b3"), ("yellow", "a1"), ("blue", "n1,n2")]
    assert (moved.game().turn, set_up.game().turn) == (Color.YELLOW, Color.BLUE)
    assert texts(last.game().history) == [("blue", "c4,c5,c6")]
    assert texts(other.game().placed) == [("blue", "a1,a2"), ("blue", "b3"), ("yellow", "j5")]
    assert record.game(1).key == set_up.game().key


def test_set_up_without_pl_leaves_the_turn():
    assert sgf.loads("(;GM[Blokus];1[a20];A2[t20]A4[a1])").game().turn is Color.YELLOW


def test_pl_alone_hands_over_the_turn_and_keeps_the_history_of_later_nodes():
    record = sgf.loads("(;GM[Blokus Duo];B[e10];PL[B];B[f11,f12])")
    assert record.game(1).turn is Color.BLUE
    assert len(record.game().history) == 2


def test_a_move_may_stand_in_the_root():
    record = sgf.loads("(;GM[Blokus Duo]B[e10];W[j5])")
    assert [len(record.game(moves).placed) for moves in range(3)] == [0, 1, 2]
    with pytest.raises(polyblok.ArgumentError, match="from 0 to 2"):
        record.game(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(;GM[Blokus Duo]\n;B[e10]\n;C[a\nb]\nW[a1])", "line 5, move 2: yellow cannot place 1 on a1: .* cover j5"),
        ("(;GM[Blokus Duo];B[e10];W[j5]\n;B[f11])", "line 2, move 3: .* its 1 is on the board already"),
        ("(;GM[Blokus Duo];B[e10](;W[j5])\n(;W[e10]))", "line 2, move 2: .* covered by blue"),
        ("(;GM[Blokus Duo];B[e10,z10])", "line 1, move 1: .*z10"),
        ("(;GM[Blokus Duo];B[e10,e12])", "line 1, move 1: .*piece"),
        ("(;GM[Blokus Duo];B[e10]\n;W[j5,", "line 2, after move 1: the game is cut off"),
        ("(;GM[Blokus Duo];B[e10]\n", "line 1, after move 1: the game is cut off"),
        ("(;GM[Blokus Duo];B[e10])\n;W[j5])", "line 2, after move 1: .* a '\\)' is too many"),
        ("(;GM[1]SZ[19];B[pd])", "line 1, before move 1: this is a game of Go"),
        ("(;SZ[19];B[pd])", "no GM property .* Go"),
        ("(;FF[4]\nGM[Nexos])", "line 2, before move 1: 'Nexos' is a game .* does not play"),
        ("(;GM[Callisto Two-Player])", "'Callisto Two-Player' is a game .* does not play"),
        ("(;GM[Blokus Giant])", "not one of Blokus, Blokus Two-Player"),
        ("(;GM[Blokus];B[1234])", "move 1: .* integers"),
        ("(;GM[Blokus Duo];B[pd])", "move 1: 'pd' is not a move"),
        ("(;GM[Blokus];B[a20])", "move 1: 'B' is not a color of Blokus, which has 1, 2, 3, 4"),
        ("(;GM[Blokus Trigon Three-Player];4[p14])", "'4' is not a color"),
        ("(;GM[Blokus Duo];B[])", "move 1: blue passes, but has a move"),
        ("(;GM[Blokus Duo];B[e10]W[j5])", "two moves"),
        ("(;GM[Blokus Duo];B[e10]B[e11])", "two moves"),
        ("(;GM[Blokus Duo];B[e10,e11][e12])", "one value"),
        ("(;GM[Blokus Duo];B[e10]\n;AB[a1,a2]\nAW[a1])", "line 3, after move 1: in AW, .* covered by blue"),
        ("(;GM[Blokus Duo]AB[a1][c1])", "before move 1: in AB, .* on the board already"),
        ("(;GM[Blokus Duo]AB[a1,a2];AE[a1,a3])", "in AE, cannot place 'a1,a3'"),
        ("(;GM[Blokus Duo];B[j5];W[a1])", "move 2: .* must cover e10"),
        ("(;GM[Blokus Duo];B[e10];RED[j5])", "move 2: 'RED' is not a color"),
        ("(;GM[Blokus Duo]PL[3])", "in PL, '3' is not a color"),
        ("(;GM[Blokus Duo]C[a]b])", "has no value"),
        ("(;GM[Blokus Duo](;B[e10]);W[j5])", "expected '\\(' or '\\)'"),
        ("(;GM[Blokus Duo]())", "expected ';'"),
        ("", "no game record"),
    ],
)
def test_a_fault_is_told_with_its_line_move_and_cause(text, message):
    with pytest.raises(FormatError, match=message):
        sgf.loads(text)


def test_a_file_cut_anywhere_is_refused():
    text = sgf.dumps(sgf.loads_all(SAMPLE)[0])
    for end in range(1, len(text) - 1):
        with pytest.raises(FormatError, match="cut off"):
            sgf.loads(text[:end])


def test_a_fault_in_a_file_names_the_file(tmp_path):
    (path := tmp_path / "go.sgf").write_text("(;GM[1])")
    with pytest.raises(FormatError, match=r"go\.sgf: line 1"):
        sgf.load(path)


@pytest.mark.parametrize("read", [sgf.load, sgf.loads])
@pytest.mark.parametrize("value", [None, 0, ["(;GM[Blokus])"]])
def test_what_is_no_path_or_text_is_refused(read, value):
    with pytest.raises(polyblok.ArgumentError):
        read(value)


def test_nesting_is_read_and_written_up_to_its_limit():
    def nested(depth):
        return "(;GM[Blokus Duo]" + "(;)(;" * (depth - 1) + ")" * depth

    record = sgf.loads(sgf.dumps(sgf.loads(nested(syntax.MAX_NESTING))))
    assert len(list(record.walk())) == 2 * syntax.MAX_NESTING - 1
    with pytest.raises(FormatError, match="limit of 10,000"):
        sgf.loads(nested(syntax.MAX_NESTING + 1))


def test_too_many_nodes_or_bytes_are_refused():
    with pytest.raises(FormatError, match="limit of 1,000,000"):
        sgf.loads("(;GM[Blokus]" + ";" * syntax.MAX_NODES + ")")
    assert len(sgf.loads("(;GM[Blokus]C[" + ";" * syntax.MAX_NODES + "])").root.comment) == syntax.MAX_NODES
    with pytest.raises(FormatError, match="limit of 32 MiB"):
        sgf.loads(b"(;GM[Blokus])" + b" " * 2**25)


SCRAPS = [*"()[];\\,: \n\0é", "B[", "W[]", "AE[e10]", "AB[a1]", "PL[W]", "GM[Blokus]", "BLUE", "e10", "9" * 30, "\\:"]
EDITS = st.tuples(st.integers(0, 330), st.integers(0, 12), st.sampled_from([*SCRAPS, ""]))


@settings(max_examples=200)
@given(st.lists(EDITS, min_size=1, max_size=3), st.sampled_from(["utf-8", "latin-1", "utf-16"]), st.booleans())
def test_a_mutated_record_is_refused_clearly_or_survives_a_round_trip(edits, encoding, between_tokens):
    text = SAMPLE
    for at, length, scrap in edits:
        at, length = (text.find("]", at) + 1, 0) if between_tokens else (at, length)
        text = text[:at] + scrap + text[at + length :]
    refusal = None
    try:
        records = sgf.loads_all(text.encode(encoding))
    except FormatError as error:
        refusal = str(error)
    if refusal:
        assert re.fullmatch(r"(game \d+, )?line \d+(, (after |before )?move \d+)?: .+", refusal)
        return
    again = sgf.loads_all(sgf.dumps(records))
    assert list(map(contents, again)) == list(map(contents, records))
    assert [node.game().key for node in again[0].walk()] == [node.game().key for node in records[0].walk()]
