"""What a bot is."""

from __future__ import annotations

import functools
import inspect
import math
import random
from collections.abc import Sequence
from typing import Protocol, overload, runtime_checkable

from polyblok._base.arguments import read_number, read_seed
from polyblok._base.errors import IllegalMoveError, Reason
from polyblok._base.stopping import Deadline, Stop
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules.actions import Action, MoveLike

THINKING_SHARE = 0.8  # of the time that a caller allows, which may be a hard limit on a busy machine


@runtime_checkable
class Policy(Protocol):
    """Any object with a `choose` method. It needs no base class.

    A `choose` that has a parameter `seconds` is told the most time that a move may take, wherever there is a limit.
    """

    def choose(self, game: BaseGame) -> MoveLike:
        """Return something that `game.push` takes now, and leave the game as it was."""


def ask(policy: Policy, game: BaseGame, *, stop: Stop | None = None, seconds: float | None = None) -> MoveLike:
    """Return a policy's move. It gets `stop` and `seconds` if they are not None and its `choose` names them."""
    given = {name: value for name, value in {"stop": stop, "seconds": seconds}.items() if value is not None}
    try:
        named = list(inspect.signature(policy.choose).parameters) if given else []
    except ValueError:  # a compiled method may have no signature
        named = []
    return policy.choose(game, **{name: given[name] for name in named[1:] if name in given})


class Bot:
    """The type of the built-in bots. Each is a `Policy` that plays any rules and never passes.

    Args:
        seed: Fixes its play. Without one, each bot plays differently.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(read_seed(seed))

    @overload
    def choose(self, game: Game, *, stop: Stop | None = None, seconds: float | None = None) -> Move: ...
    @overload
    def choose(self, game: BaseGame, *, stop: Stop | None = None, seconds: float | None = None) -> Action: ...
    def choose(self, game: BaseGame, *, stop: Stop | None = None, seconds: float | None = None) -> Action:
        """Return a move for the seat that decides now.

        Args:
            game: It does not change.
            stop: A `threading.Event`. Once it is set, the bot returns its best move so far.
            seconds: The most time that this move may take. The bot keeps a fifth of it in reserve.
        """
        allowed = math.inf if seconds is None else read_number(seconds, "seconds", 0, math.inf)
        deadline = Deadline(THINKING_SHARE * allowed, stop)
        if read_game(game).is_over:
            raise IllegalMoveError("there is nothing to choose: the game is over", Reason.GAME_OVER)
        return self._choose(game, game.legal_moves(), deadline)

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        """Return one of the legal moves of a game that is running, soon after the deadline at the latest."""
        raise NotImplementedError(f"{type(self).__name__} needs a method choose(game)")

    @functools.cached_property
    def _rng(self) -> random.Random:
        """Reached only in a pickle of version 1, which has it under another name."""
        former: random.Random = vars(self)["_chance"]
        return former
