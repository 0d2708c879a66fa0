import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyblok
from polyblok import PASS, Color, FormatError, contest, sgf
from tests.support.playing import DATA, after, random_game

DUO = polyblok.rules.get("duo")
SAMPLE = (DATA / "formats" / "duo-contest.txt").read_text()
GAME = sgf.load(DATA / "reference" / "records" / "duo.blksgf").game()


def test_every_placement_round_trips():
    assert [contest.decode(contest.encode(id)).id for id in range(DUO.move_count)] == list(range(13_729))


def test_the_letters_are_the_21_pieces():
    pieces = "1 2 I3 V3 I4 L4 T4 O Z4 I5 L5 N P U Y T5 V5 W Z5 F X"
    assert [contest.decode(f"77{letter}0").piece for letter in "abcdefghijklmnopqrstu"] == pieces.split()


def test_orientations_turn_about_the_addressed_cell():
    # f is (0, -1), (0, 0), (-1, 1), (0, 1) with y downward, and 55 is e10.
    by_hand = ["e11 e10 d9 e9", "e11 e10 f9 e9", "f10 e10 d11 d10", "d10 e10 f11 f10"]
    by_hand += ["e9 e10 f11 e11", "e9 e10 d11 e11", "d10 e10 f9 f10", "f10 e10 d9 d10"]
    assert [contest.decode(f"55f{turn}") for turn in range(8)] == list(map(DUO.move, by_hand))


def test_a_move_has_several_codes_in_either_case():
    assert contest.decode("33b6") == contest.decode(" 43B2 ")
    assert str(contest.decode("55u0")) == "e9,d10,e10,f10,e11"
    assert (contest.decode("0000"), contest.decode("----"), contest.encode(PASS)) == (PASS, PASS, "0000")


@pytest.mark.parametrize("code", ["", "55u", "55u8", "05a0", "5fa0", "55v0", "55u00", None, 5500])
def test_what_is_no_code_is_refused(code):
    with pytest.raises(polyblok.InvalidMoveError, match="55u0"):
        contest.decode(code)


@pytest.mark.parametrize("code", ["11u0", "eeb0", "e1b6"])
def test_a_piece_over_the_edge_is_off_the_board(code):
    with pytest.raises(polyblok.IllegalMoveError) as caught:
        contest.decode(code)
    assert caught.value.reason == "off_board"


def test_a_stuck_colors_turns_are_written_as_passes():
    assert contest.dumps(GAME) == SAMPLE
    assert SAMPLE.split()[-3:] == ["47b0", "0000", "ddf6"]


@pytest.mark.parametrize("first", ["blue", "yellow"])
@pytest.mark.parametrize("seed", range(5))
def test_whole_games_round_trip(first, seed):
    game = random_game(DUO.replace(first=first), seed=seed)
    assert contest.loads(contest.dumps(game)).history == game.history


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.upper().replace("\n", "\r\n").encode("utf-16"),
        *(SAMPLE.replace("\n", between) for between in ["", " ", ", ", "/", ";", " # a note, 55u0\n"]),
        *(
            SAMPLE.replace("\n", f"{note}\n")
            for note in [" (0.2s)", "(time: 1 s, depth 4)", " [120 ms]", "\t0.25s", " 3 sec", " time=15ms"]
        ),
        SAMPLE.replace("0000", "----"),
        SAMPLE.replace("0000", ""),
        SAMPLE + "0000 0000",
        *("\n".join(f"{number}{gap}{code}" for number, code in enumerate(SAMPLE.split(), 1)) for gap in [". ", *"\t,"]),
        *(
            "".join(label.format(1 + turn % 2) + code + end for turn, code in enumerate(SAMPLE.split()))
            for label in [
                "Player {}:",
                "player {} ",
                "P{}> ",
                "[{}] ",
                "{}P = ",
                "12:30:0{} Ada (CPU): ",
                "Ply 7: P{}:",
            ]
            for end in ["\n", " # fine\r\n"]
        ),
        " ".join(f"Player {1 + turn % 2}: {code}" for turn, code in enumerate(SAMPLE.split())),
        *(
            around.format(between.join(SAMPLE.split()))
            for around in ["#{}", "# My game\n#!/{}/\n", "https://example.org/12a4/?a=1#{}", "See (duo.html#{}), Bo!"]
            for between in ["/", "", ","]
        ),
        "Game 7, Ada v Bo\n"
        + "".join(f"  1 2 3\n1 . X .\nPlayer {1 + turn % 2}:{code} OK\n" for turn, code in enumerate(SAMPLE.split()))
        + "Score: 61 - 58\nPlayer 1 wins",
        "localhost:8000/#" + "/".join(SAMPLE.split()),
        "".join(f"先手\uff1a{code}\n" for code in SAMPLE.split()),
        "https://example.org/#" + "%2F".join(SAMPLE.split()),
        "#55u0/aau0\n" + SAMPLE.replace("\n", "/") + "#55a0",
    ],
)
def test_codes_as_people_type_them_read_like_clean_ones(saved):
    assert contest.loads(saved).history == GAME.history


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("55u0\n\n55a0", "line 3, move 2: yellow cannot place"),
        ("55u0 aau", "line 1, move 2: 'aau' is not a contest code"),
        ("55u0\n0000", "line 2, move 2: yellow passes, but has a move"),
        ("Player 1:55a\nPlayer 2:aab0", "line 1, move 1: '55a' is not a contest code"),
        ("Player 1:55a Player 2:aab0", "line 1, move 1: '55a' is not a contest code"),
        ("\nhttps://example.org/#55a0/aab/66h0", "line 2, move 2: 'aab' is not a contest code"),
        ("Player 1:55a0\nPlayer 2: oops", "line 2, move 2: 'oops' is not a contest code"),
        ("Moves: 55a0 aab0 66h", "line 1, move 3: '66h' is not a contest code"),
        ("#55a/aab0", "line 1, move 1: '55a' is not a contest code"),
        ("# I like 55a0", "line 1, move 1: 'I' is not a contest code"),
        (SAMPLE + "11a0", "move 29: the game is over"),
        (SAMPLE + "0000" * 999, "more codes than any game has"),
    ],
)
def test_a_fault_is_told_with_its_line_move_and_cause(text, message):
    with pytest.raises(FormatError, match=message):
        contest.loads(text)


@pytest.mark.parametrize("name", ["contest-labelled-log.txt", "contest-hash-path.txt"])
def test_a_hosts_log_and_a_web_players_path_are_read(name):
    game = contest.loads((DATA / "records" / name).read_bytes())
    assert (len(game.history), game.scores()) == (3, (5, 2))


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"#/:=] \n", "Player 1", "http://a.b/", "x", "1.", " 55a0 "]), max_size=8))
def test_a_text_with_codes_is_never_an_empty_game(scraps):
    with contextlib.suppress(FormatError):
        assert len(contest.loads("".join(scraps)).history) == (" 55a0 " in scraps)


def test_games_that_codes_cannot_express_are_refused():
    twice = after("duo", "e10")
    twice.push_as(Color.BLUE, "f11,f12")
    for game in polyblok.Game("junior"), polyblok.Game.from_position("duo", {"blue": ["a1"]}), twice:
        with pytest.raises(FormatError, match="JSON"):
            contest.dumps(game)
