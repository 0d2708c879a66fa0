"""Saves of the Cover game, made to order."""

import json

from polyblok import bots, ladder
from tests.playing import DATA


def sample():
    return json.loads((DATA / "cover-save-1.json").read_text())


def save_of(moves=(), table=1, **changes):
    stars = [1] * (table - 1) + [0] * (len(ladder.TABLES) - table + 1)
    game = {"table": table, "first": 0, "seed": 1, "moves": list(map(str, moves)), "helped": False, **changes}
    return {"format": "polyblok-cover", "version": 1, "progress": ladder.Progress(stars).to_data(), "game": game}


def game_of(save):
    game = ladder.table(save["game"]["table"]).new_game(save["game"]["first"])
    for move in save["game"]["moves"]:
        game.push(move)
    return game


def lopsided_game(loser):
    """The moves of a game at table 1, in which one color spends its smallest pieces first and is out early."""
    for seed in range(100):
        game, pip = ladder.table(1).new_game(), bots.create("pip", seed=seed)
        while not game.is_over:
            game.push(min(game.legal_moves()) if game.player == loser else pip.choose(game))
        if all(color != loser for color, _ in game.history[-2:]) and loser not in game.result().winners:
            return game.history
    raise AssertionError("no lopsided game was found")
