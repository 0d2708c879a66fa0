"""Weighted playouts and the endgame solver."""

import itertools
import math
import pickle
import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polyblok
from polyblok import bulk
from tests.support.endgames import before_the_end, minimax
from tests.support.largest import largest_hand
from tests.support.playing import PLAIN_PRESETS, random_game, skip_on_pyodide
from tests.support.random_rules import custom_rules

BUILDING = bulk.Weights({"size": 1, "corners_taken": (0.5, 1)}, candidates=20)


def assert_replays(game):
    ends = bulk.playouts(game, BUILDING, 3, seed=5, record=True)
    for points, scores, ids in zip(ends.points.tolist(), ends.scores.tolist(), ends.ids.tolist(), strict=True):
        twin = game.copy()
        while not twin.is_over:
            twin.push(ids[twin.turn].pop(0))
        assert (twin.result().points, twin.result().scores) == (tuple(points), tuple(scores))
        assert {id for rest in ids for id in rest} <= {-1}


@pytest.mark.parametrize("rules", PLAIN_PRESETS)
def test_a_recorded_playout_is_a_legal_game_with_that_result(rules):
    assert_replays(random_game(rules, 5))


@given(custom_rules())
def test_so_it_is_under_custom_rules(rules):
    assert_replays(random_game(rules, 1))


def test_a_moves_chance_follows_its_weighted_features():
    game = polyblok.Game("duo")
    odds = np.exp(-0.7 * bulk.features(game, ["size"])[:, 0])
    first = bulk.playouts(game, bulk.Weights({"size": -0.7}), 1500, record=True).ids[:, 0, 0]
    sizes = np.array([game.rules.move(id).size for id in first])
    for size in range(1, 6):
        expected = odds[[move.size == size for move in game.legal_moves()]].sum() / odds.sum()
        assert (sizes == size).mean() == pytest.approx(expected, abs=4 * math.sqrt(expected / 1500))


def test_a_pair_of_weights_changes_from_the_first_piece_to_the_last():
    rules = polyblok.rules.get("classic").replace(pieces=list(polyblok.rules.POLYOMINOES)[:3])
    ids = bulk.playouts(polyblok.Game(rules), bulk.Weights({"size": (-50, 150)}), 10, record=True).ids
    assert {tuple(rules.move(id).size for id in each) for each in ids.reshape(-1, 3)} == {(1, 3, 2)}


def test_a_seed_fixes_the_games_whatever_the_threads():
    game = random_game("classic_2", 8)
    one, three, other = (bulk.playouts(game, BUILDING, 50, seed=s, threads=t) for s, t in [(1, 1), (1, 3), (2, 1)])
    assert np.array_equal(one.points, three.points)
    assert not np.array_equal(one.points, other.points)
    assert np.array_equal(one.points, bulk.playouts(game, pickle.loads(pickle.dumps(BUILDING)), 50, seed=1).points)


@pytest.mark.parametrize("rules", ["shuffle", "shuffle_3", "shuffle_2"])
def test_with_cards_and_one_candidate_the_games_are_the_uniform_ones(rules):
    game, weights = random_game(rules, 9), bulk.Weights({"size": 9}, candidates=1)
    assert np.array_equal(bulk.playouts(game, weights, 20, seed=3).points, game.playouts(20, seed=3))


def test_with_cards_the_record_is_what_is_new_on_the_board_at_the_end():
    game = polyblok.new_game("shuffle", seed=1)
    ends = bulk.playouts(game, BUILDING, 10, record=True)
    for points, ids in zip(ends.points, ends.ids, strict=True):
        cells = [[cell for id in own[own >= 0] for cell in game.rules.move(id).cells] for own in ids]
        assert [len(own) - 89 for own in cells] == points.tolist()
        assert len({cell for own in cells for cell in own}) == sum(map(len, cells))
    assert ends.points.mean() > game.playouts(10).mean() + 5
    assert (bulk.playouts(random_game("shuffle"), BUILDING, 1, record=True).ids == -1).all()


@pytest.mark.parametrize("card", ["wild", "edge_to_edge"])
def test_a_placement_under_a_card_is_weighed_among_those_that_the_card_allows(card):
    deck = polyblok.rules.Deck(**{each.value: 2 * (each == card) for each in polyblok.Card})
    game = random_game(polyblok.rules.get("shuffle").replace(deck=deck), 4)
    while game.phase is not polyblok.Phase.PLACE:
        game.push(game.legal_moves()[-1])
    weights = {"corners_gained": 100, "off_center": -30}
    scores = bulk.features(game, weights) @ list(weights.values())
    played = bulk.playouts(game, bulk.Weights(weights), 5, record=True).ids[:, game.turn, 0]
    assert set(played) <= set(game.legal_moves().ids[scores == scores.max()])


@pytest.mark.parametrize("rules", ["junior", "classic", "trigon_3"])
@pytest.mark.parametrize("weights", [{"size": 2}, {"orientations": (-0.3, 0.4), "single": -1}])
def test_counting_by_piece_draws_the_moves_that_weighing_each_would(rules, weights):
    """No color has a partner here, so the second weights change no score."""
    game, twins = random_game(rules, 2), (weights, {**weights, "partner_corners_taken": 1})
    counted, listed = (bulk.playouts(game, bulk.Weights(each), 10, record=True).ids for each in twins)
    assert np.array_equal(counted, listed)


@pytest.mark.parametrize("rules", ["classic_2", "trigon_3", "software_challenge"])
def test_a_playout_sees_each_feature_as_it_is_in_that_position(rules):
    for feature in bulk.FEATURES:
        game, weights = polyblok.Game(rules, seed=3), {"size": 25, feature: 100}
        ids = bulk.playouts(game, bulk.Weights(weights), 1, record=True).ids[0].tolist()
        while not game.is_over:
            scores, id = bulk.features(game, weights) @ list(weights.values()), ids[game.turn].pop(0)
            assert scores[game.legal_moves().ids == id] == scores.max(), feature
            game.push(id)


@pytest.mark.parametrize(
    ("weights", "candidates", "cause"),
    [
        ([1], None, "mapping"),
        ({"luck": 1}, None, "'luck' is not one of"),
        ({"size": math.nan}, None, "weight of size"),
        ({"size": 1001}, None, "weight of size"),
        ({"size": (1, 2, 3)}, None, "weight of size"),
        ({}, 0, "candidates"),
    ],
)
def test_bad_weights_are_named(weights, candidates, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        bulk.Weights(weights, candidates=candidates)


def endings(game):
    """Yield once for each way to the end. Unlike perft, it counts passes."""
    if game.is_over:
        yield
    for move in [*game.legal_moves(), *[polyblok.PASS] * game.can_pass]:
        game.push(move)
        yield from endings(game)
        game.pop()


def assert_solved(game):
    """Go back from the end for as long as every line can be tried."""
    while game.history:
        game.pop()
        if list(itertools.islice(endings(game.copy()), 1000, 1001)):
            break
        solution, seat = bulk.solve(game), game.player
        leads = {}
        for move in [*game.legal_moves(), *[polyblok.PASS] * game.can_pass]:
            game.push(move)
            leads[move] = minimax(game, seat)
            game.pop()
        whole = bulk.solve(game, every_move=True)
        assert solution.lead == leads[solution.move] == max(leads.values())
        assert (whole.move, whole.lead, whole.leads, solution.leads) == (solution.move, solution.lead, leads, None)
        assert next(iter(whole.leads)) == whole.move
        assert list(whole.leads.values()) == sorted(leads.values(), reverse=True)


@pytest.mark.parametrize("rules", ["duo", "junior", "classic", "classic_2", "classic_3", "trigon_2"])
def test_the_solver_agrees_with_plain_minimax(rules):
    for seed in range(4):
        assert_solved(random_game(rules, seed=seed))


@given(custom_rules(), st.integers(0, 2**32))
def test_so_it_does_under_custom_rules(rules, seed):
    assert_solved(random_game(rules, seed=seed))


@pytest.mark.parametrize("options", [{}, {"rounds": 3}])
def test_every_move_has_a_lead_and_so_has_a_pass(options):
    board = polyblok.Board.rectangle(3, 3)
    pieces = [polyblok.Piece("1", "#"), polyblok.Piece("2", "##")]
    game = random_game(polyblok.Rules(board=board, starts="a1 c3", pieces=pieces, passing=True, **options))
    assert set(bulk.solve(game.root(), every_move=True).leads) == {*game.root().legal_moves(), polyblok.PASS}
    assert_solved(game)


def test_the_solver_gives_up_at_its_limit_and_refuses_what_it_cannot_solve():
    assert bulk.solve(polyblok.Game("duo"), limit=1000) is None
    assert bulk.solve(polyblok.Game("duo"), limit=1000, every_move=True) is None
    for game, cause in (random_game("duo"), "is over"), (random_game("shuffle", 1), "without cards"):
        with pytest.raises(polyblok.ArgumentError, match=cause):
            bulk.solve(game)


@pytest.mark.parametrize("combine", ["sum", "worst"])
def test_scores_far_below_zero_are_solved(combine):
    board = polyblok.Board.rectangle(4, 3)
    rules = polyblok.rules.get("classic_2").replace(
        board=board, starts="a3 d3 d1 a1", pieces=largest_hand(), scoring="remaining", combine=combine
    )
    assert max(polyblok.Game(rules).scores()) < (-32768 if combine == "sum" else -16384)
    for seed in range(3):
        assert_solved(random_game(rules, seed=seed))


def test_a_line_of_hundreds_of_moves_is_solved_on_a_small_stack():
    skip_on_pyodide()
    """Each color has a zigzag of cells to itself, and can only go on along it."""
    paths = [zigzag(bottom) for bottom in range(0, 32, 8)]
    holes = {(x, y) for x in range(32) for y in range(32)}.difference(*paths)
    rules = polyblok.Rules(
        board=polyblok.Board.rectangle(32, 32, holes=holes),
        starts=[path[0] for path in paths],
        pieces=[polyblok.Piece("1", "#", copies=64)],
    )
    found, usual = [], threading.stack_size(128 * 1024)
    try:
        thread = threading.Thread(target=lambda: found.append(bulk.solve(polyblok.Game(rules))))
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert len(random_game(rules).history) > 200
    assert found[0].lead == 0


def zigzag(bottom):
    """To the right along two rows, up, and back along two others."""
    out = [(x, bottom + x % 2) for x in range(29)]
    turn = [(29, bottom + 1), (30, bottom + 2), (31, bottom + 3), (30, bottom + 4)]
    return out + turn + [(x, bottom + 4 + x % 2) for x in range(29, -1, -1)]


def test_a_stop_ends_the_solver_and_keeps_the_first_playouts():
    game, stop = polyblok.Game("duo"), threading.Event()
    whole = bulk.playouts(game, BUILDING, 400, stop=stop, record=True)
    stop.set()
    assert bulk.solve(game, 10**12, stop=stop) is None
    for threads in 1, 3:
        part = bulk.playouts(game, BUILDING, 10**6, stop=stop, threads=threads)
        assert 0 < len(part.scores) < len(whole.scores) == 400
        assert np.array_equal(part.points, whole.points[: len(part.scores)])
    with pytest.raises(polyblok.ArgumentError, match="stop must be a threading"):
        bulk.solve(game, stop=True)


@pytest.mark.parametrize("rules", ["classic", "classic_3", "classic_teams"])
def test_a_seat_that_has_resigned_is_no_rival(rules):
    for seed in range(4):
        game = before_the_end(rules, 5, seed)
        others = [seat for seat in range(len(game.rules.seats)) if seat != game.player]
        game.resign(max(others, key=game.scores().__getitem__))
        assert bulk.solve(game).lead == minimax(game, game.player)
        assert_replays(game)


@pytest.mark.parametrize("options", [{"komi": [0, 7]}, {"rounds": 9}, {"rounds": 2, "first_piece": "X", "first": 1}])
def test_komi_a_round_limit_and_a_first_piece_hold_in_both_searches(options):
    rules = polyblok.rules.get("duo").replace(**options)
    assert_solved(random_game(rules))
    assert_replays(polyblok.Game(rules))
