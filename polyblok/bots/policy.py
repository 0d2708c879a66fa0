"""What a bot is."""

from __future__ import annotations

import functools
import random
from collections.abc import Sequence
from typing import Never, Protocol, overload, runtime_checkable

from polyblok._base.arguments import read_seed
from polyblok._base.errors import IllegalMoveError, Reason
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules.actions import Action, MoveLike


@runtime_checkable
class Policy(Protocol):
    """Any object with a `choose` method. It needs no base class."""

    def choose(self, game: BaseGame) -> MoveLike:
        """Return something that `game.push` takes now, and leave the game as it was."""


class AnyPolicy(Protocol):
    """A `Policy`, or one whose `choose` takes only one kind of game. Whoever enters it also picks the rules."""

    def choose(self, game: Never, /) -> MoveLike: ...


class Bot:
    """The type of the built-in bots. Each is a `Policy` that plays any rules and never passes.

    Args:
        seed: Fixes its play. Without one, each bot plays differently.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(read_seed(seed))

    @overload
    def choose(self, game: Game) -> Move: ...
    @overload
    def choose(self, game: BaseGame) -> Action: ...
    def choose(self, game: BaseGame) -> Action:
        """Return a move for the seat that decides now."""
        if read_game(game).is_over:
            raise IllegalMoveError("there is nothing to choose: the game is over", Reason.GAME_OVER)
        return self._choose(game, game.legal_moves())

    def _choose(self, game: BaseGame, options: Sequence[Action]) -> Action:
        """Return one of the legal moves of a game that is running."""
        raise NotImplementedError(f"{type(self).__name__} needs a method choose(game)")

    @functools.cached_property
    def _rng(self) -> random.Random:
        """Reached only in a pickle of the first release, which has it under another name."""
        former: random.Random = vars(self)["_chance"]
        return former
