"""Bots that try their best ideas out."""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.arguments import read_count
from polyblok._base.stopping import Deadline
from polyblok.bots.builder import Builder
from polyblok.bots.lookahead import after_turns, leads_of, mover
from polyblok.bots.policy import Bot
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


class Sage(Bot):
    """Runs a few playouts from each of Builder's best moves, and plays the move with the best results for its side.

    In Shuffle the playouts use cards too. The unseen ones are reshuffled.

    Args:
        seed: The random seed.
        ideas: How many moves to try.
        playouts: How many games to play from each.
        size: As for `Builder`. The three weights rank the ideas and steer the playouts.
        kept: As for `Builder`.
        taken: As for `Builder`.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        ideas: int = 6,
        playouts: int = 3,
        size: float = 4,
        kept: float = 1,
        taken: float = 4,
    ) -> None:
        super().__init__(seed)
        self._ideas, self._playouts = read_count(ideas, "ideas", 1), read_count(playouts, "playouts", 1)
        self._builder = Builder(self._rng.getrandbits(64), size=size, kept=kept, taken=taken)
        self._weights = bulk.Weights(self._builder._weights)

    def _arguments(self) -> dict[str, float | None]:
        return {"ideas": self._ideas, "playouts": self._playouts, **self._builder._arguments()}

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        ideas = self._builder._best(game, options, self._ideas, deadline)
        if len(ideas) == 1 or deadline.is_set():
            return ideas[0]
        _, seat = mover(game)
        if game.has_hidden_cards:
            seed = self._rng.getrandbits(64)
            ends = [self._scores_on_deals(game, idea, seed, deadline) for idea in deadline.limit(ideas)]
        else:
            trials = after_turns(game, ideas, self._builder, self._rng, deadline)
            ends = [self._scores(trial, self._playouts, self._rng.getrandbits(64), deadline) for trial in trials]
        leads = [leads_of(game, scores)[:, seat].mean() for scores in ends]
        return ideas[leads.index(max(leads))]

    def _scores(self, game: BaseGame, playouts: int, seed: int, deadline: Deadline) -> NDArray[np.int32]:
        return bulk.playouts(game, self._weights, playouts, seed=seed, stop=deadline).scores

    def _scores_on_deals(self, game: BaseGame, idea: Action, seed: int, deadline: Deadline) -> NDArray[np.int32]:
        """Each playout has a deal of its own. All ideas get the same ones, or the luck of the cards would rank them."""
        [trial] = after_turns(game, [idea], self._builder, random.Random(seed), deadline)
        seat, seeds = game.player, deadline.limit(range(seed, seed + self._playouts))
        return np.concatenate([self._scores(trial.redeal(seat, each), 1, each, deadline) for each in seeds])


class Master(Sage):
    """A `Sage` with more ideas and more playouts. It takes the same arguments."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        ideas: int = 16,
        playouts: int = 8,
        size: float = 4,
        kept: float = 1,
        taken: float = 4,
    ) -> None:
        super().__init__(seed, ideas=ideas, playouts=playouts, size=size, kept=kept, taken=taken)
