"""Batched tree search for Duo in the manner of AlphaZero, with NumPy alone and no Python loop over games.

    python examples/tree_search.py

A tiny network learns from its own searches. Then it plays, with search, against itself without.
"""

import argparse
import os
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Matrices this small only lose by threads.

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from polyblok.batch import Batch, move_table

Array = NDArray[Any]

RULES, SIDE, HIDDEN = "duo", 14, 12
CELLS_OF = move_table(RULES).cells % (SIDE * SIDE + 1)  # The padding becomes one more cell, off the board.
WIDTH = 8  # moves that a node keeps
C_PUCT, POINTS = 0.15, 20  # A value of 1 is a lead of so many points.
GAMES, SAMPLES, LEARNING_RATE = 64, 128, 0.01
rng = np.random.default_rng(0)


class Network:
    """One 3 x 3 convolution. A move's logit is a sum over its cells, and the mover's lead a sum over the board."""

    def __init__(self) -> None:
        self.window = rng.normal(0, 0.2, (HIDDEN, 5 * 9)).astype(np.float32)
        self.heads, self.hands = np.zeros((2, HIDDEN), np.float32), np.zeros(2 * 21, np.float32)
        self.squares = [np.zeros_like(each) for each in (self.window, self.heads, self.hands)]

    def forward(self, batch: Batch, slots: Array) -> tuple[Array, Array, Array]:
        """Return the values, and the legal ids with their logits: a row for each slot, padded with -1 and -inf."""
        boards = np.pad(batch.boards(slots=slots), [(0, 0), (0, 0), (1, 1), (1, 1)]).astype(np.float32)
        self.seen = sliding_window_view(boards, (SIDE, SIDE), axis=(2, 3)).reshape(len(slots), -1, SIDE * SIDE)
        self.held = batch.hands(slots=slots).reshape(len(slots), -1)
        self.hidden = np.maximum(self.window @ self.seen, 0)
        by_cell, worth = np.pad(self.heads @ self.hidden, [(0, 0), (0, 0), (0, 1)]).swapaxes(0, 1)
        legal, offsets = batch.ragged_ids(slots=slots)
        counts = np.diff(offsets)
        self.is_legal = np.arange(max(counts.max(), WIDTH)) < counts[:, None]
        self.covered = CELLS_OF[legal].T + np.repeat(np.arange(len(slots)) * by_cell.shape[1], counts)
        ids, logits = np.full(self.is_legal.shape, -1), np.full(self.is_legal.shape, -np.inf, np.float32)
        ids[self.is_legal], logits[self.is_legal] = legal, by_cell.take(self.covered).sum(axis=0)
        return worth.sum(axis=1) / SIDE**2 + self.held @ self.hands / 10, ids, logits

    def learn(self, rows: Array, actions: Array, leads: Array) -> None:
        """Take one step of RMSProp toward the moves that the search chose, and the leads that they ended in."""
        batch = Batch(RULES, len(rows))
        batch.unpack(rows)
        values, ids, logits = self.forward(batch, np.arange(len(rows)))
        by_logit = ((ids == actions[:, None]) - softmax(logits))[self.is_legal]
        by_cell = np.bincount(self.covered.ravel(), np.tile(by_logit, len(self.covered)), len(rows) * (SIDE**2 + 1))
        errors = (leads - values).repeat(SIDE**2) * 10 / SIDE**2
        by_head = np.stack([by_cell.reshape(len(rows), -1)[:, :-1], errors.reshape(len(rows), -1)], 1, dtype=np.float32)
        by_window = ((self.hidden > 0) * (self.heads.T @ by_head) @ self.seen.swapaxes(1, 2)).sum(axis=0)
        gradients = by_window, (by_head @ self.hidden.swapaxes(1, 2)).sum(axis=0), (leads - values) @ self.held
        for weights, gradient, square in zip(
            (self.window, self.heads, self.hands), gradients, self.squares, strict=True
        ):
            square += 0.1 * (gradient**2 - square)
            weights += LEARNING_RATE * gradient / (np.sqrt(square) + 1e-8)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True, initial=-1e9))
    return np.asarray(odds / np.maximum(odds.sum(axis=1, keepdims=True), 1))


def search(network: Network, rows: Array, simulations: int, explore: bool = False) -> Array:
    """Return a move for each packed position. With no simulations it is the one with the highest logit."""
    roots = np.arange(len(rows))
    nodes = Batch(RULES, len(rows) * (simulations + 1), restart=False)  # Each simulation adds a node to every tree.
    moves, children, visits = (np.zeros((len(nodes), WIDTH), int) for _ in range(3))
    priors, totals = np.zeros((2, len(nodes), WIDTH))
    values, signs = np.zeros((2, len(nodes)))  # Values and totals are from the mover's side. Seat 0 has the sign 1.

    def expand(slots: Array, explore: bool = False) -> None:
        values[slots], ids, logits = network.forward(nodes, slots)
        noise = rng.gumbel(size=ids.shape) if explore else 0
        best = np.argsort(-(logits + noise), axis=1)[:, :WIDTH]
        moves[slots], priors[slots] = np.take_along_axis(ids, best, 1), softmax(np.take_along_axis(logits, best, 1))
        signs[slots] = 1 - 2 * nodes.players(slots=slots)

    nodes.unpack(rows, slots=roots)
    expand(roots, explore)
    for simulation in range(1, simulations + 1):
        trees, at, path = roots, roots, []
        parents, edges = np.empty_like(roots), np.empty_like(roots)
        while len(trees):  # All trees go down together, each until it finds an edge without a child.
            means = (totals[at] + values[at, None]) / (visits[at] + 1)
            doubts = C_PUCT * priors[at] * np.sqrt(visits[at].sum(axis=1, keepdims=True) + 1) / (visits[at] + 1)
            edge = np.where(moves[at] < 0, -np.inf, means + doubts).argmax(axis=1)
            path.append((trees, at, edge))
            parents[trees], edges[trees], child = at, edge, children[at, edge]
            trees, at = trees[child > 0], child[child > 0]
        leaves = roots + simulation * len(rows)
        _, scores, ended = nodes.step(moves[parents, edges], slots=leaves, parents=parents)
        children[parents, edges] = np.where(ended, 0, leaves)
        expand(leaves)
        leads = np.where(ended, (scores[:, 0] - scores[:, 1]) / POINTS, signs[leaves] * values[leaves])
        for trees, at, edge in path:
            visits[at, edge] += 1
            totals[at, edge] += signs[at] * leads[trees]
    return moves[roots, visits[roots].argmax(axis=1)]


def self_play(network: Network, simulations: int) -> tuple[Array, Array, Array]:
    """Return the packed positions of some games, the moves played, and the mover's final lead."""
    batch, plies = Batch(RULES, GAMES, restart=False), []
    while len(running := np.flatnonzero(batch.players() >= 0)):
        rows, signs = batch.pack(slots=running), 1 - 2 * batch.players(slots=running)
        actions = search(network, rows, simulations, explore=True)
        plies.append((rows, actions, running, signs))
        batch.step(actions, slots=running)
    rows, actions, games, signs = map(np.concatenate, zip(*plies, strict=True))
    scores = batch.step(np.full(GAMES, -1)).scores
    return rows, actions, signs * (scores[games, 0] - scores[games, 1]) / POINTS


def match(network: Network, simulations: int, games: int) -> Array:
    """Return the searching side's final leads. It has each seat in turn, and each side's first move is random."""
    batch, seats = Batch(RULES, games, seed=0, restart=False), np.arange(games) % 2
    for _ in range(2):
        batch.step(batch.random_actions())
    while (batch.players() >= 0).any():
        for movers, effort in (seats, simulations), (1 - seats, 0):
            if (due := batch.players() == movers).any():
                batch.step(search(network, batch.pack(slots=due), effort), slots=due)
    scores = batch.step(np.full(games, -1)).scores
    return np.asarray((scores[:, 0] - scores[:, 1]) * (1 - 2 * seats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=8, help=f"of {GAMES} games of self-play to learn from")
    parser.add_argument("--simulations", type=int, default=32, help="for each move of the match; half in self-play")
    parser.add_argument("--games", type=int, default=200, help="in the match")
    options = parser.parse_args()
    if options.rounds < 0 or options.simulations < 0 or options.games < 1:
        parser.error("--games must be 1 or more, and --rounds and --simulations 0 or more")
    network, rounds = Network(), []
    for _ in range(options.rounds):
        rounds.append(self_play(network, options.simulations // 2))
        replay = [np.concatenate(column) for column in zip(*rounds[-3:], strict=True)]
        for sample in rng.integers(len(replay[0]), size=(60, SAMPLES)):
            network.learn(*(column[sample] for column in replay))
    leads = match(network, options.simulations, options.games)
    won, lost = (leads > 0).sum(), (leads < 0).sum()
    print(f"With search it won {won} and lost {lost} of {len(leads)} games, by {leads.mean():+.1f} points on average")


if __name__ == "__main__":
    main()
