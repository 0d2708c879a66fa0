"""What the PettingZoo and the Gymnasium environment tell of their one game."""

from __future__ import annotations

from typing import Any

import numpy as np

from polyblok.batch import decode_action, encode_action, plane_names, state_names
from polyblok.batch.layouts import board_names
from polyblok.env import rendering
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import Rules, get
from polyblok.rules.actions import Action, MoveLike


class GameAccess:
    _game: BaseGame
    _compact = False  # in a pickle of version 1

    def _configure(self, rules: Rules | str, compact: bool, render_mode: str | None) -> None:
        self.rules, self.render_mode, self._compact = get(rules), rendering.read_mode(render_mode), compact
        self._game = new_game(self.rules)

    @property
    def game(self) -> BaseGame:
        """A copy of the game so far, for `bots.decide` or a record. It includes any hidden cards."""
        return self._game.copy()

    @property
    def plane_names(self) -> tuple[str, ...]:
        """What each plane of an observation holds: see `polyblok.batch.plane_names`."""
        return board_names(self.rules) if self._compact else plane_names(self.rules)

    @property
    def state_names(self) -> tuple[str, ...]:
        """What each number of a compact observation's "state" holds: see `polyblok.batch.state_names`."""
        return state_names(self.rules)

    def decode(self, action: int | np.integer | None) -> Action:
        """Return what `game.push` takes for an action, in the present position."""
        return decode_action(self._game, action)

    def encode(self, move: MoveLike) -> int:
        """Return the action for anything that `game.push` takes, such as a bot's choice, in the present position."""
        return encode_action(self._game, move)

    def render(self) -> Any:
        """Show the board as `render_mode` says: return text or an array of pixels, or print. Cards stay hidden."""
        return rendering.render(self._game, self.render_mode)
