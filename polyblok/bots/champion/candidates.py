"""What the trees of a search say together: one tree, or one for each deal of the cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from polyblok.bots.champion.search import Tree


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

    move: Any
    value: float
    visits: int
    line: tuple[Any, ...]
    exact: bool = False

    def to_data(self) -> dict[str, Any]:
        """Return the attributes as plain data that goes straight into JSON."""
        return {**vars(self), "move": str(self.move), "line": [str(move) for move in self.line]}


def _visits(trees: list[Tree]) -> dict[Any, int]:
    visits: dict[Any, int] = {}
    for tree in trees:
        for option, tries in zip(tree.root.options, tree.root.tries.tolist(), strict=True):
            visits[option] = visits.get(option, 0) + int(tries) - 1
    return visits


def head_start(trees: list[Tree]) -> int:
    """Return by how many visits the favorite leads."""
    first, second, *_ = sorted(_visits(trees).values(), reverse=True)
    return first - second


def best_of(game: Any, trees: list[Tree], count: int) -> list[Candidate]:
    """Return the options with the most visits in all the deals. Their values decide between equals."""
    visits, seat = _visits(trees), game.player
    places: dict[Any, list[tuple[Tree, int]]] = {}
    for tree in trees:
        for index, option in enumerate(tree.root.options):
            places.setdefault(option, []).append((tree, index))

    def value(option: Any) -> float:
        explored = [(tree, index) for tree, index in places[option] if tree.root.children[index]] or places[option]
        return sum(float(tree.root.values[index, seat]) for tree, index in explored) / len(explored)

    def line(option: Any) -> tuple[Any, ...]:
        tree, index = max(places[option], key=lambda place: place[0].root.tries[place[1]])
        child, trial, moves = tree.root.children[index], tree.game.copy(), []
        for step in [option, *(child.main_line() if child else [])]:
            moves.append(game.rules.move(step) if type(step) is int else step)
            trial.push(step)
            if getattr(trial, "phase", None) in ("card", "pick"):
                break
        return tuple(moves)

    best = sorted(visits, key=lambda option: (visits[option], value(option)), reverse=True)[:count]
    return [Candidate((moves := line(option))[0], value(option), visits[option], moves) for option in best]
