"""Who chooses an engine's moves: the book, and then the bot."""

from __future__ import annotations

import copy
import functools
import random
from collections.abc import Callable
from typing import TypeAlias, cast

from polyblok import bots
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.printable import describe, describe_file_error
from polyblok._core.move import Move
from polyblok.bots.policy import AnyPolicy, ask
from polyblok.game.plain import Game
from polyblok.gtp.book import Book

BotLike: TypeAlias = str | Callable[[int], AnyPolicy]

DEFAULT_LEVEL = 4


class Player:
    """A bot's policy, and Champion's opinion of the position in which it last chose.

    Args:
        bot: None is Champion, at `DEFAULT_LEVEL` or for as long as a clock allows.
        seed: The first policy's.

    Attributes:
        candidates: Returns the moves of the position of the last choice. It searches when it is first called.
    """

    def __init__(self, bot: BotLike | None, seed: int) -> None:
        if not (bot is None or isinstance(bot, str) or callable(bot)):
            raise ArgumentError(f"expected a bot's name, or a function from a seed to a policy, not {brief(bot)}")
        self._bot = bot
        self._policy, self._rng = self._new_policy(seed), random.Random(seed)
        self.candidates: Callable[[], list[bots.Candidate]] = list

    def restart(self, seed: int) -> None:
        policy = self._new_policy(seed)
        self.close()
        self._policy, self._rng = policy, random.Random(seed)

    def close(self) -> None:
        getattr(self._policy, "close", lambda: None)()

    def choose(self, game: Game, seconds: float | None, book: Book | None, simulations: int) -> Move:
        """Return a legal move. Champion takes `simulations`, unless they are 0, in place of its own budget."""
        policy = self._policy
        if isinstance(policy, bots.Champion) and (simulations or (self._bot is None and seconds is not None)):
            policy = bots.Champion(self._rng.getrandbits(64), simulations=simulations or None)
        # A twin repeats the search if it is asked about, and does not disturb what follows from the seed.
        twin = copy.deepcopy(policy) if type(policy) is bots.Champion else None
        known = book.moves(game) if book else []
        move = self._rng.choice(known) if known else game.rules.move(ask(policy, game.copy(), seconds=seconds))
        if refusal := game.explain(move):
            raise refusal.error()
        self.candidates = functools.cache(lambda: _candidates(game, twin, move))
        return move

    def forget(self) -> None:
        self.candidates = list

    def _new_policy(self, seed: int) -> bots.Policy:
        bot = f"champion:level={DEFAULT_LEVEL}" if self._bot is None else self._bot
        try:
            return bots.create(bot, seed) if isinstance(bot, str) else cast(bots.Policy, bot(seed))
        except Exception as error:
            raise ArgumentError(f"cannot start the bot: {cause_of(error)}") from error


def _candidates(game: Game, twin: bots.Champion | None, chosen: Move) -> list[bots.Candidate]:
    """Best first. Champion's own choice leads also where a search by the clock does not repeat itself."""
    found = (twin or bots.Champion(0, level=DEFAULT_LEVEL)).analyze(game, len(game.legal_moves()))
    return sorted(found, key=lambda each: each.move != chosen) if twin else found


def cause_of(error: Exception) -> str:
    return describe_file_error(error) or describe(error)
