"""Resigning, on every kind of game."""

import copy
import json
import pickle
import random

import pytest

import polyblok
from polyblok import PASS, Color, EndReason, IllegalMoveError, Lift, Phase, Reason, Resignation, ShuffleGame
from polyblok.rules import PRESETS
from tests.support.playing import random_game, resign_any


def facts(game):
    return game.key, game.turn, game.player, game.resigned, game.result(), game.history, list(game.legal_moves())


@pytest.mark.parametrize("name", PRESETS)
def test_a_resignation_is_kept_by_every_copy_and_taken_back_by_pop(name):
    for seat in range(len(PRESETS[name].seats)):
        game = random_game(name, 9 + seat, seed=seat)
        before = facts(game)
        game.resign(seat)
        assert game.resigned == game.view(None).resigned == (seat,)
        assert game.history[-1] == (game.rules.seats[seat][0], Resignation(seat))
        assert game.key != before[0]
        for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)), polyblok.from_json(game.to_json()):
            assert facts(twin) == facts(game)
        assert polyblok.from_json(game.redeal(None, 1).to_json()).resigned == (seat,)
        assert game.pop() == Resignation(seat)
        assert facts(game) == before


@pytest.mark.parametrize("name", PRESETS)
def test_a_seat_that_resigned_keeps_its_pieces_decides_nothing_and_does_not_win(name):
    game, rng = random_game(name, 14), random.Random(1)
    seat = game.scores().index(max(game.scores()))
    game.resign(seat)
    pieces = {piece for piece in game.placed if piece[0] in game.rules.seats[seat]}
    while not game.is_over:
        assert game.player != seat
        game.push(rng.choice(game.legal_moves()))
    assert {piece for piece in game.placed if piece[0] in game.rules.seats[seat]} == pieces
    assert seat not in game.result().winners
    assert (game.result().reason is EndReason.RESIGNATION) == (len(game.rules.seats) == 2)


def test_a_partner_plays_on_and_the_game_ends_when_one_side_is_left():
    game = random_game("classic_teams", 4)
    game.resign(0)
    game.resign(1)
    assert game.turn is Color.RED
    game.resign(3)
    assert (game.result().winners, game.result().reason) == ((2,), "resignation")
    assert game.result().rewards == (-1, -1, 1, -1)


@pytest.mark.parametrize("name", ["classic_3", "shuffle_3"])
def test_the_other_seats_take_turns_with_the_shared_color(name):
    game, players = polyblok.new_game(name, seed=1), []
    game.resign(0)
    while len(players) < 4:
        if game.turn is Color.GREEN and (not game.history or game.history[-1][0] is not Color.GREEN):
            players.append(game.player)
        game.push(game.legal_moves()[0])
    assert players == [1, 2, 1, 2]


def test_a_resignation_can_leave_only_colors_that_have_passed():
    game = random_game("race", 4)
    for _ in range(3):
        game.push(PASS)
    game.resign(3)
    assert game.result().reason is EndReason.ALL_PASSED


def test_refusals_name_the_cause_and_change_nothing():
    game = polyblok.Game("classic")
    game.resign(1)
    before = facts(game)
    with pytest.raises(IllegalMoveError, match="yellow has resigned already"):
        game.resign(1)
    with pytest.raises(IllegalMoveError, match="its player has resigned") as refusal:
        game.push_as("yellow", "t20")
    assert refusal.value.reason is Reason.RESIGNED
    for seat in 4, -1, None, True, "blue":
        with pytest.raises(polyblok.ArgumentError, match="seat must be"):
            game.resign(seat)
    assert not game.legal_moves("yellow", piece="1")
    assert facts(game) == before
    with pytest.raises(IllegalMoveError, match="the game is over"):
        random_game("duo").resign(0)


@pytest.mark.parametrize("name", ["duo", "shuffle"])
def test_no_text_resigns(name):
    assert not polyblok.new_game(name).is_legal(str(Resignation(1)))


def test_playouts_and_perft_leave_out_a_color_that_resigned():
    game = random_game("classic", 4)
    game.resign(1)
    assert set(game.playouts(20)[:, 1]) == {game.points("yellow")}
    game.push(game.legal_moves()[0])
    game.resign(3)
    blue_and_red = 0
    for move in game.legal_moves():
        game.push(move)
        blue_and_red += len(game.legal_moves("blue"))
        game.pop()
    assert game.perft(2) == blue_and_red


def test_a_resignation_is_saved_as_an_object_among_the_moves():
    game = polyblok.Game("duo")
    game.push("e10")
    game.resign(0)
    assert json.loads(game.to_json())["moves"] == ["e10", {"resign": 0}]
    with pytest.raises(polyblok.FormatError, match="in move 2: seat must be"):
        polyblok.from_json(game.to_json().replace('"resign": 0', '"resign": 2'))


def warping():
    placed = {"blue": ["a20"], "yellow": ["t20", "s19,r19"], "red": ["t1"], "green": ["a1"]}
    game = ShuffleGame.from_position("shuffle", placed, hands={0: ["warp"]}, seed=1)
    game.push("warp")
    return game


@pytest.mark.parametrize(("seat", "turn"), [(0, Color.YELLOW), (1, Color.BLUE)], ids=["mover", "owner"])
def test_the_piece_that_warp_holds_goes_back(seat, turn):
    game = warping()
    pieces = set(game.placed)
    game.push(Lift(Color.YELLOW, game.rules.move("s19,r19")))
    game.resign(seat)
    assert (set(game.placed), game.turn, game.lifted) == (pieces, turn, None)
    game.pop()
    assert game.phase is Phase.RELOCATE


def test_warp_has_no_effect_once_the_only_owner_has_resigned():
    game = warping()
    game.resign(1)
    assert (game.turn, game.phase) == (Color.BLUE, Phase.PLACE)


@pytest.mark.parametrize("name", ["shuffle", "shuffle_3", "shuffle_2"])
def test_any_seat_may_resign_in_any_phase_and_no_card_is_lost(name):
    game, rng, phases = polyblok.new_game(name, seed=3), random.Random(3), set()
    while not game.is_over:
        if (game.phase, game.turn) not in phases:
            phases.add((game.phase, game.turn))
            twin = game.redeal(None, 1)
            while not twin.is_over:
                resign_any(twin, rng)
                assert twin.is_over or twin.legal_moves()
                polyblok.from_json(twin.redeal(None, 2).to_json())  # which counts the cards
        game.push(rng.choice(game.legal_moves()))
    assert {phase for phase, _ in phases} == set(Phase)


def test_results_with_other_reasons_differ_and_print_differently():
    game = polyblok.Game("duo")
    game.resign(0)
    resigned, other = (polyblok.Result((0, 0), (1,), (0, 0), why) for why in ("resignation", "no_moves"))
    assert resigned == game.result() != other
    assert "resignation" in repr(game.result())


def test_the_winners_follow_from_the_scores_of_a_subclass():
    class Lowest(polyblok.Game):
        def scores(self):
            return tuple(-score for score in super().scores())

    plain, game = random_game("duo"), Lowest("duo")
    for _, move in plain.history:
        game.push(move)
    assert (game.result().scores, game.result().winners) == (game.scores(), (1 - plain.result().winners[0],))
