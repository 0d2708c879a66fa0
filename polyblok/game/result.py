"""How a game ended."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class EndReason(StrEnum):
    """Why a game ended. It equals its lower-case name."""

    __module__ = "polyblok"

    NO_MOVES = "no_moves"
    """No color can place a piece."""
    FIRST_COLOR_OUT = "first_color_out"
    """A color has placed every piece, under rules that end there."""
    FIRST_SIDE_OUT = "first_side_out"
    """A side has placed every piece of all its colors, under rules that end there."""
    ALL_PASSED = "all_passed"
    """Every color that could move has passed in a row."""
    ROUND_LIMIT = "round_limit"
    """The last round is over, although a color could have played on."""
    RESIGNATION = "resignation"
    """Only one side has not resigned, or the only seat has."""


@dataclass(frozen=True)
class Result:
    """How a game ended.

    Attributes:
        scores: By seat. Teammates have the same score.
        winners: Of the seats that have not resigned, those with the highest score: several if they are a team, or
            share the win. A seat that plays alone wins only if it has placed every piece.
        points: By color, the shared one included.
        reason: Why it ended.
    """

    __module__ = "polyblok"

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    points: tuple[int, ...]
    reason: EndReason = EndReason.NO_MOVES

    @property
    def rewards(self) -> tuple[float, ...]:
        """By seat, as in a `Batch`: 1 for a winner and -1 for the others. If all of several seats win, all get 0."""
        seats = range(len(self.scores))
        if len(self.winners) == len(seats) > 1:
            return (0.0,) * len(seats)
        return tuple(1.0 if seat in self.winners else -1.0 for seat in seats)
