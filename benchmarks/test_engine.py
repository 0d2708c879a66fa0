"""The engine's calls on fixed positions. Each checks its answer, so a fast wrong one cannot pass.

polyblok/cli/positions.json has an opening, a middle and an end position for each board: the moves that lead to it,
its number of legal moves, and its perft count at a given depth.
"""

import json
import pickle
import random
from pathlib import Path

import pytest

import polyblok

POSITIONS = json.loads((Path(__file__).parents[1] / "polyblok/cli/positions.json").read_text())
BOARDS = list(dict.fromkeys(position["rules"] for position in POSITIONS))


@pytest.fixture(params=POSITIONS, ids=lambda position: f"{position['rules']}-{position['phase']}")
def position(request):
    return request.param


@pytest.fixture
def game(position):
    game = polyblok.Game(position["rules"])
    for move in position["moves"]:
        game.push(move)
    return game


def test_count(benchmark, game, position):
    assert benchmark(lambda: len(game.legal_moves())) == position["legal"]


def test_list_moves(benchmark, game, position):
    assert len(benchmark(lambda: list(game.legal_moves()))) == position["legal"]


def test_list_ids(benchmark, game, position):
    assert len(benchmark(lambda: game.legal_moves().ids)) == position["legal"]


def test_push_and_pop(benchmark, game):
    move = max(game.legal_moves())

    def push_and_pop():
        game.push(move)
        return game.pop()

    assert benchmark(push_and_pop) == move


def test_copy(benchmark, game):
    assert benchmark(game.copy).key == game.key


def test_key(benchmark, game):
    assert benchmark(lambda: game.key) == game.copy().key


def test_cells(benchmark, game):
    move = max(game.legal_moves())
    assert len(benchmark(lambda: move.cells)) == move.size


def test_push_text_and_pop(benchmark, game):
    text = str(max(game.legal_moves()))

    def push_and_pop():
        game.push(text)
        return game.pop()

    assert str(benchmark(push_and_pop)) == text


def test_unpickle(benchmark, game):
    assert benchmark(pickle.loads, pickle.dumps(game)).key == game.key


@pytest.mark.parametrize("shortcut", [False, True], ids=["plain", "shortcut"])
def test_perft(benchmark, game, position, shortcut):
    assert benchmark(game.perft, position["depth"], shortcut=shortcut) == position["perft"]


def test_1000_playouts(benchmark, game):
    points = benchmark(game.playouts, 1000)
    assert (points >= [game.points(color) for color in game.rules.colors]).all()


@pytest.mark.parametrize("shortcut", [False, True], ids=["plain", "shortcut"])
def test_classic_perft_5_from_the_start(benchmark, shortcut):
    assert benchmark(polyblok.Game().perft, 5, shortcut=shortcut) == 1_898_244_648


@pytest.mark.parametrize("name", [*BOARDS, "race", "obstacles_3", "shuffle"])
def test_100_games_of_the_python_loop(benchmark, name):
    def play():
        rng = random.Random(0)
        for seed in range(100):
            game = polyblok.new_game(name, seed=seed)
            while not game.is_over:
                game.push(rng.choice(game.legal_moves()))
        return game

    assert benchmark(play).result().winners
