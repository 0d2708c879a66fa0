import multiprocessing
import random
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import polyblok
from polyblok import arena
from polyblok.arena import referee
from polyblok.arena.running import jobs
from tests.support import entrants
from tests.support.entrants import OWN
from tests.support.playing import untimed

MATCH = arena.Match([f"{OWN}:Derived", f"{OWN}:Faulty:fault=exits,ply=40", "random"], "obstacles_3", games=9, opening=2)


def test_the_games_do_not_depend_on_the_number_of_jobs_even_beyond_what_one_wait_can_take(monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_PIPES", 2)
    assert untimed(MATCH.run(jobs=1)) == untimed(MATCH.run(jobs=3)) == untimed(MATCH.run())


def test_the_games_do_not_depend_on_the_executor():
    expected = untimed(MATCH.run())
    for executor in ThreadPoolExecutor(4), ProcessPoolExecutor(2, multiprocessing.get_context("spawn")):
        with executor:
            assert untimed(MATCH.run(executor)) == expected


def test_the_random_module_is_seeded_alike_on_every_executor_and_the_programs_state_stays():
    match, state = arena.Match([entrants.Careless, f"{OWN}:Careless"], "duo", games=6), random.getstate()
    expected = untimed(match.run(jobs=2))
    with ThreadPoolExecutor(4) as threads:
        assert untimed(match.run()) == untimed(match.run(threads)) == expected
    assert (len({game.moves for game in expected}), random.getstate()) == (6, state)


def test_a_bot_that_takes_its_process_down_forfeits_and_the_match_goes_on():
    name = f"{OWN}:Faulty:fault=dies"
    report = arena.Match(["pip", name], "duo", games=2).run(jobs=1)
    cause = "ended its process with status 3"
    assert [game.forfeits for game in report.outcomes] == [(arena.Forfeit(name, ply, cause),) for ply in (5, 4)]


def test_a_crash_is_not_forgiven_if_the_second_try_ends_sooner():
    game = referee.play(arena.Match(["builder", "random"], "duo")._fixture(1), [arena.Forfeit("builder", 99, "died")])
    assert (game.forfeits, game.winners) == ((arena.Forfeit("builder", len(game.moves), "died"),), (1,))


def test_a_crash_after_the_game_forfeits_nothing():
    [game] = arena.Match(["pip", f"{OWN}:Faulty:fault=dies_closing"], "duo", games=1).run(jobs=1).outcomes
    assert game.forfeits == ()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_worker_killed_from_outside_is_no_bots_fault():
    with pytest.raises(polyblok.PolyblokError, match="game 1 ended with signal 9"):
        arena.Match(["pip", f"{OWN}:Faulty:fault=is_killed"], "duo").run(jobs=1)


@pytest.mark.parametrize(("fault", "how"), [("exits", "status 0"), ("crashes", "(signal|status) [1-9]")])
def test_a_bot_that_takes_its_process_down_as_it_starts_is_named(fault, how):
    with pytest.raises(polyblok.ArgumentError, match=f"cannot start {OWN}:Unruly:.*: it ended its process with {how}"):
        arena.Match(["pip", f"{OWN}:Unruly:fault={fault}"]).run(jobs=1)


def test_a_keyboard_interrupt_that_a_bot_raises_in_a_job_is_its_fault():
    [game] = arena.Match(["pip", f"{OWN}:Faulty:fault=interrupts"], "duo", games=1).run(jobs=1).outcomes
    assert game.forfeits[0].cause.startswith("raised KeyboardInterrupt")


def test_an_error_of_ours_in_a_worker_reaches_the_caller(capfd):
    match = arena.Match(["pip", "pip"], "duo")
    match.opening = None
    with pytest.raises(polyblok.PolyblokError, match="game 1 failed: TypeError") as caught:
        match.run(jobs=1)
    assert "referee.py" in caught.value.__notes__[0]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("where", ["here", "jobs", "executor"])
def test_a_match_that_is_stopped_gives_its_report(where):
    stop, seen = threading.Event(), []

    def on_game(game):
        seen.append(game)
        if len(seen) == 3:
            stop.set()

    with ThreadPoolExecutor(1) as executor:
        place = {"here": {}, "jobs": {"jobs": 1}, "executor": {"executor": executor}}[where]
        report = arena.Match(["pip", "random"], "duo", games=10**9).run(**place, on_game=on_game, stop=stop)
    assert set(report.outcomes) == set(seen)
    assert report.standings[0].wins + report.standings[0].ties + report.standings[0].losses == len(seen) >= 3
    assert arena.Match(["pip", "random"]).run(stop=stop).standings[0].share_interval == (0, 1)


def test_what_only_looks_like_an_executor_is_refused():
    class Pool:
        def submit(self, *_):
            return "a ticket"

    for wrong in Pool(), 4:
        with pytest.raises(polyblok.ArgumentError, match="Executor"):
            MATCH.run(wrong)


def test_a_broken_executor_is_a_clear_error():
    match = arena.Match(["pip", f"{OWN}:Faulty:fault=dies"], "duo", games=2)
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with pool, pytest.raises(polyblok.PolyblokError, match="the executor failed"):
        match.run(pool)


def test_a_class_that_workers_cannot_import_is_a_clear_error():
    class Local(entrants.First):
        pass

    with pytest.raises(polyblok.ArgumentError, match="top level"):
        arena.Match([Local, "pip"]).run(jobs=1)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(polyblok.PolyblokError, match=r"polyblok\[cluster\]"), arena.cluster("unused"):
        pass
