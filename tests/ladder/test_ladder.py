import json
from dataclasses import replace
from itertools import count

import pytest

import polyblok
from polyblok import ladder
from tests.support.playing import DATA, random_game

FIRST = ladder.table(1)


def finished(wanted, table=FIRST):
    """A finished game with a lead that `wanted` accepts."""
    games = (random_game(table.rules, seed=seed) for seed in count())
    return next(game for game in games if wanted(table.lead(game)))


def test_seven_tables_run_from_pip_for_two_to_a_table_for_four():
    assert [table.number for table in ladder.TABLES] == [1, 2, 3, 4, 5, 6, 7]
    assert (FIRST.rules.name, FIRST.opponents) == ("cover_2", ("pip",))
    assert ladder.table(7).rules.name == "cover_4"


@pytest.mark.parametrize("table", ladder.TABLES)
def test_a_table_fills_its_seats_and_any_of_them_may_open(table):
    seats = range(len(table.opponents) + 1)
    assert len(table.rules.seats) == len(seats)
    assert [table.new_game(first).player for first in seats] == list(seats)
    assert [table.lead(table.new_game(first)) for first in seats] == [0] * len(seats)
    assert 1 < table.two_stars < table.three_stars
    assert json.loads(json.dumps(table.to_data())) == table.to_data()


def test_the_lead_is_over_the_best_rival():
    game = random_game("cover_4", seed=3)
    assert ladder.table(7).lead(game) == game.points("blue") - max(map(game.points, ["yellow", "red", "green"]))


@pytest.mark.parametrize(("two", "three", "stars"), [(6, 9, 1), (5, 6, 2), (3, 5, 3)])
def test_a_lead_that_reaches_a_target_earns_its_star_unless_the_player_was_helped(two, three, stars):
    table, game = replace(FIRST, two_stars=two, three_stars=three), finished(lambda lead: lead == 5)
    assert table.stars(game) == stars
    assert table.stars(game, helped=True) == 1


def test_a_tie_a_loss_and_an_unfinished_game_earn_nothing():
    for game in finished(lambda lead: lead == 0), finished(lambda lead: lead < 0), random_game("cover_2", 1):
        assert FIRST.stars(game) == FIRST.stars(game, helped=True) == 0
        assert ladder.Progress().after(1, game) == ladder.Progress()


def test_a_win_opens_the_next_table_and_no_other():
    progress = ladder.Progress().after(1, finished(lambda lead: lead > 0), helped=True)
    assert [number for number in range(1, 8) if progress.is_open(number)] == [1, 2]
    with pytest.raises(polyblok.ArgumentError, match="closed until table 2"):
        progress.after(3, ladder.table(3).new_game())


def test_stars_once_won_are_kept():
    progress = ladder.Progress((3, 0, 0, 0, 0, 0, 0))
    assert progress.after(1, finished(lambda lead: lead == 1)) == progress


def test_a_game_of_other_rules_and_a_table_that_is_not_there_are_refused():
    for call in lambda: FIRST.stars(random_game("duo")), lambda: ladder.table(0), lambda: FIRST.new_game(2):
        with pytest.raises(polyblok.ArgumentError):
            call()


def test_progress_of_version_1_loads_and_is_written_the_same():
    data = json.loads((DATA / "progress-1.json").read_text())
    progress = ladder.Progress.from_data(data)
    assert progress.stars == (3, 1, 2, 0, 0, 0, 0)
    assert progress.to_data() == data


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "polyblok-game"}, "not saved progress"),
        ({"version": 2}, "version 2"),
        ({"stars": None}, "7 tables"),
        ({"stars": [1] * 8}, "7 tables"),
        ({"stars": [4] * 7}, "from 0 to 3"),
        ({"stars": [1, 0, 1, 0, 0, 0, 0]}, "table 2 has not been won"),
    ],
)
def test_damaged_progress_is_refused_with_the_cause(change, cause):
    with pytest.raises(polyblok.FormatError, match=cause):
        ladder.Progress.from_data({**ladder.Progress().to_data(), **change})


@pytest.mark.parametrize(("seat", "opening", "stars"), [(0, ["e10,f10", "j5"], 0), (1, ["e10", "j5,k5"], 1)])
def test_a_resignation_decides_whatever_the_lead(seat, opening, stars):
    game = ladder.table(1).new_game()
    for move in opening:
        game.push(move)
    game.resign(seat)
    assert ladder.table(1).stars(game) == stars
