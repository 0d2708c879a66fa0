"""Train a small Duo policy by self-play with NumPy alone, and measure it against the bots `random` and `pip`.

    python examples/train_selfplay.py

A tiny network gives each cell a value from the 5 x 5 cells around it. A move's logit is the sum of its cells' values
plus a weight for its piece. It starts out knowing nothing, and learns by REINFORCE from the final margin alone.
"""

import argparse
import os
import time
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Matrices this small only lose by threads.

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import polyblok

Array = NDArray[Any]
Weights = dict[str, Array]

RULES = polyblok.rules.get("duo")
MOVES = polyblok.batch.move_table(RULES)
PLANES = polyblok.batch.plane_names(RULES)
BOARD_PLANES = PLANES.index("free") + 1  # The rest tell the hand, as the legal moves do.
CELLS = RULES.board.width * RULES.board.height
REACH, HIDDEN = 2, 16
GAMES = 64  # in the batch, and in each update
LEARNING_RATE = 0.02


class Policy:
    """The network. With `choose` it can play any Duo `Game`, and enter a match like any bot."""

    def __init__(self, rng: np.random.Generator) -> None:
        inputs = BOARD_PLANES * (2 * REACH + 1) ** 2
        self.weights: Weights = {
            "window": rng.normal(0, inputs**-0.5, (HIDDEN, inputs)).astype(np.float32),
            "place": np.zeros((HIDDEN, CELLS), np.float32),
            "value": np.zeros(HIDDEN, np.float32),
            "piece": np.zeros(len(RULES.pieces), np.float32),
        }

    def forward(self, planes: Array, ids: Array) -> tuple[Array, Array, Array]:
        """Return the logits of `ids`, which are padded with -1, and the two layers that led to them."""
        padded = np.pad(planes[:, :BOARD_PLANES], [(0, 0), (0, 0), (REACH, REACH), (REACH, REACH)])
        windows = sliding_window_view(padded.astype(np.float32), planes.shape[2:], axis=(2, 3))
        windows = windows.reshape(len(planes), -1, CELLS)
        hidden = np.maximum(self.weights["window"] @ windows + self.weights["place"], 0)
        values = np.pad(self.weights["value"] @ hidden, [(0, 0), (0, 1)])  # The padding of MOVES.cells finds a 0.
        games, legal = np.nonzero(ids >= 0)[0], ids[ids >= 0]
        logits = np.full(ids.shape, -np.inf, np.float32)
        logits[ids >= 0] = values[games, MOVES.cells[legal].T].sum(axis=0) + self.weights["piece"][MOVES.pieces[legal]]
        return logits, windows, hidden

    def sample(self, planes: Array, ids: Array, rng: np.random.Generator) -> tuple[Array, Weights]:
        """Draw a move for each game. Return the moves, and by game the gradients of their log-probabilities."""
        logits, windows, hidden = self.forward(planes, ids)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        running = odds.cumsum(axis=1)
        picks = (running < (1 - rng.random((len(ids), 1))) * running[:, -1:]).sum(axis=1)

        by_logit = -odds / running[:, -1:]
        by_logit[np.arange(len(ids)), picks] += 1
        games, legal, by_move = np.nonzero(ids >= 0)[0], ids[ids >= 0], by_logit[ids >= 0]

        def totals(columns: Array, width: int) -> Array:
            sums = np.bincount(games * width + columns % width, by_move, len(ids) * width)
            return sums.reshape(len(ids), width).astype(np.float32)

        by_cell = sum(totals(cells, CELLS + 1) for cells in MOVES.cells[legal].T)[:, None, :CELLS]
        by_hidden = (hidden > 0) * self.weights["value"][:, None] * by_cell
        return ids[np.arange(len(ids)), picks], {
            "window": by_hidden @ windows.swapaxes(1, 2),
            "place": by_hidden,
            "value": (hidden * by_cell).sum(axis=2),
            "piece": totals(MOVES.pieces[legal], len(RULES.pieces)),
        }

    def choose(self, game: polyblok.Game) -> polyblok.Move:
        """Return the move that it likes best."""
        moves = game.legal_moves()
        logits, _, _ = self.forward(polyblok.batch.observation(game)[None], moves.ids[None])
        return moves[int(logits.argmax())]


def play_round(policy: Policy, batch: polyblok.batch.Batch, rng: np.random.Generator) -> Weights:
    """Play one game in each slot, and return the gradient that favors the moves of whoever came out ahead."""
    batch.reset()
    traces = {name: np.zeros((len(batch), *array.shape), np.float32) for name, array in policy.weights.items()}
    margins, running = np.zeros(len(batch), np.float32), np.ones(len(batch), bool)
    while running.any():
        signs = (running * (1 - 2 * batch.players())).astype(np.float32)  # One seat's gain is the other's loss.
        actions, gradients = policy.sample(batch.observations(), batch.legal_ids(), rng)
        for name, gradient in gradients.items():
            traces[name] += (gradient.T * signs).T
        _, scores, ended = batch.step(actions)
        margins[running] = (scores[:, 0] - scores[:, 1])[running]
        running &= ~ended
    return {name: np.tensordot(margins - margins.mean(), trace, 1) for name, trace in traces.items()}


def train(policy: Policy, updates: int, rng: np.random.Generator) -> None:
    """Climb the gradient with Adam, in steps that shrink to nothing."""
    batch = polyblok.batch.Batch(RULES, GAMES)
    means, squares = ({name: np.zeros_like(array) for name, array in policy.weights.items()} for _ in range(2))
    for update in range(1, updates + 1):
        rate = LEARNING_RATE * (1 - (update - 1) / updates) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        for name, gradient in play_round(policy, batch, rng).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            policy.weights[name] += rate * means[name] / (np.sqrt(squares[name]) + 1e-8)


def measure(policy: Policy, opponent: str, games: int) -> str:
    """Play a bot with each color in turn."""
    bot, margins = polyblok.bots.create(opponent, seed=0), []
    for number in range(games):
        game, seat = polyblok.Game(RULES), number % 2
        while not game.is_over:
            game.push((policy if game.player == seat else bot).choose(game))
        margins.append(game.scores()[seat] - game.scores()[1 - seat])
    wins = sum(margin > 0 for margin in margins)
    return f"against {opponent}: won {wins} of {games}, by {np.mean(margins):+.1f} points on average"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--updates", type=int, default=200, help=f"rounds of {GAMES} games to learn from")
    parser.add_argument("--games", type=int, default=200, help="games against each bot")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.updates < 0 or options.games < 1 or options.seed < 0:
        parser.error("--games must be 1 or more, and --updates and --seed 0 or more")
    rng = np.random.default_rng(options.seed)
    policy = Policy(rng)

    def report(title: str) -> None:
        print(title, *(measure(policy, bot, options.games) for bot in ("random", "pip")), sep="\n  ", flush=True)

    report("Untrained")
    start = time.perf_counter()
    train(policy, options.updates, rng)
    report(f"After {options.updates * GAMES} games of self-play in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
