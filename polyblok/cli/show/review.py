"""What each move of a game lost against Champion's best."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from polyblok._base.color import Color, label
from polyblok.bots import Champion
from polyblok.cli.show.opened import Decision
from polyblok.rules.actions import Action


@dataclass(frozen=True)
class ReviewedMove:
    """The points of lead that a move gave away. They are certain if `exact`."""

    move: int
    color: Color
    seat: int
    played: Action
    best: Action
    loss: float
    exact: bool

    def to_data(self) -> dict[str, object]:
        return vars(self) | {"color": str(self.color), "played": str(self.played), "best": str(self.best)}


def review_move(decision: Decision, champion: Champion) -> ReviewedMove:
    """Search for the best move, and then that one and the played one equally, so that their values compare."""
    number, game, played = decision
    assert game.turn is not None
    assert game.player is not None
    (best,) = champion.analyze(game, 1)
    actual = best
    if best.move != played:
        both = {each.move: each for each in champion.analyze(game, moves=[best.move, played])}
        actual = both[played]
        best = max(actual, both[best.move], key=lambda each: each.value)
    loss = best.value - actual.value
    return ReviewedMove(number, game.turn, game.player, played, best.move, loss, best.exact and actual.exact)


def lines(decisions: list[Decision], champion: Champion) -> Iterator[str]:
    """Yield a table, each row as soon as it is known, and then what each seat lost."""
    if not decisions:
        yield "There is no move to review."
        return
    width = max(len("Played"), *(len(str(decision.action)) for decision in decisions))
    yield f"Move  Color   {'Played':{width}}  {'Loss':>5}  Better"
    losses: dict[int, list[float]] = {}
    for each in (review_move(decision, champion) for decision in decisions):
        losses.setdefault(each.seat, []).append(each.loss)
        loss = f"{each.loss:3.0f}  " if each.exact else f"{each.loss:5.1f}"
        better = "" if each.best == each.played else each.best
        yield f"{each.move:4}  {each.color:6}  {each.played!s:{width}}  {loss}  {better}".rstrip()
    yield ""
    seats = decisions[0].game.rules.seats
    for seat, lost in sorted(losses.items()):
        yield f"{label(seats[seat])} lost {sum(lost):.1f} in all, {sum(lost) / len(lost):.1f} a move"
