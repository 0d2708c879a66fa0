"""When Champion solves a position, and the lines that it solves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from polyblok import bulk
from polyblok._base.actions import PASS
from polyblok._base.stopping import Deadline
from polyblok.bots.lookahead import leads_now, mover, sides_in_play
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action

SOLVABLE = 240  # The solver runs if all the colors' moves, times the number of colors, are at most this many.
POSITIONS_PER_SIMULATION = 200  # the solver's, which take about half of a simulation's time
SHORT_SEARCH = 5000  # simulations: however small its budget, an analysis gives the solver the positions of so many
SOLVER_SHARE = 0.4  # of a move's time
INFERIOR_MOVE_EFFORT = 100  # To find an inferior move's value may take many times longer than to refute it.


class SolvedLine(NamedTuple):
    moves: list[Action]  # to the end of the game
    leads: list[float]  # by seat


def solve(game: BaseGame, simulations: int, deadline: Deadline) -> bulk.Solution | None:
    """Solve a position, if that takes no more than its share of a budget."""
    if game.has_hidden_cards:
        return None
    moves = {color: len(game.legal_moves(color)) for color in game.rules.colors}
    if len(moves) * sum(moves.values()) > SOLVABLE:
        return None
    # The solver takes all the rivals to cooperate, which they do not if they are on several sides and can move.
    sides = sides_in_play(game)
    if len(sides) > 2 and not any(sum(moves[color] for color in side) == sum(moves.values()) for side in sides):
        return None
    return bulk.solve(game, simulations * POSITIONS_PER_SIMULATION, stop=deadline.share(SOLVER_SHARE))


def best_placement(game: BaseGame, simulations: int, deadline: Deadline) -> tuple[Action, float] | None:
    """As `solve`, for a bot that does not pass. Return the move and its lead."""
    if (solution := solve(game, simulations, deadline)) is None or solution.move is not PASS:
        return None if solution is None else (solution.move, solution.lead)
    lines = solve_moves(game, game.legal_moves(), simulations, deadline.share(SOLVER_SHARE))
    leads = [(move, line.leads[mover(game)[1]]) for move, line in lines.items()]
    return max(leads, key=lambda each: each[1]) if len(leads) == len(game.legal_moves()) else None


def solve_moves(
    game: BaseGame, moves: Iterable[Action] | None, simulations: int, deadline: Deadline
) -> dict[Action, SolvedLine]:
    """If a position can be solved, solve moves for as long as the deadline allows: by default a best and all legal."""
    if (solution := solve(game, max(simulations, SHORT_SEARCH), deadline)) is None:
        return {}
    lines, deadline = {}, deadline.share(0.9)
    listed = dict.fromkeys([solution.move, *game.legal_moves()] if moves is None else moves)
    for move in deadline.limit(sorted(listed, key=lambda move: move != solution.move)):
        is_wanted = moves is not None or move == solution.move
        effort = max(INFERIOR_MOVE_EFFORT * simulations, 4 * SHORT_SEARCH if is_wanted else 0)
        if line := _solve_line(game, move, effort * POSITIONS_PER_SIMULATION, deadline):
            lines[move] = line
    return lines


def _solve_line(game: BaseGame, first: Action, limit: int, deadline: Deadline) -> SolvedLine | None:
    moves, game = [first], game.copy()
    game.push(first)
    while not game.is_over:
        if (reply := bulk.solve(game, limit, stop=deadline)) is None:
            return None
        moves.append(reply.move)
        game.push(reply.move)
    return SolvedLine(moves, leads_now(game).tolist())
