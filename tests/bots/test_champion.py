import itertools
import json
import sys

import numpy as np
import pytest

import polyblok
from polyblok import bots, bulk
from polyblok.bots.champion import endgame, networks
from tests.support.endgames import before_the_end
from tests.support.playing import ROOT, random_game, run_python


@pytest.mark.parametrize(
    ("rules", "plies"), [("duo", 6), ("classic_3", 15), ("trigon", 9), ("shuffle", 12), ("shuffle", 31)]
)
def test_an_analysis_has_playable_lines_and_accounts_for_every_simulation(rules, plies):
    game = random_game(rules, plies)
    found = bots.analyze(game, 1000, simulations=120)
    assert sum(each.visits for each in found) == 120
    assert [each.visits for each in found] == sorted((each.visits for each in found), reverse=True)
    assert len({each.move for each in found}) == len(found) > 1
    for each in found[:5]:
        twin = game.copy()
        for move in each.line:
            twin.push(move)
        assert each.line[0] == each.move
        assert json.loads(json.dumps(each.to_data()))["move"] == str(each.move)
    assert found[:2] == bots.analyze(game, 2, simulations=120)


@pytest.mark.parametrize("plies", range(2, 20, 3))
def test_stopping_early_does_not_change_the_choice(plies):
    game = random_game("duo", plies)
    assert bots.Champion(4, simulations=150).choose(game) == bots.analyze(game, seed=4, simulations=150)[0].move


def test_the_tree_alone_finds_the_best_moves_of_endgames(monkeypatch):
    monkeypatch.setattr(endgame, "SOLVABLE", 0)
    for seed in range(8):
        game = before_the_end("duo", 4, seed)
        best = bots.analyze(game, simulations=400)[0]
        assert best.value == pytest.approx(bulk.solve(game).lead, abs=0.7)


def test_a_forced_move_is_analyzed_and_an_ended_game_has_no_moves():
    games = (before_the_end("classic", 1, seed) for seed in itertools.count())
    game = next(game for game in games if len(game.legal_moves()) == 1)
    [only] = bots.analyze(game, simulations=40)
    seat = game.player
    game.push(only.move)
    assert only.value == game.scores()[seat] - max(np.delete(game.scores(), seat))
    assert bots.analyze(game) == []


def test_one_bot_serves_games_of_different_rules():
    bot = bots.Champion(0, level=1)
    for rules in "duo", "trigon_3", "classic_2":
        game = random_game(rules, 4)
        assert bot.choose(game) in game.legal_moves()


@pytest.mark.parametrize(("rules", "kind"), [("junior", "two"), ("trigon_2", "teams"), ("obstacles_3", "many")])
def test_the_bot_reads_its_networks_as_the_fitting_does(rules, kind, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks" / "fit_champion")
    fitting = __import__("games")
    weights, game = networks._weights(kind), random_game(rules, 7)
    policy, value = (
        {key[len(name) :]: weights[key] for key in weights if key.startswith(name)} for name in ("policy_", "value_")
    )
    ids = game.legal_moves().ids
    scores = networks.PolicyNetwork(game.rules).scores(game, game.turn, ids)
    assert scores == pytest.approx(fitting.rank(policy, fitting.policy_inputs(game, ids)), abs=1e-3)
    areas, order = bulk.areas(game, bulk.AREAS, ids), np.roll(game.rules.colors, -game.turn)
    points = networks.ValueNetwork(game.rules).points(areas, game.turn)[:, order]
    assert points == pytest.approx(fitting.predict(value, game.rules, areas[:, order]), abs=1e-2)
    for name in "games", "networks":
        del sys.modules[name]


def test_fitting_writes_a_file_like_the_shipped_ones(tmp_path):
    outcome = run_python(
        "benchmarks/fit_champion", "two", tmp_path / "two.npz", "--rounds", 1, OPENBLAS_NUM_THREADS="1"
    )
    assert "round 1," in outcome.stdout, outcome.stderr
    with np.load(tmp_path / "two.npz") as fitted:
        assert {key: fitted[key].shape for key in fitted} == {
            key: each.shape for key, each in networks._weights("two").items()
        }
        assert all(np.isfinite(fitted[key]).all() for key in fitted)


def test_a_bad_count_or_game_is_named():
    with pytest.raises(polyblok.ArgumentError, match="count"):
        bots.analyze(polyblok.Game(), 0)
    with pytest.raises(polyblok.ArgumentError, match="needs a game"):
        bots.analyze("duo")
