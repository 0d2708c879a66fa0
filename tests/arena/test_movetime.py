import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import polyblok
from polyblok import arena
from polyblok.arena.running import worker
from tests.support import entrants
from tests.support.entrants import OWN

LATE = "ran out of time: it did not answer within 0.5 s"


def forfeits(fault, games=1, **where):
    match = arena.Match({"late": f"{OWN}:Faulty:fault={fault}", "pip": "pip"}, "duo", games=games, movetime=0.5)
    return [one for game in match.run(**where).outcomes for one in game.forfeits]


def test_a_bot_that_hangs_forfeits_on_any_executor():
    with ThreadPoolExecutor(1) as executor:
        assert forfeits("sleeps", executor=executor) == [arena.Forfeit("late", 4, LATE)]


def test_a_bot_in_an_endless_loop_forfeits_and_is_stopped():
    before = set(threading.enumerate())
    assert forfeits("spins") == [arena.Forfeit("late", 4, LATE)]
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.parametrize(("fault", "plies"), [("sleeps", [4, 5]), ("holds_gil", [4])])
def test_in_a_job_a_bot_that_hangs_forfeits_and_the_match_goes_on(fault, plies, monkeypatch):
    monkeypatch.setattr(worker, "_STUCK_SECONDS", 0.7)
    assert forfeits(fault, len(plies), jobs=1) == [arena.Forfeit("late", ply, LATE) for ply in plies]


def test_starting_does_not_count():
    [game] = arena.Match([f"{OWN}:Unruly:fault=slow", "pip"], "duo", games=1, movetime=0.5).run().outcomes
    assert game.forfeits == ()


def test_a_bot_that_asks_is_told_its_time_and_stays_in_one_thread():
    told = set()

    class Timed(entrants.First):
        def __init__(self):
            self.thread = threading.current_thread()

        def choose(self, game, seconds=None):
            told.add((seconds, threading.current_thread() is self.thread))
            return super().choose(game)

    for movetime in None, 60:
        arena.Match([Timed, entrants.First], "duo", games=1, movetime=movetime).run()
    assert told == {(None, True), (60, True)}


@pytest.mark.parametrize("movetime", [0, -1, float("nan"), float("inf"), "1", True])
def test_a_senseless_time_is_refused(movetime):
    with pytest.raises(polyblok.ArgumentError, match="movetime"):
        arena.Match(["pip", "pip"], movetime=movetime)
