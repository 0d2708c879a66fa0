"""`stop=` and `seconds=`. No test reads a real clock."""

import itertools
import queue
import threading
import time
import weakref

import pytest

import polyblok
from polyblok import bots, bulk
from polyblok.bots.champion import endgame, node, search
from tests.support.endgames import before_the_end
from tests.support.playing import random_game, skip_on_pyodide

ENDLESS = ["random", "pip", "builder", "sage:playouts=10000000", "master:playouts=10000000", "champion:seconds=3600"]


class SetAfter:
    """A stop that is set once it has been asked so many times."""

    def __init__(self, times):
        self.left = times

    def is_set(self):
        self.left -= 1
        return self.left < 0


@pytest.fixture
def ticks(monkeypatch):
    """The clock goes on by a millisecond each time that it is read."""
    clock = itertools.count()
    monkeypatch.setattr(time, "perf_counter", lambda: next(clock) / 1000)
    return clock


@pytest.mark.parametrize(("rules", "plies"), [("duo", 0), ("classic", 9), ("shuffle", 4), ("shuffle_2", 31)])
@pytest.mark.parametrize("name", ENDLESS)
def test_a_bot_that_is_stopped_or_out_of_time_still_has_a_move(name, rules, plies):
    game, stop = random_game(rules, plies), threading.Event()
    stop.set()
    for limit in {"stop": stop}, {"stop": SetAfter(5)}, {"seconds": 0}:
        assert bots.create(name, 0).choose(game, **limit) in game.legal_moves()


@pytest.mark.parametrize("name", ["pip", "builder", "sage", "champion:level=3"])
def test_a_limit_that_is_not_reached_changes_nothing(name):
    for game in random_game("duo", 6), random_game("shuffle", 4):
        unlimited = bots.create(name, 0).choose(game)
        assert bots.create(name, 0).choose(game, stop=threading.Event(), seconds=10**6) == unlimited


def test_the_solver_is_stopped_too(monkeypatch):
    monkeypatch.setattr(endgame, "SOLVABLE", 10**6)
    game = random_game("duo", 2)
    assert bots.Champion(seconds=3600).choose(game, stop=SetAfter(5)) in game.legal_moves()
    assert not bots.analyze(game, seconds=3600, stop=SetAfter(5))[0].exact


@pytest.mark.parametrize(
    ("own", "told", "taken"), [(0.2, None, 0.2), (0.2, 10, 0.2), (10, 0.25, 0.2), (None, None, 1), (None, 1.5, 1.2)]
)
def test_champion_takes_its_own_time_or_what_it_is_told(ticks, monkeypatch, own, told, taken):
    monkeypatch.setattr(search.Search, "_visit_lead", lambda _: 0)
    game = random_game("junior", 4)
    bots.Champion(0, seconds=own).choose(game, seconds=told)
    assert 0.9 * taken <= next(ticks) / 1000 <= 1.02 * taken


def test_the_clock_holds_in_an_endgame_that_is_too_long_to_solve(ticks, monkeypatch):
    monkeypatch.setattr(endgame, "SOLVABLE", 10**6)
    game = before_the_end("trigon_2", 30)
    assert bulk.solve(game, 10**5) is None
    bots.analyze(game, seconds=0.1)
    assert next(ticks) <= 102


def test_a_policy_is_given_only_what_it_names():
    class Plain(bots.Pip):
        def choose(self, game):
            return super().choose(game)

    class Timed:
        def choose(self, game, seconds=None, **others):
            self.given = seconds, others
            return game.legal_moves()[0]

    game, stop = random_game("shuffle", 4), threading.Event()
    assert bots.decide(Plain(0), game, stop=stop, seconds=1) == bots.Pip(0).choose(game)
    bots.decide(timed := Timed(), game, stop=stop, seconds=1)
    assert timed.given == (1, {})


@pytest.mark.parametrize(("limit", "cause"), [({"stop": 1}, "stop must be"), ({"seconds": -1}, "seconds must be")])
def test_a_bad_limit_is_named(limit, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        bots.Random().choose(polyblok.Game(), **limit)


def test_a_large_tree_is_freed_by_another_thread(monkeypatch):
    skip_on_pyodide()
    game, freed = random_game("duo", 4), queue.Queue()
    expected = bots.analyze(game, level=4)

    def free(roots):
        child = weakref.ref(next(filter(None, roots[0].children)))
        node.free_gradually(roots)
        freed.put((child(), threading.current_thread() is threading.main_thread()))

    monkeypatch.setattr(search, "QUICK_TO_FREE", 10)
    monkeypatch.setattr(search, "free_gradually", free)
    assert bots.analyze(game, level=4) == expected
    assert freed.get(timeout=300) == (None, False)
