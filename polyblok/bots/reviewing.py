"""What each move of a game lost, compared with Champion's choice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from polyblok._base.actions import Resignation
from polyblok._base.arguments import check_callback, read_count, read_list
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.stopping import Stop, read_stop
from polyblok._base.wording import counted
from polyblok.bots.champion import Champion
from polyblok.bots.lookahead import mover
from polyblok.game.base import BaseGame
from polyblok.game.plain import read_plain_game, with_turn
from polyblok.rules.actions import Action
from polyblok.sgf import Node, Record
from polyblok.sgf.properties import ADDITIONS
from polyblok.sgf.values import Mark

DEFAULT_LEVEL = 5
_MARKS: dict[Mark, float] = {"very bad": 10, "bad": 5, "doubtful": 2}  # the least loss that earns each


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was played, compared with Champion's choice.

    Attributes:
        number: The move's place in the game's `history` or in the record's main line, from 1.
        color: Whose turn it was.
        seat: Who decided.
        played: The move.
        best: Champion's choice. It is `played` if no move was found to be better.
        loss: How many points of final lead the seat gave away, from 0.
        exact: The endgame is solved, so the loss is certain. Otherwise it is an estimate.
    """

    __module__ = "polyblok.bots"

    number: int
    color: Color
    seat: int
    played: Action
    best: Action
    loss: float
    exact: bool

    @property
    def mark(self) -> Mark | None:
        """The move is "very bad" from a loss of 10, "bad" from 5, and "doubtful" from 2 or with any exact loss."""
        mark = next((mark for mark, least in _MARKS.items() if round(self.loss, 1) >= least), None)
        return mark or ("doubtful" if self.exact and self.loss else None)

    def to_data(self) -> dict[str, Any]:
        """Return the attributes as JSON-compatible data. The number is under "move"."""
        data = vars(self) | {"color": str(self.color), "played": str(self.played), "best": str(self.best)}
        return {"move": data.pop("number"), **data, "mark": self.mark}


class Decision(NamedTuple):
    """A move, with its number and the position before it, in which it is its color's turn."""

    number: int
    game: BaseGame
    action: Action
    node: Node | None = None


def review(
    game: BaseGame | Record,
    numbers: Iterable[int] | None = None,
    *,
    annotate: bool = False,
    seed: int | None = 0,
    seconds: float | None = None,
    simulations: int | None = None,
    level: int | None = None,
    on_move: Callable[[ReviewedMove], object] | None = None,
    stop: Stop | None = None,
) -> list[ReviewedMove]:
    """Compare each move of a game with Champion's choice, and return the moves in the order of play.

    Each position is searched for its best move. Then that move and the played one are searched equally, and the loss
    is the difference of their values. A resignation is not reviewed. At low levels the estimates can be wrong by
    several points, so a good move may get a mark.

    With cards, a move is judged only by what its seat could see. But `best` may be a card that the seat still holds, so
    do not show the review of an unfinished game to the other players.

    Args:
        game: Any game, or a record, whose main line is reviewed.
        numbers: Review only the moves with these numbers, from 1.
        annotate: Write into the record. Each move that has a `mark` gets that mark, a line in its comment, and the
            better move as a variation. The marks, comments and variations that the record has are kept.
        seed: As for `Champion`.
        seconds: The time for each search. A move takes one search or two.
        simulations: As for `Champion`.
        level: As for `Champion`. Without any budget the level is 5.
        on_move: Is called with each move as soon as it is reviewed.
        stop: A `threading.Event`. Once it is set, the moves that are fully reviewed are returned.
    """
    if not isinstance(game, BaseGame | Record):
        raise ArgumentError(f"expected a game or a record, not {brief(game)}")
    if annotate and not isinstance(game, Record):
        raise ArgumentError("annotate writes into a record: make one with sgf.Record.from_game(game)")
    check_callback(on_move, "on_move")
    stop, has_budget = read_stop(stop), (seconds, simulations, level) != (None, None, None)
    champion = Champion(seed, seconds=seconds, simulations=simulations, level=level if has_budget else DEFAULT_LEVEL)
    reviewed = []
    for decision in decisions(game, numbers):
        move = _review(decision, champion, stop)
        if stop is not None and stop.is_set():
            break
        if annotate and decision.node and move.mark:
            _annotate(decision.node, move)
        reviewed.append(move)
        if on_move is not None:
            on_move(move)
    return reviewed


def decisions(game: BaseGame | Record, numbers: Iterable[int] | None = None) -> list[Decision]:
    """Return the moves of a game or of a record's main line: all, or those with some numbers."""
    if isinstance(game, Record):
        nodes = [node for node in game.main_line() if node.move]
        found = [next(_latest_first(node.game()))._replace(number=at, node=node) for at, node in enumerate(nodes, 1)]
        count = len(nodes)
    else:
        found, count = [*_latest_first(game)][::-1], len(game.history)
    if numbers is None:
        return found
    wanted = {read_count(each, "a move's number", 1) for each in read_list(numbers, "expected a list of move numbers")}
    if max(wanted, default=0) > count:
        raise ArgumentError(f"there is no move {brief(max(wanted))}: the game has {counted(count, 'move')}")
    return [decision for decision in found if decision.number in wanted]


def _latest_first(game: BaseGame) -> Iterator[Decision]:
    """Yield the decisions in a game's history, other than resignations."""
    game = game.copy()
    for number, (color, action) in reversed(list(enumerate(game.history, 1))):
        game.pop()
        if not isinstance(action, Resignation):
            before = game.copy() if game.turn is color else with_turn(read_plain_game(game, "a review"), color)
            yield Decision(number, before, action)


def _review(decision: Decision, champion: Champion, stop: Stop | None) -> ReviewedMove:
    number, game, played, _ = decision
    (best,) = champion.analyze(game, 1, stop=stop)
    actual = best
    if best.move != played:
        both = {each.move: each for each in champion.analyze(game, moves=[best.move, played], stop=stop)}
        actual = both.get(played, best)  # A stop may leave one out.
        best = max(actual, both.get(best.move, best), key=lambda each: each.value)
    color, seat = mover(game)
    return ReviewedMove(number, color, seat, played, best.move, best.value - actual.value, best.exact and actual.exact)


def _annotate(node: Node, move: ReviewedMove) -> None:
    loss = counted(round(move.loss), "point") if move.exact else f"about {move.loss:.1f} points"
    verdict = f"Review: this loses {loss}. Better is {move.best}."
    if verdict not in node.comment.splitlines():
        node.comment = "\n".join(filter(None, [node.comment, verdict]))
    if node.mark is None:
        node.mark = move.mark
    # A node that sets up pieces as well has no position before its move, from which a variation could start.
    parent = node.parent if {*ADDITIONS, "AE"}.isdisjoint(node._properties) else None
    if parent and not parent.variation(move.best, move.color):
        parent.add(move.best, move.color, comment="Review: the better move.")
