"""Looking ahead without touching the caller's game, and without seeing a hidden card."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

from polyblok import Game, Rules
from polyblok.bots.policy import Policy


def imagine(game: Any, chance: random.Random) -> Any:
    """Return a copy to search on. The cards that the deciding seat has not seen are dealt afresh."""
    return game.copy() if isinstance(game, Game) else game.redeal(game.player, chance.getrandbits(64))


def is_mid_turn(game: Any) -> bool:
    """Tell whether a card has been played and its turn still has a decision to come."""
    return not isinstance(game, Game) and not game.is_over and (game.card is not None or game.phase == "pick")


def moves_a_rivals_piece(game: Any) -> bool:
    """Tell whether the placement that is due is Warp's, of a piece that scores for a rival."""
    return getattr(game, "phase", None) == "relocate" and game.placing is not game.rules.shared


def after_turn(game: Any, option: Any, policy: Policy, chance: random.Random) -> Any:
    """Return an imagined game after an option, and after what `policy` does with the rest of that turn."""
    trial = imagine(game, chance)
    trial.push(option)
    while is_mid_turn(trial):
        trial.push(policy.choose(trial))
    return trial


def rivals_of(rules: Rules, seat: int) -> list[int]:
    """Return the seats that are not on a seat's side."""
    return [other for other, side in enumerate(rules.sides) if side != rules.sides[seat]]


def lead(scores: Sequence[int], seat: int, rivals: list[int]) -> int:
    """Return how far a seat is ahead of its best rival."""
    return scores[seat] - max([scores[rival] for rival in rivals], default=0)
