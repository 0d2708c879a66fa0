"""What a bot is, and the one way to ask it for a move."""

from __future__ import annotations

import functools
import inspect
import math
import random
from collections.abc import Sequence
from typing import Protocol, overload, runtime_checkable

from polyblok._base.actions import Resignation
from polyblok._base.arguments import read_number, read_seed
from polyblok._base.errors import ArgumentError, IllegalMoveError, Reason, brief
from polyblok._base.stopping import Deadline, Stop, read_stop
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules.actions import Action, MoveLike

THINKING_SHARE = 0.8  # of the time that a caller allows, which may be a hard limit on a busy machine


@runtime_checkable
class Policy(Protocol):
    """Any object with a `choose` method. It needs no base class.

    A `choose` that has a parameter `seconds` receives the time limit for the move, if there is one.
    """

    def choose(self, game: BaseGame) -> MoveLike:
        """Return something that `game.push` takes now, and leave the game as it was."""


def decide(bot: Policy, game: BaseGame, seconds: float | None = None, stop: Stop | None = None) -> Action:
    """Ask a bot for its move, check that it is legal, and return it. The game does not change.

    The bot gets a copy, in which the cards that its seat has not seen are dealt again. If it resigns, it does so for
    its own seat.

    Args:
        bot: Any object with a method `choose(game)`.
        game: A game that is not over.
        seconds: The time limit for the move. The bot gets it if its `choose` has a parameter `seconds`.
        stop: A `threading.Event` that asks for the move now. The bot gets it if its `choose` has a parameter `stop`.

    Raises:
        InvalidMoveError: The bot returned no move at all.
        IllegalMoveError: The bot returned an illegal move, or the game is over.
    """
    if isinstance(bot, type) or not hasattr(bot, "choose"):
        raise ArgumentError(f"expected a bot, which is an object with a method choose(game), not {brief(bot)}")
    trial = read_game(game).copy()
    if (seat := trial.player) is None:
        raise _game_over()
    # An engine's client sends only what the kit shows the seat, and needs the history, which a new deal lacks.
    is_secret = trial.has_hidden_cards and getattr(bot, "_hides_cards", False) is not True
    # The deal's seed follows from the board, so it repeats in another run and tells nothing.
    seen = trial.redeal(seat, sum(move.id for _, move in trial.placed)) if is_secret else trial.copy()
    move = bot.choose(seen) if seconds is None and stop is None else bot.choose(seen, **limits(bot, seconds, stop))
    trial.push(Resignation(seat) if type(move) is Resignation else move)
    return trial.pop()


def limits(bot: Policy, seconds: float | None, stop: Stop | None = None) -> dict[str, object]:
    """Return the limits that are not None and that a bot's `choose` has a parameter for."""
    if seconds is None and stop is None:
        return {}
    given = {"seconds": seconds if seconds is None else _read_seconds(seconds), "stop": read_stop(stop)}
    try:
        named = list(inspect.signature(bot.choose).parameters)[1:]
    except ValueError:  # a compiled method may have no signature
        named = []
    return {name: value for name, value in given.items() if value is not None and name in named}


def _read_seconds(seconds: float | None) -> float:
    return math.inf if seconds is None else read_number(seconds, "seconds", 0, math.inf)


def _game_over() -> IllegalMoveError:
    return IllegalMoveError("there is nothing to choose: the game is over", Reason.GAME_OVER)


class Bot:
    """The type of the built-in bots. Each is a `Policy` that plays any rules and never passes.

    Args:
        seed: The random seed. Without one, each bot plays differently.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._rng = random.Random(read_seed(seed))

    @overload
    def choose(self, game: Game, *, stop: Stop | None = None, seconds: float | None = None) -> Move: ...
    @overload
    def choose(self, game: BaseGame, *, stop: Stop | None = None, seconds: float | None = None) -> Action: ...
    def choose(self, game: BaseGame, *, stop: Stop | None = None, seconds: float | None = None) -> Action:
        """Return a move for the player to move.

        Args:
            game: The game, which is left unchanged.
            stop: A `threading.Event`. Once it is set, the bot returns its best move so far.
            seconds: The time limit for this move. The bot keeps a fifth of it in reserve.
        """
        deadline = Deadline(THINKING_SHARE * _read_seconds(seconds), stop)
        if read_game(game).is_over:
            raise _game_over()
        return self._choose(game, game.legal_moves(), deadline)

    def _choose(self, game: BaseGame, options: Sequence[Action], deadline: Deadline) -> Action:
        """Return one of the legal moves of a game that is running, soon after the deadline at the latest."""
        raise NotImplementedError(f"{type(self).__name__} needs a method choose(game)")

    def _arguments(self) -> dict[str, float | None]:
        """The arguments, other than the seed, that make a bot like this one."""
        return {}

    def __repr__(self) -> str:
        given = {name: value for name, value in self._arguments().items() if value is not None}
        options = (f"{name}={str(value).removesuffix('.0')}" for name, value in given.items())
        return f"{type(self).__name__}({', '.join(options)})"

    @functools.cached_property
    def _rng(self) -> random.Random:
        """Reached only in a pickle of version 1, which has it under another name."""
        former: random.Random = vars(self)["_chance"]
        return former
