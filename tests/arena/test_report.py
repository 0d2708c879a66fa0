import dataclasses
import math

import pytest

from polyblok import arena
from polyblok.arena.statistics.report import sum_up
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
    assert many.standings[0].elo_interval == pytest.approx(few.standings[0].elo_interval)


def test_pairs_that_go_opposite_ways_narrow_the_interval_and_those_that_go_together_widen_it():
    def width(results, opening):
        low, high = report_on(results, opening=opening).standings[0].share_interval
        return high - low

    opposite, together = [WIN, LOSS] * 42 + [WIN, WIN, LOSS, LOSS] * 4, [WIN, WIN, LOSS, LOSS] * 25
    assert width(opposite, 2) < 0.7 * width(opposite, 0)
    assert width(together, 2) > 1.35 * width(together, 0)


def test_pairs_that_all_split_leave_some_doubt():
    doubt = 1.96**2 / (50 + 1.96**2) / 2  # Tango's interval when no pair is discordant
    interval = report_on([WIN, LOSS] * 50, opening=2).standings[0].share_interval
    assert interval == pytest.approx((0.5 - doubt, 0.5 + doubt), abs=1e-4)


@pytest.mark.parametrize(("wins", "losses"), [(30, 10), (5, 5), (20, 0), (0, 1000)])
def test_two_bots_elo_is_the_log_odds_with_half_a_game_added_each_way(wins, losses):
    report = report_on([WIN] * wins + [LOSS] * losses)
    a, b = report.standings
    assert a.elo - b.elo == pytest.approx(400 * math.log10((wins + 0.5) / (losses + 0.5)), abs=1e-3)
    assert -math.inf < a.elo_interval[0] < a.elo < a.elo_interval[1] < math.inf
    assert report.sweeps == (() if wins and losses else (("a" if wins else "b",),))


def test_places_go_by_a_bots_best_seat_with_forfeits_last_and_ties_shared():
    forfeit, zeros = (arena.Forfeit("c", 0, "raised"),), (0,) * 4
    games = [
        arena.Outcome(1, ("a", "b", "c", "a"), 0, ("1",), (1, 5, 5, 9), (3,), (), zeros, zeros),
        arena.Outcome(2, ("c", "a", "b", "c"), 0, ("2",), (9, 1, 2, 9), (2,), forfeit, zeros, zeros),
    ]
    report = arena.Match(dict.fromkeys("abc", "pip"), "classic").report(games)
    assert [one.mean_rank for one in report.standings] == [1.5, 1.75, 2.75]
    assert report.cross_table[1] == ((1, 0, 1), (0, 0, 0), (1, 1, 0))


def test_partners_are_no_rivals():
    report = arena.Match(["builder", "random", "builder", "random"], "classic_teams", games=4).run()
    assert [one.mean_rank for one in report.standings] == [1, 2, 1, 2]
    assert report.cross_table[0] == ((0, 0, 0), (4, 0, 0), (0, 0, 0), (4, 0, 0))


def test_reports_that_differ_in_any_public_field_are_unequal():
    report = arena.Match(["pip", "random"], "duo", games=4, sprt=(0, 50)).run()
    for whole in report, report.standings[0]:
        public = [field for field in vars(whole) if not field.startswith("_")]
        assert all(dataclasses.replace(whole, **{field: "other"}) != whole for field in public)
