"""Gymnasium's vector interface on a batch, whose opponents play in the core."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from polyblok import bots
from polyblok._base.errors import ArgumentError, InvalidMoveError, PolyblokError, brief
from polyblok._core.batch.opponents import play_round
from polyblok._core.batch.slots import Refused
from polyblok.batch import Batch, Step
from polyblok.batch.arguments import read_actions, read_mask
from polyblok.env import rendering
from polyblok.env.encoding import PlainEncoding
from polyblok.env.single import MOST_DEALS, Observation, no_turn_error, read_opponents, read_seat
from polyblok.game.plain import Game, without_cards
from polyblok.rules import Rules

_OTHERWISE = 'give vectorization_mode="sync" or "async" to gymnasium.make_vec'


class VectorEnvironment(VectorEnv[Observation, NDArray[np.integer], NDArray[Any]]):
    """What `gymnasium.make_vec("polyblok/Blokus-v0", num_envs, ...)` returns: many `GymEnvironment` on one `Batch`.

    As usual in Gymnasium, the step after a game's last ignores its action and gives a new game's first observation.

    Args:
        num_envs: The number of games.
        rules: A preset's name or a `Rules`, without cards.
        opponent: "random", "pip" or "builder", which may have options. Or a list with one for each other seat.
        seat: The learner's, or "random" to draw one for each game.
        compact: Observe a dictionary of "boards", "hands" and "state" instead.
        threads: How many threads share each step. It does not change any result.
        render_mode: As for `make`. `render` returns a tuple.

    Attributes:
        rules: The rules of its games.
    """

    metadata = {**rendering.METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "classic",
        *,
        opponent: str | Sequence[str] = "random",
        seat: int | str = 0,
        compact: bool = False,
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self.rules, self.render_mode = without_cards(rules, _OTHERWISE), rendering.read_mode(render_mode)
        self._weights = list(map(_weights_of, read_opponents(self.rules, opponent)))
        self._compact, self._given_seat = compact, read_seat(self.rules, seat)
        self._batch = Batch(self.rules, num_envs, threads=threads, restart=False)
        self._encoding, self.num_envs = PlainEncoding(self.rules), len(self._batch)
        self.single_action_space = spaces.Discrete(self._encoding.action_count)
        self.single_observation_space = self._encoding.space(self.rules, compact)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._seats = np.full(self.num_envs, self._given_seat or 0, np.int64)
        self._ended, self._has_started = np.zeros(self.num_envs, np.bool), False

    def game(self, index: int) -> Game:
        """Return a copy of one of the games."""
        return self._batch.game(index)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start every game, or those that the bools of `options["reset_mask"]` mark. One seed fixes them all."""
        slots = np.arange(self.num_envs)
        if self._has_started and options and "reset_mask" in options:
            slots = read_mask(options["reset_mask"], self.num_envs, "reset_mask")
        super().reset(seed=seed)
        if seed is not None or len(slots) == self.num_envs:
            self._batch._core.reseed(slots, int(self.np_random.integers(2**63)))
        self._start_games(slots)
        self._ended[slots], self._has_started = False, True
        return self._observe(), self._seat_info()

    def step(
        self, actions: NDArray[np.integer]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool], NDArray[np.bool], dict[str, Any]]:
        """Take the learner's action in each game, and let the bots play up to its next turn or the end.

        Raises:
            InvalidMoveError: An action is outside the action space. Nothing changes.
        """
        if not self._has_started:
            raise PolyblokError("no game is running: call reset()")
        actions = self._read_actions(actions)
        self._start_games(np.flatnonzero(self._ended))
        (by_seat, scores, ended), illegal = self._play(actions)
        learners = np.arange(self.num_envs), self._seats
        rewards, info = by_seat[learners].astype(np.float64), self._seat_info()
        for slot, why in illegal.items():
            rewards[slot], ended[slot] = -1, True
            info = self._add_info(info, {"illegal": why}, slot)
        if ended.any():
            scores[~ended] = 0
            info |= {"score": scores[learners], "scores": scores, "_score": ended.copy(), "_scores": ended.copy()}
        self._ended = ended.copy()
        return self._observe(), rewards, ended, np.zeros(self.num_envs, np.bool), info

    def action_masks(self) -> NDArray[np.bool]:
        """Return which actions are legal: shape `(num_envs, actions)`. Where a game has just ended, any will do."""
        masks = self._batch._core.masks(None, None, self.rules.passing)
        masks[self._ended] = True
        return masks

    def ragged_ids(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Return the legal moves as `Batch.ragged_ids` does. A pass is not among them, and a finished game has none."""
        return self._batch.ragged_ids()

    def render(self) -> tuple[Any, ...]:
        """Show each board as `render_mode` says."""
        return tuple(rendering.render(self.game(slot), self.render_mode) for slot in range(self.num_envs))

    def _read_actions(self, given: object) -> NDArray[np.int64]:
        """Return a copy, with -1 for the games that have ended."""
        actions = read_actions(given).astype(np.int64)
        if actions.shape != self._ended.shape:
            raise ArgumentError(f"actions must have shape {self._ended.shape}, not {actions.shape}")
        for slot in np.flatnonzero(~self._ended & ((actions < 0) | (actions >= self._encoding.action_count))):
            raise InvalidMoveError(f"game {slot}: {self._encoding.refusal(int(actions[slot]))}")
        actions[self._ended] = -1
        return actions

    def _play(self, actions: NDArray[np.int64]) -> tuple[Step, dict[int, str]]:
        """Play the legal actions and the bots' replies. Also returns why each of the others was refused, by slot."""
        illegal: dict[int, str] = {}
        while True:
            try:
                return Step(*play_round(self._batch._core, actions, self._seats, None, self._weights)), illegal
            except Refused as refused:
                slot = refused.args[0]
                why = str(self._batch._refusal(slot, slot, int(actions[slot])))
                illegal[slot], actions[slot] = why.removeprefix(f"slot {slot}: "), -1

    def _start_games(self, slots: NDArray[np.intp]) -> None:
        for _ in range(MOST_DEALS):
            if not len(slots):
                return
            if self._given_seat is None:
                self._seats[slots] = self.np_random.integers(len(self.rules.seats), size=len(slots))
            self._batch.reset(slots=slots)
            *_, ended = play_round(self._batch._core, np.full(len(slots), -1), self._seats[slots], slots, self._weights)
            slots = slots[ended]
        raise no_turn_error(self.rules)

    def _seat_info(self) -> dict[str, Any]:
        return {"seat": self._seats.copy(), "_seat": np.ones(self.num_envs, np.bool)}

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        if self._compact:
            return {"boards": self._batch.boards(), "hands": self._batch.hands(), "state": self._batch.states()}
        return self._batch.observations()


def _weights_of(opponent: object) -> Mapping[str, float]:
    """Return the weights of features by which a bot picks its moves."""
    name = opponent.partition(":")[0].strip().lower() if isinstance(opponent, str) else None
    if name not in ("random", "pip", "builder"):
        raise ArgumentError(
            f"the fast vector environment plays random, pip or builder: for {brief(opponent)}, {_OTHERWISE}"
        )
    bot = bots.create(str(opponent))
    return bot._weights if isinstance(bot, bots.Builder) else {"size": float(name == "pip")}
