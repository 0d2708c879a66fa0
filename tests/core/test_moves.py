"""Move, MoveList and Cell."""

import copy
import gc
import json
import pickle
import random
import sys
from collections.abc import Sequence

import numpy as np
import pytest

import polyblok
from polyblok import Cell, Game, InvalidMoveError
from tests.support.playing import random_game

DUO = polyblok.rules.get("duo")


@pytest.mark.parametrize(
    "typed",
    [
        "f9,e10,f10,g10,f11",
        "F9,E10,F10,G10,F11",
        "f11 g10 f10 e10 f9",
        " f9, e10 ,f10\tg10,\r\nf11, ",
        "f09\u00a0e10,f10,g10,f11",
    ],
)
def test_move_text_is_taken_as_people_type_it(typed):
    move = DUO.move(typed)
    assert (str(move), move.piece, move.size) == ("f9,e10,f10,g10,f11", "X", 5)


@pytest.mark.parametrize(
    "typed", ["", " , ", "hello", "12", "e", "e10;f10", "e10f10", "é10", "e\uff11\uff10", "e-1", "a" * 9999]
)
def test_unreadable_text_is_not_a_move(typed):
    with pytest.raises(InvalidMoveError, match="is not a move") as caught:
        DUO.move(typed)
    assert len(str(caught.value)) < 200


def test_a_move_is_an_immutable_hashable_value():
    move = DUO.move("e10,f10")
    assert move == DUO.move(move.id) == polyblok.rules.get("cover_2").move("f10 e10")
    assert len({move, DUO.move(move.id), copy.deepcopy(move), pickle.loads(pickle.dumps(move))}) == 1
    assert move != polyblok.rules.get("classic").move(move.id)
    assert sorted([DUO.move(7), DUO.move(3)]) == [DUO.move(3), DUO.move(7)]
    with pytest.raises(AttributeError):
        move.id = 3


def test_cells_are_names_that_know_their_coordinates():
    move = polyblok.rules.get("trigon").move("aa7,z7")
    assert move.cells == ("z7", "aa7")
    assert [cell.xy for cell in move.cells] == [(25, 6), (26, 6)]
    assert json.dumps(move.cells) == '["z7", "aa7"]'
    assert Cell("AA7") == Cell((26, 6)) == Cell.at(26, 6) == "aa7"
    assert pickle.loads(pickle.dumps(Cell("aa7"))).xy == (26, 6)
    with pytest.raises(AttributeError):
        move.cells[0].x = 1


def test_a_move_list_is_a_sequence():
    moves = random_game("trigon", 9).legal_moves()
    listed = list(moves)
    assert isinstance(moves, Sequence)
    assert [moves[i] for i in range(-len(moves), len(moves))] == listed * 2
    assert [moves.index(move) for move in listed] == list(range(len(moves)))
    assert (moves[3:40:7], list(reversed(moves)), moves[np.int64(2)]) == (listed[3:40:7], listed[::-1], listed[2])
    assert moves.ids.tolist() == [move.id for move in listed]
    assert moves == listed == pickle.loads(pickle.dumps(moves)) == copy.copy(moves)
    assert len(random.Random(0).sample(moves, 3)) == 3
    for index in len(moves), -len(moves) - 1, 10**30, -(10**30):
        with pytest.raises(IndexError):
            moves[index]
    for index in 1.0, None, "a1":
        with pytest.raises(TypeError):
            moves[index]


def test_in_takes_a_move_an_id_or_a_text_and_never_raises():
    moves = Game().legal_moves()
    assert all(each in moves for each in ("a20", "B20 A20", moves[5], moves[5].id, moves.ids[5]))
    foreign = DUO.move(moves[0].id)
    assert not any(
        each in moves for each in ("a1", "a20,c20", "z99", "?", -1, 10**30, 1.0, True, None, polyblok.PASS, foreign)
    )


def test_a_move_list_is_a_snapshot_that_survives_pushing_and_popping():
    game = random_game("duo", 4)
    moves = game.legal_moves()
    before, seen = list(moves), []
    for move in moves:
        game.push(move)
        seen.append((move, len(game.legal_moves())))
        game.pop()
    moves.ids[:] = 0
    game.push(moves[0])
    del game
    assert [move for move, _ in seen] == list(moves) == before


def test_filters_keep_the_order_of_the_full_list():
    for name in "classic", "junior", "trigon":
        game = random_game(name, 10)
        for color in game.rules.colors:
            moves = list(game.legal_moves(color))
            for piece in game.rules.pieces:
                assert game.legal_moves(color, piece=piece) == [move for move in moves if move.piece == piece.name]
            for cell in game.rules.board.cells[::3]:
                assert game.legal_moves(color, covering=cell) == [move for move in moves if cell in move.cells]


def test_filters_take_names_as_people_type_them():
    game = Game()
    assert list(map(str, game.legal_moves("Yellow", piece="i2", covering="S20"))) == ["s20,t20"]
    assert game.legal_moves(1, piece="o4", covering=(19, 19))[0].piece == "O"


@pytest.mark.parametrize("name", ["duo", "trigon_3"])
def test_every_move_is_read_back_from_its_text_and_from_no_other_cells(name):
    rules = polyblok.rules.get(name)
    for move in map(rules.move, range(0, rules.move_count, 7)):
        assert rules.move(str(move)) == rules.move(str(move)) == rules.move(",".join(move.cells[::-1])) == move
        with pytest.raises(polyblok.IllegalMoveError, match="named twice"):
            rules.move(f"{move},{move.cells[-1]}")


def test_a_move_outlives_its_rules_and_dropped_rules_free_their_moves():
    def first_move(side):
        return Game(polyblok.Rules(board=polyblok.Board.rectangle(side, 3), starts="a1 c3")).legal_moves()[-1]

    move = first_move(5)
    for side in range(6, 30):
        first_move(side)
    gc.collect()
    assert sys.getrefcount(move) <= 2
    assert (move, str(move)) == (first_move(5), str(first_move(5)))


def test_a_move_that_is_held_never_changes():
    game = Game("trigon")
    held = list(game.legal_moves())[::3]
    ids = game.legal_moves().ids[::3].tolist()
    for _ in range(3):
        assert len(set(game.legal_moves())) == 2478
    assert [move.id for move in held] == ids
    moves = game.legal_moves()
    held = [move for index in range(len(moves)) if (move := moves[index]).id % 3]
    assert [move.id for move in held] == [id for id in moves.ids if id % 3]
