"""The rule sets that Pentobi's formats have names for, and their notation for colors and results."""

from __future__ import annotations

import dataclasses
import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from polyblok._base.color import Color
from polyblok._base.errors import RulesError, brief
from polyblok.game.base import BaseGame
from polyblok.game.result import EndReason
from polyblok.rules import PRESETS, Rules

FREE_START = "FREESTART"  # A root property of polyblok's own: any color may start on any start cell.

_OTHER_GAMES = ("nexos", "callisto", "gembloq")
_WALKOVERS = ("resignation", "timeout", "forfeit")  # Each may be cut short, down to its first letter.


class Walkover(NamedTuple):
    winner: int
    cause: str


@dataclass(frozen=True)
class Variant:
    """A preset under its name in a record's `GM` property and in GTP's `set_game`."""

    rules: Rules
    title: str
    abbreviation: str

    @cached_property
    def colors(self) -> tuple[str, ...]:
        """What each color is called."""
        return _letters(len(self.rules.colors))

    @property
    def players(self) -> tuple[str, ...]:
        """What each seat is called."""
        return _letters(len(self.rules.seats))

    @cached_property
    def with_free_start(self) -> Variant:
        """The same game as the boxes have it, which records can hold and GTP cannot name."""
        return dataclasses.replace(self, rules=self.rules.replace(free_start=True))

    def color(self, word: str) -> Color | None:
        """Return the color that a letter, a number or a name stands for, in either case."""
        return self._color_words.get(word.strip().upper())

    @cached_property
    def _color_words(self) -> dict[str, Color]:
        colors = self.rules.colors
        words = {color.name: color for color in colors} | dict(zip(self.colors, colors, strict=True))
        return words | ({"BLACK": colors[0], "WHITE": colors[1], "GREEN": colors[1]} if len(colors) == 2 else {})

    def seat(self, word: str) -> int | None:
        """Return the seat that a letter or a number stands for, in either case."""
        numbers = [str(seat + 1) for seat in range(len(self.players))]
        word = word.strip().upper()
        return next((seat for seat, names in enumerate(zip(self.players, numbers, strict=True)) if word in names), None)

    def result(self, game: BaseGame) -> str | None:
        """Return a game's `RE`, such as "W+R" or "B+2". SGF has none for a running game or for more than two scores."""
        if (result := game.result()) is None:
            return None
        if result.reason is EndReason.RESIGNATION:
            return f"{self.players[result.winners[0]]}+R"
        return self.score(game) if len(self.players) == 2 else None

    def walkover(self, result: str | None) -> Walkover | None:
        """Read a result that the board does not show, such as "W+R", "B+Time" or "B+F"."""
        winner, _, cause = (result or "").partition("+")
        seat, cause = self.seat(winner), cause.strip().lower()
        known = next((each for each in _WALKOVERS if cause and each.startswith(cause[:4])), None)
        return None if seat is None or known is None else Walkover(seat, known)

    def score(self, game: BaseGame) -> str:
        """Return "B+2", "W+5" or "0" for two players, and each color's points for more."""
        if len(self.rules.seats) > 2:
            return " ".join(str(game.points(color)) for color in self.rules.colors)
        first, second = game.scores()
        return "0" if first == second else f"{'B' if first > second else 'W'}+{abs(first - second)}"


def _letters(count: int) -> tuple[str, ...]:
    return ("B", "W") if count == 2 else ("1", "2", "3", "4")[:count]


VARIANTS = (
    Variant(PRESETS["classic"], "Blokus", "c"),
    Variant(PRESETS["classic_2"], "Blokus Two-Player", "c2"),
    Variant(PRESETS["classic_3"], "Blokus Three-Player", "c3"),
    Variant(PRESETS["duo"], "Blokus Duo", "d"),
    Variant(PRESETS["junior"], "Blokus Junior", "j"),
    Variant(PRESETS["trigon"], "Blokus Trigon", "t"),
    Variant(PRESETS["trigon_2"], "Blokus Trigon Two-Player", "t2"),
    Variant(PRESETS["trigon_3"], "Blokus Trigon Three-Player", "t3"),
)
NAMES = ", ".join(variant.rules.name for variant in VARIANTS)
ABBREVIATIONS = {variant.abbreviation: variant.rules.name for variant in VARIANTS}

# A name has no effect on play, and both formats let any color begin.
_DEFINING = [field.name for field in dataclasses.fields(Rules) if field.name not in ("name", "first")]


def matching(rules: Rules, *, or_free_start: bool = False) -> Variant | None:
    """Return the variant that plays and scores as these rules do, if there is one."""
    for variant in itertools.chain(VARIANTS, (each.with_free_start for each in VARIANTS if or_free_start)):
        if all(getattr(rules, field) == getattr(variant.rules, field) for field in _DEFINING):
            return variant
    return None


def titled(title: str) -> Variant:
    """Return the variant with this title, whatever its case and spacing."""
    letters = _squeezed(title)
    for variant in VARIANTS:
        if letters == _squeezed(variant.title):
            return variant
    if letters in ("1", "go"):
        raise RulesError("this is a game of Go, not of Blokus")
    if letters.startswith(_OTHER_GAMES):
        raise RulesError(f"{brief(title.strip())} is a game of Pentobi's that polyblok does not play")
    titles = ", ".join(variant.title for variant in VARIANTS)
    raise RulesError(f"the game {brief(title.strip())} is not one of {titles}")


def _squeezed(title: str) -> str:
    return "".join(title.lower().replace("-", "").split())
