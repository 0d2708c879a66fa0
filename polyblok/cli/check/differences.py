"""Compares a generator's answers with ours, and shrinks a position in which they differ."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from polyblok._base.actions import PASS, is_pass
from polyblok._base.color import Color
from polyblok._base.errors import IllegalMoveError, InvalidMoveError, brief
from polyblok._base.printable import one_line
from polyblok._core.move import Move
from polyblok.arena.referee import blame
from polyblok.cli.check import positions
from polyblok.cli.check.generators import Generator, UnreachableError
from polyblok.engines.process import EngineError
from polyblok.game.plain import Game
from polyblok.game.reasons import GAME_OVER, explain_placement
from polyblok.rules.actions import MoveLike


class Fault(NamedTuple):
    """One thing that is wrong in an answer."""

    kind: str  # missing, doubled, illegal, score or failure
    cause: str  # tells faults of a kind apart: the rule that an illegal move breaks, or a failure's class
    why: str
    move: Move | str | None = None  # text if it is no placement at all


@dataclass(frozen=True)
class Difference:
    """A wrong answer about a color's moves, or with no color about the final score."""

    game: Game
    color: Color | None
    faults: list[Fault]
    can_shrink: bool = True


def compare(generator: Generator, game: Game) -> Difference | None:
    """Ask for the moves of the color to move and of those that are stuck, and at the end for the score."""
    questions: list[Color | None] = [
        color for color in game.rules.colors if color is game.turn or not game.can_move(color)
    ]
    answers = (_compare(generator, game, color) for color in questions + [None] * game.is_over)
    return next(filter(None, answers), None)


def shrink(generator: Generator, difference: Difference) -> Difference:
    """Go to smaller positions for as long as one shows a fault of the first one's kind and cause."""
    wanted = difference.faults[0].kind, difference.faults[0].cause
    for smaller in positions.smaller(difference.game, set_up=generator.takes_set_ups) if difference.can_shrink else ():
        try:
            found = _compare(generator, smaller, difference.color)
        except UnreachableError:
            continue
        if found and found.can_shrink and (same := [fault for fault in found.faults if fault[:2] == wanted]):
            others = [fault for fault in found.faults if fault[:2] != wanted]
            return shrink(generator, replace(found, faults=same + others))
    return difference


def _compare(generator: Generator, game: Game, color: Color | None) -> Difference | None:
    try:
        listed = None if color is None else generator.moves(game, color)
        scores = generator.wrong_score(game) if color is None else None
    except UnreachableError:
        raise
    except (Exception, SystemExit) as error:
        # An engine may take its whole timeout to fail again, or refuse a smaller position for another reason.
        failure = Fault("failure", type(error).__name__, blame(error))
        return Difference(game, color, [failure], can_shrink=not isinstance(error, EngineError))
    if scores:
        why = f"gave {brief(scores.given)} for {scores.question}, but the score is {scores.right}"
        return Difference(game, None, [Fault("score", "", why)], can_shrink=False)
    faults = [] if color is None or listed is None else _faults(game, color, listed)
    return Difference(game, color, faults) if faults else None


def _faults(game: Game, color: Color, listed: list[MoveLike]) -> list[Fault]:
    legal, illegal = set(game.legal_moves(color)), []
    counts: Counter[Move] = Counter()
    for each in listed:
        if is_pass(each):
            if legal and (refusal := game.explain(PASS, color)):
                illegal.append(Fault("illegal", str(refusal.reason), refusal.message, str(PASS)))
            continue
        try:
            counts[game.rules.move(each)] += 1
        except (IllegalMoveError, InvalidMoveError) as error:
            cause = str(error.reason) if isinstance(error, IllegalMoveError) else "unreadable"
            illegal.append(
                Fault("illegal", cause, str(error), one_line(each) if isinstance(each, str) else brief(each))
            )
    for move in sorted(counts.keys() - legal):
        refusal = explain_placement(game, color, move) or GAME_OVER
        illegal.append(Fault("illegal", str(refusal.reason), refusal.message, move))
    missing = [
        Fault("missing", "", f"it {_contact(game, color, move)}", move) for move in sorted(legal - counts.keys())
    ]
    doubled = [
        Fault("doubled", "", f"listed {counts[move]} times; it {_contact(game, color, move)}", move)
        for move in sorted(move for move in legal if counts[move] > 1)
    ]
    return missing + doubled + illegal


def _contact(game: Game, color: Color, move: Move) -> str:
    """Say what makes a move legal. A move that has several corners is the one that generators list twice."""
    board = game.rules.board
    corners = [
        cell for cell in move.cells if any(game.color_at(near) is color for near in board.corner_neighbors(cell))
    ]
    if corners:
        return f"touches {color} at a corner from {' and '.join(corners)}, and at no edge"
    return f"covers the start cell {' and '.join(cell for cell in move.cells if cell in game.rules.starts_of(color))}"
