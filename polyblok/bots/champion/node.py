"""A position in the search tree. Its values are those of `Objective`: each seat plays for its own entry."""

from __future__ import annotations

import math
import operator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok.rules.actions import Action

Option: TypeAlias = Action | int
Ids: TypeAlias = NDArray[np.int32]

TEMPERATURE = 1.5  # in points: an option that is evaluated so much worse is explored e times less
C_PUCT = 3.0  # in points: the weight of the exploration term


class SearchNode:
    """A position, with an entry in each list for each option that has been evaluated.

    Many nodes are never visited again, so most lists are filled at the second visit. For so few numbers, lists cost
    less than arrays.

    Attributes:
        seat: The one that decides, or None if the game is over.
        options: What `push` takes, a placement as its id.
        waiting: The moves that are no options yet, the most promising first.
        values: Each option's value: the prediction, until the option has a node of its own.
        tries: One more than the visits to each option.
        value: The node's own, halfway between its best option's and the mean of all that it has seen.
            The first alone would follow the network's errors, and the second be slow to react to a refutation.
    """

    def __init__(self, seat: int | None, moves: Ids | list[Option], predictions: list[list[float]]) -> None:
        self.seat, self.waiting, self.values = seat, moves, predictions
        self.value = max(predictions, key=operator.itemgetter(seat or 0))
        self._total, self.visits = self.value, 1

    def open(self) -> None:
        """Make options of the moves that were evaluated."""
        self.options: list[Option] = []
        self.tries: list[int] = []
        self.children: list[SearchNode | None] = []
        self._predicted: list[float] = []
        self._own_values: list[float] = []
        predictions, self.values = self.values, []
        self.widen(predictions)

    def widen(self, predictions: list[list[float]]) -> None:
        """Make options of the next moves."""
        count, seat = len(predictions), self.seat or 0
        moves, self.waiting = self.waiting[:count], self.waiting[count:]
        own = [value[seat] for value in predictions]
        self.options += moves if isinstance(moves, list) else moves.tolist()
        self.values += predictions
        self.tries += [1] * count
        self.children += [None] * count
        self._predicted += own
        self._own_values += own
        best = max(self._predicted)
        odds = [math.exp((each - best) / TEMPERATURE) for each in self._predicted]
        scale = C_PUCT / sum(odds)
        self._bonuses = [each * scale / tries for each, tries in zip(odds, self.tries, strict=True)]

    def select(self) -> int:
        """Return the option to explore next, by the PUCT rule."""
        weight, bonuses = math.sqrt(self.visits), self._bonuses
        best, highest = 0, -math.inf
        for index, value in enumerate(self._own_values):
            if (bound := value + weight * bonuses[index]) > highest:
                best, highest = index, bound
        return best

    def update(self, index: int, value: list[float], seen: list[float]) -> None:
        """Take in an option's new value, and what was seen at the end of its line."""
        own, tries = self._own_values, self.tries[index]
        self.values[index], own[index] = value, value[self.seat or 0]
        self.tries[index] = tries + 1
        self._bonuses[index] *= tries / (tries + 1)
        visits = self.visits = self.visits + 1
        self._total = list(map(operator.add, self._total, seen))
        best = self.values[own.index(max(own))]
        self.value = [(best[entry] + total / visits) / 2 for entry, total in enumerate(self._total)]

    def main_line(self) -> list[Option]:
        """Return the options that were explored most, from here on."""
        line: list[Option] = []
        node: SearchNode | None = self
        while node and node.seat is not None:
            if node.visits == 1:
                return [*line, node.waiting[node.values.index(node.value)]]
            ranks = list(zip(node.tries, node._own_values, strict=True))
            index = ranks.index(max(ranks))
            line.append(node.options[index])
            node = node.children[index]
        return line


def free_gradually(nodes: list[SearchNode]) -> None:
    """Free these nodes and all below them one by one, so that other threads can run in between."""
    while nodes:
        node = nodes.pop()
        if node.visits > 1:
            nodes += filter(None, node.children)
            node.children.clear()
