"""Gymnasium's vector interface on a batch, whose opponents play in the core."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray

from polyblok import bots
from polyblok._base.arguments import as_integer, read_count, read_list, read_seed
from polyblok._base.errors import ArgumentError, InvalidMoveError, PolyblokError, brief
from polyblok._base.wording import counted
from polyblok._core.batch.opponents import play_round
from polyblok._core.batch.slots import Refused
from polyblok.batch import Batch, Step
from polyblok.batch.actions import action_count, not_an_action
from polyblok.batch.arguments import read_actions, read_mask
from polyblok.batch.layouts import has_cards
from polyblok.env import rendering
from polyblok.env.game_access import GameAccess
from polyblok.env.single import MOST_DEALS, Observation, no_turn_error, read_opponents, read_seat
from polyblok.env.spaces import observation_space
from polyblok.game.base import BaseGame
from polyblok.rules import Rules, get

_OTHERWISE = 'give vectorization_mode="sync" or "async" to gymnasium.make_vec'


class VectorEnvironment(VectorEnv[Observation, NDArray[np.integer], NDArray[Any]]):
    """What `gymnasium.make_vec("polyblok/Blokus-v0", num_envs, ...)` returns: many `GymEnvironment` on one `Batch`.

    Its steps and infos are laid out as those of Gymnasium's `SyncVectorEnv`.

    Args:
        num_envs: The number of games.
        rules: A preset's name or a `Rules`.
        opponent: "random", "pip" or "builder", which may have options. Or a list with one for each other seat.
            With cards, only "random".
        seat: The learner's seat, or "random" to draw one for each game.
        compact: Observe a dictionary of "boards", "hands" and "state" instead.
        max_episode_steps: Truncate a game after this many of the learner's actions. None or -1 is no limit.
        autoreset_mode: A `gymnasium.vector.AutoresetMode` or its value. With "NextStep", the step after a game's last
            ignores its action and starts a new game. With "SameStep" the last step does, and its info has the
            "final_obs" and the "final_info". With "Disabled", only `reset` does.
        mask_in_info: False leaves "action_mask" out of the infos, which saves time and memory if you do not read it.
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
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        mask_in_info: bool = True,
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self.rules, self.render_mode = get(rules), rendering.read_mode(render_mode)
        self._weights = [_weights_of(self.rules, each) for each in read_opponents(self.rules, opponent)]
        self._compact, self._given_seat = compact, read_seat(self.rules, seat)
        self._most_steps, self._mask_in_info = _read_most_steps(max_episode_steps), mask_in_info
        self.metadata = {**self.metadata, "autoreset_mode": _read_autoreset_mode(autoreset_mode)}
        self._batch = Batch(self.rules, num_envs, threads=threads, restart=False)
        self.num_envs = len(self._batch)
        self.single_action_space = spaces.Discrete(action_count(self.rules))
        self.single_observation_space = observation_space(self.rules, compact)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._seats = np.full(self.num_envs, self._given_seat or 0, np.int64)
        self._ended, self._has_started = np.zeros(self.num_envs, np.bool), False
        self._steps = np.zeros(self.num_envs, np.int64)
        self._generators: dict[int, np.random.Generator] = {}  # of the slots that were given a seed of their own

    @property
    def autoreset_mode(self) -> AutoresetMode:
        """When a finished game is replaced by a new one."""
        return AutoresetMode(self.metadata["autoreset_mode"])

    def game(self, index: int) -> BaseGame:
        """Return a copy of one of the games."""
        return self._batch.game(index)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start every game, or those that the bools of `options["reset_mask"]` mark.

        `seed` is one number for all games, or a list with a seed or None for each. A seed in a list determines that
        game and the later ones in its slot, regardless of the other slots.
        """
        slots = np.arange(self.num_envs)
        if self._has_started and options and "reset_mask" in options:
            slots = read_mask(options["reset_mask"], self.num_envs, "reset_mask")
        self._seed_slots(slots, seed)
        self._start_games(slots)
        self._has_started = True
        return self._observe(), self._info(np.ones(self.num_envs, np.bool))

    def step(
        self, actions: NDArray[np.integer]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool], NDArray[np.bool], dict[str, Any]]:
        """Take the learner's action in each game, and let the bots play up to its next turn or the end.

        Raises:
            InvalidMoveError: An action is outside the action space. Nothing changes.
        """
        if not self._has_started:
            raise PolyblokError("no game is running: call reset()")
        done = self._ended | self._truncated()
        if done.any() and self.autoreset_mode is AutoresetMode.DISABLED:
            raise PolyblokError(f'game {done.argmax()} has ended: call reset(options={{"reset_mask": ...}})')
        actions = self._read_actions(actions, done)
        self._start_games(np.flatnonzero(done))
        (by_seat, scores, ended), illegal = self._play(actions)
        learners = np.arange(self.num_envs), self._seats
        rewards, outcome = by_seat[learners].astype(np.float64), dict[str, Any]()
        for slot, why in illegal.items():
            rewards[slot], ended[slot] = -1, True
            outcome = self._add_info(outcome, {"illegal": why}, slot)
        if ended.any():
            scores[~ended] = 0
            outcome |= _marked({"score": scores[learners].astype(np.int64), "scores": scores}, ended)
        self._ended, self._steps = ended.copy(), self._steps + ~done
        truncated = self._truncated()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (done := ended | truncated).any():
            outcome = _marked({"final_obs": self._each_observed(done), "final_info": self._info(done) | outcome}, done)
            self._start_games(np.flatnonzero(done))
        return self._observe(), rewards, ended, truncated, self._info(np.ones(self.num_envs, np.bool)) | outcome

    def action_masks(self) -> NDArray[np.bool]:
        """Return which actions are legal: shape `(num_envs, actions)`. In a game that has just ended, all are."""
        masks = self._batch._core.masks(None, None, self.rules.passing)
        masks[self._ended] = True
        return masks

    def ragged_ids(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Return the legal moves as `Batch.ragged_ids` does. A pass is not among them, and an ended game has none."""
        ids, offsets = self._batch.ragged_ids(slots=~self._ended)
        return ids, offsets[np.append(0, np.cumsum(~self._ended))]

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return for each game what a `GymEnvironment` would: the result of a method, or an attribute.

        Methods that change a game, such as `step`, are not available.
        """
        if name == "action_masks":
            return tuple(self.action_masks())
        one = GameAccess()
        one._configure(self.rules, self._compact, self.render_mode)
        vars(one).update(action_space=self.single_action_space, observation_space=self.single_observation_space)
        if name.startswith("_") or name not in dir(one):
            raise AttributeError(f"the games of a VectorEnvironment have no {brief(name)}")
        results = []
        for slot in range(self.num_envs):
            one._game = self.game(slot)
            found = getattr(one, name)
            results.append(found(*args, **kwargs) if callable(found) else found)
        return tuple(results)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return `call(name)`, as Gymnasium's vector environments do."""
        return self.call(name)

    def render(self) -> tuple[Any, ...]:
        """Show each board as `render_mode` says."""
        return tuple(rendering.render(self.game(slot), self.render_mode) for slot in range(self.num_envs))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of version 2 lacks these attributes."""
        steps = np.zeros(state["num_envs"], np.int64)
        vars(self).update({"_steps": steps, "_most_steps": None, "_mask_in_info": True, "_generators": {}} | state)

    def _truncated(self) -> NDArray[np.bool]:
        return np.zeros(self.num_envs, np.bool) if self._most_steps is None else self._steps >= self._most_steps

    def _seed_slots(self, slots: NDArray[np.intp], seed: int | Sequence[int | None] | None) -> None:
        common, own = as_integer(seed), dict[int, np.random.Generator]()
        if common is not None:
            super().reset(seed=common)
            self._generators = {slot: self._generators[slot] for slot in self._generators.keys() - set(slots.tolist())}
        elif seed is not None:
            seeds = read_list(seed, "seed must be a whole number, None or a list of those")
            if len(seeds) != self.num_envs:
                raise ArgumentError(
                    f"a list of seeds must have {counted(self.num_envs, 'seed')}, one for each game, not {len(seeds)}"
                )
            given = (slot for slot in slots.tolist() if seeds[slot] is not None)
            own = {slot: np.random.default_rng(read_seed(seeds[slot])) for slot in given}
        self._generators |= own
        for slot, generator in own.items():
            self._batch._core.set_streams(slot, *generator.integers(2**63, size=2).tolist())
        if common is not None or len(slots) == self.num_envs:
            others = slots[~np.isin(slots, list(self._generators))]
            self._batch._core.reseed(others, int(self.np_random.integers(2**63)))

    def _read_actions(self, given: object, ignored: NDArray[np.bool]) -> NDArray[np.int64]:
        """Return a copy, with -1 for those that are ignored."""
        actions = read_actions(given).astype(np.int64)
        if actions.shape != ignored.shape:
            raise ArgumentError(f"actions must have shape {ignored.shape}, not {actions.shape}")
        for slot in np.flatnonzero(~ignored & ((actions < 0) | (actions >= action_count(self.rules)))):
            raise InvalidMoveError(f"game {slot}: {not_an_action(self.rules, int(actions[slot]))}")
        actions[ignored] = -1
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
        self._ended[slots], self._steps[slots] = False, 0
        for _ in range(MOST_DEALS):
            if not len(slots):
                return
            if self._given_seat is None:
                self._draw_seats(slots)
            self._batch.reset(slots=slots)
            *_, ended = play_round(self._batch._core, np.full(len(slots), -1), self._seats[slots], slots, self._weights)
            slots = slots[ended]
        self._has_started = False
        raise no_turn_error(self.rules)

    def _draw_seats(self, slots: NDArray[np.intp]) -> None:
        self._seats[slots] = self.np_random.integers(len(self.rules.seats), size=len(slots))
        for slot in self._generators.keys() & slots.tolist():
            self._seats[slot] = self._generators[slot].integers(len(self.rules.seats))

    def _info(self, games: NDArray[np.bool]) -> dict[str, Any]:
        """Return what every info has, for the games that are marked. The others have zeros."""
        info: dict[str, Any] = {"seat": self._seats * games}
        shape = self.num_envs, action_count(self.rules)
        if self._mask_in_info and not games.all() and self._ended[games].all():
            # Each row is all ones or all zeros. A second whole array would make a step several times as slow.
            info["action_mask"] = np.broadcast_to(games.astype(np.int8)[:, None], shape)
        elif self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
            info["action_mask"][~games] = 0
        return _marked(info, games)

    def _observe(self, slots: NDArray[np.intp] | None = None) -> Observation:
        if self.render_mode == "human":
            for slot in range(self.num_envs) if slots is None else slots.tolist():
                rendering.render(self.game(slot), self.render_mode)
        batch = self._batch
        if self._compact:
            boards, hands, state = batch.boards(slots=slots), batch.hands(slots=slots), batch.states(slots=slots)
            return {"boards": boards, "hands": hands, "state": state}
        return batch.observations(slots=slots)

    def _each_observed(self, games: NDArray[np.bool]) -> NDArray[np.object_]:
        """Return an observation for each game that is marked, and None for the others."""
        slots, each = np.flatnonzero(games), np.full(self.num_envs, None)
        for slot, observation in zip(slots, iterate(self.observation_space, self._observe(slots)), strict=True):
            each[slot] = observation
        return each


def _marked(info: dict[str, Any], games: NDArray[np.bool]) -> dict[str, Any]:
    """Add the entries by which Gymnasium tells which games have each value."""
    return info | {f"_{key}": games.copy() for key in info}


def _read_most_steps(steps: object) -> int | None:
    return None if steps is None or as_integer(steps) == -1 else read_count(steps, "max_episode_steps", 1)


def _read_autoreset_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(each.value for each in AutoresetMode)
        raise ArgumentError(f"autoreset_mode must be one of {modes}, not {brief(mode)}") from None


def _weights_of(rules: Rules, opponent: object) -> Mapping[str, float]:
    """Return the weights of features by which a bot picks its moves."""
    name = opponent.partition(":")[0].strip().lower() if isinstance(opponent, str) else None
    if name not in (("random",) if has_cards(rules) else ("random", "pip", "builder")):
        offered = "only random with cards" if has_cards(rules) else "random, pip or builder"
        raise ArgumentError(f"VectorEnvironment's opponent can be {offered}: for {brief(opponent)}, {_OTHERWISE}")
    bot = bots.create(str(opponent))
    return bot._weights if isinstance(bot, bots.Builder) else {"size": float(name == "pip")}
