"""Gymnasium's interface on a game in which bots have all the seats but one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, IllegalMoveError, PolyblokError, RulesError
from polyblok.batch import action_count, compact_observation, legal_actions, observation
from polyblok.bots import Policy
from polyblok.engines.entrant import BotLike, Entrant, close, enter, move_of
from polyblok.env import rendering
from polyblok.env.game_access import GameAccess
from polyblok.env.spaces import observation_space
from polyblok.game.create import new_game
from polyblok.rules import Rules

MOST_DEALS = 100  # that are tried in search of a game in which the learner gets a turn
Observation: TypeAlias = NDArray[np.uint8] | dict[str, NDArray[Any]]


class GymEnvironment(GameAccess, gymnasium.Env[Observation, np.int64]):
    """What `gymnasium.make("polyblok/Blokus-v0", ...)` returns: one learner against bots, under any rules.

    A step is one decision by the learner, and the bots' moves until its next turn. Actions, rewards and the penalty for
    an illegal action are those of `Environment`. An observation is the planes as a `Batch` has them: `uint8`, shape
    `(planes, height, width)`. The last one shows the finished game from the learner's viewpoint.

    The info has the learner's "seat", and `action_masks()` as an `int8` "action_mask". At the end it has the learner's
    "score" and all "scores", and after an illegal action why it was "illegal".

    Args:
        rules: A preset's name or a `Rules`.
        opponent: A bot, named as for a match, or any object with `choose(game)`. Or a list with one for each other
            seat, from the one after the learner's. A seed for `reset` makes new bots, but keeps such objects.
        seat: The learner's seat, or "random" to draw one for each game.
        compact: Observe a dictionary of "boards", "hands" and "state" instead.
        render_mode: As for `make`.

    Attributes:
        rules: The rules of its games.
    """

    metadata = dict(rendering.METADATA)  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        opponent: BotLike | Policy | Sequence[BotLike | Policy] = "random",
        seat: int | str = 0,
        compact: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._configure(rules, compact, render_mode)
        self._given_seat = read_seat(self.rules, seat)
        self.action_space = spaces.Discrete(action_count(self.rules))
        self.observation_space = cast(spaces.Space[Observation], observation_space(self.rules, compact))
        self._opponents: list[Entrant | Policy] = [
            given if isinstance(given, Policy) and not isinstance(given, type) else enter([given])[0]
            for given in read_opponents(self.rules, opponent)
        ]
        self._bots: list[Policy] = []
        self._seat, self._running = 0, False
        self._start_bots()  # A mistake in a name shows now.

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game, and let the bots play up to the learner's first turn."""
        super().reset(seed=seed)
        self._running = False
        if seed is not None or not self._bots:
            self._start_bots()
        for _ in range(MOST_DEALS):
            self._seat = self._draw(len(self.rules.seats)) if self._given_seat is None else self._given_seat
            self._game = new_game(self.rules, seed=self._draw(2**63))
            self._let_bots_play()
            if self._running:
                return self._observe(), self._info()
        raise no_turn_error(self.rules)

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the learner's action, and let the bots play up to its next turn or the end.

        Raises:
            InvalidMoveError: The action is outside the action space. Nothing changes.
        """
        if not self._running:
            raise PolyblokError("no game is running: call reset()")
        info: dict[str, Any] = {}
        try:
            self._game.push(self.decode(action))
        except IllegalMoveError as error:
            self._running, reward, info["illegal"] = False, -1.0, str(error)
        else:
            self._let_bots_play()
            reward = result.rewards[self._seat] if (result := self._game.result()) else 0.0
        if not self._running:
            info |= {"score": self._game.scores()[self._seat], "scores": np.array(self._game.scores(), np.int32)}
        return self._observe(), reward, not self._running, False, self._info() | info

    def action_masks(self) -> NDArray[np.bool]:
        """Return which actions are legal, as sb3-contrib's MaskablePPO asks.

        After the end all are marked, since a vector environment asks for one more action and ignores it.
        """
        mask = np.full(action_count(self.rules), not self._running)
        if self._running:
            mask.put(legal_actions(self._game), 1)
        return mask

    def close(self) -> None:
        """Close the bots that it made, such as engines."""
        for opponent, bot in zip(self._opponents, self._bots, strict=False):
            if bot is not opponent:
                close(bot)
        self._bots, self._running = [], False

    def _draw(self, count: int) -> int:
        return int(self.np_random.integers(count))

    def _start_bots(self) -> None:
        self.close()
        try:
            for each in self._opponents:
                self._bots.append(each.start_for(self.rules, self._draw(2**63)) if isinstance(each, Entrant) else each)
        except BaseException:
            self.close()
            raise

    def _let_bots_play(self) -> None:
        game, seats, self._running = self._game, len(self.rules.seats), False  # A bot that fails ends the episode.
        while (seat := game.player) is not None and seat != self._seat:
            game.push(move_of(f"the opponent in seat {seat}", self._bots[(seat - self._seat - 1) % seats], game))
        self._running = seat is not None

    def _info(self) -> dict[str, Any]:
        return {"seat": self._seat, "action_mask": self.action_masks().view(np.int8)}

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        if self._compact:
            return dict(zip(("boards", "hands", "state"), compact_observation(self._game, self._seat), strict=True))
        return observation(self._game, self._seat)


def read_opponents(rules: Rules, opponent: object) -> list[Any]:
    """Return one for each other seat, from the one after the learner's."""
    count = len(rules.seats) - 1
    if not isinstance(opponent, list | tuple):
        return [opponent] * count
    if len(opponent) != count:
        raise ArgumentError(
            f"{rules} takes one opponent for all other seats, or a list of {count}, not {len(opponent)}"
        )
    return list(opponent)


def read_seat(rules: Rules, seat: int | str) -> int | None:
    """Return None for a seat that is drawn."""
    if isinstance(seat, str) and seat == "random":
        return None
    return read_count(seat, 'seat, unless "random",', 0, len(rules.seats) - 1)


def no_turn_error(rules: Rules) -> RulesError:
    return RulesError(f"in {MOST_DEALS} games of {rules} the learner never got a turn: give it another seat")
