"""Features and areas against their plain definitions."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyblok
from polyblok import bulk
from tests.support.plain_bulk import Survey
from tests.support.plain_rules import points_of
from tests.support.playing import after, random_game
from tests.support.random_rules import custom_rules


def survey(game, *more):
    return Survey(game.rules, [(color, points_of(move)) for color, move in (*game.placed, *more)])


def assert_agrees(game):
    moves = random.Random(0).choices(game.legal_moves(), k=12)
    before = survey(game)
    for move, row in zip(moves, bulk.features(game, bulk.FEATURES, moves).tolist(), strict=True):
        assert dict(zip(bulk.FEATURES, row, strict=True)) == before.features(game.turn, game.player, points_of(move))
    names = bulk.AREAS
    tables = bulk.areas(game, names), bulk.areas(game, names, moves)[-1]
    for plain, table in zip([before, survey(game, (game.turn, moves[-1]))], tables, strict=True):
        for color, row in zip(game.rules.colors, table.tolist(), strict=True):
            assert dict(zip(names, row, strict=True)) == plain.areas(color)
    for some in names[:116], names[116:], names[:117], [names[116]], ["safe_fill_cells", "reach"], []:
        assert np.array_equal(bulk.areas(game, some), tables[0][:, [names.index(name) for name in some]])


@pytest.mark.parametrize(
    ("rules", "plies"),
    [
        ("duo", 0),
        ("duo", 9),
        ("junior", 20),
        ("classic_2", 30),
        ("classic_3", 43),
        ("obstacles_3", 20),
        ("trigon_3", 25),
    ],
)
def test_the_presets_agree(rules, plies):
    assert_agrees(random_game(rules, plies))


@pytest.mark.parametrize(("width", "height"), [(1, 32), (32, 1), (15, 17), (20, 25), (21, 9), (31, 32), (32, 32)])
def test_boards_agree_however_many_of_their_rows_fit_in_a_word(width, height):
    board, pieces = polyblok.Board.rectangle(width, height), polyblok.Game().rules.pieces
    starts = [(0, height - 1), (width - 1, 0)]
    rules = polyblok.Rules(board=board, colors=2, starts=starts, pieces=[pieces[name] for name in ("1", "V3", "I5")])
    assert_agrees(random_game(rules, 3 if min(width, height) > 1 else 0))


@given(custom_rules(), st.integers(0, 8), st.integers(0, 2**32))
def test_custom_rules_agree(rules, plies, seed):
    game = random_game(rules, plies, seed)
    if game.is_over:
        game.pop()
    assert_agrees(game)


def test_corners_are_counted_as_a_player_would():
    game = polyblok.Game.from_position("duo", {"blue": ["a1"], "yellow": ["d3"]})
    names = ["size", "corners_gained", "corners_lost", "corners_taken"]
    assert bulk.features(game, names, ["b2,c2"]).tolist() == [[2, 2, 1, 1]]  # gains a3 and d1
    assert bulk.areas(game, ["corners"]).tolist() == [[1], [4]]
    assert bulk.areas(game, ["corners"], ["b2,c2"]).tolist() == [[[2], [3]]]


def test_rows_follow_the_legal_moves_and_columns_the_names():
    game = random_game("classic", 9)
    table = bulk.features(game, ["single", "size"])
    assert table[:, 1].tolist() == [move.size for move in game.legal_moves()]
    assert np.array_equal(table, bulk.features(game, ["single", "size"], game.legal_moves().ids))


def test_an_ended_game_has_no_rows_but_still_has_areas():
    game = random_game("duo")
    assert bulk.features(game, bulk.FEATURES).shape == (0, len(bulk.FEATURES))
    assert bulk.areas(game, ["points", "reach"]).tolist() == [[game.points(color), 0] for color in game.rules.colors]


def test_under_warp_the_lifted_piece_is_measured_as_its_own_colors():
    placed = {"blue": ["a20"], "yellow": ["t20", "s19,s18"], "red": ["t1"], "green": ["a1"]}
    game = polyblok.ShuffleGame.from_position("shuffle", placed, hands={0: ["warp"]}, seed=1)
    game.push("warp")
    game.push("lift s19")
    assert bulk.areas(game, ["pieces_left"], ["r19,s19"])[0, :, 0].tolist() == [20, 19, 20, 20]


@pytest.mark.parametrize("measure", [bulk.features, bulk.areas])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("duo", []), "expected a game"),
        ((after("duo"), "size"), "list of names"),
        ((after("duo"), ["luck"]), "'luck' is not one of"),
        ((after("duo"), [], "e10"), "list of moves"),
        ((after("duo"), [], [-1]), "not a move id"),
        ((after("duo"), [], np.array([13729], np.int32)), "not a move id"),
        ((after("duo"), [], after("classic").legal_moves()), "another board"),
        ((random_game("duo"), [], [0]), "game is over"),
    ],
)
def test_a_bad_argument_is_named(measure, arguments, cause):
    with pytest.raises(polyblok.PolyblokError, match=cause):
        measure(*arguments)


@pytest.mark.parametrize(("move", "reason"), [("j5,j6", "overlap"), ("a1", "piece_used")])
def test_areas_refuse_a_piece_that_cannot_be_put_down(move, reason):
    with pytest.raises(polyblok.IllegalMoveError) as refusal:
        bulk.areas(after("duo", "e10", "j5"), ["reach"], [move])
    assert refusal.value.reason == reason
