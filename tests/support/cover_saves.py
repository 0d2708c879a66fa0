"""Saves of the Cover game, made to order."""

import json
import random

from polyblok import ladder
from tests.support.playing import DATA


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
    """The history of a game at table 1 in which the loser is out after a move of its own, and the other plays on."""
    for seed in range(100):
        game, rng, out_at = ladder.table(1).new_game(), random.Random(seed), None
        while not game.is_over:
            moves = sorted(game.legal_moves())
            if game.player == loser:
                game.push(moves[0])
                out_at = None if game.can_move(loser) else len(game.history)
            else:
                game.push(rng.choice(moves[-20:]))
        if out_at and len(game.history) >= out_at + 2 and loser not in game.result().winners:
            return game.history
    raise AssertionError("no lopsided game was found")
