"""PettingZoo's turn-based interface on a game."""

from __future__ import annotations

import copy
import functools
import random
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.env_logger import EnvLogger  # type: ignore[import-untyped]

from polyblok._base.arguments import read_seed
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, PolyblokError, brief
from polyblok.batch import action_count, compact_observation, legal_actions, observation
from polyblok.env import rendering
from polyblok.env.game_access import GameAccess
from polyblok.env.spaces import highest_in_planes, observation_space
from polyblok.game.create import new_game
from polyblok.rules import Rules


def make(rules: Rules | str = "classic", *, render_mode: str | None = None, compact: bool = False) -> Environment:
    """Return a PettingZoo `AECEnv` for a preset's name or a `Rules`, with or without cards.

    Args:
        rules: A preset's name or a `Rules`.
        render_mode: With "ansi" `render` returns text, and with "rgb_array" a picture. "human" prints every step.
        compact: Keep only the planes that vary by cell in "observation", and add "hands" and "state" as a `Batch`
            has them.
    """
    return Environment(rules, render_mode=render_mode, compact=compact)


class Environment(GameAccess, AECEnv):  # type: ignore[misc]
    """An `AECEnv` with an agent for each seat: "player_0", "player_1" and so on. Make one with `make`.

    An observation has the planes under "observation", shape `(height, width, planes)`, and an "action_mask" that is
    all zeros unless the agent is to act. Both are `int8`, and new arrays every time.

    A stuck agent is skipped, and stays until the game ends. Then the winners get 1 and the others -1, or all get 0 if
    all tie, and each agent's info has its "score" and everyone's "scores". An illegal action ends the game too: its
    agent gets -1 and the others 0, and "illegal" in the infos says why.

    Attributes:
        rules: The rules of its games.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "polyblok_v0", "is_parallelizable": False, **rendering.METADATA}

    def __init__(
        self, rules: Rules | str = "classic", *, render_mode: str | None = None, compact: bool = False
    ) -> None:
        super().__init__()
        self._configure(rules, compact, render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.rules.seats))]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._seed = read_seed(None)
        self._begin(self._seed)

    @functools.cached_property
    def observation_spaces(self) -> dict[str, spaces.Dict]:
        """By agent."""
        return {agent: self._new_observation_space() for agent in self.possible_agents}

    @functools.cached_property
    def action_spaces(self) -> dict[str, spaces.Discrete[np.int64]]:
        """By agent."""
        return {agent: spaces.Discrete(action_count(self.rules)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's space of observations."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return an agent's space of actions: the move ids, and after them a pass or the decisions about cards."""
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start `polyblok.new_game(rules, seed=seed)`. The default seed is derived from the previous one."""
        self._seed = random.Random(self._seed).getrandbits(64) if seed is None else read_seed(seed)
        self._begin(self._seed)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return what an agent may know, from the viewpoint of its color that moves now or next."""
        game, seat = self._game, self._seat(agent)
        mask = np.zeros(action_count(self.rules), np.int8)
        if seat == game.player and self._is_live(agent):
            mask.put(legal_actions(game), 1)
        more: dict[str, NDArray[Any]] = {}
        if self._compact:
            planes, more["hands"], more["state"] = compact_observation(game, seat)
        else:
            planes = observation(game, seat)
        return {"observation": planes.view(np.int8).transpose(1, 2, 0), "action_mask": mask, **more}

    def step(self, action: int | None) -> None:
        """Take the selected agent's action. One that is terminated or truncated leaves with `step(None)`.

        Raises:
            InvalidMoveError: The action is outside the action space. Nothing changes.
        """
        if not self._is_live(self.agent_selection):
            self._leave(action)
            return
        try:
            self._game.push(self.decode(action))
        except IllegalMoveError as error:
            EnvLogger.warn_on_illegal_move()
            self._end([-float(agent == self.agent_selection) for agent in self.agents], illegal=str(error))
        else:
            self._select()
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """Do nothing: the environment holds no window or file."""

    def __copy__(self) -> Self:
        """A shallow copy would step the same game."""
        return copy.deepcopy(self)

    def _new_observation_space(self) -> spaces.Dict:
        shape = self.rules.board.height, self.rules.board.width, len(self.plane_names)
        parts, whole = observation_space(self.rules, self._compact), spaces.Dict()
        if isinstance(parts, spaces.Dict):
            whole["hands"], whole["state"] = parts["hands"], parts["state"]
        whole["observation"] = spaces.Box(0, 1 if self._compact else highest_in_planes(self.rules), shape, np.int8)
        whole["action_mask"] = spaces.Box(0, 1, (action_count(self.rules),), np.int8)
        return whole

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise ArgumentError(f"{brief(agent)} is not an agent: they are {', '.join(self._seats)}") from None

    def _is_live(self, agent: str) -> bool:
        """Whether an agent may still act. Wrappers end episodes too, by writing to these dictionaries."""
        return agent in self.agents and not (self.terminations[agent] or self.truncations[agent])

    def _begin(self, seed: int) -> None:
        self._game = new_game(self.rules, seed=seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def _select(self) -> None:
        if (seat := self._game.player) is not None:
            self.agent_selection = self.possible_agents[seat]
        elif result := self._game.result():
            self._end(list(result.rewards))

    def _end(self, rewards: list[float], **info: str) -> None:
        scores = dict(zip(self.agents, self._game.scores(), strict=True))
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)
        self.infos = {agent: {"score": scores[agent], "scores": scores.copy(), **info} for agent in self.agents}
        self.agent_selection = self.agents[0]

    def _leave(self, action: int | None) -> None:
        if not self.agents:
            raise PolyblokError("the game is over and every agent has left: call reset()")
        if action is not None:
            raise InvalidMoveError(f"the game is over, so the only action is None, not {brief(action)}")
        for agent in filter(self._is_live, self.agents):  # The game cannot go on without one of its seats.
            self.truncations[agent] = True
        self._was_dead_step(None)
        self.agent_selection = (self.agents or self.possible_agents)[0]
