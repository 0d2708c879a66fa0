"""Games that the networks play against themselves, looking one move ahead, and the samples in them.

The games use no search: it costs ten times as much, and the features predict little of what it changes in a value.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from networks import Array, relu
from numpy.typing import NDArray

import polyblok
from polyblok import Board, Rules, bulk
from polyblok.rules import PRESETS, Piece

# Each kind of game has its own networks. The numbers are shares of the games; None stands for made-up rules.
MIXES = {
    "two": {"duo": 84, "cover_2": 4, "junior": 6, None: 6},
    "teams": {"classic_2": 84, "trigon_2": 11, None: 5},
    "many": {"classic": 68, "cover_4": 6, "classic_3": 5, "obstacles_3": 4, "trigon": 6, "trigon_3": 4, None: 7},
}
GAMES = 16  # under the same rules, played in step so that the networks run once for all of them
FAVORITES, OTHERS = 14, 1  # the moves that are evaluated at a turn: the policy network's best, and random ones
EPSILON = 0.08  # the share of moves picked at random from those evaluated, so that poor ones are learned too
STYLED = 0.3  # the share of colors that play in a random style for a while, so that lopsided games are learned too
TEMPERATURE = 1.0  # in points: a move that is so much worse should be ranked e times less likely
SPREAD = 0.028  # in points for each cell that is still to play: how smooth the best rival's score is, as in the search
CORNERS, PLAYABLE = map(bulk.AREAS.index, ("corners", "playable"))


class Samples(NamedTuple):
    """A row for each move played. Colors count from the one that moved, and are padded to the kind's number."""

    features: Array  # of the moves that were evaluated
    targets: Array  # the probabilities that the policy network should give them, and -1 for padding
    areas: Array  # after the move
    present: Array
    alive: Array
    gains: Array


def random_rules(kind: str, rng: random.Random) -> Rules:
    [name] = rng.choices(list(MIXES[kind]), list(MIXES[kind].values()))
    if name is not None:
        return PRESETS[name]
    colors = {"two": 2, "teams": 4, "many": rng.choice([3, 4])}[kind]
    if rng.random() < 0.2:
        trigon = PRESETS[rng.choice(["trigon", "trigon_3"])]
        board, starts, pieces = trigon.board, trigon.starts, list(trigon.pieces)
    else:
        side = rng.randint(4 + 2 * colors, 16 + 3 * colors)
        board, starts = Board.rectangle(side), [(0, side - 1), (side - 1, 0), (side - 1, side - 1), (0, 0)]
        larger = ["######", "###/###", "#.../####/#...", "##../.###/...#", "#..#/####", ".#./###/##."]
        pieces = [*PRESETS["classic"].pieces, *(Piece(f"six{n}", text) for n, text in enumerate(larger))]
    return Rules(
        board=board,
        starts=starts[:colors],
        colors=colors,
        pieces=rng.sample(pieces, rng.randint(6, len(pieces))),
        seats=[[0, 2], [1, 3]] if kind == "teams" else None,
        scoring=rng.choice(["standard", "squares"]),
    )


def policy_inputs(game: polyblok.Game, ids: Array) -> Array:
    inputs = np.empty((len(ids), len(bulk.FEATURES) + 1), np.float32)
    inputs[:, :-1] = bulk.features(game, bulk.FEATURES, ids)
    inputs[:, -1] = 1 - len(game.pieces_left(game.turn)) / game.rules.pieces.piece_count
    return inputs


def value_inputs(rules: Rules, areas: Array) -> Array:
    """The roots of all the areas but the points, then whether going out earns a bonus, and the kind of cell."""
    inputs = np.empty((*areas.shape[:-1], areas.shape[-1] + 1), np.float32)
    np.sqrt(areas[..., 1:], out=inputs[..., :-2], dtype=np.float32)
    inputs[..., -2:] = rules.scoring not in ("squares", "remaining"), rules.board.lattice == "triangles"
    return inputs


def rank(policy: dict[str, Array], inputs: Array) -> Array:
    return policy["last"][:, 0] @ relu(policy["first"].T @ inputs.T, policy["first_bias"][:, None])


def predict(value: dict[str, Array], rules: Rules, areas: Array) -> Array:
    """Each color's final points. The areas and the points both start with the color that has just moved."""
    inputs = value_inputs(rules, areas)
    first = relu(inputs.reshape(-1, inputs.shape[-1]) @ value["first"], value["first_bias"])
    first = first.reshape(len(areas), -1)
    second = relu(first @ value["second"][: first.shape[1]], value["second_bias"])
    gains = (second @ value["last"] + value["last_bias"])[:, : len(rules.colors)]
    return areas[..., 0] + gains * (areas[..., CORNERS] > 0)


class Ply(NamedTuple):
    """A move in each of the games that are not over."""

    games: NDArray[np.intp]
    orders: NDArray[np.intp]  # the colors, from the one that moves
    features: Array
    targets: Array
    areas: Array
    best_ends: Array  # the final points that are predicted after the best move, in that order
    played_ends: Array  # and after the move that was played


def shortlists(
    games: list[polyblok.Game], policy: dict[str, Array], rng: np.random.Generator
) -> Iterator[tuple[Array, Array]]:
    """Yield the ids and the features of each game's moves that are to be evaluated, the random ones last."""
    for game in games:
        ids = game.legal_moves().ids
        features = policy_inputs(game, ids)
        if len(ids) > FAVORITES + OTHERS:
            ranked = np.argpartition(-rank(policy, features), FAVORITES)
            ranked[FAVORITES : FAVORITES + OTHERS] = ranked[rng.integers(FAVORITES, len(ids), OTHERS)]
            ids, features = ids[ranked[: FAVORITES + OTHERS]], features[ranked[: FAVORITES + OTHERS]]
        yield ids, features


def leads_of(rules: Rules, ends: Array, playable: Array, seats: NDArray[np.intp]) -> Array:
    """A seat's lead over a smooth maximum of its rivals' scores, as in the search. `ends` go by color."""
    sides = list(dict.fromkeys(rules.sides))
    scores = ends @ np.array([[color in side for side in sides] for color in rules.colors], np.float32)
    is_own = np.array([[own == side for side in sides] for own in rules.sides])[seats]
    spread = SPREAD * np.maximum(playable, 1)
    return scores[is_own] - spread * np.logaddexp.reduce(np.where(is_own, -np.inf, scores / spread[:, None]), 1)


def random_styles(colors: int, rng: np.random.Generator) -> Array:
    """By game and mover, the weight of each color's points, from the mover's on. Some attack, and some give way.

    A color whose weights are all 0 has no style, and plays for its lead.
    """
    weights = -rng.exponential(1, (GAMES, colors, colors)) * rng.choice([-0.2, 0, 1, 2], (GAMES, colors, 1))
    weights[..., 0] = 1
    return weights


def advance(
    all_games: list[polyblok.Game],
    is_opening: NDArray[np.bool_],
    styles: Array,
    policy: dict[str, Array],
    value: dict[str, Array],
    rng: np.random.Generator,
) -> Ply:
    numbers = np.flatnonzero([not game.is_over for game in all_games])
    games, rules, rows = [all_games[number] for number in numbers], all_games[0].rules, np.arange(len(numbers))
    orders = (np.arange(len(rules.colors)) + [[game.turn] for game in games]) % len(rules.colors)
    ids, features = zip(*shortlists(games, policy, rng), strict=True)
    counts = np.array(list(map(len, ids)))
    is_move = np.arange(FAVORITES + OTHERS) < counts[:, None]
    areas = np.concatenate(
        [
            bulk.areas(game, bulk.AREAS, each).take(order, 1)
            for game, each, order in zip(games, ids, orders, strict=True)
        ]
    )
    ends = predict(value, rules, areas)

    firsts, turns = counts.cumsum() - counts, orders[:, 0]
    by_color = np.take_along_axis(ends, orders.argsort(1).repeat(counts, 0), 1)
    playable = areas[firsts, :, PLAYABLE].sum(1).repeat(counts)
    leads, styled = np.full((2, *is_move.shape), -np.inf, np.float32)
    leads[is_move] = leads_of(rules, by_color, playable, np.repeat([game.player for game in games], counts))
    styled[is_move] = (ends * styles[numbers, turns].repeat(counts, 0)).sum(1)
    best = leads.argmax(1)
    chosen = np.where(styles[numbers, turns, 0], styled.argmax(1), best)
    chosen = np.where(is_opening[numbers] | (rng.random(len(rows)) < EPSILON), rng.integers(counts), chosen)
    chosen = np.where(is_opening[numbers] & (rng.random(len(rows)) < 0.5), counts - 1, chosen)
    for game, each, index in zip(games, ids, chosen, strict=True):
        game.push(int(each[index]))

    odds = np.exp((leads - leads.max(1, keepdims=True)) / TEMPERATURE)
    targets = np.where(is_move, odds / odds.sum(1, keepdims=True), -1)
    padded = np.zeros((*is_move.shape, len(bulk.FEATURES) + 1), np.float32)
    padded[is_move] = np.concatenate(features)
    return Ply(numbers, orders, padded, targets, areas[firsts + chosen], ends[firsts + best], ends[firsts + chosen])


def play(
    rules: Rules, policy: dict[str, Array], value: dict[str, Array], trace: float, rng: np.random.Generator
) -> Samples:
    """`trace` is the lambda of TD(lambda)."""
    games, colors = [polyblok.Game(rules, seed=seed) for seed in rng.integers(2**63, size=GAMES)], len(rules.colors)
    openings, plies = rng.integers(1, 2 * colors, GAMES, endpoint=True), []
    styles = random_styles(colors, rng)
    styled_plies = rng.integers(colors * rules.pieces.piece_count, size=(GAMES, colors, 1))
    styled_plies *= rng.random(styled_plies.shape) < STYLED
    while not all(game.is_over for game in games):
        plies.append(advance(games, len(plies) < openings, styles * (len(plies) < styled_plies), policy, value, rng))

    ends, gains = np.array([[game.points(color) for color in rules.colors] for game in games], np.float32), []
    for ply in reversed(plies):
        end = ends[ply.games[:, None], ply.orders]
        gains.insert(0, end - ply.areas[..., 0])
        # What followed a move corrects the best move's prediction, which leaves out the cost of exploring.
        ends[ply.games[:, None], ply.orders] = ply.best_ends + trace * (end - ply.played_ends)

    def pad(array: Array) -> Array:
        return np.pad(array, [(0, 0), (0, len(value["last_bias"]) - colors), (0, 0)][: array.ndim])

    moves = Ply(*map(np.concatenate, zip(*plies, strict=True)))
    alive = moves.areas[..., CORNERS] > 0
    by_color = value_inputs(rules, moves.areas), np.ones_like(alive), alive, np.concatenate(gains)
    return Samples(moves.features, moves.targets, *map(pad, by_color))
