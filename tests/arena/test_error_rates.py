"""A short, seeded run of benchmarks/arena_statistics.py. The limits are about three standard errors wide."""

import pytest

from benchmarks import arena_statistics as simulated

MODELS = [simulated.MODELS[name] for name in ("opening favors a seat", "opening favors a bot")]  # both with ties


@pytest.mark.parametrize("model", MODELS)
def test_a_matchs_intervals_hold_the_truth_about_95_times_in_100(model):
    share, elo, _ = simulated.match_coverage(model, 50, 40, 200)
    assert 0.90 < share < 0.99
    assert 0.90 < elo < 0.99


def test_a_tournaments_intervals_do_too():
    assert 0.90 < simulated.tournament_coverage(MODELS[0], 4, 100, 8, 40) < 0.99


@pytest.mark.parametrize("model", MODELS)
def test_the_sprt_errs_about_as_often_as_it_says(model):
    alpha, beta, _ = simulated.sprt_errors(model, 0, 200, 50)
    assert 0 < (alpha + beta) / 2 < 0.11
