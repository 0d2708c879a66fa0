"""The Cover ladder: seven stages called tables, which the player unlocks by winning.

The player is always seat 0 and plays blue.

>>> from polyblok import ladder
>>> ladder.table(1).opponents
('pip',)
>>> ladder.Progress().is_open(2)
False
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.formats import Format
from polyblok.game.base import BaseGame
from polyblok.game.plain import Game
from polyblok.rules import PRESETS, Rules

__all__ = ["TABLES", "Progress", "Table", "table"]

_FORMAT = Format("polyblok-progress", 1, "the saved progress")


@dataclass(frozen=True)
class Table:
    """One table of the ladder.

    Attributes:
        number: Its place, from 1.
        rules: `cover_2` or `cover_4`.
        opponents: The bots in seats 1 and up, as names that `polyblok.bots.create` takes.
        two_stars: The lead over the best rival that earns two stars.
        three_stars: The lead that earns three.
    """

    number: int
    rules: Rules
    opponents: tuple[str, ...]
    two_stars: int
    three_stars: int

    def new_game(self, first: int = 0) -> Game:
        """Return a game at this table in which seat `first` opens: 0 is the player, 1 the first opponent."""
        seat = read_count(first, "the seat that moves first", 0, len(self.opponents))
        return Game(self.rules.replace(first=self.rules.seats[seat][0]))

    def lead(self, game: BaseGame) -> int:
        """Return the player's score minus the best rival's, at any time in the game."""
        if not isinstance(game, BaseGame) or game.rules not in self._openings():
            raise ArgumentError(f"table {self.number} takes a game of {self.rules.name}, not {brief(game)}")
        return game.lead(0)

    def stars(self, game: BaseGame, *, helped: bool = False) -> int:
        """Return the stars that a game earns, from 0 to 3. A tie, a loss and an unfinished game earn none.

        A player who resigns has lost, whatever the lead.

        Args:
            game: A game at this table.
            helped: The player took a move back or asked for a hint, so a win is one star whatever the lead.
        """
        lead, result = self.lead(game), game.result()
        if result is None or result.winners != (0,):
            return 0
        return 1 if helped else 1 + (lead >= self.two_stars) + (lead >= self.three_stars)

    def to_data(self) -> dict[str, Any]:
        """Return the attributes as JSON-compatible data, with the rules by name."""
        return {**vars(self), "rules": self.rules.name, "opponents": list(self.opponents)}

    def _openings(self) -> list[Rules]:
        return [self.rules.replace(first=color) for color in self.rules.colors]


# The star targets are what benchmarks/ladder.py prints.
TABLES: tuple[Table, ...] = (
    Table(1, PRESETS["cover_2"], ("pip",), 27, 41),
    Table(2, PRESETS["cover_4"], ("pip", "pip", "pip"), 8, 16),
    Table(3, PRESETS["cover_2"], ("builder",), 16, 24),
    Table(4, PRESETS["cover_4"], ("builder", "pip", "pip"), 11, 17),
    Table(5, PRESETS["cover_2"], ("sage",), 9, 21),
    Table(6, PRESETS["cover_2"], ("master",), 9, 14),
    Table(7, PRESETS["cover_4"], ("sage", "master", "master"), 7, 14),
)
"""The seven tables, from the easiest."""


def table(number: int) -> Table:
    """Return the table with a number from 1 to 7."""
    return TABLES[read_count(number, "a table's number", 1, len(TABLES)) - 1]


@dataclass(frozen=True)
class Progress:
    """A player's progress on the ladder. `Progress()` is that of a new player.

    Attributes:
        stars: The most stars won at each table, in the order of `TABLES`.
    """

    stars: tuple[int, ...] = (0,) * len(TABLES)

    def __post_init__(self) -> None:
        if not isinstance(self.stars, list | tuple) or len(self.stars) != len(TABLES):
            raise ArgumentError(f"stars must list a number for each of {len(TABLES)} tables, not {brief(self.stars)}")
        object.__setattr__(self, "stars", tuple(read_count(count, "a table's stars", 0, 3) for count in self.stars))
        for number, count in enumerate(self.stars, 1):
            if count and not self.is_open(number):
                raise ArgumentError(f"table {number} has stars, but table {number - 1} has not been won")

    def is_open(self, number: int) -> bool:
        """Tell whether a table may be played: the first always, any other after a win at the one before."""
        return table(number).number == 1 or self.stars[number - 2] > 0

    def after(self, number: int, game: BaseGame, *, helped: bool = False) -> Progress:
        """Return the progress after a game at an open table. Stars once won are never lost.

        Args:
            number: The table.
            game: The game played there.
            helped: As in `Table.stars`.
        """
        if not self.is_open(number):
            raise ArgumentError(f"table {number} is closed until table {number - 1} is won")
        stars = list(self.stars)
        stars[number - 1] = max(stars[number - 1], table(number).stars(game, helped=helped))
        return Progress(tuple(stars))

    def to_data(self) -> dict[str, Any]:
        """Return JSON-compatible data, and that `from_data` reads in any later version."""
        return {**_FORMAT.envelope(), "stars": list(self.stars)}

    @classmethod
    def from_data(cls, data: object) -> Progress:
        """Return the progress that `to_data` wrote.

        Raises:
            FormatError: The data is damaged, is something else, or comes from a later version.
        """
        fields = _FORMAT.open(data, f"this is not saved progress: {brief(data)}")
        try:
            return cls(fields.get("stars", ()))
        except ArgumentError as error:
            raise _FORMAT.damaged(str(error)) from error
