import random

import pytest

from polyblok import arena
from polyblok.arena.report import sum_up
from polyblok.rules import PRESETS
from tests.support import entrants

WIN, LOSS, TIE = (0,), (1,), (0, 1)


def report_on(results, rules="duo", seats=("a", "b"), opening=0):
    """The report on made-up games, all different, with these winners. Two in a row have the same start."""
    each = [(value,) * len(seats) for value in (10, 4, 0.5)]
    games = [
        arena.Outcome(at + 1, seats, at // 2, (str(at),), each[0], winners, (), each[1], each[2])
        for at, winners in enumerate(results)
    ]
    return sum_up(PRESETS[rules], list(dict.fromkeys(seats)), opening, games)


@pytest.mark.parametrize(("wins", "games", "low"), [(175, 200, 82), (171, 200, 80), (136, 200, 61), (66, 100, 56)])
def test_intervals_give_the_published_lower_ends(wins, games, low):
    a, b = report_on([WIN] * wins + [LOSS] * (games - wins)).standings
    assert round(100 * a.win_interval[0]) == low
    assert b.win_interval == pytest.approx((1 - a.win_interval[1], 1 - a.win_interval[0]))


def test_a_clean_sweep_of_a_few_games_is_no_certainty():
    a, b = report_on([WIN] * 10).standings
    assert a.win_interval == (pytest.approx(0.7225, abs=1e-4), 1)
    assert b.win_interval == (0, pytest.approx(0.2775, abs=1e-4))


def test_a_tie_is_no_win_but_half_a_share():
    report = report_on([WIN, WIN, LOSS, TIE])
    a = report.standings[0]
    assert (a.wins, a.ties, a.losses, a.win_rate, a.share) == (2, 1, 1, 0.5, 0.625)
    assert (a.mean_score, a.seconds_per_move, report.seat_wins) == (10, 0.125, (2, 1))


def test_a_bot_that_ties_with_itself_has_won():
    a, b = report_on([(0, 2), (0, 1, 2)], "classic", ("a", "b", "a", "b")).standings
    assert (a.wins, a.ties, b.wins, b.ties) == (1, 1, 0, 1)
    assert a.share + b.share == pytest.approx(1)


def test_repeats_of_a_game_do_not_narrow_the_interval():
    few, many = (arena.Match([entrants.First] * 2, "duo", games=games).run() for games in (2, 20))
    assert many.distinct_games == 2
    assert many.standings[0].win_interval == pytest.approx(few.standings[0].win_interval)


def test_the_interval_holds_the_true_rate_when_the_opening_decides_both_of_its_games():
    rng, held = random.Random(0), 0
    for _ in range(300):
        results = [winners for _ in range(30) for winners in [WIN if rng.random() < 0.6 else LOSS] * 2]
        low, high = report_on(results, opening=2).standings[0].share_interval
        held += low <= 0.6 <= high
    assert held >= 0.92 * 300  # Taking the games for independent would give about 83%.
