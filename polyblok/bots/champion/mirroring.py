"""Keeps a rival from drawing by answering every move with its image under a turn or flip of the board.

The search cannot see that draw: it takes the rival to play well, and the copies are no good moves one by one.
A move *breaks* the copying if its image is illegal, most often because the two overlap.
The draw remains where holes keep every piece from meeting its image, or both sides have room for all their pieces.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from polyblok._base.cells import Cell
from polyblok._base.color import Color
from polyblok._base.stopping import Deadline
from polyblok._core.move import Move
from polyblok.batch.layouts import move_table
from polyblok.batch.symmetry import motions
from polyblok.bots.lookahead import mover
from polyblok.game.base import BaseGame
from polyblok.game.plain import Game, read_plain_game
from polyblok.rules import Board, Rules
from polyblok.rules.actions import Action, MoveLike

# Which of the moves to try, counted from the one that comes closest to its image. The closest often blocks the way.
RANKS_TRIED = np.array([0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96])
POSITIONS = 24  # the most to look at after a move, for one that breaks


class Copier:
    """The color after the one on turn, all of whose pieces are the images of that one's. Other colors are ignored.

    It looks no further ahead once the deadline is set.
    """

    def __init__(self, game: Game, color: Color, image: Mapping[Cell, Cell], deadline: Deadline) -> None:
        self._deadline = deadline
        self._game, self._color, self._copied, self._image = game, color, mover(game)[0], image
        self._cells = _cells_by_move(game.rules)
        # Both by the numbers of `move_table`. The last entry is for its padding.
        board = game.rules.board
        self._images, self._gaps = np.full((2, board.width * board.height + 1), board.width * board.height)
        for cell, other in image.items():
            self._images[self._number(cell)] = self._number(other)
            self._gaps[self._number(cell)] = abs(cell.x - other.x) + abs(cell.y - other.y)

    @property
    def is_evident(self) -> bool:
        """Whether it has copied more moves than chance would explain. Four colors often open alike."""
        return sum(color is self._color for color, _ in self._game.placed) >= len(self._game.rules.colors) // 2

    def answers(self) -> list[Move]:
        """Return the moves that break the copying, or else some that lead to one. There may be none."""
        breaking, approaching, _ = self._sort_moves(self._game)
        moves = [self._game.rules.move(id) for id in breaking or approaching]
        return moves if breaking else list(filter(self.can_break_after, self._deadline.limit(moves)))

    def can_break_after(self, move: Action) -> bool:
        """Tell whether a move breaks the copying, or a way was found to do so later."""
        positions = itertools.islice(self._look_ahead(self._game, move, len(self._gaps)), POSITIONS)
        return any(self._deadline.limit(positions))

    def _look_ahead(self, game: Game, placement: MoveLike, gap_before: int) -> Iterator[bool]:
        """Yield for each position, depth first, whether it has a break. A line ends when it comes no closer."""
        game, move = game.copy(), game.rules.move(placement)
        game.push_as(self._copied, move)
        image = game.rules.move(",".join(self._image[cell] for cell in move.cells))
        if game.explain(image, self._color):
            yield True
            return
        game.push_as(self._color, image)
        breaking, approaching, gap = self._sort_moves(game)
        yield bool(breaking)
        for id in approaching if gap < gap_before else ():
            yield from self._look_ahead(game, id, gap)

    def _sort_moves(self, game: BaseGame) -> tuple[list[int], list[int], int]:
        """The ids of the moves that break, those of the moves to try, and the least gap from a cell to its image."""
        ids = game.legal_moves(self._copied).ids
        cells = self._cells[ids]
        images, gaps = self._images[cells], self._gaps[cells].min(1)
        is_taken = np.zeros(len(self._images), bool)
        is_taken[self._cells[[move.id for _, move in game.placed]]] = True
        is_taken[-1] = False
        breaks = is_taken[images].any(1) | (images[:, :, None] == cells[:, None, :]).any((1, 2))
        order = np.lexsort(((cells < 0).sum(1), gaps))
        tried = order[RANKS_TRIED[len(order) > RANKS_TRIED]]
        return ids[breaks].tolist(), ids[tried].tolist(), int(gaps.min(initial=len(self._gaps)))

    def _number(self, cell: Cell) -> int:
        return cell.y * self._game.rules.board.width + cell.x


def copiers(game: BaseGame, deadline: Deadline) -> list[Copier]:
    """Return a `Copier` for each way in which the next color has copied every move so far, or could begin to."""
    rules, (color, seat) = game.rules, mover(game)
    rival = rules.colors[(color + 1) % len(rules.colors)]
    if (
        game.has_hidden_cards
        or rival in (*rules.sides[seat], rules.shared)
        or game.pieces_left(color) != game.pieces_left(rival)
    ):
        return []
    ours, theirs = (
        {cell for owner, move in game.placed if owner is each for cell in move.cells} for each in (color, rival)
    )
    if not ours:
        ours, theirs = set(rules.starts_of(color)), set(rules.starts_of(rival))
    images = [image for image in _images(rules.board, rules.flips) if {image[cell] for cell in ours} == theirs]
    return [Copier(read_plain_game(game, "mirroring"), rival, image, deadline) for image in deadline.limit(images)]


@functools.lru_cache(maxsize=16)
def _images(board: Board, flips: bool) -> list[dict[Cell, Cell]]:
    return [image for name, image in motions(board, flips) if name != "identity"]


@functools.lru_cache(maxsize=16)
def _cells_by_move(rules: Rules) -> NDArray[np.int32]:
    return move_table(rules).cells
