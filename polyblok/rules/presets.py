"""The published rule sets."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from polyblok._base.color import Color
from polyblok._base.errors import RulesError, brief, did_you_mean
from polyblok.rules.board import Board
from polyblok.rules.cards import Deck
from polyblok.rules.options import Combine, Ending, Obstacles, Scoring
from polyblok.rules.piece_sets import JUNIOR_PIECES
from polyblok.rules.ruleset import Rules

_TWO_COLORS_EACH = ((Color.BLUE, Color.RED), (Color.YELLOW, Color.GREEN))

CLASSIC = Rules("classic", board=Board.rectangle(20), starts="a20 t20 t1 a1")
CLASSIC_2 = CLASSIC.replace(name="classic_2", seats=_TWO_COLORS_EACH)
CLASSIC_3 = CLASSIC.replace(name="classic_3", seats=None, shared=Color.GREEN)
CLASSIC_TEAMS = CLASSIC.replace(name="classic_teams", teams=((0, 2), (1, 3)))
DUO = Rules("duo", board=Board.rectangle(14), starts="e10 j5")
JUNIOR = DUO.replace(name="junior", pieces=JUNIOR_PIECES, scoring=Scoring.SQUARES)
TRIGON = Rules("trigon", board=Board.hexagon(9), starts="r15 r4 j12 j7 z12 z7", colors=4, free_start=True)
TRIGON_2 = TRIGON.replace(name="trigon_2", seats=_TWO_COLORS_EACH)
TRIGON_3 = Rules("trigon_3", board=Board.hexagon(8), starts="p14 p3 h11 h6 x11 x6", colors=3, free_start=True)
RACE = CLASSIC.replace(name="race", ending=Ending.FIRST_COLOR_OUT, passing=True)
RACE_2 = CLASSIC_2.replace(name="race_2", ending=Ending.FIRST_SIDE_OUT, passing=True)
SUDDEN_DEATH_2 = CLASSIC_2.replace(name="sudden_death_2", ending=Ending.FIRST_COLOR_OUT, passing=True)
OBSTACLES_3 = RACE.replace(name="obstacles_3", colors=3, starts=RACE.starts[:3], obstacles=Obstacles())
COVER_2 = DUO.replace(name="cover_2", scoring=Scoring.SQUARES)
COVER_4 = CLASSIC.replace(name="cover_4", scoring=Scoring.SQUARES)
SHUFFLE = CLASSIC.replace(name="shuffle", scoring=Scoring.REMAINING, deck=Deck())
SHUFFLE_3 = SHUFFLE.replace(name="shuffle_3", seats=None, shared=Color.GREEN)
SHUFFLE_2 = SHUFFLE.replace(name="shuffle_2", seats=_TWO_COLORS_EACH, combine=Combine.WORST)
SOFTWARE_CHALLENGE = CLASSIC_2.replace(
    name="software_challenge",
    starts=CLASSIC.board._border,
    free_start=True,
    passing=True,
    first_piece="random",
    rounds=24,
)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {rules.name: rules for rules in list(globals().values()) if isinstance(rules, Rules)}
)
"""Every published rule set by name, without the aliases."""

ALIASES: Mapping[str, str] = MappingProxyType({"giant": "classic", "travel": "duo"})
"""Other names under which a preset is sold."""


def preset_named(text: object) -> Rules:
    """Return the preset with a name or an alias, in any case."""
    if isinstance(text, str):
        name = text if text in PRESETS else "_".join(text.lower().replace("-", " ").split())
        if preset := PRESETS.get(ALIASES.get(name, name)):
            return preset
        if is_file_name(text):
            raise RulesError(f"{brief(text)} is not a rule set: to read a file, use rules.load")
    names = [*PRESETS, *ALIASES]
    raise RulesError(f"{brief(text)} is not a rule set{did_you_mean(text, names)}: choose from {', '.join(names)}")


def is_file_name(text: str) -> bool:
    """Tell whether a text ends as the name of a rules file does."""
    return text.lower().endswith((".toml", ".json"))
