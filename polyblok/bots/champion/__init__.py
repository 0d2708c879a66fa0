"""The strongest bot: a tree search under a budget."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Sequence
from dataclasses import replace

from polyblok import bulk
from polyblok._base.arguments import read_count, read_number
from polyblok._base.errors import ArgumentError
from polyblok.bots.champion.candidates import Candidate, best_of, visit_lead
from polyblok.bots.champion.search import Tree
from polyblok.bots.policy import Bot
from polyblok.bots.turns import determinized
from polyblok.game.base import BaseGame, read_game
from polyblok.rules.actions import Action

LEVELS = (1, 4, 15, 50, 150, 500, 1500, 5000, 20_000)  # simulations
MAX_SIMULATIONS = 500_000  # at about 3 kB each
DEALS = 6
# The solver runs if all the colors' moves, times the number of colors, are at most this many.
SOLVABLE = 240
POSITIONS_PER_SECOND, POSITIONS_PER_SIMULATION = 1_400_000, 200  # the solver's: about a third of the budget


class Champion(Bot):
    """Searches a tree of the moves that its fitted networks favor, and solves endgames of two sides exactly.

    It stops when any budget that it was given runs out, or sooner if its choice can no longer change.
    In Shuffle it searches several fresh deals of the cards that it has not seen.

    Args:
        seed: Fixes its play, unless it thinks by the clock.
        seconds: Time for a move. One second if no budget is given.
        simulations: New positions to look into for a move, up to 500,000.
        level: From 1 to 9, for a number of simulations from 1 to 20,000.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        seconds: float | None = None,
        simulations: int | None = None,
        level: int | None = None,
    ) -> None:
        super().__init__(seed)
        if level is not None:
            if simulations is not None:
                raise ArgumentError("a level is a number of simulations: give one or the other")
            simulations = LEVELS[read_count(level, "level", 1, len(LEVELS)) - 1]
        if simulations is None:
            simulations, seconds = MAX_SIMULATIONS, 1 if seconds is None else seconds
        self._simulations = read_count(simulations, "simulations", 1, MAX_SIMULATIONS)
        self._seconds = math.inf if seconds is None else read_number(seconds, "seconds", 0.001, 3600)

    def _choose(self, game: BaseGame, options: Sequence[Action]) -> Action:
        started = time.perf_counter()
        if len(options) == 1:
            return options[0]
        solution = self._solve(game)
        return solution.move if solution else self._search(game, started, 1, use_whole_budget=False)[0].move

    def analyze(self, game: BaseGame, count: int = 5) -> list[Candidate]:
        """Return up to `count` moves for the seat that decides now, best first. An ended game has none."""
        started, count = time.perf_counter(), read_count(count, "count", 1)
        if read_game(game).is_over:
            return []
        solution = self._solve(game)
        found = self._search(game, started, count, use_whole_budget=True)
        if solution is None:
            return found
        line, rest = [solution.move], game.copy()
        rest.push(solution.move)
        while not rest.is_over and (reply := self._solve(rest)):
            line.append(reply.move)
            rest.push(reply.move)
        visits = sum(each.visits for each in found if each.move == solution.move)
        best = Candidate(solution.move, float(solution.lead), visits, tuple(line), exact=True)
        # No other move can be worth more than the solved one.
        others = [replace(each, value=min(each.value, best.value)) for each in found if each.move != best.move]
        return [best, *others[: count - 1]]

    def _solve(self, game: BaseGame) -> bulk.Solution | None:
        """With more sides the solver would assume that all the rivals cooperate, which they do not."""
        if game.rules.deck or len(set(game.rules.sides)) > 2:
            return None
        colors = game.rules.colors
        if len(colors) * sum(len(game.legal_moves(color)) for color in colors) > SOLVABLE:
            return None
        return bulk.solve(
            game, int(min(self._seconds * POSITIONS_PER_SECOND, self._simulations * POSITIONS_PER_SIMULATION))
        )

    def _search(self, game: BaseGame, started: float, count: int, *, use_whole_budget: bool) -> list[Candidate]:
        deals = min(DEALS, self._simulations) if game.rules.deck else 1
        trees = [Tree(determinized(game, self._rng), self._rng) for _ in range(deals)]
        loop_started = time.perf_counter()
        for done, tree in enumerate(itertools.cycle(trees), 1):
            tree.simulate()
            now = time.perf_counter()
            left = min(self._simulations - done, (started + self._seconds - now) * done / max(now - loop_started, 1e-9))
            if left <= 0 or (not use_whole_budget and done % 16 == 0 and visit_lead(trees) > left):
                break
        return best_of(game, trees, count)


def analyze(
    game: BaseGame,
    count: int = 5,
    *,
    seed: int | None = 0,
    seconds: float | None = None,
    simulations: int | None = None,
) -> list[Candidate]:
    """Return Champion's best moves for the seat that decides now, best first. An ended game has none.

    Args:
        game: Any game. It does not change, and no hidden card is looked at.
        count: The most moves to return.
        seed: As for `Champion`.
        seconds: As for `Champion`.
        simulations: As for `Champion`.
    """
    return Champion(seed, seconds=seconds, simulations=simulations).analyze(game, count)
