"""A tree search whose values are leads in points, one for each seat. Each seat plays for its own."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.cards import Phase
from polyblok._core.move import Move
from polyblok.bots.champion.networks import Array, networks_for
from polyblok.bots.turns import leads_now, mover, moves_a_rivals_piece
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action

Option: TypeAlias = Action | int
Ids: TypeAlias = NDArray[np.int32]

ROOT_WIDTH = 48  # placements that are evaluated at once at the root
WIDTH = 16  # at any other node, and at each widening
WIDENING = 3  # a node has at least so many options, times the square root of its visits
MAX_OPTIONS = 160
TEMPERATURE = 1.5  # in points: an option that is evaluated so much worse is explored e times less
C_PUCT = 3.0  # in points: the weight of the exploration term
ROOT_NOISE = 0.1  # in points: added to the root's first values, so that the seed breaks ties


class SearchNode:
    """A position, with an entry in each list and array for each option that has been evaluated.

    Most nodes are never visited again, so the lists are filled at the second visit. Leads by seat are plain lists,
    which for so few numbers cost less than arrays.

    Attributes:
        seat: The one that decides, or None if the game is over.
        options: What `push` takes, a placement as its id.
        waiting: The moves that are no options yet, the most promising first.
        predictions: The value network's leads by seat after each option.
        values: Each option's leads by seat: the prediction, until the option has a node of its own.
        tries: One more than the visits to each option.
        value: The node's own leads, halfway between its best option's and the mean of all that it has seen.
            The first alone would follow the network's errors, and the second be slow to react to a refutation.
    """

    def __init__(self, seat: int | None, moves: Ids | list[Option], predictions: Array) -> None:
        self.seat, self.waiting, self.predictions = seat, moves, predictions
        self.value: list[float] = predictions[predictions[:, seat or 0].argmax()].tolist()
        self._total, self.visits = self.value, 1

    def open(self) -> None:
        """Make options of the moves that were evaluated."""
        self.options: list[Option] = []
        self.values: list[list[float]] = []
        self.tries: list[int] = []
        self.children: list[SearchNode | None] = []
        self._add_options(self.predictions)

    def widen(self, predictions: Array) -> None:
        """Make options of the next moves."""
        self.predictions = np.concatenate([self.predictions, predictions])
        self._add_options(predictions)

    def _add_options(self, predictions: Array) -> None:
        count = len(predictions)
        moves, self.waiting = self.waiting[:count], self.waiting[count:]
        self.options += moves if isinstance(moves, list) else moves.tolist()
        self.values += predictions.tolist()
        self.tries += [1] * count
        self.children += [None] * count
        own = self.predictions[:, self.seat]
        odds = np.exp((own - own.max()) / TEMPERATURE, dtype=float)
        self._priors = odds * (C_PUCT / odds.sum())
        self._bonuses = self._priors / self.tries
        self._own_values = np.array([leads[self.seat or 0] for leads in self.values])

    def select(self) -> int:
        """Return the option to explore next, by the PUCT rule."""
        return int((self._bonuses * math.sqrt(self.visits) + self._own_values).argmax())

    def update(self, index: int, value: list[float], seen: list[float]) -> None:
        """Take in an option's new value, and what was seen at the end of its line."""
        self.values[index] = value
        self._own_values[index] = value[self.seat or 0]
        self.tries[index] += 1
        self._bonuses[index] = self._priors[index] / self.tries[index]
        visits = self.visits = self.visits + 1
        self._total = list(map(operator.add, self._total, seen))
        best = self.values[self._own_values.argmax()]
        self.value = [(best[seat] + total / visits) / 2 for seat, total in enumerate(self._total)]

    def main_line(self) -> list[Option]:
        """Return the options that were explored most, from here on."""
        line: list[Option] = []
        node: SearchNode | None = self
        while node and node.seat is not None:
            if node.visits == 1:
                return [*line, node.waiting[node.predictions[:, node.seat].argmax()]]
            index = int(np.lexsort((node._own_values, np.array(node.tries)))[-1])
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


class Tree:
    """The search of one game in which every card is known. It changes the game as it goes.

    Given `moves`, the root has those options and no others.
    """

    def __init__(self, game: BaseGame, rng: random.Random, moves: Sequence[Action] | None = None) -> None:
        self.game = game
        self.policy_network, self.value_network = networks_for(game.rules)
        self.root = self._node(ROOT_WIDTH) if moves is None else self._node_of(moves)
        self.root.predictions[:, self.root.seat] += [rng.gauss(0, ROOT_NOISE) for _ in self.root.predictions]

    def simulate(self, first: int | None = None) -> None:
        """Follow PUCT to a new node, evaluate its placements, and update the nodes above it.

        Given `first`, it begins with the root's option of that index.
        """
        game, node = self.game, self.root
        path: list[tuple[SearchNode, int]] = []
        while node.seat is not None:
            if node.visits == 1:
                node.open()
            if len(node.options) < WIDENING * math.sqrt(node.visits) and len(node.waiting):
                node.widen(self._evaluate(node.waiting[:WIDTH]))
            index = node.select() if path or first is None else first
            path.append((node, index))
            game.push(node.options[index])
            known = node.children[index]
            child = node.children[index] = known or self._node(WIDTH)
            node = child
            if known is None and game.placing is not None:  # A card is evaluated by the placements after it.
                break
        seen = node.value
        for parent, index in reversed(path):
            game.pop()
            parent.update(index, node.value, seen)
            node = parent

    def _node(self, width: int) -> SearchNode:
        game = self.game
        if game.is_over:
            return SearchNode(None, [], leads_now(game)[None])
        if (placing := game.placing) is None:
            return self._node_of(game.legal_moves())
        _, seat = mover(game)
        ids = game.legal_moves(placing).ids
        if len(ids) > width:
            priorities = self.policy_network.scores(game, placing, ids)
            ids = ids[np.argsort(priorities if moves_a_rivals_piece(game) else -priorities)[:MAX_OPTIONS]]
        return SearchNode(seat, ids, self._evaluate(ids[:width]))

    def _node_of(self, moves: Sequence[Action]) -> SearchNode:
        """Only the search can tell the decisions about cards apart, or what a pass does."""
        game, (color, seat) = self.game, mover(self.game)
        ids = [move.id for move in moves if isinstance(move, Move)]
        others = [move for move in moves if not isinstance(move, Move)]
        values = [self._evaluate(np.array(ids, np.int32))] if ids else []
        if others:
            last_to_place = color if game.placing is not None else game.rules.colors[color - 1]
            leads = self.value_network.leads(game, bulk.areas(game, bulk.AREAS)[None], last_to_place)
            values.append(leads.repeat(len(others), 0))
        return SearchNode(seat, [*ids, *others], np.concatenate(values))

    def _evaluate(self, ids: Ids | list[Option]) -> Array:
        game = self.game
        last_to_place, _ = mover(game)
        if game.phase is Phase.RELOCATE:  # After Warp's piece is down, the color on turn has yet to place its own.
            last_to_place = game.rules.colors[last_to_place - 1]
        return self.value_network.leads(game, bulk.areas(game, bulk.AREAS, ids), last_to_place)
