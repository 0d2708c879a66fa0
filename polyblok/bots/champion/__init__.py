"""The strongest bot: a tree search under a budget."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from polyblok._base.actions import Resignation
from polyblok._base.arguments import read_count, read_list, read_number, read_seed
from polyblok._base.errors import ArgumentError
from polyblok._base.stopping import Deadline, Stop
from polyblok.bots.champion import endgame, mirroring
from polyblok.bots.champion.candidates import Candidate, candidate
from polyblok.bots.champion.networks import load_weights
from polyblok.bots.champion.search import Search
from polyblok.bots.lookahead import mover
from polyblok.bots.policy import Bot
from polyblok.game.base import BaseGame, read_game
from polyblok.rules.actions import Action, MoveLike

LEVELS = (1, 4, 15, 50, 150, 500, 1500, 5000, 20_000)  # simulations
MAX_SIMULATIONS = 500_000  # at 5 to 9 kB each
SEARCH_SHARE = 0.95  # of `seconds`; the rest is for the last simulation, and for reading and freeing the tree
DEFAULT_COUNT = 5
FIRST_STEP, LONGEST_STEP = 16, 256  # simulations from one result of `analysis` to the next


class Champion(Bot):
    """A tree search guided by two neural networks. It solves the endgames of two sides exactly.

    The search ends at the first limit that it reaches, or as soon as its choice can no longer change.
    With two sides and no cards, it reuses the last move's tree if that had at most 30,000 simulations and the game has
    followed a line in it. Otherwise it starts a new tree, so one bot can play many games.
    In Shuffle it searches several random deals of the cards that it has not seen.

    Args:
        seed: Without a time limit, the same seed and sequence of positions give the same moves on the same machine.
        seconds: The time limit per move. Without any limit, it uses the time given to `choose`, or else one second.
        simulations: The most positions to add to the tree per move, up to 500,000.
        level: From 1 to 9, for a number of simulations from 1 to 20,000.
    """

    _has_budget = True  # as in a pickle of version 1
    _report: Callable[[list[Candidate]], object] | None = None  # is given what `choose` finds by searching or solving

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
                raise ArgumentError("give either a level or a number of simulations, not both")
            simulations = LEVELS[read_count(level, "level", 1, len(LEVELS)) - 1]
        self._has_budget = simulations is not None or seconds is not None
        if simulations is None:
            simulations, seconds = MAX_SIMULATIONS, 1 if seconds is None else seconds
        self._simulations = read_count(simulations, "simulations", 1, MAX_SIMULATIONS)
        self._seconds = math.inf if seconds is None else read_number(seconds, "seconds", 0.001, 3600)
        load_weights()

    def _arguments(self) -> dict[str, float | None]:
        seconds = self._seconds if self._has_budget and self._seconds < math.inf else None
        if self._simulations in LEVELS:
            return {"seconds": seconds, "level": LEVELS.index(self._simulations) + 1}
        is_implied = self._simulations == MAX_SIMULATIONS and self._seconds < math.inf
        return {"seconds": seconds, "simulations": None if is_implied else self._simulations}

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle starts without the tree of the last move."""
        return {name: value for name, value in vars(self).items() if name != "_tree"}

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        if self._has_budget or deadline.left() == math.inf:
            deadline = deadline.within(SEARCH_SHARE * self._seconds)
        if len(options) == 1:
            return options[0]
        copiers = mirroring.copiers(game, deadline) if self._simulations > 1 else []
        solution = endgame.best_placement(game, self._simulations, deadline)
        if solution and (solution[1] > 0 or not copiers):
            move, lead = solution
            if self._report:
                own = game.rules.sides[mover(game)[1]]
                leads = [lead if side == own else -lead for side in game.rules.sides]
                self._report([candidate(game, [move], leads, 1, exact=True)])
            return move
        # Against one way of copying it searches only the answers, and against the others it keeps a way out.
        answers = copiers.pop(0).answers() if copiers and copiers[0].is_evident else []
        with Search(game, self._rng, answers or None, earlier=vars(self).pop("_tree", None)) as search:
            search.run(self._simulations, deadline.share(0.8) if copiers else deadline, until_decided=True)
            ranking = search.ranking()
            if self._report:
                self._report(search.candidates(len(ranking), {}))
            self._tree = search.keep()
        safe = (move for move in deadline.limit(ranking) if all(each.can_break_after(move) for each in copiers))
        return next(safe, ranking[0])

    def analyze(
        self,
        game: BaseGame,
        count: int | None = None,
        *,
        moves: Iterable[MoveLike] | None = None,
        stop: Stop | None = None,
    ) -> list[Candidate]:
        """Return moves for the player to move, best first. The arguments are those of `bots.analyze`."""
        deadline = Deadline(SEARCH_SHARE * self._seconds, stop)
        count, asked = _read_request(game, count, moves)
        if game.is_over or asked == []:
            return []
        solved = endgame.solve_moves(game, asked, self._simulations, deadline)
        with Search(game, self._rng, asked, evenly=asked is not None) as search:
            search.run(self._simulations, deadline)
            return search.candidates(count, solved)


def analyze(
    game: BaseGame,
    count: int | None = None,
    *,
    moves: Iterable[MoveLike] | None = None,
    seed: int | None = 0,
    seconds: float | None = None,
    simulations: int | None = None,
    level: int | None = None,
    stop: Stop | None = None,
) -> list[Candidate]:
    """Return Champion's best moves for the player to move, best first. A finished game has none.

    The search starts with the 48 most promising moves, or 96 with two colors, and widens to at most 256. Near the end
    of a game it first tries to solve each move, at any level. A solved pass is included if it is best.

    Args:
        game: Any game. It does not change, and no hidden card is looked at.
        count: The most moves to return: by default five, or all of `moves`.
        moves: Analyze only these legal moves, with the same number of simulations for each.
        seed: As for `Champion`.
        seconds: As for `Champion`.
        simulations: As for `Champion`.
        level: As for `Champion`.
        stop: A `threading.Event`. Once it is set, the result so far is returned.

    Raises:
        IllegalMoveError: One of `moves` is not legal.
        ArgumentError: One of them is a resignation.
    """
    return Champion(seed, seconds=seconds, simulations=simulations, level=level).analyze(
        game, count, moves=moves, stop=stop
    )


def analysis(
    game: BaseGame,
    count: int | None = None,
    *,
    moves: Iterable[MoveLike] | None = None,
    seed: int | None = 0,
    stop: Stop | None = None,
) -> Iterator[list[Candidate]]:
    """Run one search, and yield its current `analyze` result after every 256 simulations or fewer.

    It works on a copy of the game, and only while the caller waits for the next result. It ends when `stop` is set,
    when every move is solved, or after 500,000 simulations. A finished game yields nothing. The arguments are those
    of `analyze`.
    """
    count, asked = _read_request(game, count, moves)
    return _deepen(game.copy(), count, asked, random.Random(read_seed(seed)), Deadline(stop=stop))


def _deepen(
    game: BaseGame, count: int, asked: list[Action] | None, rng: random.Random, deadline: Deadline
) -> Iterator[list[Candidate]]:
    if game.is_over or asked == []:
        return
    solved: dict[Action, endgame.SolvedLine] = {}
    solver_budget, moves = 0, set(asked or game.legal_moves())
    with Search(game, rng, asked, evenly=asked is not None) as search:
        while True:
            step = min(max(search.simulations, FIRST_STEP), LONGEST_STEP)
            search.run(min(search.simulations + step, MAX_SIMULATIONS), deadline)
            if 2 * solver_budget <= search.simulations <= LEVELS[-1]:  # A longer try would keep the caller waiting.
                solved |= endgame.solve_moves(game, asked, search.simulations, deadline)
                solver_budget = max(search.simulations, 0 if solved else endgame.SHORT_SEARCH)
            yield search.candidates(count, solved)
            if deadline.is_set() or search.simulations == MAX_SIMULATIONS or moves <= solved.keys():
                return


def _read_request(
    game: BaseGame, count: int | None, moves: Iterable[MoveLike] | None
) -> tuple[int, list[Action] | None]:
    """Return how many candidates are wanted, and the distinct actions that `moves` stand for."""
    trial, asked = read_game(game).copy(), {}
    for move in () if moves is None else read_list(moves, "expected a list of moves"):
        if isinstance(move, Resignation):
            raise ArgumentError("a resignation cannot be analyzed: leave it out of moves")
        trial.push(move)
        asked[trial.pop()] = True
    if count is None:
        count = len(asked) or DEFAULT_COUNT
    return read_count(count, "count", 1), None if moves is None else list(asked)
