"""Who sits where."""

from __future__ import annotations

from itertools import permutations
from typing import TypeAlias

from polyblok._base.errors import ArgumentError
from polyblok.rules import Rules

Seating: TypeAlias = tuple[int, ...]
"""For each seat, the index of its bot."""


def rounds(rules: Rules, bots: int) -> list[list[Seating]]:
    """Return the rounds that a match goes through again and again. All have the same length.

    A round rotates the bots through the seats. Rotation alone would always have the same bot move
    just before another, so each round starts from another order.
    """
    seats, teams = len(rules.seats), len(rules.teams)
    if seats == 1:
        raise ArgumentError(f"{rules} is a one-player game, so it cannot be played as a match: use selfplay")
    if not 2 <= bots <= seats or (teams and teams < bots < seats):
        counts = ", ".join(map(str, sorted({*range(2, (teams or seats) + 1), seats})))
        raise ArgumentError(f"a match of {rules} takes {' or '.join(counts.rsplit(', ', 1))} bots, not {bots}")
    place = list(range(seats))
    if bots <= teams:
        place = [next(number for number, team in enumerate(rules.teams) if seat in team) for seat in place]
    orders = [(0, *others) for others in permutations(range(1, bots))]
    found = [[tuple(order[(at - shift) % bots] for at in place) for shift in range(bots)] for order in orders]
    if 0 < teams < bots:
        found = [[seating for seating in rotation if _keeps_partners(rules, seating)] for rotation in found]
    return [rotation for rotation in found if rotation]


def _keeps_partners(rules: Rules, seating: Seating) -> bool:
    return all(tuple(sorted(seating[seat] for seat in team)) in rules.teams for team in rules.teams)
