"""The choices that a rule set makes about scoring, ending and obstacles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from polyblok._base.arguments import read_count
from polyblok._base.cells import read_cells
from polyblok._base.errors import InvalidMoveError, RulesError, brief
from polyblok._core.compiled_rules import count_points
from polyblok._core.move import Move
from polyblok.rules.values import freeze, read_items


class ScoringTerms(NamedTuple):
    """A scoring as the core takes it: see PbScoring in c/board/position.h."""

    counts_left: bool
    out_bonus: int = 0
    single_bonus: int = 0
    single_needs_out: bool = True


class Scoring(StrEnum):
    """How a color's points are counted."""

    STANDARD = "standard"
    """Cells placed; 15 more with every piece placed, or 20 if the last was the one-cell piece."""
    SQUARES = "squares"
    """Cells placed."""
    REMAINING = "remaining"
    """Minus the cells left in hand."""
    MATTEL = "mattel"
    """Minus the cells left; 15 with every piece placed, and then 5 more if the last was the one-cell piece."""
    MATTEL_SHUFFLE = "mattel_shuffle"
    """As `MATTEL`, but the 5 do not need every piece placed."""

    def points(self, *, placed: int, left: int, last_was_single: bool = False) -> int:
        """Return the points for the given numbers of cells placed and left in hand."""
        placed, left = read_count(placed, "placed", 0, 30_000), read_count(left, "left", 0, 30_000)
        return count_points(SCORING_TERMS[self], placed, left, last_was_single)


SCORING_TERMS = {
    Scoring.STANDARD: ScoringTerms(counts_left=False, out_bonus=15, single_bonus=5),
    Scoring.SQUARES: ScoringTerms(counts_left=False),
    Scoring.REMAINING: ScoringTerms(counts_left=True),
    Scoring.MATTEL: ScoringTerms(counts_left=True, out_bonus=15, single_bonus=5),
    Scoring.MATTEL_SHUFFLE: ScoringTerms(counts_left=True, out_bonus=15, single_bonus=5, single_needs_out=False),
}


class Combine(StrEnum):
    """How a side with several colors scores."""

    SUM = "sum"
    WORST = "worst"


class Ending(StrEnum):
    """When the game ends. It always ends when no color can move."""

    NO_MOVES = "no_moves"
    """Only then."""
    FIRST_COLOR_OUT = "first_color_out"
    """As soon as a color has placed every piece."""
    FIRST_SIDE_OUT = "first_side_out"
    """As soon as a player, or a team, has placed every piece of all its colors."""


@dataclass(frozen=True, init=False)
class Obstacles:
    """Green pieces that lie on the board before play, in a game of at most three colors.

    Scattered obstacles keep four cells clear of every start cell, and are spread evenly over the players' quarters
    of the board. If no such layout exists, starting a game raises `RulesError` for every seed.

    Attributes:
        count: How many pieces of a set are scattered from the game's seed. None is all of them.
        layout: The pieces' cells, if you place them yourself. It replaces the scattering.
    """

    count: int | None
    layout: tuple[str, ...] | None

    def __init__(self, count: int | None = None, *, layout: Iterable[Move | str] | None = None) -> None:
        if count is not None and layout is not None:
            raise RulesError("give obstacles a count or a layout, not both")
        if count is not None:
            count = read_count(count, "the number of obstacles", error=RulesError)
        if layout is not None:
            moves = read_items(layout, "the obstacles' layout")
            texts = [str(move) if isinstance(move, Move | str) else brief(move) for move in moves]
            try:
                layout = tuple(",".join(read_cells(text)) for text in texts)
            except InvalidMoveError as error:
                raise RulesError(f"in the obstacles' layout, {error}") from None
        freeze(self, count=count, layout=layout)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_obstacles, (self.count, self.layout)


def _restore_obstacles(count: int | None, layout: tuple[str, ...] | None) -> Obstacles:
    return Obstacles(count, layout=layout)
