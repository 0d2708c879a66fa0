"""What a seat plays for: its expected lead over its best rival, or its chance of winning."""

from __future__ import annotations

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._core.search import leads
from polyblok.bots.champion.networks import Array
from polyblok.bots.lookahead import mover
from polyblok.game.base import BaseGame
from polyblok.rules import Rules

# A side wins e times less often if it is behind by so many points for each cell that is still to play and each of its
# colors. Fitted on games of Duo and Classic at level 2.
SPREAD = 0.028
LEAST_SPREAD = 0.3  # in points: for the network's errors at the end of a game
WIN_WEIGHT, LEAD_WEIGHT = 4.0, 0.5  # between two colors: what a sure win adds to a utility, and what a point does

Value: TypeAlias = tuple[float, ...]  # The garbage collector need not follow a tuple of floats.

_PLAYABLE = bulk.AREAS.index("playable")


class Objective:
    """Turns the scores that are predicted in the search of one position into *values*.

    A value begins with each seat's utility, which it plays for, and ends with each seat's lead. Between
    two colors without cards, the utility is mostly the chance of winning. Otherwise it is the lead, listed once.

    Of several rivals, any may yet turn out best. So the best one's expected score is a smooth maximum of theirs,
    which is the smoother the more is left to play.
    """

    def __init__(self, game: BaseGame) -> None:
        sides = game.rules.sides
        # One seat stands for each side.
        self._rivals = [sorted({sides.index(sides[each]) for each in game.rivals(seat)}) for seat in range(len(sides))]
        self.has_two_sides = all(len(rivals) == 1 for rivals in self._rivals)
        # The networks know nothing of cards, so with cards they would be too sure of who wins.
        self.plays_to_win = len(game.rules.colors) == len(sides) == 2 and not game.has_hidden_cards
        self._spread = 0 if self.has_two_sides else _spread(game)

    def values(self, scores: Array, areas: NDArray[np.int32]) -> list[Value]:
        """Return a value for each position, given its predicted scores by seat and its `bulk.AREAS`."""
        if self.plays_to_win:
            return _values_between_two(scores.tolist(), areas[..., _PLAYABLE].tolist())
        return leads(scores, self._rivals, self._spread)


def _values_between_two(scores: list[list[float]], playable: list[list[int]]) -> list[Value]:
    values: list[Value] = []
    tanh, per_cell, least = math.tanh, 2 * SPREAD, 2 * LEAST_SPREAD
    for (first, second), (own, other) in zip(scores, playable, strict=True):
        lead = first - second
        utility = WIN_WEIGHT * tanh(lead / (per_cell * (own + other) + least)) + LEAD_WEIGHT * lead
        values.append((utility, -utility, lead, second - first))
    return values


def win_chance(game: BaseGame, lead: float) -> float:
    """Estimate it for the seat to move, from its expected lead. One that plays alone needs every piece placed."""
    if len((rules := game.rules).seats) == 1:
        lead += 0.5 - _least_winning_score(rules)
    return (1 + math.tanh(lead / _spread(game) / 2)) / 2


def _least_winning_score(rules: Rules) -> int:
    cells = [sum(rules.pieces[name].size for name in rules.pieces_of(color)) for color in rules.colors]
    points = [rules.scoring.points(placed=each, left=0) for each in cells]
    return (min(points) if rules.combine == "worst" else sum(points)) + sum(rules.komi)


def _spread(game: BaseGame) -> float:
    """A color has the cells of the pieces that fit to play, or of its whole hand if it has yet to open."""
    full_hands = [len(game.rules.pieces_of(color)) for color in game.rules.colors]
    table = zip(full_hands, bulk.areas(game, ["pieces_left", "cells_left", "playable"]).tolist(), strict=True)
    cells = sum(held if pieces == full_hand and playable else playable for full_hand, (pieces, held, playable) in table)
    return SPREAD * max(int(cells), 1) * len(game.rules.sides[mover(game)[1]])
