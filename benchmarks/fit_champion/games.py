"""Games that the networks play against themselves, looking one move ahead, and the lessons in them."""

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
FAVORITES, OTHERS = 18, 4  # the moves that are judged at a turn: the ranker's best, and random ones
TRACE = 0.75  # TD's lambda
STRAY = 0.08  # the share of moves that are any of those judged, so that the judge gets to know poor ones too
WARMTH = 1.0  # in points: a move that is so much worse should be ranked e times less likely
CORNERS = bulk.AREAS.index("corners")


class Lessons(NamedTuple):
    """A row for each move played. Colors count from the one that moved, and are padded to the kind's number."""

    features: Array  # of the moves that were judged
    wanted: Array  # the chances that the ranker should give them, and -1 for padding
    areas: Array  # after the move
    present: Array
    alive: Array
    gains: Array


def draw_rules(kind: str, chance: random.Random) -> Rules:
    [name] = chance.choices(list(MIXES[kind]), list(MIXES[kind].values()))
    if name is not None:
        return PRESETS[name]
    colors = {"two": 2, "teams": 4, "many": chance.choice([3, 4])}[kind]
    if chance.random() < 0.2:
        trigon = PRESETS[chance.choice(["trigon", "trigon_3"])]
        board, starts, pieces = trigon.board, trigon.starts, list(trigon.pieces)
    else:
        side = chance.randint(4 + 2 * colors, 16 + 3 * colors)
        board, starts = Board.rectangle(side), [(0, side - 1), (side - 1, 0), (side - 1, side - 1), (0, 0)]
        larger = ["######", "###/###", "#.../####/#...", "##../.###/...#", "#..#/####", ".#./###/##."]
        pieces = [*PRESETS["classic"].pieces, *(Piece(f"six{n}", text) for n, text in enumerate(larger))]
    return Rules(
        board=board,
        starts=starts,
        colors=colors,
        pieces=chance.sample(pieces, chance.randint(6, len(pieces))),
        seats=[[0, 2], [1, 3]] if kind == "teams" else None,
        scoring=chance.choice(["standard", "squares"]),
    )


def ranker_inputs(game: polyblok.Game, ids: Array) -> Array:
    inputs = np.empty((len(ids), len(bulk.FEATURES) + 1), np.float32)
    inputs[:, :-1] = bulk.features(game, bulk.FEATURES, ids)
    inputs[:, -1] = 1 - len(game.pieces_left(game.turn)) / game.rules.pieces.piece_count
    return inputs


def judge_inputs(rules: Rules, areas: Array) -> Array:
    """The roots of all the areas but the points, then whether going out earns a bonus, and the kind of cell."""
    inputs = np.empty((*areas.shape[:-1], areas.shape[-1] + 1), np.float32)
    np.sqrt(areas[..., 1:], out=inputs[..., :-2], dtype=np.float32)
    inputs[..., -2:] = rules.scoring not in ("squares", "remaining"), rules.board.lattice == "triangles"
    return inputs


def rank(ranker: dict[str, Array], inputs: Array) -> Array:
    return (np.maximum(inputs @ ranker["first"] + ranker["first_bias"], 0) @ ranker["last"])[:, 0]


def foretell(judge: dict[str, Array], rules: Rules, areas: Array) -> Array:
    """Each color's final points. The areas and the points both start with the color that has just moved."""
    inputs = judge_inputs(rules, areas)
    first = np.maximum(inputs.reshape(-1, inputs.shape[-1]) @ judge["first"] + judge["first_bias"], 0)
    first = first.reshape(len(areas), -1)
    second = np.maximum(first @ judge["second"][: first.shape[1]] + judge["second_bias"], 0)
    gains = (second @ judge["last"] + judge["last_bias"])[:, : len(rules.colors)]
    return areas[..., 0] + gains * (areas[..., CORNERS] > 0)


def play(rules: Rules, ranker: dict[str, Array], judge: dict[str, Array], chance: np.random.Generator) -> Lessons:
    game, colors, slots = (
        polyblok.Game(rules, seed=int(chance.integers(2**63))),
        len(rules.colors),
        len(judge["last_bias"]),
    )
    sides = np.array([[color in side for color in rules.colors] for side in dict.fromkeys(rules.sides)], np.float32)
    opening = colors * int(chance.choice([0, 0, 1, 1, 2]))
    rows, best_ends, strayed = [], [], []
    while not game.is_over:
        ids, order = game.legal_moves().ids, (np.arange(colors) + game.turn) % colors
        features = ranker_inputs(game, ids)
        if len(ids) > FAVORITES + OTHERS:
            ranked = np.argpartition(-rank(ranker, features), FAVORITES)
            picked = ranked[np.r_[:FAVORITES, chance.integers(FAVORITES, len(ids), OTHERS)]]
            ids, features = ids[picked], features[picked]
        areas = bulk.areas(game, bulk.AREAS, ids)[:, order]
        ends = np.empty((len(ids), colors), np.float32)
        ends[:, order] = foretell(judge, rules, areas)
        own = np.array([color in rules.sides[game.player] for color in rules.colors], np.float32)
        leads = ends @ (own - (sides.sum(0) - own) / (len(sides) - 1))
        best = chosen = int(leads.argmax())
        if len(rows) < opening:
            chosen = len(ids) - 1 if chance.random() < 0.5 else int(chance.integers(len(ids)))
        elif chance.random() < STRAY:
            chosen = int(chance.integers(len(ids)))
        wanted = np.exp((leads - leads[best]) / WARMTH)
        rows.append((features, wanted / wanted.sum(), areas[chosen], order))
        best_ends.append(ends[best])
        strayed.append(chosen != best)
        game.push(int(ids[chosen]))

    count, width = len(rows), FAVORITES + OTHERS
    lessons = Lessons(
        np.zeros((count, width, len(bulk.FEATURES) + 1), np.float32),
        np.full((count, width), -1, np.float32),
        np.zeros((count, slots, len(bulk.AREAS) + 1), np.float32),
        *np.zeros((3, count, slots), np.float32),
    )
    lessons.present[:, :colors] = 1
    end = np.array([game.points(color) for color in rules.colors], np.float32)
    for ply in reversed(range(count)):
        features, wanted, areas, order = rows[ply]
        lessons.areas[ply, :colors], lessons.alive[ply, :colors] = judge_inputs(rules, areas), areas[:, CORNERS] > 0
        lessons.features[ply, : len(wanted)], lessons.wanted[ply, : len(wanted)] = features, wanted
        lessons.gains[ply, :colors] = end[order] - areas[:, 0]
        # What followed a stray move says nothing about the position before it.
        end = best_ends[ply] if strayed[ply] else TRACE * end + (1 - TRACE) * best_ends[ply]
    return lessons
