"""The C API's table through ctypes, as Numba would call it. `.ci/lowest` builds the Cython example on the header."""

import ctypes
import gc
import random
import re
from concurrent.futures import ThreadPoolExecutor
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_char_p, c_int, c_int32, c_size_t, c_uint64, c_void_p, py_object
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import polyblok
from polyblok import PASS, ArgumentError, Board, Game, PolyblokError, Rules
from polyblok._core.c_api import TABLE
from tests.support.batches import RULES_WITH_OPTIONS
from tests.support.playing import random_game
from tests.support.random_rules import custom_rules

PASS_ACTION = 2**31 - 1


class Version1(ctypes.Structure):
    """Compiled modules depend on this layout. Add to its end only."""

    _fields_ = (
        ("version", c_size_t),
        ("position_size", c_size_t),
        ("from_game", PYFUNCTYPE(c_int, c_void_p, py_object)),
        ("copy", CFUNCTYPE(None, c_void_p, c_void_p)),
        ("count", CFUNCTYPE(c_int, c_void_p)),
        ("list_ids", CFUNCTYPE(c_int, c_void_p, c_void_p, c_int)),
        ("play", CFUNCTYPE(c_int, c_void_p, c_int32)),
        ("turn", CFUNCTYPE(c_int, c_void_p)),
        ("player", CFUNCTYPE(c_int, c_void_p)),
        ("scores", CFUNCTYPE(c_int, c_void_p, c_void_p)),
        ("key", CFUNCTYPE(c_uint64, c_void_p)),
        ("playouts", CFUNCTYPE(c_int, c_void_p, c_int, c_uint64, c_void_p)),
    )


get_pointer = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
api = Version1.from_address(get_pointer(TABLE, b"polyblok._core.c_api.TABLE"))


def blank():
    """A position's memory may hold anything before it is filled."""
    return (c_uint64 * (api.position_size // 8)).from_buffer_copy(random.Random(0).randbytes(api.position_size))


def position_of(game):
    """It is a copy, since that leaves out whatever the rules do not use."""
    api.from_game(original := blank(), game)
    api.copy(position := blank(), original)
    api.copy(position, position)
    return position


def check_a_game(rules):
    game, rng = Game(rules, seed=0), random.Random(0)
    position, ids, scores = position_of(game), (c_int32 * game.rules.move_count)(), (c_int32 * 4)()
    while True:
        assert ids[: api.list_ids(position, ids, len(ids))] == game.legal_moves().ids.tolist()
        assert (api.count(position), api.key(position)) == (len(game.legal_moves()), game.key)
        assert tuple(scores[: api.scores(position, scores)]) == game.scores()
        assert (api.turn(position), api.player(position)) == ((-1, -1) if game.is_over else (game.turn, game.player))
        for action in -1, len(ids), -(2**31), rng.randrange(len(ids)), PASS_ACTION:
            api.copy(trial := blank(), position)
            is_legal, before = game.can_pass if action == PASS_ACTION else game.is_legal(action), bytes(trial)
            assert (api.play(trial, action), bytes(trial) != before) == (is_legal - 1, is_legal)
        if game.is_over:
            return
        move = PASS if game.can_pass and rng.random() < 0.2 else rng.choice(game.legal_moves())
        api.play(position, PASS_ACTION if move is PASS else move.id)
        game.push(move)


def test_positions_agree_with_their_games_on_several_threads_at_once():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(check_a_game, ["classic_3", "junior", "trigon_2", "race", "obstacles_3", *RULES_WITH_OPTIONS]))


def check_siblings(rules):
    game, rng = Game(rules, seed=0), random.Random(0)
    while not game.is_over:
        parent, child, moves = position_of(game), blank(), game.legal_moves()
        for move in rng.choices(moves, k=6):
            api.copy(child, parent)
            api.play(child, move.id)
            game.push(move)
            assert (api.count(child), api.key(child)) == (len(game.legal_moves()), game.key)
            game.pop()
        game.push(move)


@pytest.mark.parametrize("rules", ["duo", "classic_3", "trigon_3", *RULES_WITH_OPTIONS], ids=str)
def test_moves_from_one_parent_each_get_their_own_turn_and_count(rules):
    check_siblings(rules)


@settings(max_examples=30)
@given(custom_rules())
def test_they_do_under_custom_rules(rules):
    check_siblings(rules)


@settings(max_examples=30)
@given(custom_rules())
def test_a_copy_plays_out_as_its_game_under_custom_rules(rules):
    game, scores = random_game(rules, 3), np.zeros((20, len(rules.sides)), np.int32)
    api.from_game(whole := blank(), game)
    assert api.playouts(whole, len(scores), 5, (expected := scores.copy()).ctypes.data) == 0
    assert api.playouts(position_of(game), len(scores), 5, scores.ctypes.data) == 0
    assert np.array_equal(scores, expected)


@pytest.mark.parametrize("plies", [6, None])
def test_playouts_are_the_games_own_with_scores_by_seat(plies):
    game, scores = (
        random_game(polyblok.rules.get("classic_2").replace(komi=[0, 7]), plies),
        np.zeros((300, 2), np.int32),
    )
    assert api.playouts(position_of(game), 300, 5, scores.ctypes.data) == 0
    points = game.playouts(300, seed=5)
    assert np.array_equal(scores, points[:, :2] + points[:, 2:] + [0, 7])


def test_ids_are_written_only_if_all_have_room_and_nothing_after_them():
    position, ids = position_of(Game()), (c_int32 * 70)()
    assert (api.list_ids(position, ids, 57), any(ids)) == (58, False)
    assert (api.list_ids(position, ids, 58), all(ids[:58]), any(ids[58:])) == (58, True, False)


def test_a_position_outlives_its_game_and_rules():
    positions = [position_of(Game(Rules(board=Board.rectangle(5, 6 + k), starts="a1 e1"))) for k in range(10)]
    gc.collect()
    assert {api.count(position) for position in positions} == {58}


@pytest.mark.parametrize("game", [polyblok.new_game("shuffle"), "duo", None], ids=repr)
def test_only_a_plain_game_gives_a_position(game):
    with pytest.raises(ArgumentError, match="takes a Game without cards"):
        position_of(game)
    with pytest.raises(PolyblokError, match="never set up"):
        position_of(Game.__new__(Game))


@pytest.mark.parametrize("name", ["polyblok_api.h", "polyblok_api.pxd"])
def test_the_shipped_files_list_the_table_in_its_order(name):
    text = Path(polyblok.get_include(), name).read_text("utf-8")
    assert re.findall(r"\(\*(\w+)\)", text)[:10] == [field for field, _ in Version1._fields_[2:]]
