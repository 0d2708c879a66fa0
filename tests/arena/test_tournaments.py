import json
import threading
from collections import Counter
from itertools import combinations

import pytest

import polyblok
from polyblok import arena
from tests.support.playing import untimed


@pytest.mark.parametrize(("rules", "size"), [("duo", 2), ("classic_teams", 2), ("classic_3", 3), ("classic", 4)])
def test_every_group_of_bots_plays_at_a_table_and_takes_each_seat_equally(rules, size):
    tournament = arena.Tournament(dict.fromkeys("abcde", "random"), rules, games=size)
    report = tournament.run()
    assert sorted(tournament.tables) == list(combinations("abcde", size))
    assert Counter(tuple(sorted(set(game.seats))) for game in report.outcomes) == dict.fromkeys(tournament.tables, size)
    assert len(set(Counter(each for game in report.outcomes for each in enumerate(game.seats)).values())) == 1
    assert sum(one.mean_rank for one in report.standings) / 5 == pytest.approx((size + 1) / 2)
    assert sum(one.elo for one in report.standings) == pytest.approx(0, abs=1e-6)


def test_a_gauntlet_seats_the_first_bot_at_every_table():
    for rules, others in ("duo", 1), ("classic", 3):
        tables = arena.Tournament(dict.fromkeys("abcde", "pip"), rules, gauntlet=True).tables
        assert sorted(tables) == [("a", *group) for group in combinations("bcde", others)]


@pytest.mark.parametrize("count", [13, 30])
def test_many_bots_play_at_few_tables_but_equally_often_and_all_meet(count):
    tables = arena.Tournament(["pip"] * count, "classic").tables
    assert (len(tables), {len(set(table)) for table in tables}) == (count * (count // 2), {4})
    assert len(set(Counter(bot for table in tables for bot in table).values())) == 1
    assert len({frozenset(pair) for table in tables for pair in combinations(table, 2)}) == count * (count - 1) // 2


def test_a_tournament_at_one_table_is_a_match():
    terms = {"bots": ["pip", "random", "pip"], "rules": "classic", "games": 7, "opening": 1}
    assert untimed(arena.Tournament(**terms).run()) == untimed(arena.Match(**terms).run())


def test_stronger_bots_rate_higher_and_the_cross_table_adds_up():
    report = arena.Tournament(["pip", "builder", "random"], "duo", games=12).run()
    pip, builder, random = report.standings
    assert builder.elo > pip.elo > random.elo
    assert builder.elo_interval[0] > random.elo_interval[1]
    for one, row in zip(report.standings, report.cross_table, strict=True):
        assert tuple(map(sum, zip(*row, strict=True))) == (one.wins, one.ties, one.losses)


def test_one_file_resumes_and_extends_it(tmp_path):
    def run(games, **where):
        return arena.Tournament(["pip", "random", "random"], "duo", games=games).run(**where)

    out = tmp_path / "games.jsonl"
    assert len(run(3, out=out).outcomes) == 9
    out.write_bytes(out.read_bytes()[:-2500])
    assert untimed(run(4, out=out, jobs=1)) == untimed(run(4))
    assert untimed(run(1, out=out)) == untimed(run(1))
    assert len(out.read_text().splitlines()) == 12


def test_bots_that_no_games_link_get_no_ratings():
    tournament = arena.Tournament(dict.fromkeys("abcd", "random"), "duo", games=2)
    apart = [game for game in tournament.run().outcomes if set(game.seats) in ({"a", "b"}, {"c", "d"})]
    assert [one.elo for one in tournament.report(apart).standings] == [None] * 4
    assert sum(one.elo is None for one in tournament.report(apart[:1]).standings) == 2
    (stop := threading.Event()).set()
    assert json.loads(json.dumps(tournament.run(stop=stop).to_data(), allow_nan=False))["games"] == 0


def test_one_bot_is_no_tournament():
    with pytest.raises(polyblok.ArgumentError, match="2 or more bots, not 1"):
        arena.Tournament(["pip"])
