"""A tree search whose values are leads in points, one for each seat. Each seat plays for its own."""

from __future__ import annotations

import math
import random
from typing import Any

import numpy as np

from polyblok import MoveList, bulk
from polyblok.bots.champion.networks import Array, Judge, Ranker
from polyblok.bots.turns import lead, moves_a_rivals_piece, rivals_of

ROOT_WIDTH = 48  # placements that are judged at once at the root
WIDTH = 16  # at any other node, and at each widening
WIDENING = 3  # a node has at least so many options, times the square root of its visits
MOST_OPTIONS = 160
WARMTH = 1.5  # in points: an option that is judged so much worse is explored e times less
CURIOSITY = 3.0  # in points: what being little explored is worth
JITTER = 0.1  # in points: noise in the first look at the root, by which a seed chooses among equal moves


class Node:
    """A position, with a row in each list and array for each option that has been judged.

    Attributes:
        seat: The one that decides, or None if the game is over.
        options: What `push` takes, a placement as its id.
        waiting: The ids of the placements that are no options yet, the most promising first.
        guesses: The judge's lead for `seat` after each option.
        values: Each option's leads by seat: the judge's, until the option has a node of its own.
        tries: One more than the visits to each option.
        value: The node's own leads, halfway between its best option's and the mean of all that it has seen.
            The first alone would chase the judge's errors, and the second be slow to heed a refutation.
    """

    def __init__(self, seat: int | None, options: list[Any], values: Array, waiting: Any = ()) -> None:
        self.seat, self.options, self.values, self.waiting = seat, options, values, waiting
        self.guesses = values[:, seat or 0].copy()
        self.value = self.total = values[self.guesses.argmax()].copy()
        self.children: list[Node | None] = [None] * len(options)
        self.tries = np.ones(len(options), np.float32)
        self.visits = 1
        self.priors: Array | None = None  # Most nodes are never visited again, and need none.

    def widen(self, values: Array) -> None:
        """Make options of the next placements that are waiting."""
        count = len(values)
        self.options, self.waiting = self.options + self.waiting[:count].tolist(), self.waiting[count:]
        self.values = np.concatenate([self.values, values])
        self.guesses = np.concatenate([self.guesses, values[:, self.seat]])
        self.tries = np.concatenate([self.tries, np.ones(count, np.float32)])
        self.children += [None] * count
        self.priors = None

    def select(self) -> int:
        """Return the option to explore next, by the PUCT rule."""
        if self.priors is None:
            chances = np.exp((self.guesses - self.guesses.max()) / WARMTH)
            self.priors = chances * (CURIOSITY / chances.sum())
        return int((self.values[:, self.seat] + self.priors / self.tries * math.sqrt(self.visits)).argmax())

    def update(self, index: int, value: Array, seen: Array) -> None:
        """Take in an option's new value, and what was seen at the end of its line."""
        self.values[index] = value
        self.tries[index] += 1
        self.visits += 1
        self.total = self.total + seen
        self.value = (self.values[self.values[:, self.seat].argmax()] + self.total / self.visits) * 0.5

    def main_line(self) -> list[Any]:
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
    """The search of one game in which every card is known. It takes the game over."""

    def __init__(self, game: Any, ranker: Ranker, judge: Judge, chance: random.Random) -> None:
        self.game, self.ranker, self.judge = game, ranker, judge
        self.root = self._node(ROOT_WIDTH)
        noise = np.array([chance.gauss(0, JITTER) for _ in self.root.options], np.float32)
        self.root.guesses += noise
        self.root.values[:, self.root.seat] += noise

    def simulate(self) -> None:
        """Follow the most urgent line to a new node whose placements get judged, and tell the nodes above it."""
        game, node, path = self.game, self.root, []
        while node.seat is not None:
            if len(node.waiting) and len(node.options) < WIDENING * math.sqrt(node.visits):
                node.widen(self._judged(node.waiting[:WIDTH]))
            index = node.select()
            path.append((node, index))
            game.push(node.options[index])
            known = node.children[index]
            child = node.children[index] = known or self._node(WIDTH)
            node = child
            if known is None and getattr(game, "placing", True) is not None:  # A card's worth shows further on.
                break
        seen = node.value
        for parent, index in reversed(path):
            game.pop()
            parent.update(index, node.value, seen)
            node = parent

    def _node(self, width: int) -> Node:
        game = self.game
        if game.is_over:
            scores = game.scores()
            finals = [lead(scores, seat, rivals_of(game.rules, seat)) for seat in range(len(scores))]
            return Node(None, [], np.array([finals], np.float32))
        options = game.legal_moves()
        if not isinstance(options, MoveList):  # a decision about cards: only the search can tell the options apart
            leads = self.judge.leads(bulk.areas(game, bulk.AREAS)[None], game.turn - 1)
            return Node(game.player, list(options), leads.repeat(len(options), 0))
        ids = options.ids
        if len(ids) > width:
            scores = self.ranker.scores(game, getattr(game, "placing", game.turn), ids)
            ids = ids[np.argsort(scores if moves_a_rivals_piece(game) else -scores)[:MOST_OPTIONS]]
        return Node(game.player, ids[:width].tolist(), self._judged(ids[:width]), ids[width:])

    def _judged(self, ids: Any) -> Array:
        game = self.game
        # After Warp's piece is down, the color on turn has yet to place its own.
        mover = game.turn - (getattr(game, "phase", None) == "relocate")
        return self.judge.leads(bulk.areas(game, bulk.AREAS, ids), mover)
