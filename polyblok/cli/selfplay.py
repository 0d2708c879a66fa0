"""One bot in every seat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polyblok._base import files
from polyblok._base.errors import PolyblokError
from polyblok.arena import entrant
from polyblok.cli import saved_games
from polyblok.game.opening import new_game

if TYPE_CHECKING:
    from polyblok import Game, ShuffleGame


def play(rules: str, bot: str, seed: int, out: str | None = None) -> Game | ShuffleGame:
    """Play a game to its end and save it. A file or format that will not do is refused before the first move."""
    game = new_game(rules, seed=seed)
    if out is not None:
        saved_games.dump_game(game, out, bot)
        files.check_writable(out)
    (player,) = entrant.enter([bot])
    player.check(game.rules)
    policy = player.start(seed)
    try:
        while not game.is_over:
            game.push(policy.choose(game.copy()))
    except Exception as error:
        raise PolyblokError(f"{bot} failed at move {len(game.history) + 1}: {entrant.describe(error)}") from error
    finally:
        entrant.close(policy)
    if out is not None:
        files.write_whole(out, saved_games.dump_game(game, out, bot))
    return game
