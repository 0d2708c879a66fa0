"""Games set up from pieces on a board."""

import pytest

import polyblok
from polyblok import Color, Game
from tests.support.playing import PLAIN_PRESETS, random_game


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_a_position_plays_like_the_game_that_led_to_it(name):
    played = random_game(name, 14)
    game = Game.from_position(name, played.placed, played.turn)
    assert (game.key, game.legal_moves(), game.player) == (played.key, played.legal_moves(), played.player)
    assert (game.history, game.placed, game.scores()) == ((), played.placed, played.scores())


def test_pieces_need_not_touch_or_reach_a_start_cell():
    game = Game.from_position("duo", {"blue": ["a1", "n14,m14"]}, turn="blue")
    assert game.is_legal("b2,b3,b4")
    assert game.explain("e10,e11,e12").reason == "no_corner"
    assert game.pieces_left("blue")[0] == "I3"


def test_a_stuck_color_hands_the_turn_on():
    assert Game.from_position("classic", {Color.YELLOW: ["a20"]}, turn=Color.BLUE).turn is Color.YELLOW


@pytest.mark.parametrize(
    ("placed", "turn", "cause"),
    [
        ({"blue": ["a1"], "yellow": ["a1"]}, None, "a1 is covered by blue"),
        ({"blue": ["a1", "c3"]}, None, "its 1 is on the board already"),
        ({"blue": ["o1"]}, None, "o1 is off the board"),
        ({"green": ["a1"]}, None, "not a color of this game"),
        ({}, "red", "not a color of this game"),
        ({"blue": "a1"}, None, "a list of blue's moves"),
        (["a1"], None, r"a \(color, move\) pair"),
        ([("blue", "a1", "b2")], None, r"a \(color, move\) pair"),
        (None, None, "the placed pieces"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(placed, turn, cause):
    with pytest.raises(polyblok.PolyblokError, match=cause):
        Game.from_position("duo", placed, turn)
