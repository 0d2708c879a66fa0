"""Looking ahead without touching the caller's game, and without seeing a hidden card."""

from __future__ import annotations

import functools
import random
from collections.abc import Iterable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import Card, Phase
from polyblok._base.color import Color
from polyblok._base.stopping import Deadline
from polyblok.bots.policy import Bot
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action

Number = TypeVar("Number", np.int32, np.float32)


def mover(game: BaseGame) -> tuple[Color, int]:
    """Return the color and the seat to move, in a game that is running."""
    color, seat = game.turn, game.player
    assert color is not None
    assert seat is not None
    return color, seat


def determinized(game: BaseGame, rng: random.Random) -> BaseGame:
    """Return a copy to search on. The cards that the deciding seat has not seen are dealt again."""
    # Without cards no number is drawn, which is part of what a seed promises.
    return game.redeal(game.player, rng.getrandbits(64)) if game.has_hidden_cards else game.copy()


def moves_a_rivals_piece(game: BaseGame) -> bool:
    """Tell whether the placement that is due is Warp's, of a piece that scores for a rival."""
    return game.phase is Phase.RELOCATE and game.placing is not game.rules.shared


def sides_in_play(game: BaseGame) -> dict[tuple[Color, ...], int]:
    """Return the sides that can still win, each with one of its seats."""
    return {side: seat for seat, side in enumerate(game.rules.sides) if seat not in game.resigned}


def leads_of(game: BaseGame, scores: NDArray[Number]) -> NDArray[Number]:
    """Return each seat's score minus its best rival's, for a table of scores with a column for each seat."""
    rivals = tuple(map(game.rivals, range(scores.shape[1])))
    leads: NDArray[Number] = scores - scores[:, _rival_table(rivals)].max(2) if rivals[0] else scores
    return leads


def leads_now(game: BaseGame) -> NDArray[np.float32]:
    """Return each seat's present score minus its best rival's."""
    leads: NDArray[np.float32] = leads_of(game, np.array([game.scores()], np.float32))[0]
    return leads


@functools.cache
def _rival_table(rivals: tuple[tuple[int, ...], ...]) -> NDArray[np.intp]:
    """A row for each seat. One with fewer rivals than another repeats them."""
    return np.array([np.resize(each, max(map(len, rivals))) for each in rivals], np.intp)


def after_turns(
    game: BaseGame, options: Iterable[Action], bot: Bot, rng: random.Random, deadline: Deadline
) -> Iterator[BaseGame]:
    """Yield a determinized copy after each option and after what the bot does with the rest of that turn.

    It ends at the deadline, but not before the first.
    """
    for option in deadline.limit(options):
        trial = determinized(game, rng)
        trial.push(option)
        while trial.card is not None:
            if trial.phase is Phase.PICK and Card.DRAW_2 in (drawn := trial.legal_moves()):
                # To weigh a further Draw 2 against the other card would double the work at each link of a chain.
                trial.push(next((card for card in drawn if card is not Card.DRAW_2), Card.DRAW_2))
            else:
                trial.push(bot._choose(trial, trial.legal_moves(), deadline))
        yield trial
