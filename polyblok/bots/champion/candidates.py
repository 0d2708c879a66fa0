"""A move, as an analysis reports it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from polyblok.bots.champion.objective import win_chance
from polyblok.bots.lookahead import mover, sides_in_play
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


@dataclass(frozen=True)
class Candidate:
    """A move, as the search sees it.

    Attributes:
        move: What `push` takes.
        value: The expected final score of the seat to move, minus its best rival's.
        visits: How many simulations began with the move.
        line: The move, and the play that is expected to follow. In Shuffle it ends before the first unknown card.
        exact: The endgame after the move is solved, so the values are certain.
        values: By seat, its expected final score minus its best rival's.
        win_chance: From 0 to 1, for the seat to move. Sides that tie share the win.
    """

    __module__ = "polyblok.bots"

    move: Action
    value: float
    visits: int
    line: tuple[Action, ...]
    exact: bool = False
    values: tuple[float, ...] = ()
    win_chance: float = 0.5

    def to_data(self) -> dict[str, Any]:
        """Return the attributes as JSON-compatible data."""
        line = [str(move) for move in self.line]
        return {**vars(self), "move": str(self.move), "line": line, "values": list(self.values)}


def candidate(
    game: BaseGame, line: Sequence[Action], values: Sequence[float], visits: int, *, exact: bool
) -> Candidate:
    """Return the candidate for a line that begins in a game."""
    _, seat = mover(game)
    if exact and len(game.rules.seats) == 1:
        chance = float(win_chance(game, values[seat]) > 0.5)
    elif exact:
        winners = [side for side, each in sides_in_play(game).items() if values[each] >= 0]
        chance = (game.rules.sides[seat] in winners) / len(winners)
    else:
        chance = win_chance(game, values[seat])
    return Candidate(line[0], values[seat], visits, tuple(line), exact, tuple(values), chance)
