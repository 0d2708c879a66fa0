"""A tree search whose values are leads in points, one for each seat. Each seat plays for its own."""

from __future__ import annotations

import math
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

_NO_IDS = np.empty(0, np.int32)


class SearchNode:
    """A position, with a row in each list and array for each option that has been evaluated.

    Attributes:
        seat: The one that decides, or None if the game is over.
        options: What `push` takes, a placement as its id.
        waiting: The ids of the placements that are no options yet, the most promising first.
        predictions: The value network's lead for `seat` after each option.
        values: Each option's leads by seat: the value network's, until the option has a node of its own.
        tries: One more than the visits to each option.
        value: The node's own leads, halfway between its best option's and the mean of all that it has seen.
            The first alone would follow the network's errors, and the second be slow to react to a refutation.
    """

    def __init__(self, seat: int | None, options: list[Option], values: Array, waiting: Ids = _NO_IDS) -> None:
        self.seat, self.options, self.values, self.waiting = seat, options, values, waiting
        self.predictions = values[:, seat or 0].copy()
        self.value = self.total = values[self.predictions.argmax()].copy()
        self.children: list[SearchNode | None] = [None] * len(options)
        self.tries = np.ones(len(options), np.float32)
        self.visits = 1
        self.priors: Array | None = None  # Most nodes are never visited again, and need none.

    def widen(self, values: Array) -> None:
        """Make options of the next placements that are waiting."""
        count = len(values)
        self.options, self.waiting = self.options + self.waiting[:count].tolist(), self.waiting[count:]
        self.values = np.concatenate([self.values, values])
        self.predictions = np.concatenate([self.predictions, values[:, self.seat]])
        self.tries = np.concatenate([self.tries, np.ones(count, np.float32)])
        self.children += [None] * count
        self.priors = None

    def select(self) -> int:
        """Return the option to explore next, by the PUCT rule."""
        if self.priors is None:
            chances = np.exp((self.predictions - self.predictions.max()) / TEMPERATURE)
            self.priors = chances * (C_PUCT / chances.sum())
        return int((self.values[:, self.seat] + self.priors / self.tries * math.sqrt(self.visits)).argmax())

    def update(self, index: int, value: Array, seen: Array) -> None:
        """Take in an option's new value, and what was seen at the end of its line."""
        self.values[index] = value
        self.tries[index] += 1
        self.visits += 1
        self.total = self.total + seen
        self.value = (self.values[self.values[:, self.seat].argmax()] + self.total / self.visits) * 0.5

    def main_line(self) -> list[Option]:
        """Return the options that were explored most, from here on."""
        line, node = [], self
        while node.seat is not None:
            index = int(np.lexsort((node.values[:, node.seat], node.tries))[-1])
            line.append(node.options[index])
            if (child := node.children[index]) is None:
                break
            node = child
        return line


class Tree:
    """The search of one game in which every card is known. It changes the game as it goes.

    Given `moves`, the root has those options and no others.
    """

    def __init__(self, game: BaseGame, rng: random.Random, moves: Sequence[Action] | None = None) -> None:
        self.game = game
        self.policy_network, self.value_network = networks_for(game.rules)
        self.root = self._node(ROOT_WIDTH) if moves is None else self._node_of(moves)
        noise = np.array([rng.gauss(0, ROOT_NOISE) for _ in self.root.options], np.float32)
        self.root.predictions += noise
        self.root.values[:, self.root.seat] += noise

    def simulate(self, first: int | None = None) -> None:
        """Follow PUCT to a new node, evaluate its placements, and update the nodes above it.

        Given `first`, it begins with the root's option of that index.
        """
        game, node = self.game, self.root
        path: list[tuple[SearchNode, int]] = []
        while node.seat is not None:
            if len(node.waiting) and len(node.options) < WIDENING * math.sqrt(node.visits):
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
        return SearchNode(seat, ids[:width].tolist(), self._evaluate(ids[:width]), ids[width:])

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

    def _evaluate(self, ids: Ids) -> Array:
        game = self.game
        last_to_place, _ = mover(game)
        if game.phase is Phase.RELOCATE:  # After Warp's piece is down, the color on turn has yet to place its own.
            last_to_place = game.rules.colors[last_to_place - 1]
        return self.value_network.leads(game, bulk.areas(game, bulk.AREAS, ids), last_to_place)
