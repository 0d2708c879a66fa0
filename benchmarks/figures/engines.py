"""One adapter for each engine in the comparison. A placement is a frozenset of (x, y), from the bottom left.

`moves` and `push` use the engine's own values and are what gets timed; `cells` translates one for the check.
"""

from __future__ import annotations

import random
from typing import Any

import numpy as np

import polyblok

Placement = frozenset[tuple[int, int]]


class Polyblok:
    name = "polyblok, from Python"
    includes = "Calls `legal_moves()`, creates one `Move`, and calls `push`"

    def reset(self) -> None:
        self.game = polyblok.Game("classic")

    def moves(self) -> Any:
        """The legal moves of the next color that has any, or nothing when the game is over."""
        return self.game.legal_moves()

    def push(self, move: Any) -> None:
        self.game.push(move)

    def cells(self, move: Any) -> Placement:
        return frozenset(cell.xy for cell in move.cells)


class PolyblokListed(Polyblok):
    name = "polyblok, listed"
    includes = "The same, but creates a `Move` for every legal move"

    def moves(self) -> Any:
        return list(self.game.legal_moves())


class Tilewe:
    name = "tilewe"
    includes = "Creates an object for every legal move, and plays one"

    def __init__(self) -> None:
        import tilewe

        self.tilewe = tilewe

    def reset(self) -> None:
        self.board = self.tilewe.Board(4)

    def moves(self) -> Any:
        return [] if self.board.finished else self.board.generate_legal_moves()

    def push(self, move: Any) -> None:
        self.board.push(move)

    def cells(self, move: Any) -> Placement:
        xy = self.tilewe.tile_to_coords
        (to_x, to_y), (from_x, from_y) = xy(move.to_tile), xy(move.contact)
        tiles = map(xy, self.tilewe.piece_tiles(move.piece, move.rotation))
        return frozenset((x + to_x - from_x, y + to_y - from_y) for x, y in tiles)


class BlokusRl:
    name = "blokus-rl"
    includes = "Builds a mask and an observation, its only way to list moves"

    def __init__(self) -> None:
        from blokus_rl._blokus import PyBlokus

        self.engine = PyBlokus()

    def reset(self) -> None:
        self.engine.reset()

    def moves(self) -> Any:
        engine = self.engine
        while not all(engine.terminations):
            if not engine.terminations[engine.agent_selection]:
                return np.flatnonzero(np.frombuffer(engine.observe(engine.agent_selection).action_mask, bool))
            engine.step(None)
        return []

    def push(self, move: Any) -> None:
        self.engine.step(int(move))

    def cells(self, move: Any) -> Placement:
        agent, after = self.engine.agent_selection, self.engine.copy()
        after.step(int(move))
        # Each agent sees the board turned to its own corner, with the rows from the top. Agent 0's is unturned.
        old, new = (
            np.frombuffer(each.observe(0).observation, bool).reshape(4, 20, 20) for each in (self.engine, after)
        )
        return frozenset((x, 19 - row) for row, x in np.argwhere(old[agent] != new[agent]).tolist())


Engine = Polyblok | Tilewe | BlokusRl


def first_disagreement(engine: Engine, games: int) -> str | None:
    """Play seeded games on an engine and on polyblok, and compare every legal move at every ply."""
    ours, rng = Polyblok(), random.Random(0)
    for _ in range(games):
        ours.reset()
        engine.reset()
        while True:
            expected = {ours.cells(move): move for move in ours.moves()}
            found = {engine.cells(move): move for move in engine.moves()}
            if len(ours.game.history) < 4:  # Some engines offer every free corner: compare ours only.
                start = ours.game.rules.starts[len(ours.game.history)].xy
                found = {cells: move for cells, move in found.items() if start in cells}
            if found.keys() != expected.keys():
                played = " ".join(str(move) for _, move in ours.game.history)
                return f"{len(found)} moves against polyblok's {len(expected)} after: {played or 'no move'}"
            if not expected:
                break
            cells = rng.choice(list(expected))
            ours.push(expected[cells])
            engine.push(found[cells])
    return None
