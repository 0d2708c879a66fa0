"""Game's interface: refusals, keys, copies and printing."""

import copy
import pickle
import random
from types import MethodDescriptorType

import pytest

import polyblok
from polyblok import PASS, Color, Game, IllegalMoveError
from tests.support.playing import PLAIN_PRESETS, after, random_game

ROUND = "a20", "t20", "t1", "a1"


@pytest.mark.parametrize(
    ("played", "move", "reason", "cells", "message"),
    [
        ((), "t20,u20", "off_board", ["u20"], "u20 is off the board"),
        ((), "a0,a1", "off_board", ["a0"], "a0 is off the board"),
        ((), "a20,c20", "not_a_piece", ["a20", "c20"], "no piece of this game has that shape"),
        ((), "a20,a20", "not_a_piece", ["a20", "a20"], "a cell is named twice"),
        ((), "a20 b20 c20 d20 e20 f20", "not_a_piece", [f"{x}20" for x in "abcdef"], "that shape"),
        ((), "t20", "misses_start", ["a20"], "blue's first piece must cover a20"),
        ((), "pass", "cannot_pass", [], "blue cannot pass"),
        (ROUND, "b19", "piece_used", ["b19"], "its 1 is on the board already"),
        (ROUND, "s20,t20", "overlap", ["t20"], "t20 is covered by yellow"),
        (ROUND, "b19,b20", "own_edge", ["b20"], "blue cannot place 2 on b19,b20: b20 shares an edge with blue's a20"),
        (ROUND, "j10,j11", "no_corner", ["j10", "j11"], "it must touch blue at a corner"),
    ],
)
def test_a_refusal_says_what_where_and_why_and_changes_nothing(played, move, reason, cells, message):
    game = after("classic", *played)
    key, why = game.key, game.explain(move)
    assert (why.reason, list(why.cells)) == (reason, cells)
    assert message in why.message
    with pytest.raises(IllegalMoveError) as caught:
        game.push(move)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.reason, error.cells, str(error)) == (why.reason, why.cells, why.message)
    assert (game.key, len(game.history), game.is_legal(move)) == (key, len(played), False)


def test_move_errors_are_value_errors_under_one_base():
    for kind in IllegalMoveError, polyblok.InvalidMoveError:
        assert issubclass(kind, ValueError)
        assert issubclass(kind, polyblok.PolyblokError)


def test_a_finished_game_has_no_turn_and_refuses_every_move():
    game = random_game("race")
    assert (game.turn, game.player, game.can_pass, len(game.legal_moves())) == (None, None, False, 0)
    for move in 0, "a20", PASS:
        assert game.explain(move).reason == "game_over"
        with pytest.raises(IllegalMoveError, match="the game is over"):
            game.push(move)
    game.pop()
    assert game.result() is None
    assert game.turn is not None


def test_history_pairs_colors_with_moves_and_pop_returns_them():
    game = after("race", "a20", " Pass ")
    assert game.history == ((Color.BLUE, game.rules.move("a20")), (Color.YELLOW, PASS))
    assert [game.pop(), str(game.pop())] == [PASS, "a20"]


def test_push_as_places_out_of_turn_and_still_checks():
    game = after("classic", "a20")
    with pytest.raises(IllegalMoveError, match="red's first piece must cover t1"):
        game.push_as("red", "t20")
    game.push_as("red", "t1")
    assert game.turn is Color.GREEN
    game.pop()
    assert game.turn is Color.YELLOW


def test_a_color_prints_as_its_name_and_counts_as_its_number():
    assert f"{Color.RED} {Color.RED:>5} {Color.RED:d} {'abc'[Color.RED]}" == "red   red 2 c"


def test_the_key_ignores_the_order_of_moves():
    start = "e10", "j5"
    one = after("duo", *start, "f11,g11", "k6,l6", "b9,c9,d9", "g4,h4,i4")
    other = after("duo", *start, "b9,c9,d9", "g4,h4,i4", "f11,g11", "k6,l6")
    assert one.key == other.key == Game.from_position("duo", one.placed[::-1]).key
    assert 0 <= one.key < 2**64


def test_the_key_tells_apart_turns_passes_owners_and_boards():
    games = [
        Game("race"),
        Game("duo"),
        Game("junior"),
        after("race", PASS),
        Game.from_position("race", [], "yellow"),
        Game.from_position("race", [("blue", "j10")]),
        Game.from_position("race", [("red", "j10")]),
    ]
    assert len({game.key for game in games}) == len(games)


def test_the_key_counts_the_last_piece_only_where_it_earns_a_bonus():
    rules = polyblok.rules.get("duo").replace(pieces=polyblok.rules.POLYOMINOES[:2])
    placed = [("blue", "e10"), ("blue", "f11,g11")]
    assert Game.from_position(rules, placed).key != Game.from_position(rules, placed[::-1]).key
    assert Game.from_position("duo", placed).key == Game.from_position("duo", placed[::-1]).key


def test_keys_of_different_positions_do_not_collide():
    game, keys = after("duo", "e10"), []
    for reply in game.legal_moves():
        game.push(reply)
        for move in game.legal_moves(piece="P"):
            game.push(move)
            keys.append(game.key)
            game.pop()
        game.pop()
    assert len(set(keys)) == len(keys) > 10_000


@pytest.mark.parametrize("name", PLAIN_PRESETS)
@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_shares_no_state_and_keeps_the_history(name, duplicate):
    game = random_game(name, 11)
    key, twin = game.key, duplicate(game)
    assert (type(twin), twin.key, twin.history, twin.legal_moves()) == (Game, key, game.history, game.legal_moves())
    twin.push(random.Random(0).choice(twin.legal_moves()))
    for _ in range(12):
        twin.pop()
    assert (twin.key, game.key, len(game.history)) == (game.root().key, key, 11)


class Annotated(Game):
    def __init__(self):
        super().__init__("duo")
        self.notes = ["first"]


def test_a_subclass_keeps_its_class_and_attributes():
    game = Annotated()
    for twin in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (type(twin), twin.notes) == (Annotated, ["first"])
    assert copy.deepcopy(game).notes is not game.notes


def test_print_shows_the_board():
    rules = polyblok.Rules(board=polyblok.Board.rectangle(4, 3, holes=["d3"]), starts="a1 d1")
    assert str(after(rules, "a1,a2")).splitlines() == [" 3 . . .", " 2 B . . .", " 1 B . . +", "   a b c d"]
    rules = polyblok.Rules(board=polyblok.Board.hexagon(1), starts="a1 c2")
    assert str(after(rules, "a1")).splitlines() == [" 2 . ' +", " 1 B . '", "   a b c"]


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_asking_for_the_moves_changes_no_later_turn_or_list(name):
    """A push after `legal_moves()` lists the next moves ahead of time. One after `legal_moves(color)` does not."""
    rng = random.Random(0)
    asked, unasked = Game(name, seed=0), Game(name, seed=0)
    while not unasked.is_over:
        moves = unasked.legal_moves(unasked.turn)
        assert (asked.turn, asked.key, asked.legal_moves()) == (unasked.turn, unasked.key, moves)
        move, chance = rng.choice(moves), rng.random()
        for game in asked, unasked:
            if chance < 0.15 and game.history:
                game.pop()
            else:
                game.push(PASS if chance > 0.95 and game.can_pass else move)
    assert asked.is_over
    assert asked.legal_moves() == []


def test_a_resignation_drops_the_moves_that_were_listed_ahead():
    game = Game()
    game.push(game.legal_moves()[0])
    game.resign(1)
    assert game.legal_moves() == game.legal_moves(Color.RED)


def test_the_game_loop_calls_the_core_directly():
    assert not {"turn", "is_over"} & vars(Game).keys()
    for method in Game.legal_moves, Game.push, Game.pop:
        assert (type(method), method.__objclass__) == (MethodDescriptorType, Game)


@pytest.mark.parametrize("name", ["classic", "shuffle"])
def test_a_move_may_be_a_list_of_its_cells(name):
    for cells in ["B20", "a20"], ("a20", "b20"), {"a20", "b20"}, [(0, 19), [1, 19]]:
        game = polyblok.new_game(name)
        game.push(cells)
        assert str(game.history[0][1]) == "a20,b20"
    for cells in [], ["a20", 7], (0, 19), ["a20,b20"]:
        with pytest.raises(polyblok.InvalidMoveError, match="is not a move"):
            game.push(cells)
    assert game.explain(["t20", "t18"]).reason == "not_a_piece"


@pytest.mark.parametrize("name", ["classic", "junior", "trigon"])
def test_the_pickles_of_a_preset_and_its_moves_are_short(name):
    rules = polyblok.rules.get(name)
    assert pickle.loads(pickle.dumps(rules)) is rules
    assert pickle.loads(pickle.dumps(rules.move(5))) == rules.move(5)
    assert len(pickle.dumps(rules.move(5))) < 160
