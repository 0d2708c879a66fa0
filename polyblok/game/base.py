"""What a game offers whether or not it has cards."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias

from polyblok._base.arguments import read_seed
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError, IllegalMoveError, PolyblokError, brief
from polyblok._core.move import Move
from polyblok._core.position import Position
from polyblok.game import diagram, reasons
from polyblok.game.reasons import Explanation
from polyblok.rules import Rules, to_data

MoveLike: TypeAlias = Move | SupportsIndex | str
"""A `Move`, its id or its text."""

Placed: TypeAlias = Mapping[Any, Iterable[MoveLike]] | Iterable[tuple[ColorLike, MoveLike]]
"""Pieces on a board: `(color, move)` pairs, or a mapping from each color to its moves."""

FORMAT = "polyblok-game"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Result:
    """How a game ended.

    Attributes:
        scores: By seat. Teammates have the same score.
        winners: The seats with the highest score: several if they are a team, or share the win.
        points: By color, the shared one included.
    """

    __module__ = "polyblok"

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    points: tuple[int, ...]


class BaseGame(Position):
    """The interface that `Game` and `ShuffleGame` share. Make one with `polyblok.new_game`."""

    __module__ = "polyblok"
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def turn(self) -> Color | None: ...
        @property
        def player(self) -> int | None: ...
        @property
        def is_over(self) -> bool: ...
        def copy(self) -> Self: ...
        def _to_data(self) -> dict[str, Any]: ...
        def _load(self, rules: Rules, data: dict[str, Any]) -> None: ...

    def result(self) -> Result | None:
        """Return the scores and winners, or None while the game runs."""
        if not self.is_over:
            return None
        scores = self.scores()
        winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return Result(scores, winners, tuple(map(self.points, self.rules.colors)))

    def to_json(self) -> str:
        """Return the game with its rules and history as JSON, which `polyblok.from_json` reads in any later version."""
        import json

        return json.dumps(
            {"format": FORMAT, "version": FORMAT_VERSION, "rules": to_data(self.rules), **self._to_data()}
        )

    def _set_up(self, rules: Rules, placed: Placed) -> None:
        """Start on a board with these pieces. They must not overlap, but need not touch."""
        self._begin(rules, rules._compiled)
        for color, move in _pairs(placed):
            is_obstacle = rules.obstacles is not None and read_color(color) is Color.GREEN
            color, move = Color.GREEN if is_obstacle else read_color(color, len(rules.colors)), rules.move(move)
            if reason := self._place(color, move):
                raise reasons.explain_placement(self, color, move, reason).error()

    @staticmethod
    def _obstacles(rules: Rules, seed: int | None) -> list[tuple[Color, MoveLike]]:
        """The pieces that lie on the board when a game starts."""
        if rules.obstacles is None:
            if seed is not None:
                read_seed(seed)
            return []
        layout = rules.obstacles.layout
        return [
            (Color.GREEN, move) for move in (rules._compiled.scatter(read_seed(seed)) if layout is None else layout)
        ]

    def _explain_placement(
        self, color: Color, move: MoveLike, judge: Color | None = None, edges: bool = False
    ) -> Explanation | None:
        """Why a color cannot make a placement, whoever's turn it is. See `Position._fault` for the options."""
        try:
            move = self.rules.move(move)
        except IllegalMoveError as error:
            return Explanation(error.reason, error.cells, str(error))
        reason = self._fault(color, move, judge, edges)
        return None if reason is None else reasons.explain_placement(self, color, move, reason, judge, edges)

    def __str__(self) -> str:
        return diagram.draw(self)

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows: the one place where a game looks down a layer, and only on demand."""
        from polyblok import svg

        return str(svg.board(self))  # type: ignore[arg-type]

    def __repr__(self) -> str:
        try:
            state = "over" if self.is_over else f"{self.turn} to move"
        except PolyblokError:
            return f"<{type(self).__name__}, not set up>"
        return f"<{type(self).__name__} {self.rules.name}, {len(self.placed)} placed, {state}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_game, (type(self), self.rules, self._to_data()), getattr(self, "__dict__", None)


def _restore_game(kind: type[BaseGame], rules: Rules, data: dict[str, Any]) -> BaseGame:
    """Replay a pickled game, so that a damaged pickle can give an error but no impossible position."""
    if not (
        isinstance(kind, type) and issubclass(kind, BaseGame) and isinstance(rules, Rules) and isinstance(data, dict)
    ):
        raise PolyblokError("the pickled game is damaged")
    game = kind.__new__(kind)
    game._load(rules, data)
    return game


def _pairs(placed: Placed) -> Iterable[tuple[Any, Any]]:
    def items(value: Any, expected: str) -> list[Any]:
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise ArgumentError(f"expected {expected}, not {brief(value)}")
        return list(value)

    if isinstance(placed, Mapping):
        return [(color, move) for color, moves in placed.items() for move in items(moves, f"a list of {color}'s moves")]
    pairs = [items(pair, "a (color, move) pair") for pair in items(placed, "the placed pieces as (color, move) pairs")]
    for pair in pairs:
        if len(pair) != 2:
            raise ArgumentError(f"expected a (color, move) pair, not {brief(pair)}")
    return [(color, move) for color, move in pairs]
