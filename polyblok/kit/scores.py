"""How each score comes about, and why a game ended."""

from __future__ import annotations

from collections.abc import Iterator

from polyblok._base.color import Color, label
from polyblok._base.lattice import Lattice
from polyblok._base.typed import TypedDict
from polyblok._base.wording import counted
from polyblok.game.base import BaseGame
from polyblok.game.result import EndReason
from polyblok.kit.arguments import copy_of
from polyblok.kit.names import ColorName, name
from polyblok.rules.options import SCORING_TERMS, Combine

_ENDINGS = {
    EndReason.NO_MOVES: "No color can place a piece.",
    EndReason.FIRST_COLOR_OUT: "A color has placed every piece.",
    EndReason.FIRST_SIDE_OUT: "A side has placed every piece.",
    EndReason.ALL_PASSED: "Every color that could move has passed.",
    EndReason.ROUND_LIMIT: "The last round is over.",
}


class ScoreTerm(TypedDict):
    """One part of a score.

    Attributes:
        color: The color that earned it. None for komi.
        points: What it adds to the score.
        text: What the points are for, such as "71 squares placed".
    """

    color: ColorName | None
    points: int
    text: str


class Tally(TypedDict):
    """A breakdown of a game's scores.

    Attributes:
        terms: For each seat, the parts that add up to its score. Teammates have the same.
        ending: A sentence on why the game ended. None while it runs.
    """

    terms: list[list[ScoreTerm]]
    ending: str | None


def tally(game: BaseGame) -> Tally:
    """Return a breakdown of each score, and for a finished game the reason that it ended."""
    game = copy_of(game)
    return {"terms": [list(_side_terms(game, side)) for side in game.rules.sides], "ending": _ending(game)}


def _ending(game: BaseGame) -> str | None:
    if (result := game.result()) is None:
        return None
    if result.reason is EndReason.RESIGNATION:
        return f"{' and '.join(label(game.rules.seats[seat]) for seat in game.resigned)} resigned.".capitalize()
    return _ENDINGS[result.reason]


def _side_terms(game: BaseGame, side: tuple[Color, ...]) -> Iterator[ScoreTerm]:
    rules, worst = game.rules, min(side, key=game.points)
    for color in side:
        if rules.combine is Combine.WORST and color is not worst:
            text = f"its score of {game.points(color)} is left out, since only the worst color counts"
            yield {"color": name(color), "points": 0, "text": text}
        else:
            for points, text in _terms(game, color):
                yield {"color": name(color), "points": points, "text": text}
    if komi := sum(points for points, colors in zip(rules.komi, rules.sides, strict=False) if colors == side):
        yield {"color": None, "points": komi, "text": "komi"}


def _terms(game: BaseGame, color: Color) -> Iterator[tuple[int, str]]:
    rules = game.rules
    scoring, cell = SCORING_TERMS[rules.scoring], "square" if rules.board.lattice is Lattice.SQUARES else "triangle"
    left = sum(rules.pieces[piece].size for piece in game.pieces_left(color))
    placed = sum(rules.pieces[piece].size for piece in rules.pieces_of(color)) - left
    for_cells, out_bonus = -left if scoring.counts_left else placed, 0 if left else scoring.out_bonus
    yield for_cells, counted(abs(for_cells), cell) + (" left in hand" if scoring.counts_left else " placed")
    if out_bonus:
        yield out_bonus, "every piece placed"
    if single_bonus := game.points(color) - for_cells - out_bonus:
        yield single_bonus, f"the single {cell} placed last"
