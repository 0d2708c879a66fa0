"""Endgames, and their values by trying every line."""

from tests.support.playing import random_game


def before_the_end(rules, plies, seed=0):
    game = random_game(rules, seed=seed)
    for _ in range(plies):
        game.pop()
    return game


def minimax(game, seat):
    sides = game.rules.sides
    if game.is_over:
        scores = game.scores()
        return scores[seat] - max((s for s, side in zip(scores, sides, strict=True) if side != sides[seat]), default=0)
    leads = []
    for move in game.legal_moves():
        game.push(move)
        leads.append(minimax(game, seat))
        game.pop()
    return max(leads) if sides[game.player] == sides[seat] else min(leads)
