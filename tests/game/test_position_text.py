"""A position in one line."""

import random
import shlex
import urllib.parse
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyblok
from polyblok import PASS, FormatError, Game, ShuffleGame, from_text
from polyblok.game import position_text
from polyblok.game.deflate import deflate
from polyblok.rules import PRESETS, Deck, get
from tests.support.diagrams import small
from tests.support.picklable import custom_rules as lake
from tests.support.playing import DATA, after, random_game, resign_any
from tests.support.random_rules import all_polyominoes, custom_rules, with_options

SAMPLES = [line.split() for line in (DATA / "positions-1.txt").read_text("ascii").splitlines()]
TEXT = after("duo", "e10,f10", "j5").to_text()


def assert_restored(game):
    text = game.to_text()
    twin = from_text(text, seed=1)
    assert (twin.rules, twin.to_text(), twin.history) == (game.rules, text, ())
    assert (twin.turn, twin.player, twin.resigned, twin.direction) == (
        game.turn,
        game.player,
        game.resigned,
        game.direction,
    )
    assert not game.is_over or (twin.result(), twin.result().reason) == (game.result(), game.result().reason)
    if game.rules.deck is None:
        assert (twin.key, twin.legal_moves(), twin.can_pass) == (game.key, game.legal_moves(), game.can_pass)
    elif game.phase != "relocate":
        assert twin.without_cards().key == game.without_cards().key
    assert polyblok.from_json(twin.to_json()).key == twin.key
    assert shlex.quote(text) == urllib.parse.quote(text, safe="") == text
    assert len(text) < 0.4 * len(game.to_json())


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_restored(name):
    for plies in 0, 3, 30, None:
        assert_restored(random_game(name, plies))


@settings(max_examples=30)
@given(with_options(custom_rules()), st.booleans(), st.integers(0, 2**32))
def test_every_position_of_custom_rules_is_restored(rules, has_cards, seed):
    game = polyblok.new_game(rules.replace(deck=Deck(), passing=False) if has_cards else rules, seed=seed)
    rng = random.Random(seed)
    while not game.is_over:
        if rng.random() < 0.05:
            resign_any(game, rng)
        else:
            game.push(PASS if game.can_pass and rng.random() < 0.3 else rng.choice(game.legal_moves()))
        if game.is_over or rng.random() < 0.3:
            assert_restored(game)


def test_the_largest_rules_are_restored():
    rules = polyblok.Rules(
        "größte 👩‍💻", board=polyblok.Board.rectangle(32), starts="a1 af32", pieces=all_polyominoes()
    )
    assert_restored(Game.from_position(rules, [("blue", rules.move_count - 1)]))
    assert_restored(random_game(lake(), 9))


@pytest.mark.parametrize(("text", "board_key", "turn"), SAMPLES, ids=range(len(SAMPLES)))
def test_the_samples_of_version_1_open(text, board_key, turn):
    game = from_text(text)
    assert (f"{(game.without_cards() if game.rules.deck else game).key:x}", str(game.turn)) == (board_key, turn)


def test_custom_rules_have_one_text_on_every_machine():
    assert Game(get("duo").replace(komi=[0, 3])).to_text() == "pb1.duo-q0b4zji2FgA.blue.-.gIj6"
    assert polyblok.new_game(lake(), seed=0).to_text().endswith(".WOwG")  # the check of all the rest


@pytest.mark.parametrize("size", [0, 3, 300, 2**15 - 1, 2**15, 2**15 + 1])
def test_zlib_reads_deflated_matches_up_to_the_longest_and_the_farthest(size):
    dictionary = random.Random(size).randbytes(size)
    data = b"".join(dictionary[:length] + bytes([length % 256]) for length in range(270, 0, -7)) + b"a" * 600
    assert zlib.decompressobj(wbits=-15, zdict=dictionary).decompress(deflate(data, dictionary)) == data


def test_the_order_of_the_moves_matters_only_where_it_earned_a_bonus():
    moves = ["e10,f10,g10", "d9"], ["d9", "e10,f10,g10"]
    assert len({Game.from_position("duo", {"blue": each}).to_text() for each in moves}) == 1
    bonus = [Game.from_position(get("duo").replace(scoring="mattel_shuffle"), {"blue": each}) for each in moves]
    assert [from_text(game.to_text()).points("blue") for game in bonus] == [-80, -85]


def test_the_text_does_not_change_with_the_hidden_cards():
    game = random_game("shuffle_3", 40)
    assert {game.redeal(None, seed).to_text() for seed in range(5)} == {game.to_text()}
    assert from_text(game.to_text(), seed=1).piles == from_text(game.to_text(), seed=1).piles
    assert from_text(game.to_text(), seed=1).piles != from_text(game.to_text(), seed=2).piles


def test_a_color_that_only_a_card_lets_move_keeps_its_turn():
    placed = {"blue": ["a20"], "yellow": ["b19"], "red": ["t1"], "green": ["a1"]}
    text = ShuffleGame.from_position("shuffle", placed, hands={0: ["wild"]}).to_text()
    assert {from_text(text, seed=seed).turn for seed in range(10)} == {polyblok.Color.BLUE}


def test_so_does_one_that_recycle_has_emptied_and_whose_corner_is_taken():
    placed = {"blue": ["a20"], "yellow": ["t20"], "red": ["t1"], "green": ["a1", "c17,c18"]}
    game = ShuffleGame.from_position(
        "shuffle_2", placed, "red", hands={0: ["recycle", "wild"], 1: ["draw_2"]}, piles={1: []}
    )
    for action in "recycle", "lift a20", "s2,s3", "draw_2", "a19,b19,a20":
        game.push(action)
    assert (game.turn, game.legal_moves(), len(game.pieces_left("blue"))) == (0, (polyblok.Card.WILD,), 21)
    assert_restored(game)


def test_a_piece_that_warp_holds_is_written_where_it_lay_with_its_colors_bonus():
    placed = {"blue": ["a8"], "yellow": ["h8,h7", "g6"], "red": ["h1"], "green": ["a1"]}
    rules = small("shuffle", 8, pieces="1 2", scoring="standard")
    game = ShuffleGame.from_position(rules, placed, hands={0: ["warp"]})
    text = game.to_text()
    game.push("warp")
    game.push("lift h8")
    assert game.to_text() == text
    assert from_text(text).points("yellow") == 23


@pytest.mark.parametrize("pasted", [f"\ufeff{TEXT}\r\n", f"  {TEXT}.", f"{TEXT[:12]}\n {TEXT[12:]}"])
def test_a_text_reads_as_people_paste_it(pasted):
    assert from_text(pasted).to_text() == TEXT


def checked(body):
    return f"{body}.{position_text._check_of(body)}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a position text"),
        (None, "is not a position text"),
        (Game().to_json(), "is not a position text"),
        (TEXT.replace("pb1", "pb3"), "from a later polyblok"),
        (TEXT[:-8], "has 4 fields"),
        (TEXT[:-1], "checksum does not match"),
        (TEXT.replace("blue", "yellow"), "checksum does not match"),
        (TEXT.replace("duo", "duet"), "in its rules: 'duet' is not a rule set"),
        (TEXT.replace("duo", "duo-abc"), "cannot be decoded"),
        (TEXT.replace("blue", "red"), "in its turn: 'red' is not a color"),
        (TEXT.replace("blue", "blue-soon"), "'soon' is not valid in the turn field"),
        (TEXT.replace("-", "/"), "invalid character '/'"),
        (TEXT + "0" * 10**6, "far more than"),
        (checked("pb1.duo.blue.000"), "2 colors, not 1"),
        (checked("pb1.duo.blue.00-"), "blue's pieces must be letters or digits, 3 for each"),
        (checked("pb1.duo.blue.zzz-"), "not a move id"),
        (checked("pb1.duo.blue.000-000"), "a1 is covered by blue"),
        (checked("pb1.duo.over.-"), "over, but blue can move"),
        (checked("pb1.duo.blue-resigned0.-"), "blue, which cannot move"),
        (checked("pb1.duo.blue-resigned3.-"), "seat must be"),
        (checked("pb1.duo.blue-passed1.-"), "contradict"),
        (checked("pb1.software_challenge.blue-first0.---"), "first pieces that these rules draw"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_damage_gets_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        from_text(text)


@settings(max_examples=250)
@given(st.sampled_from([sample[0] for sample in SAMPLES]), st.booleans(), st.data())
def test_a_mutated_text_is_refused_or_is_a_playable_position(text, repair_check, data):
    start = data.draw(st.integers(0, len(text)))
    words = st.text("0123aZz.-_é ", max_size=3) | st.sampled_from(["-passed0", "-resigned1", "-turns7", "-seat2"])
    mutated = text[:start] + data.draw(words) + text[start + data.draw(st.integers(0, 3)) :]
    try:
        game = from_text(checked(mutated.rpartition(".")[0]) if repair_check else mutated)
    except FormatError:
        return
    assert repair_check or (game.rules == from_text(text).rules and game.placed == from_text(text).placed)
    assert game.is_over or game.legal_moves()
    assert from_text(game.to_text()).turn is polyblok.from_json(game.to_json()).turn is game.turn
