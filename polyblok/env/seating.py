"""What both Gymnasium environments make of their `opponent` and `seat`."""

from __future__ import annotations

from typing import Any

from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, RulesError
from polyblok.rules import Rules

MOST_DEALS = 100  # that are tried in search of a game in which the learner gets a turn


def read_opponents(rules: Rules, opponent: object) -> list[Any]:
    """Return one for each other seat, from the one after the learner's."""
    count = len(rules.seats) - 1
    if not isinstance(opponent, list | tuple):
        return [opponent] * count
    if len(opponent) != count:
        raise ArgumentError(
            f"{rules} takes one opponent for all other seats, or a list of {count}, not {len(opponent)}"
        )
    return list(opponent)


def read_seat(rules: Rules, seat: int | str) -> int | None:
    """Return None for a seat that is drawn."""
    if isinstance(seat, str) and seat == "random":
        return None
    return read_count(seat, 'seat, unless "random",', 0, len(rules.seats) - 1)


def no_turn_error(rules: Rules) -> RulesError:
    return RulesError(f"in {MOST_DEALS} games of {rules} the learner never got a turn: give it another seat")
