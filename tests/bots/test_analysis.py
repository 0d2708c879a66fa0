"""What an analysis board asks of Champion."""

import itertools
import json
import threading
from dataclasses import replace

import pytest

import polyblok
from polyblok import bots, bulk
from tests.support.diagrams import small
from tests.support.endgames import before_the_end, minimax
from tests.support.largest import largest_hand
from tests.support.playing import DATA, random_game


@pytest.mark.parametrize(("rules", "plies"), [("duo", 6), ("trigon", 9), ("race", 9), ("shuffle", 12), ("shuffle", 4)])
def test_the_moves_asked_for_are_searched_equally_and_no_others(rules, plies):
    game = random_game(rules, plies)
    legal = game.legal_moves()
    asked = [*legal[:: len(legal) // 7 + 1], *[polyblok.PASS] * game.can_pass]
    found = bots.analyze(game, moves=[*map(str, asked), asked[0]], simulations=6 * len(asked))
    assert sorted(str(each.move) for each in found) == sorted(map(str, asked))
    assert [each.value for each in found] == sorted((each.value for each in found), reverse=True)
    assert {each.visits for each in found} == {6}
    assert bots.analyze(game, 1, moves=asked, simulations=6 * len(asked)) == found[:1]


def test_moves_that_cannot_be_played_are_refused():
    game = random_game("duo", 4)
    assert bots.analyze(game, moves=[]) == list(bots.analysis(game, moves=[])) == []
    for call in bots.analyze, bots.analysis:
        with pytest.raises(polyblok.IllegalMoveError, match="a1"):
            call(game, moves=["a1"])
        with pytest.raises(polyblok.ArgumentError, match="list of moves"):
            call(game, moves="a1")


def test_a_level_is_its_number_of_simulations():
    game = random_game("duo", 4)
    assert bots.analyze(game, level=3) == bots.analyze(game, simulations=15)


@pytest.mark.parametrize("rules", ["duo", "classic", "classic_teams", "classic_3", "shuffle_2"])
def test_a_candidate_has_a_value_for_each_seat(rules):
    game = random_game(rules, 13)
    for each in bots.analyze(game, level=3):
        assert len(each.values) == len(game.rules.seats)
        assert each.values[game.player] == each.value
        assert 0 < each.win_chance < 1
        assert json.loads(json.dumps(each.to_data())) == each.to_data()


def test_the_chance_of_winning_follows_the_lead():
    game = random_game("duo", 11)
    found = bots.analyze(game, moves=game.legal_moves()[::20], level=1)
    assert [each.win_chance for each in found] == sorted((each.win_chance for each in found), reverse=True)
    assert all((each.win_chance > 0.5) == (each.value > 0) for each in found)
    assert 0.15 < bots.analyze(polyblok.Game("classic"), level=2)[0].win_chance < 0.45


@pytest.mark.parametrize(("rules", "plies"), [("duo", 3), ("classic_2", 3), ("classic_teams", 3), ("classic", 1)])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_solved_endgame_every_value_is_exact_and_its_line_reaches_it(rules, plies, seed):
    game = before_the_end(rules, plies, seed)
    seats, legal = range(len(game.rules.seats)), game.legal_moves()
    found = bots.analyze(game, 1000, simulations=200)
    assert len(found) == len(legal)
    assert (found[0].move, found[0].value) == (bulk.solve(game).move, bulk.solve(game).lead)
    assert [each.value for each in found] == sorted((each.value for each in found), reverse=True)
    for each in [*found, *bots.analyze(game, moves=[found[-1].move], simulations=200)]:
        twin = game.copy()
        twin.push(each.move)
        assert (each.exact, each.value) == (True, minimax(twin, game.player))
        for move in each.line[1:]:
            twin.push(move)
        assert each.values == tuple(minimax(twin, seat) for seat in seats)
        assert (each.win_chance > 0) == (game.player in twin.result().winners)


def test_an_analysis_deepens_one_search_of_the_game_as_it_was():
    game = random_game("duo", 6)
    before, results = game.copy(), bots.analysis(game, 1000)
    game.pop()
    results = list(itertools.islice(results, 4))
    assert [sum(each.visits for each in found) for found in results] == [16, 32, 64, 128]
    assert results[-1] == bots.analyze(before, 1000, simulations=128)


def test_an_analysis_ends_when_it_is_stopped_or_has_solved_every_move():
    stop = threading.Event()
    results = bots.analysis(random_game("shuffle", 9), stop=stop)
    next(results)
    stop.set()
    assert len(list(results)) <= 1
    *_, last = bots.analysis(before_the_end("duo", 5))
    assert all(each.exact for each in last)
    assert list(bots.analysis(random_game("duo"))) == []


def test_the_largest_hands_are_played_and_analyzed():
    rules = polyblok.rules.get("classic_2").replace(
        board=polyblok.Board.rectangle(5, 4), starts="a4 e4 e1 a1", pieces=largest_hand(), scoring="remaining"
    )
    game = before_the_end(rules, 2)
    best = bots.analyze(game, level=4)[0]
    assert (best.exact, best.value) == (True, minimax(game, game.player))
    for name in "builder", "sage", "champion:level=2":
        assert game.root().is_legal(bots.create(name, 0).choose(game.root()))


@pytest.mark.parametrize(("seed", "passes"), [(49, False), (313, True)])
def test_an_exact_value_counts_the_passes_of_a_contest_endgame(seed, passes):
    game = before_the_end("software_challenge", 3, seed)
    [best] = bots.analyze(game, 1, level=1)
    assert (best.exact, best.value, best.move is polyblok.PASS) == (True, minimax(game, game.player), passes)
    placements = bots.analyze(game, moves=game.legal_moves(), level=3)
    choice = bots.Champion(0, level=3).choose(game)
    assert choice in [each.move for each in placements if each.value == placements[0].value]


@pytest.mark.parametrize("rounds", [None, 5])
@pytest.mark.parametrize("preset", ["race_2", "sudden_death_2", "classic_3"])
def test_the_solver_passes_where_that_is_best(preset, rounds):
    rules, passes = small(preset, 7, pieces="1 2 V3 L4", passing=True, rounds=rounds), 0
    for game in (before_the_end(rules, 2, seed) for seed in range(100)):
        if best := bulk.solve(game, 100):
            assert best.lead == minimax(game, game.player)
            passes += best.move is polyblok.PASS
    assert passes


def test_a_short_exact_search_comes_before_any_estimate():
    game = polyblok.load(DATA / "solved-endgame.txt")
    [best] = bots.analyze(game, 1, level=1)
    assert (str(best.move), best.value, best.exact) == ("a2,b2,a3,b3", -7, True)
    assert next(bots.analysis(game, 1))[0].value == -7


def test_a_resignation_is_no_move_to_analyze():
    with pytest.raises(polyblok.ArgumentError, match="a resignation cannot be analyzed"):
        bots.analyze(polyblok.Game("duo"), moves=["e10", polyblok.Resignation(0)])


def test_candidates_that_differ_in_any_field_are_unequal():
    [best] = bots.analyze(polyblok.Game("duo"), 1, level=1)
    assert replace(best, win_chance=0) != best != replace(best, values=())
