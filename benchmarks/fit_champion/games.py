"""Games that the networks play against themselves, looking one move ahead, and the samples in them."""

from __future__ import annotations

import random
from typing import NamedTuple

import numpy as np
from networks import Array

import polyblok
from polyblok import Board, Rules, bulk
from polyblok.rules import PRESETS, Piece

# Each kind of game has its own networks. The numbers are shares of the games; None stands for made-up rules.
MIXES = {
    "two": {"duo": 78, "cover_2": 6, "junior": 8, None: 8},
    "teams": {"classic_2": 84, "trigon_2": 11, None: 5},
    "many": {"classic": 30, "cover_4": 15, "classic_3": 8, "obstacles_3": 8, "trigon": 15, "trigon_3": 12, None: 12},
}
FAVORITES, OTHERS = 18, 4  # the moves that are evaluated at a turn: the policy network's best, and random ones
TRACE = 0.75  # TD's lambda
EPSILON = 0.08  # the share of moves picked at random from those evaluated, so that poor ones are learned too
TEMPERATURE = 1.0  # in points: a move that is so much worse should be ranked e times less likely
CORNERS = bulk.AREAS.index("corners")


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
        starts=starts,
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
    return (np.maximum(inputs @ policy["first"] + policy["first_bias"], 0) @ policy["last"])[:, 0]


def predict(value: dict[str, Array], rules: Rules, areas: Array) -> Array:
    """Each color's final points. The areas and the points both start with the color that has just moved."""
    inputs = value_inputs(rules, areas)
    first = np.maximum(inputs.reshape(-1, inputs.shape[-1]) @ value["first"] + value["first_bias"], 0)
    first = first.reshape(len(areas), -1)
    second = np.maximum(first @ value["second"][: first.shape[1]] + value["second_bias"], 0)
    gains = (second @ value["last"] + value["last_bias"])[:, : len(rules.colors)]
    return areas[..., 0] + gains * (areas[..., CORNERS] > 0)


def play(rules: Rules, policy: dict[str, Array], value: dict[str, Array], rng: np.random.Generator) -> Samples:
    game, colors, padded_colors = (
        polyblok.Game(rules, seed=int(rng.integers(2**63))),
        len(rules.colors),
        len(value["last_bias"]),
    )
    sides = np.array([[color in side for color in rules.colors] for side in dict.fromkeys(rules.sides)], np.float32)
    opening = colors * int(rng.choice([0, 0, 1, 1, 2]))
    rows, best_ends, explored = [], [], []
    while not game.is_over:
        ids, order = game.legal_moves().ids, (np.arange(colors) + game.turn) % colors
        features = policy_inputs(game, ids)
        if len(ids) > FAVORITES + OTHERS:
            ranked = np.argpartition(-rank(policy, features), FAVORITES)
            picked = ranked[np.r_[:FAVORITES, rng.integers(FAVORITES, len(ids), OTHERS)]]
            ids, features = ids[picked], features[picked]
        areas = bulk.areas(game, bulk.AREAS, ids)[:, order]
        ends = np.empty((len(ids), colors), np.float32)
        ends[:, order] = predict(value, rules, areas)
        own = np.array([color in rules.sides[game.player] for color in rules.colors], np.float32)
        leads = ends @ (own - (sides.sum(0) - own) / (len(sides) - 1))
        best = chosen = int(leads.argmax())
        if len(rows) < opening:
            chosen = len(ids) - 1 if rng.random() < 0.5 else int(rng.integers(len(ids)))
        elif rng.random() < EPSILON:
            chosen = int(rng.integers(len(ids)))
        targets = np.exp((leads - leads[best]) / TEMPERATURE)
        rows.append((features, targets / targets.sum(), areas[chosen], order))
        best_ends.append(ends[best])
        explored.append(chosen != best)
        game.push(int(ids[chosen]))

    count, width = len(rows), FAVORITES + OTHERS
    samples = Samples(
        np.zeros((count, width, len(bulk.FEATURES) + 1), np.float32),
        np.full((count, width), -1, np.float32),
        np.zeros((count, padded_colors, len(bulk.AREAS) + 1), np.float32),
        *np.zeros((3, count, padded_colors), np.float32),
    )
    samples.present[:, :colors] = 1
    end = np.array([game.points(color) for color in rules.colors], np.float32)
    for ply in reversed(range(count)):
        features, targets, areas, order = rows[ply]
        samples.areas[ply, :colors], samples.alive[ply, :colors] = value_inputs(rules, areas), areas[:, CORNERS] > 0
        samples.features[ply, : len(targets)], samples.targets[ply, : len(targets)] = features, targets
        samples.gains[ply, :colors] = end[order] - areas[:, 0]
        # What followed an exploratory move says nothing about the position before it.
        end = best_ends[ply] if explored[ply] else TRACE * end + (1 - TRACE) * best_ends[ply]
    return samples
