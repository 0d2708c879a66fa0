"""A set first piece, a round limit, komi, a shared hand, and the rule set that uses the first two."""

import json
import pickle

import pytest

import polyblok
from polyblok import PASS, Color, Game, Reason, RulesError, ShuffleGame
from polyblok.rules import PRESETS, Deck, Obstacles, from_data, get, to_data
from tests.support.playing import random_game

CHALLENGE = get("software_challenge")
PENTOMINOES = {piece.name for piece in CHALLENGE.pieces if piece.size == 5}
SHARED_HAND = get("shuffle_3").replace(deck=Deck(shared_hand=True))


def test_every_color_opens_with_the_first_piece_and_then_with_any():
    game = Game(get("duo").replace(first_piece="w", passing=True))
    refusal = game.explain("e10")
    assert (refusal.reason, str(refusal)) == (
        Reason.NOT_FIRST_PIECE,
        "blue cannot place 1 on e10: every color's first piece must be W",
    )
    for _ in range(2):
        assert {move.piece for move in game.legal_moves()} == {"W"}
        assert not game.legal_moves(piece="F")
        with pytest.raises(polyblok.IllegalMoveError, match="cannot pass: it must open with W"):
            game.push(PASS)
        game.push(game.legal_moves()[0])
    assert game.can_pass
    assert game.legal_moves(piece="F")


def test_a_seed_draws_any_largest_piece_that_can_open():
    assert {Game(CHALLENGE, seed=seed).first_piece for seed in range(150)} == PENTOMINOES
    in_corners = get("classic").replace(first_piece="random")
    assert {Game(in_corners, seed=seed).first_piece for seed in range(150)} == PENTOMINOES - {"X"}


def test_a_first_piece_must_fit_beside_the_obstacles_that_are_laid_out():
    corridor = get("obstacles_3").replace(obstacles=Obstacles(layout=["b16,b17,b18,b19,b20"]))
    assert {Game(corridor.replace(first_piece="random"), seed=seed).first_piece for seed in range(20)} == {"I5"}
    with pytest.raises(RulesError, match="not every color can open with L5"):
        corridor.replace(first_piece="L5")


def test_what_a_seed_draws_never_changes():
    assert " ".join(Game(CHALLENGE, seed=seed).first_piece for seed in range(8)) == "T5 F U V5 P L5 I5 Z5"


def test_the_challenge_opens_anywhere_on_the_border():
    game = Game.from_position(CHALLENGE, [], first_piece="I5")
    assert len(game.legal_moves()) == 2 * (2 * 16 + 2 * 18)  # lying or upright: along two sides, or ending on two
    assert len(Game.from_position(CHALLENGE, [], first_piece="W").legal_moves()) == 272  # as the referee counts
    assert str(game.explain("b2,c2,d2,e2,f2")).endswith("must cover a cell of the board's border")


def test_passes_do_not_end_the_challenge_before_its_24_rounds():
    game = random_game(CHALLENGE, 4)
    while not game.is_over:
        game.push(PASS)
    assert (len(game.history), game.round, game.result().reason) == (96, 24, "round_limit")


def test_playouts_and_perft_count_the_rounds_that_were_passed():
    game = Game(get("duo").replace(passing=True, rounds=2, pieces=[polyblok.Piece("1", "#", 9)]))
    game.push(PASS)
    assert game.playouts(5).tolist() == [[1, 2]] * 5
    assert [game.perft(depth) for depth in (1, 2, 3, 4)] == [1, 1, 4, 0]


@pytest.mark.parametrize("name", ["classic", "duo", "trigon"])
def test_playouts_open_with_the_first_piece_and_stop_at_the_round_limit(name):
    rules = get(name).replace(first_piece="2", rounds=2)
    largest = max(piece.size for piece in rules.pieces)
    assert set(Game(rules).playouts(2000).flat) == set(range(3, 3 + largest)) - {4}  # the 2, and any other piece


def test_a_color_that_has_had_its_last_turn_cannot_place_out_of_turn():
    game = Game(get("duo").replace(rounds=1))
    game.push("e10")
    assert game.explain("f11,g11", "blue").reason is Reason.NO_TURN_LEFT


def test_the_key_tells_rounds_and_drawn_pieces_apart():
    game = random_game(CHALLENGE, 4)
    first = game.key
    for _ in range(4):
        game.push(PASS)
    assert game.key != first
    assert len({Game.from_position(CHALLENGE, [], first_piece=name).key for name in PENTOMINOES}) == 12


@pytest.mark.parametrize("plies", [1, 4, 11])
def test_a_position_infers_the_first_piece_and_the_round(plies):
    game = random_game(CHALLENGE, plies)
    assert Game.from_position(CHALLENGE, game.placed, game.turn).key == game.key
    late = Game.from_position(CHALLENGE, game.placed, game.turn, round=20)
    assert late.round == polyblok.from_json(late.to_json()).round == 20


@pytest.mark.parametrize(
    ("rules", "arguments", "cause"),
    [
        (CHALLENGE, {"first_piece": "O"}, "cannot be O: in these rules it is one of F, I5"),
        (CHALLENGE, {"round": 25}, "from 1 to 24"),
        ("duo", {"first_piece": "F"}, "it is free"),
        ("duo", {"round": 2}, "have no round limit"),
    ],
)
def test_a_position_that_contradicts_its_rules_is_refused(rules, arguments, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        Game.from_position(rules, [], **arguments)


def test_komi_counts_in_scores_and_can_decide_the_game():
    game = Game(get("duo").replace(komi=[0, 3], rounds=1))
    game.push("e10,f10,g10")
    game.push("j5")
    assert game.result() == polyblok.Result(scores=(3, 4), winners=(1,), points=(3, 1), reason="round_limit")
    assert Game(get("classic_teams").replace(komi=[1, 2, 0, 4])).scores() == (1, 6, 1, 6)
    assert get("duo").replace(komi=[0, 0]) == get("duo")


def test_only_the_seat_that_plays_the_shared_color_sees_its_hand():
    game = random_game(SHARED_HAND, 4)
    assert game.view(None).hand_sizes == (2, 2, 2, 2)
    while game.turn is not Color.GREEN:
        assert not any(game.view(seat).shared_hand for seat in (0, 1, 2, None))
        game.push(game.legal_moves()[0])
    assert set(game.legal_moves()) == set(game.hands[3])
    for seat in 0, 1, 2, None:
        assert game.view(seat).shared_hand == (game.hands[3] if seat == game.player else ())
        assert not game.view(seat).drawn
        hands = {game.redeal(seat, seed).hands[3] for seed in range(12)}
        assert (len(hands) == 1) == (seat == game.player)


def test_a_shared_hand_can_be_set_up():
    placed = {"blue": ["a20"], "yellow": ["t20"], "red": ["t1"], "green": ["a1"]}
    assert ShuffleGame.from_position(SHARED_HAND, placed, "green", hands={3: ["wild"]}).legal_moves() == ("wild",)


@pytest.mark.parametrize(
    "rules",
    [CHALLENGE, SHARED_HAND, get("duo").replace(komi=[0, 3]), SHARED_HAND.replace(first_piece="random", rounds=5)],
    ids=["challenge", "shared hand", "komi", "all with cards"],
)
def test_the_options_are_saved_with_rules_and_games(rules):
    assert from_data(json.loads(json.dumps(to_data(rules)))) == pickle.loads(pickle.dumps(rules)) == rules
    assert pickle.loads(pickle.dumps(rules.deck)) == rules.deck
    for plies in 0, 13, None:
        for game in random_game(rules, plies, seed=2), random_game(rules, plies, seed=2).redeal(0, 1):
            for twin in polyblok.from_json(game.to_json()), pickle.loads(pickle.dumps(game)):
                assert (twin.key, twin.first_piece, twin.round) == (game.key, game.first_piece, game.round)


def test_rules_without_the_options_do_not_save_them():
    for name in PRESETS.keys() - {CHALLENGE.name}:
        assert not any(key in json.dumps(to_data(name)) for key in ("first_piece", "rounds", "komi", "shared_hand"))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"first_piece": "X"}, "not every color can open with X"),
        ({"first_piece": "Q"}, "must be 'random' or one of 1, 2"),
        ({"first_piece": "random", "pieces": [CHALLENGE.pieces[name] for name in "1X"]}, "any of the largest"),
        ({"rounds": 0}, "from 1 to 1000"),
        ({"rounds": True}, "from 1 to 1000"),
        ({"komi": [0, 3]}, "4 numbers, one for each seat, not 2"),
        ({"komi": [0, 0, 0, 2.5]}, "whole number"),
        ({"komi": 3}, "must be a list"),
        ({"komi": {0: 0, 1: 0, 2: 0, 3: 5}}, "in the order of the seats"),
        ({"deck": Deck(shared_hand=True)}, "no color is shared"),
    ],
)
def test_what_cannot_be_played_is_refused_when_the_rules_are_made(changes, cause):
    with pytest.raises(RulesError, match=cause):
        get("classic").replace(**changes)
