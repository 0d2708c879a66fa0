"""The tree of a search, and the evaluation of its new nodes."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.cards import Phase
from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.bots.champion.networks import Array, networks_for
from polyblok.bots.champion.node import Ids, Option, SearchNode
from polyblok.bots.champion.objective import Objective
from polyblok.bots.turns import mover, moves_a_rivals_piece
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action

ROOT_WIDTH = 48  # placements that are evaluated at once at the root
WIDTH = 8  # at any other node, and at each widening
WIDENING = 3  # a node has at least so many options, times the square root of its visits
MAX_OPTIONS = 160
ROOT_NOISE = 0.1  # in points: added to the root's first values, so that the seed breaks ties
HISTORY_DECAY, HISTORY_RATE = 0.9, 0.4  # the weights of a placement's last correction and of its newest error


class Tree:
    """The search of one game in which every card is known. It changes the game as it goes.

    Given `moves`, the root has those options and no others.

    A placement that the policy network underrates in one position is likely to be underrated in the others of the
    tree, which differ by a few pieces. So the tree keeps a *history*: by color and id, a correction to its score.
    """

    def __init__(self, game: BaseGame, rng: random.Random, moves: Sequence[Action] | None = None) -> None:
        self.game, self._objective, self._has_cards = game, Objective(game), game.rules.deck is not None
        self.policy_network, self.value_network = networks_for(game.rules)
        self._history = np.zeros((len(game.rules.colors), game.rules.move_count), np.float32)
        self.root = self._node(ROOT_WIDTH) if moves is None else self._node_of(moves)
        for value in self.root.values:
            value[self.root.seat or 0] += rng.gauss(0, ROOT_NOISE)

    @property
    def can_advance(self) -> bool:
        """Whether its values would hold later on. A deal is a guess, and leads over several rivals are the root's."""
        return self._objective.has_two_sides and not self._has_cards

    def advance(self, game: BaseGame) -> bool:
        """Cut out the subtree of a later position and make it the tree. On False the tree is of no more use."""
        own, node, parent = self.game, self.root, None
        if game.rules != own.rules:
            return False
        for _, action in game.history[len(own.history) :]:
            if not isinstance(action, Move) or action.id not in node.options:
                return False
            parent, child = node, node.children[node.options.index(action.id)]
            if child is None or child.visits == 1 or child.seat is None:
                return False
            own.push(action)
            node = child
        if parent is None or _identity(own) != _identity(game):
            return False
        parent.children[parent.children.index(node)], self.root = None, node
        if len(more := node.waiting[: max(ROOT_WIDTH - len(node.options), 0)]):
            node.widen(self._evaluate(more))
        return True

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
            if known is None and not (self._has_cards and game.placing is None):  # A card is judged by what follows.
                break
        seen = node.value
        for parent, index in reversed(path):
            game.pop()
            parent.update(index, node.value, seen)
            node = parent

    def _node(self, width: int) -> SearchNode:
        game = self.game
        if game.is_over:
            nothing_left = np.zeros((1, len(game.rules.colors), len(bulk.AREAS)), np.int32)
            return SearchNode(None, [], self._objective.values(np.array([game.scores()], np.float32), nothing_left))
        color, seat = mover(game)
        if (placing := game.placing if self._has_cards else color) is None:
            return self._node_of(game.legal_moves())
        ids = game.legal_moves(placing).ids
        if len(ids) <= width:
            return SearchNode(seat, ids, self._evaluate(ids))
        scores = self.policy_network.scores(game, placing, ids)
        if self._has_cards and moves_a_rivals_piece(game):
            ids = ids[scores.argsort()[:MAX_OPTIONS]]
            return SearchNode(seat, ids, self._evaluate(ids[:width]))
        history = self._history[placing]
        scores += history.take(ids)
        order = scores.argsort()[: -MAX_OPTIONS - 1 : -1]
        ids = ids.take(order)
        predictions = self._evaluate(ids[:width])
        _correct(history, ids[:width], scores.take(order[:width]), [value[seat] for value in predictions])
        return SearchNode(seat, ids, predictions)

    def _node_of(self, moves: Sequence[Action]) -> SearchNode:
        """Only the search can tell the decisions about cards apart, or what a pass does."""
        game, (color, seat) = self.game, mover(self.game)
        ids = [move.id for move in moves if isinstance(move, Move)]
        others = [move for move in moves if not isinstance(move, Move)]
        values = self._evaluate(np.array(ids, np.int32)) if ids else []
        if others:
            last_to_place = color if game.placing is not None else game.rules.colors[color - 1]
            [value] = self._predict(bulk.areas(game, bulk.AREAS)[None], last_to_place)
            values += [value.copy() for _ in others]
        return SearchNode(seat, [*ids, *others], values)

    def _evaluate(self, ids: Ids | list[Option]) -> list[list[float]]:
        game = self.game
        last_to_place, _ = mover(game)
        # After Warp's piece is down, the color on turn has yet to place its own.
        if self._has_cards and game.phase is Phase.RELOCATE:
            last_to_place = game.rules.colors[last_to_place - 1]
        return self._predict(bulk.areas(game, bulk.AREAS, ids), last_to_place)

    def _predict(self, areas: NDArray[np.int32], last_to_place: Color) -> list[list[float]]:
        return self._objective.values(self.value_network.scores(self.game, areas, last_to_place), areas)


def _identity(game: BaseGame) -> object:
    return game.key, game.round, game._resigned_seats()


def _correct(history: Array, ids: Ids, scores: Array, utilities: list[float]) -> None:
    """Move the placements' corrections toward how much better they were evaluated than they were scored."""
    errors = list(map(operator.sub, utilities, scores.tolist()))
    mean, corrections = sum(errors) / len(errors), history.data  # Single items cost less there than in the array.
    for each, error in zip(ids.tolist(), errors, strict=True):
        corrections[each] = HISTORY_DECAY * corrections[each] + HISTORY_RATE * (error - mean)
