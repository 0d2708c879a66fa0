"""Looking ahead without touching the caller's game, and without seeing a hidden card."""

from __future__ import annotations

import random

from polyblok._base.cards import Phase
from polyblok._base.color import Color
from polyblok.bots.policy import Policy
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


def mover(game: BaseGame) -> tuple[Color, int]:
    """Return the color on turn and the seat that decides, in a game that is running."""
    color, seat = game.turn, game.player
    assert color is not None
    assert seat is not None
    return color, seat


def determinized(game: BaseGame, rng: random.Random) -> BaseGame:
    """Return a copy to search on. The cards that the deciding seat has not seen are dealt afresh."""
    # Without cards no number is drawn: that would change the games that released seeds give.
    return game.redeal(game.player, rng.getrandbits(64) if game.rules.deck else None)


def moves_a_rivals_piece(game: BaseGame) -> bool:
    """Tell whether the placement that is due is Warp's, of a piece that scores for a rival."""
    return game.phase is Phase.RELOCATE and game.placing is not game.rules.shared


def after_turn(game: BaseGame, option: Action, policy: Policy, rng: random.Random) -> BaseGame:
    """Return a determinized copy after an option, and after what `policy` does with the rest of that turn."""
    trial = determinized(game, rng)
    trial.push(option)
    while trial.card is not None:
        trial.push(policy.choose(trial))
    return trial
