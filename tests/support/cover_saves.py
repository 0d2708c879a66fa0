"""Saves of the Cover game, made to order."""

import functools
import json
import random

import polyblok
from polyblok import bots, ladder
from tests.support.playing import DATA

UNHELPED = {"helped": False, "hint": None}


def sample(name="cover-save-2"):
    return json.loads((DATA / f"{name}.json").read_text())


def save_of(moves=(), table=1, **changes):
    stars = [1] * (table - 1) + [0] * (len(ladder.TABLES) - table + 1)
    game = {"table": table, "first": 0, "seed": 1, "moves": list(map(str, moves)), **UNHELPED, **changes}
    return {"format": "polyblok-cover", "version": 2, "progress": ladder.Progress(stars).to_data(), "game": game}


def game_of(save):
    saved = save.get("game", save)
    if "table" in saved:
        game = ladder.table(saved["table"]).new_game(saved["first"])
    else:
        game = polyblok.new_game(polyblok.rules.from_data(saved["rules"]), seed=saved["seed"])
    for move in saved["moves"]:
        game.push(move)
    return game


@functools.cache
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


def free_save(rules, moves=(), seat=0, bot="pip", seed=1):
    opponents = [bot] * (len(polyblok.rules.get(rules).seats) - 1)
    game = {"rules": rules, "seat": seat, "opponents": opponents, "seed": seed, "moves": list(map(str, moves))}
    return {"format": "polyblok-cover-free", "version": 2, **game, **UNHELPED}


def free_save_at(rules, is_wanted, seat=0):
    """The first position of some games among Pips for which `is_wanted(game)` holds."""
    for seed in range(100):
        game, bot = polyblok.new_game(rules, seed=seed), bots.create("pip", seed=seed)
        while not is_wanted(game) and not game.is_over:
            game.push(bot.choose(game))
        if is_wanted(game):
            return free_save(rules, [action for _, action in game.history], seat, seed=seed)
    raise AssertionError("no such position was found")


def deciding(phase, card=None):
    return lambda game: game.player == 0 and game.phase == phase and card in (None, game.card)


def before_the_last_move(**changes):
    """Pip is out, and the player's next piece wins the game."""
    return save_of([move for _, move in lopsided_game(loser=1)][:-1], **changes)


def ladder_save_at(table, is_wanted):
    save = free_save_at(ladder.table(table).rules.name, is_wanted)
    return save_of(save["moves"], table)
