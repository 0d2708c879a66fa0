"""What the trees of a search say together: one tree, or one for each deal of the cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from polyblok._base.cards import Phase
from polyblok.bots.champion.search import Option, Tree
from polyblok.bots.turns import mover
from polyblok.game.base import BaseGame
from polyblok.rules.actions import Action


@dataclass(frozen=True)
class Candidate:
    """A move, as the search sees it.

    Attributes:
        move: What `push` takes.
        value: The expected final score of the seat that decides, less its best rival's.
        visits: How many simulations began with the move.
        line: The move, and the play that is expected to follow. With cards it ends before any that is not yet known.
        exact: The endgame is solved: if nobody passes, no move is better and `value` is certain.
    """

    __module__ = "polyblok.bots"

    move: Action
    value: float
    visits: int
    line: tuple[Action, ...]
    exact: bool = False

    def to_data(self) -> dict[str, Any]:
        """Return the attributes as plain data that goes straight into JSON."""
        return {**vars(self), "move": str(self.move), "line": [str(move) for move in self.line]}


def _visits(trees: list[Tree]) -> dict[Option, int]:
    visits: dict[Option, int] = {}
    for tree in trees:
        for option, tries in zip(tree.root.options, tree.root.tries.tolist(), strict=True):
            visits[option] = visits.get(option, 0) + int(tries) - 1
    return visits


def visit_lead(trees: list[Tree]) -> int:
    """Return by how many visits the favorite leads."""
    first, second, *_ = sorted(_visits(trees).values(), reverse=True)
    return first - second


def best_of(game: BaseGame, trees: list[Tree], count: int) -> list[Candidate]:
    """Return the options with the most visits in all the deals. Their values decide between equals."""
    visits, seat = _visits(trees), mover(game)[1]
    places: dict[Option, list[tuple[Tree, int]]] = {}
    for tree in trees:
        for index, option in enumerate(tree.root.options):
            places.setdefault(option, []).append((tree, index))

    def value(option: Option) -> float:
        explored = [(tree, index) for tree, index in places[option] if tree.root.children[index]] or places[option]
        return sum(float(tree.root.values[index, seat]) for tree, index in explored) / len(explored)

    def line(option: Option) -> tuple[Action, ...]:
        tree, index = max(places[option], key=lambda place: place[0].root.tries[place[1]])
        child, trial, moves = tree.root.children[index], tree.game.copy(), []
        for choice in [option, *(child.main_line() if child else [])]:
            moves.append(choice if isinstance(choice, Action) else game.rules.move(choice))
            trial.push(choice)
            if trial.phase in (Phase.CARD, Phase.PICK):
                break
        return tuple(moves)

    best = sorted(visits, key=lambda option: (visits[option], value(option)), reverse=True)[:count]
    return [Candidate((moves := line(option))[0], value(option), visits[option], moves) for option in best]
