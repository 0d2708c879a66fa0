"""One bot in every seat."""

from __future__ import annotations

from polyblok._base import files
from polyblok.arena import entrant
from polyblok.cli import saved_games
from polyblok.game.base import BaseGame
from polyblok.game.opening import new_game


def play(rules: str, bot: str, seed: int, out: str | None = None) -> BaseGame:
    """Play a game to its end and save it. A file or format that will not do is refused before the first move."""
    game = new_game(rules, seed=seed)
    if out is not None:
        saved_games.dump_game(game, out, bot)
        files.check_writable(out)
    (player,) = entrant.enter([bot])
    policy = player.start_for(game.rules, seed)
    try:
        while not game.is_over:
            with entrant.blamed(bot, game):
                game.push(policy.choose(game.copy()))
    finally:
        entrant.close(policy)
    if out is not None:
        files.write_whole(out, saved_games.dump_game(game, out, bot))
    return game
