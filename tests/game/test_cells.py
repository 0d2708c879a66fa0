"""A position from cells by color, a grid or a drawing."""

import re
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polyblok import ArgumentError, Cell, Color, Game, IllegalMoveError, RulesError
from tests.support.playing import PLAIN_PRESETS, random_game
from tests.support.random_rules import custom_rules

SMALL = "duo:width=4,height=3,starts=[a3,d1]"


def assert_found_again(game):
    rules = game.rules
    by_color = {color: [cell for cell in rules.board.cells if game.color_at(cell) is color] for color in Color}
    for cells in by_color, str(game), textwrap.indent(f"\n{game}\n", "    "):
        found = Game.from_cells(rules, cells, game.turn)
        assert str(found) == str(game)
        assert {each for each in found.placed if each[0] in rules.colors} == {
            each for each in game.placed if each[0] in rules.colors
        }
        assert (found.legal_moves(), found.first_piece) == (game.legal_moves(), game.first_piece)


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_a_presets_pieces_are_found_again(name):
    assert_found_again(random_game(name, 14))


@settings(max_examples=30)
@given(custom_rules(), st.integers(0, 9))
def test_pieces_are_found_again_on_any_board(rules, plies):
    assert_found_again(random_game(rules, plies))


@pytest.mark.parametrize("seed", range(5))
def test_obstacles_may_touch_by_their_edges(seed):
    assert_found_again(Game("obstacles_3", seed=seed))


@pytest.mark.parametrize(
    "cells",
    [
        {"blue": "a3 b3, c2", 1: [(3, 0)]},
        "BB..\n..B.\n...Y",
        ["b b . .", "..b.", "...y"],
        "1100\n0010\n0002",
        [["blue", "blue", None, None], [None, None, Color.BLUE, None], [None, None, None, "Yellow"]],
        np.array([[0, 0, -1, -1], [-1, -1, 0, -1], [-1, -1, -1, 1]]),
        np.array([[1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 2]], np.uint8),
    ],
)
def test_every_form_gives_the_same_position(cells):
    expected = Game.from_position(SMALL, {"blue": ["a3,b3", "c2"], "yellow": ["d1"]}, "yellow")
    assert Game.from_cells(SMALL, cells, turn="yellow").key == expected.key


def test_no_color_gets_the_bonus_for_an_order_that_cells_do_not_show():
    assert Game.from_cells("duo:pieces=[1,2]", {"blue": ["a1", "b1", "e10"]}).points("blue") == 3 + 15


@pytest.mark.parametrize(
    ("cells", "reason", "blamed", "message"),
    [
        (
            "BBB.\nBBB.\n...Y",
            "not_a_piece",
            "a2 b2 c2 a3 b3 c3",
            "blue's 6 joined cells a2,b2,c2,a3,b3,c3 are not a piece",
        ),
        ("Y...\n....\n...Y", "piece_used", "d1 a3", "yellow has 1 of the piece 1, but it lies on d1 and a3"),
        ({"blue": ["a1"], "yellow": ["a1"]}, "overlap", "a1", "a1 is both blue and yellow"),
        ({"blue": ["e1"]}, "off_board", "e1", "blue's e1 is off the board"),
    ],
)
def test_cells_that_are_no_position_are_named(cells, reason, blamed, message):
    with pytest.raises(IllegalMoveError, match=re.escape(message)) as caught:
        Game.from_cells(SMALL, cells)
    assert (caught.value.reason, caught.value.cells) == (reason, tuple(map(Cell, blamed.split())))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("....\n....", "3 rows, not 2"),
        ("....\n...\n....", "row 2 of the board has 4 cells, not 3"),
        ("....\n.R..\n....", "on b2, red is not a color of this game"),
        ("....\n.?..\n....", "on b2, '?' is not a color"),
        (None, "expected cells by color"),
        ([1, 2, 3], "expected a row"),
        ({"blue": 3}, "expected a list of blue's cells"),
    ],
)
def test_an_unreadable_board_is_refused(cells, message):
    with pytest.raises(ArgumentError, match=re.escape(message)):
        Game.from_cells(SMALL, cells)


def test_rules_with_cards_are_refused():
    with pytest.raises(RulesError, match="played with cards"):
        Game.from_cells("shuffle", {})
