"""A game and who sits at it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from polyblok import ArgumentError, EmptyHistoryError, Game, Rules, ShuffleGame, bots

DEFAULT_BOT = "builder"
HINT_BOT = "master"


@dataclass
class Table:
    """One person and some bots at a game.

    Attributes:
        game: The game itself.
        players: For each seat a bot's name, or None for the person.
        seed: With the number of decisions made, fixes each bot's next choice.
    """

    game: Game | ShuffleGame
    players: tuple[str | None, ...]
    seed: int

    def __post_init__(self) -> None:
        for name in set(self.opponents):
            bots.create(name)  # so that a wrong name is reported before the game

    @property
    def seat(self) -> int:
        return self.players.index(None)

    @property
    def opponents(self) -> list[str]:
        return [name for name in self.players if name is not None]

    @property
    def waits_for_bot(self) -> bool:
        return self.game.player not in (None, self.seat)

    def choice(self) -> Any:
        """Return the choice of the bot that is to decide, or a hint if the person is."""
        game, seat = self.game, self.game.player
        assert seat is not None
        # A new bot for each decision has no state to save, so a resumed game goes on as it would have.
        chance = random.Random(f"{self.seed} {len(game.history)}")
        bot = bots.create(self.players[seat] or HINT_BOT, seed=chance.getrandbits(32))
        return bot.choose(game.redeal(seat, chance.getrandbits(32)) if isinstance(game, ShuffleGame) else game.copy())

    def undo(self) -> Any:
        """Take back the person's last decision and all that followed, and return it."""
        game = self.game.copy()
        while game.history:
            action = game.pop()
            if game.player == self.seat:
                self.game = game
                return action
        raise EmptyHistoryError("you have no move to take back")


def seat_of(rules: Rules, color: str) -> int:
    """Return the seat of a person who wants to play a color."""
    seat = rules.seat_of(color)
    if seat is None:
        raise ArgumentError(f"{rules.shared} is shared in {rules.name}: play as another color")
    return seat


def seated(rules: Rules, seat: int, opponents: Sequence[str]) -> tuple[str | None, ...]:
    """Return `Table.players`, from one bot's name for all the other seats or one for each."""
    others = len(rules.seats) - 1
    if len(opponents) not in (1, others):
        either = f", or {others} for the other seats" * (others > 1)
        raise ArgumentError(f"{rules.name} takes one bot{either}, not {len(opponents)}")
    names = list(opponents) * (others // len(opponents))
    return (*names[:seat], None, *names[seat:])
