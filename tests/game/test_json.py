"""Saved games."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import polyblok
from polyblok import PASS, FormatError, Game, from_json
from tests.support.playing import DATA, PLAIN_PRESETS, after, random_game
from tests.support.random_rules import custom_rules


def assert_round_trips(game):
    twin = from_json(game.to_json())
    assert (twin.rules, twin.history, twin.placed, twin.key) == (game.rules, game.history, game.placed, game.key)
    assert twin.root().key == game.root().key


@pytest.mark.parametrize("name", PLAIN_PRESETS)
@pytest.mark.parametrize("plies", [0, 7, None])
def test_every_preset_round_trips(name, plies):
    assert_round_trips(random_game(name, plies))


@given(custom_rules(), st.integers(0, 12))
def test_custom_rules_round_trip(rules, plies):
    assert_round_trips(random_game(rules, plies))


def test_a_set_up_passes_and_moves_out_of_turn_round_trip():
    game = Game.from_position("race", {"red": ["j10"]}, turn="green")
    game.push_as("yellow", "t20")
    game.push(PASS)
    assert_round_trips(game)


def test_version_1_opens_whole():
    game = from_json((DATA / "games" / "custom-v1.json").read_bytes())
    assert (game.rules.name, game.rules.board.holes, game.rules.pieces["hook"].copies) == ("Küche", ("d4",), 2)
    assert [f"{color} {move}" for color, move in game.history] == ["yellow g7", "blue pass", "blue a1,b1,a2"]
    assert (game.color_at("f2"), game.turn, game.scores()) == (polyblok.Color.GREEN, polyblok.Color.YELLOW, (-4, -6))
    game = from_json((DATA / "games" / "obstacles_3-v1.json").read_bytes())
    assert game.rules is polyblok.rules.PRESETS["obstacles_3"]
    assert (len(game.placed), len(game.history), game.result().scores) == (61, 40, (53, 51, 56))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_json_as_editors_save_it_reads_like_the_original(encoding):
    game = random_game("duo", 5)
    text = json.dumps(json.loads(game.to_json()), indent="\t", sort_keys=True).replace("\n", "\r\n") + "\r\n"
    assert from_json(text.encode(encoding)).history == from_json("\ufeff" + text).history == game.history


def edited(**changes):
    return json.dumps({**json.loads(after("duo", "e10", "j5").to_json()), **changes})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (edited()[:-9], "not valid JSON"),
        (b"\xff\x00\xfe", "not valid JSON"),
        ("[" * 200_000, "nested too deeply"),
        (None, "takes the JSON itself"),
        ("[1, 2]", "not a polyblok game"),
        ('{"moves": []}', "not a polyblok game"),
        (edited(version=3), "version 3.*upgrade"),
        (edited(version=0), "no format version 0"),
        (edited(version=True), "'version' must be a whole number"),
        (edited(rules=None), "in its rules"),
        (edited(rules={"starts": []}), "'board' is missing"),
        (edited(moves="e10"), "'moves' must be a list"),
        (edited(moves=["e10", "e10"]), "in move 2: yellow cannot place 1 on e10"),
        (edited(moves=["j5"]), "in move 1: .*must cover e10"),
        (edited(turn="green"), "not a color of this game"),
        (edited(setup=[["blue"]]), "in the set-up"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_damaged_foreign_and_future_json_is_refused_with_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        from_json(text)


def places(value):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["a1", "blue", 0, 3]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.integers(0, 999), values)
def test_any_value_in_any_field_gives_a_playable_game_or_a_format_error(where, value):
    saved = json.loads((DATA / "games" / "custom-v1.json").read_bytes())
    fields = list(places(saved))
    parent, key = fields[where % len(fields)]
    parent[key] = value
    try:
        game = from_json(json.dumps(saved))
    except FormatError:
        return
    assert_round_trips(game)
