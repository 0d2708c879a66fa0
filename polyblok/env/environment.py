"""PettingZoo's turn-based interface on a game."""

from __future__ import annotations

import copy
import functools
import random
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.env_logger import EnvLogger  # type: ignore[import-untyped]

from polyblok import text
from polyblok._base.arguments import as_integer, read_seed
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, PolyblokError, brief
from polyblok.env import picture
from polyblok.env.cards import CardEncoding
from polyblok.env.plain import PlainEncoding
from polyblok.game.opening import AnyGame, new_game
from polyblok.rules import Rules, get
from polyblok.rules.actions import Action, MoveLike


def make(rules: Rules | str = "classic", *, render_mode: str | None = None) -> Environment:
    """Return a PettingZoo `AECEnv` for a preset's name or a `Rules`, with or without cards.

    Args:
        rules: A preset's name or a `Rules`.
        render_mode: With "ansi" `render` returns text, and with "rgb_array" a picture. "human" prints every step.
    """
    return Environment(rules, render_mode=render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """An `AECEnv` with an agent for each seat: "player_0", "player_1" and so on. Make one with `make`.

    An observation has the planes under "observation", shape `(height, width, planes)`, and an "action_mask" that is
    all zeros unless the agent is to act. Both are `int8`, and new arrays every time.

    A stuck agent is skipped, and stays until the game ends. Then the winners get 1 and the others -1, or all get 0
    if all are level, and each agent's info has its "score" and everyone's "scores". An illegal action ends the game
    too: its agent gets -1 and the others 0, and "illegal" in the infos says why.

    Attributes:
        rules: The rules of its games.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "polyblok_v0",
        "render_modes": ["human", "ansi", "rgb_array"],
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(self, rules: Rules | str = "classic", *, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            modes = ", ".join(self.metadata["render_modes"])
            raise ArgumentError(f"render_mode must be None or one of {modes}, not {brief(render_mode)}")
        self.rules = get(rules)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.rules.seats))]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._encoding: PlainEncoding | CardEncoding = (CardEncoding if self.rules.deck else PlainEncoding)(self.rules)
        self._seed = read_seed(None)
        self._begin(self._seed)

    @property
    def game(self) -> AnyGame:
        """A copy of the game so far, for a bot to choose in or a record. With cards, it knows the hidden ones."""
        return self._game.copy()

    @property
    def plane_names(self) -> tuple[str, ...]:
        """What each plane of an observation holds. The first are those of `polyblok.batch.plane_names`."""
        return self._encoding.plane_names

    @functools.cached_property
    def observation_spaces(self) -> dict[str, spaces.Dict]:
        """By agent."""
        shape = (self.rules.board.height, self.rules.board.width, len(self.plane_names))
        return {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._encoding.highest, shape, np.int8),
                action_mask=spaces.Box(0, 1, (self._encoding.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @functools.cached_property
    def action_spaces(self) -> dict[str, spaces.Discrete[np.int64]]:
        """By agent."""
        return {agent: spaces.Discrete(self._encoding.action_count) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's space of observations."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return an agent's space of actions: the move ids, and after them a pass or the decisions about cards."""
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start `polyblok.new_game(rules, seed=seed)`. Without a seed, one follows from the last."""
        if seed is not None:
            self._seed = read_seed(seed)
        elif self.rules.deck or self.rules.obstacles:
            self._seed = random.Random(self._seed).getrandbits(64)
        self._begin(self._seed)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """Return what an agent may know, from the side of its color that is on turn or comes next."""
        game, seat = self._game, self._seat(agent)
        mask = np.zeros(self._encoding.action_count, np.int8)
        color = game.turn
        if color is None or seat != game.player:
            colors = self.rules.seats[seat]
            color = min(colors, key=lambda own: (own - (game.turn or 0)) % len(self.rules.colors))
        elif self._is_live(agent):
            self._encoding.mark_legal(game, mask)
        return {"observation": self._encoding.planes(game, color, seat).transpose(1, 2, 0), "action_mask": mask}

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

    def decode(self, action: int | None) -> Action:
        """Return what `game.push` takes for an action, in the present position."""
        number = action if type(action) is int else as_integer(action)
        if number is None or not 0 <= number < self._encoding.action_count:
            last = self._encoding.action_count - 1
            raise InvalidMoveError(f"{brief(action)} is not an action: they are the whole numbers from 0 to {last}")
        return self._encoding.decode(self._game, number)

    def encode(self, move: MoveLike) -> int:
        """Return the action for anything that `game.push` takes, such as a bot's choice, in the present position."""
        return self._encoding.encode(self._game, move)

    def render(self) -> str | NDArray[np.uint8] | None:
        """Show the board as `render_mode` says. No hidden card shows."""
        if self.render_mode is None:
            logger.warn("render() does nothing without a render_mode: give one to polyblok.env.make")
            return None
        if self.render_mode == "rgb_array":
            return picture.draw(self._game)
        page = "\n".join([text.board(self._game), text.scores(self._game), text.status(self._game)])
        if self.render_mode == "ansi":
            return page
        print(page, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing: the environment holds no window or file."""

    def __copy__(self) -> Self:
        """A shallow copy would step the same game."""
        return copy.deepcopy(self)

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
