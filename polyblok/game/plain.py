"""The game without cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import IllegalMoveError, Reason, RulesError
from polyblok._base.passing import Pass, is_pass
from polyblok._core import runs
from polyblok._core.game import CoreGame
from polyblok._core.move import Move
from polyblok.game.base import SAVED_GAME, BaseGame, Placed
from polyblok.game.reasons import GAME_OVER, Explanation
from polyblok.rules import Rules, get
from polyblok.rules.actions import MoveLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Game(CoreGame, BaseGame):
    """A game in progress: a position, whose turn it is, and the moves that led there.

    Args:
        rules: A preset's name or a `Rules`.
        seed: Fixes the layout where the rules scatter obstacles. Without one, each game gets another.
    """

    __module__ = "polyblok"
    __slots__ = ("__weakref__",)

    def __init__(self, rules: Rules | str = "classic", *, seed: int | None = None) -> None:
        rules = _without_cards(rules)
        if rules.obstacles is None and seed is None:
            self._begin(rules, rules._compiled)
        else:
            self._set_up(rules, self._obstacles(rules, seed))
        self._start(rules.first)

    @classmethod
    def from_position(cls, rules: Rules | str, placed: Placed, turn: ColorLike | None = None) -> Self:
        """Return a game that starts from pieces on the board, without the moves that led there.

        The pieces must be in their color's set and must not overlap. They need not touch or reach a
        start cell. A color's last piece counts as its last placement. No obstacles are added: list
        them as green's, as `game.placed` does.

        Args:
            rules: A preset's name or a `Rules`.
            placed: `(color, move)` pairs, or a mapping from colors to lists of moves.
            turn: The color to move, by default the rules' first. If it is stuck, the next one moves.
        """
        rules = _without_cards(rules)
        game = cls.__new__(cls)
        game._set_up(rules, placed)
        game._start(rules.first if turn is None else turn)
        return game

    @property
    def history(self) -> tuple[tuple[Color, Move | Pass], ...]:
        """The moves played, as `(color, move)` pairs. A stuck color's skipped turns are not among them."""
        return tuple((color, move) for color, move, turn in self._changes() if turn is not None)

    def explain(self, move: MoveLike, color: ColorLike | None = None) -> Explanation | None:
        """Return why a move is refused, or None if it is legal. With `color`, as if it were that color's turn.

        Raises:
            InvalidMoveError: It is not a move of this board at all.
        """
        mover = self.turn if color is None else read_color(color, len(self.rules.colors))
        if is_pass(move):
            if mover is None or self.is_over:
                return GAME_OVER
            message = f"{mover} cannot pass: in these rules a color that can move must"
            return None if self.can_pass else Explanation(Reason.CANNOT_PASS, (), message)
        refusal = self._explain_placement(mover or Color.BLUE, move)
        if self.is_over and not (refusal and refusal.reason in (Reason.OFF_BOARD, Reason.NOT_A_PIECE)):
            return GAME_OVER
        return refusal

    def _refusal(self, color: Color | None, move: Move | Pass) -> IllegalMoveError:
        # No explanation means that another thread has changed the game since the move was refused.
        refusal = Game.explain(self, move, color)
        return (
            refusal.error() if refusal else IllegalMoveError(f"{move} was not legal when it was pushed", Reason.OVERLAP)
        )

    def perft(self, depth: int, threads: int = 1) -> int:
        """Count the sequences of exactly `depth` more placements.

        A stuck color is skipped without using depth, nobody passes, and a game that ends sooner counts 0.
        """
        return runs.perft(self, depth, threads)

    def divide(self, depth: int, threads: int = 1) -> dict[Move, int]:
        """Split `perft(depth)` by first move, to find where two generators disagree."""
        return runs.divide(self, depth, threads)

    def playouts(self, games: int, seed: int | None = 0, threads: int = 1) -> NDArray[np.int32]:
        """Play uniformly random games from here, and return each color's final points: shape `(games, colors)`.

        A seed gives the same games on every backend and with any number of threads; None draws a fresh
        one. Nobody passes. The game itself does not change.
        """
        return runs.playouts(self, games, seed, threads)

    def _to_data(self) -> dict[str, object]:
        changes = self._changes()
        played = [(color, str(move), turn) for color, move, turn in changes if turn is not None]
        first = played[0][2] if played else self.turn
        return {
            "setup": [[str(color), str(move)] for color, move, turn in changes if turn is None],
            "turn": str(self.rules.first if first is None else first),
            "moves": [move if color is turn else [str(color), move] for color, move, turn in played],
        }

    def _load(self, rules: Rules, data: Mapping[str, object]) -> None:
        with SAVED_GAME.reading("the set-up"):
            self._set_up(_without_cards(rules), SAVED_GAME.field(data, "setup", list))
            self._start(SAVED_GAME.field(data, "turn", str))
        for number, move in enumerate(SAVED_GAME.field(data, "moves", list), 1):
            with SAVED_GAME.reading(f"move {number}"):
                if isinstance(move, list) and len(move) == 2:
                    self.push_as(*move)
                else:
                    self.push(move)


def _without_cards(rules: Rules | str) -> Rules:
    rules = get(rules)
    if rules.deck is not None:
        raise RulesError(f"{rules.name} is played with cards: use polyblok.new_game or polyblok.ShuffleGame")
    return rules
