"""The bots that do not look at the board."""

from __future__ import annotations

from collections.abc import Sequence

from polyblok._base.stopping import Deadline
from polyblok._core.movelist import MoveList
from polyblok.bots.lookahead import after_turns, mover
from polyblok.bots.policy import Bot
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


class Random(Bot):
    """Plays a uniformly random legal move.

    Args:
        seed: The random seed.
    """

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        return self._rng.choice(options)


class Pip(Bot):
    """Places one of the largest pieces that fit, at random. In Shuffle it picks the card that puts down the most cells.

    Args:
        seed: The random seed.
    """

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        if isinstance(options, MoveList):
            gains = [move.size for move in options]
        else:
            color, _ = mover(game)
            gains = [trial.points(color) for trial in after_turns(game, options, self, self._rng, deadline)]
        best = max(gains)
        return options[self._rng.choice([index for index, gain in enumerate(gains) if gain == best])]
