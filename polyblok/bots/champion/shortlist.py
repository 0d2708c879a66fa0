"""Which of a position's placements are evaluated, and in what order."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok.bots.champion.networks import Array

Ids: TypeAlias = NDArray[np.int32]

LONGEST = 256  # placements, which bounds a node's memory
HISTORY_DECAY, HISTORY_RATE = 0.9, 0.25  # the weights of a placement's last correction and of its newest error


class Shortlist:
    """Hands out a position's placements a few at a time, by their scores from the policy network.

    A placement that the network underrates in one position is likely to be underrated in the others of a tree, which
    differ by a few pieces. So their shortlists share a `history`: by id, a correction to the score.

    Attributes:
        left: How many have not been evaluated.
    """

    __slots__ = ("_history", "_ids", "_offset", "_scores", "left")

    def __init__(self, ids: Ids, scores: Array, history: Array) -> None:
        if len(ids) > LONGEST:
            best = (scores + history.take(ids)).argpartition(-LONGEST)[-LONGEST:]
            ids, scores = ids.take(best), scores.take(best)
        self._ids, self._scores, self._history, self.left = ids, scores, history, len(ids)
        self._offset: float | None = None  # by which the first placements' leads exceeded their corrected scores

    def evaluate_next(
        self, count: int, evaluate: Callable[[Ids], list[list[float]]], lead: int
    ) -> tuple[list[int], list[list[float]]]:
        """Return the ids of the most promising placements that are left, and their values.

        Their corrections move toward how much better they are evaluated than they were scored. `lead` is the index
        of the mover's lead in a value.
        """
        count, corrected = min(count, self.left), self._scores + self._history.take(self._ids)
        best = corrected.argpartition(-count)[-count:]
        self._scores.put(best, -np.inf)
        self.left -= count
        ids = self._ids.take(best)
        values = evaluate(ids)
        errors = list(map(operator.sub, [value[lead] for value in values], corrected.take(best).tolist()))
        if self._offset is None:
            self._offset = sum(errors) / count
        options, corrections = ids.tolist(), self._history.data  # Single items cost less there than in the array.
        for each, error in zip(options, errors, strict=True):
            corrections[each] = HISTORY_DECAY * corrections[each] + HISTORY_RATE * (error - self._offset)
        return options, values
