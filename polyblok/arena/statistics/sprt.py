"""The sequential probability ratio test, on pairs of games."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from polyblok._base.arguments import read_list, read_number
from polyblok._base.errors import ArgumentError, brief
from polyblok.arena.outcome import Outcome, head_to_head, identity
from polyblok.arena.statistics import intervals
from polyblok.arena.statistics.ratings import expected_score
from polyblok.rules import Rules

_MOST_REPEATS = 50  # pairs in a row, after which no new game is to be expected


@dataclass(frozen=True)
class Sprt:
    """The state of a match's sequential probability ratio test.

    Attributes:
        elo0: H0 says that the first bot is this much stronger than the second.
        elo1: H1 says that it is this much stronger.
        alpha: The chance of accepting H1 if H0 is true.
        beta: The chance of accepting H0 if H1 is true.
        bounds: The values of `llr` at which H0 and H1 are accepted.
        llr: The logarithm of how much likelier the games are under H1 than under H0.
        pairs: How many pairs of games gave the first bot 0, 0.5, 1, 1.5 and 2 points. Repeats are left out.
        accepted: `"H0"` or `"H1"`, or None if the match ended first.
    """

    elo0: float
    elo1: float
    alpha: float
    beta: float
    bounds: tuple[float, float]
    llr: float = 0.0
    pairs: tuple[int, ...] = (0, 0, 0, 0, 0)
    accepted: Literal["H0", "H1"] | None = None


def read_sprt(terms: Iterable[float]) -> Sprt:
    """Return a test that has seen no game, from two Elo differences and perhaps two error rates."""
    expected = "sprt takes (elo0, elo1) or (elo0, elo1, alpha, beta)"
    numbers = read_list(terms, expected)
    if len(numbers) not in (2, 4):
        raise ArgumentError(f"{expected}, not {brief(terms)}")
    elo0, elo1 = (read_number(elo, "an SPRT's Elo difference", -2000, 2000) for elo in numbers[:2])
    alpha, beta = (read_number(rate, "an SPRT's error rate", 1e-9, 0.49) for rate in numbers[2:] or (0.05, 0.05))
    if elo0 >= elo1:
        raise ArgumentError(f"an SPRT's first Elo difference must be below its second, not {elo0:g} and {elo1:g}")
    return Sprt(elo0, elo1, alpha, beta, (math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)))


class RunningTest:
    """Takes a match's games in the order of their numbers, so that it does not matter which of them ends first."""

    def __init__(self, state: Sprt, rules: Rules, bots: tuple[str, ...]) -> None:
        self.state, self._rules, self._bots = state, rules, (bots[0], bots[1])
        self._waiting: dict[int, Outcome] = {}
        self._taken: list[Outcome] = []
        self._seen: set[Hashable] = set()
        self._repeats = 0

    def take(self, games: Iterable[Outcome]) -> Iterator[Outcome]:
        """Count and yield each game once all before it have come. Return when the test is over."""
        for game in games:
            self._waiting[game.number] = game
            while following := self._waiting.pop(len(self._taken) + 1, None):
                self._taken.append(following)
                if len(self._taken) % 2 == 0:
                    self._count(self._taken[-2:])
                yield following
                if self.state.accepted or self._repeats >= _MOST_REPEATS:
                    return

    def _count(self, pair: list[Outcome]) -> None:
        key = tuple(identity(self._rules, game) for game in pair)
        if key in self._seen:
            self._repeats += 1
            return
        self._seen.add(key)
        self._repeats, state, pairs = 0, self.state, list(self.state.pairs)
        pairs[round(2 * sum(head_to_head(self._rules, game)[self._bots] for game in pair))] += 1
        counts = {halves / 4: count for halves, count in enumerate(pairs) if count}
        h0, h1 = (intervals.log_likelihood(counts, expected_score(elo)) for elo in (state.elo0, state.elo1))
        llr, (lower, upper) = h1 - h0, state.bounds
        self.state = replace(
            state, llr=llr, pairs=tuple(pairs), accepted="H0" if llr <= lower else "H1" if llr >= upper else None
        )
