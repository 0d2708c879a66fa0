"""The tree of a search, and the evaluation of its new nodes.

There are no playouts: the few that fit in the time of a simulation would be mostly noise. Transpositions are not
merged, since they are under a tenth of the nodes. Leaves are not batched, so that each is chosen with all results in.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyblok import bulk
from polyblok._base.actions import Card, Phase
from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.bots.champion.networks import networks_for
from polyblok.bots.champion.node import SearchNode
from polyblok.bots.champion.objective import Objective, Value
from polyblok.bots.champion.shortlist import Ids, Shortlist
from polyblok.bots.lookahead import mover, moves_a_rivals_piece
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


class Settings(NamedTuple):
    root_width: int  # placements that are evaluated at once at the root
    width: int  # at any other node, and at each widening
    widening: float  # a node has at least so many options, times the square root of its visits
    root_temperature: float  # in points: an option of the root that is worth so much less gets e times fewer visits
    temperature: float  # the same at any other node
    mean_weight: float  # in a node's value, beside its best option's


# Between two colors, most errors come from a reply that was never evaluated. With more colors or with cards, the
# best option for one mover changes the others' prospects by chance, and a mean smooths that out. With more sides
# a line must also be long before a mover sees its own next turn.
TWO_COLORS = Settings(root_width=96, width=12, widening=12, root_temperature=0.4, temperature=0.3, mean_weight=0)
TEAMS_OR_CARDS = Settings(root_width=48, width=7, widening=3, root_temperature=0.4, temperature=0.3, mean_weight=0.6)
MANY_SIDES = Settings(root_width=48, width=6, widening=3, root_temperature=0.25, temperature=0.15, mean_weight=0.85)


class Tree:
    """The search of one game in which every card is known. It changes the game as it goes.

    Given `moves`, the root has those options and no others.
    """

    def __init__(self, game: BaseGame, rng: random.Random, moves: Sequence[Action] | None = None) -> None:
        self.game, self._objective, self._has_cards = game, Objective(game), game.has_hidden_cards
        if self._objective.plays_to_win:
            self._settings = TWO_COLORS
        else:
            self._settings = TEAMS_OR_CARDS if self._objective.has_two_sides or self._has_cards else MANY_SIDES
        self.policy_network, self.value_network = networks_for(game.rules)
        # By color, and last for Warp's moves of a rival's piece. See `Shortlist`.
        self._histories = list(np.zeros((len(game.rules.colors) + 1, game.rules.move_count), np.float32))
        self.root = self._node(self._settings.root_width) if moves is None else self._node_of(moves)
        self.root.make_root(self._settings.root_temperature, rng)

    @property
    def can_advance(self) -> bool:
        """Whether its values would hold later on. A deal is a guess, and leads over several rivals are the root's."""
        return self._objective.has_two_sides and not self._has_cards

    def advance(self, game: BaseGame, rng: random.Random) -> bool:
        """Cut out the subtree of a later position and make it the tree. On False the tree is of no more use."""
        own, node, parent = self.game, self.root, None
        if game.rules != own.rules:
            return False
        for _, action in game.history[len(own.history) :]:
            if not isinstance(action, Move) or action.id not in node.options:
                return False
            parent, child = node, node.children[node.options.index(action.id)]
            if child is None or child.seat is None:
                return False
            own.push(action)
            node = child
        if parent is None or _identity(own) != _identity(game):
            return False
        parent.children[parent.children.index(node)], self.root = None, node
        if (missing := self._settings.root_width - len(node.options)) > 0:
            self._widen(node, missing)
        node.make_root(self._settings.root_temperature, rng)
        return True

    def simulate(self, first: int | None = None) -> None:
        """Descend to a new node, evaluate its placements, and update the nodes above it.

        Given `first`, it begins with the root's option of that index.
        """
        game, node = self.game, self.root
        _, width, widening, root_temperature, temperature, mean_weight = self._settings
        path: list[tuple[SearchNode, int]] = []
        while node.seat is not None:
            if len(node.options) < widening * math.sqrt(node.visits):
                self._widen(node, width)
            index = node.select() if path or first is None else first
            path.append((node, index))
            game.push(node.options[index])
            known = node.children[index]
            child = node.children[index] = known or self._node(width)
            node = child
            if known is None and not (self._has_cards and game.placing is None):  # A card is judged by what follows.
                break
        seen = node.value
        for parent, index in reversed(path):
            game.pop()
            parent.update(
                index, node.value, seen, root_temperature if parent is self.root else temperature, mean_weight
            )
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
            return SearchNode(seat, ids.tolist(), self._evaluate(ids))
        scores, history = self.policy_network.scores(game, placing, ids), self._histories[placing]
        if self._has_cards and moves_a_rivals_piece(game):
            scores, history = -scores, self._histories[-1]
        shortlist = Shortlist(ids, scores, history)
        return SearchNode(seat, *self._evaluate_next(shortlist, width, seat), shortlist)

    def _widen(self, node: SearchNode, count: int) -> None:
        if node.shortlist and node.shortlist.left:
            node.widen(*self._evaluate_next(node.shortlist, count, node.seat or 0))

    def _evaluate_next(self, shortlist: Shortlist, count: int, seat: int) -> tuple[list[int], list[Value]]:
        return shortlist.evaluate_next(count, self._evaluate, seat - len(self.game.rules.sides))

    def _node_of(self, moves: Sequence[Action]) -> SearchNode:
        """Only the search can tell the decisions about cards apart, or what a pass does."""
        game, (color, seat) = self.game, mover(self.game)
        ids = [move.id for move in moves if isinstance(move, Move)]
        others = [move for move in moves if not isinstance(move, Move)]
        values = self._evaluate(np.array(ids, np.int32)) if ids else []
        if others:
            last_to_place = color if game.placing is not None else game.rules.colors[color - 1]
            [value] = self._predict(bulk.areas(game, bulk.AREAS)[None], last_to_place)
            values += [value] * len(others)
        return SearchNode(seat, [*ids, *others], values)

    def _evaluate(self, ids: Ids) -> list[Value]:
        game = self.game
        last_to_place, _ = mover(game)
        if self._has_cards and _places_again(game):
            last_to_place = game.rules.colors[last_to_place - 1]
        return self._predict(bulk.areas(game, bulk.AREAS, ids), last_to_place)

    def _predict(self, areas: NDArray[np.int32], last_to_place: Color) -> list[Value]:
        return self._objective.values(self.value_network.scores(self.game, areas, last_to_place), areas)


def _places_again(game: BaseGame) -> bool:
    """Whether the color to move has a piece to place after the one that is due."""
    return game.phase is Phase.RELOCATE or (game.card is Card.DOUBLE_PLAY and not game.is_second_piece)


def _identity(game: BaseGame) -> object:
    return game.key, game.round, game.resigned
