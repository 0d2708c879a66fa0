"""One bot in every seat."""

from __future__ import annotations

import random
from contextlib import closing

from polyblok._base import files
from polyblok._base.errors import IS_PYODIDE, PolyblokError
from polyblok.arena.player import Player, Watcher
from polyblok.arena.running.jobs import Jobs
from polyblok.arena.running.worker import CrashError
from polyblok.bots.users.seeding import as_random_module
from polyblok.engines import entrant
from polyblok.engines.seeds import bot_seed
from polyblok.files import contents
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import Rules


def play(rules: Rules, bot: str, seed: int, out: str | None = None) -> BaseGame:
    """Play a game to its end and save it. A file or format that will not do is refused before the first move."""
    game: BaseGame = new_game(rules, seed=seed)
    if out is not None:
        contents(game, out, [bot] * len(game.rules.seats))
        files.check_writable(out)
    (player,), seed = entrant.enter([bot]), bot_seed(game, seed)
    in_worker = player.is_program and not IS_PYODIDE
    game = _play_in_worker(player, game, seed) if in_worker else _play(player, game, seed, Watcher())
    if out is not None:
        files.write_whole(out, contents(game, out, [bot] * len(game.rules.seats)))
    return game


def _play_in_worker(bot: entrant.Entrant, game: BaseGame, seed: int) -> BaseGame:
    """As in a match, so that a user's code can disturb neither the output nor the end of the command."""
    with Jobs(1) as jobs:
        try:
            return jobs.call("the game", _play, bot, game, seed)
        except CrashError as crash:
            raise PolyblokError(f"{bot.name} {crash}") from None


def _play(bot: entrant.Entrant, game: BaseGame, seed: int, watcher: Watcher) -> BaseGame:
    with closing(Player(bot, 0, None, watcher)) as player, as_random_module(random.Random(seed)):
        with bot.starting(game.rules):
            player.start(seed, 0)
        while not game.is_over:
            game.push(entrant.move_of(bot.name, player, game))
    return game
