"""Starts or reopens a game of whichever class its rules need."""

from __future__ import annotations

from polyblok._base import formats as fields
from polyblok._base.errors import FormatError, brief
from polyblok.game.base import FORMAT, FORMAT_VERSION
from polyblok.game.plain import Game
from polyblok.game.shuffle.game import ShuffleGame
from polyblok.rules import Rules, from_data, get


def _class_for(rules: Rules) -> type[Game | ShuffleGame]:
    return Game if rules.deck is None else ShuffleGame


def new_game(rules: Rules | str = "classic", *, seed: int | None = None) -> Game | ShuffleGame:
    """Start a game under any rules: a `ShuffleGame` if they have cards, and a `Game` if not.

    The seed fixes whatever is left to chance: the order of the cards, the layout of the obstacles.
    """
    rules = get(rules)
    return _class_for(rules)(rules, seed=seed)


def from_json(text: str | bytes) -> Game | ShuffleGame:
    """Reopen a game that `to_json` saved, replaying and checking every move.

    Raises:
        FormatError: The text is damaged, is not a polyblok game, or comes from a later version.
    """
    import json

    if not isinstance(text, str | bytes | bytearray):
        raise FormatError(f"from_json takes the JSON itself as str or bytes, not {brief(text)}")
    try:
        data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise FormatError("not a saved game: the JSON is nested too deeply") from None
    except ValueError as error:
        raise FormatError(f"not a saved game: the JSON is damaged, or is no JSON at all ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FormatError(f'this JSON is not a polyblok game: it lacks "format": "{FORMAT}"')
    version = fields.field(data, "version", int)
    if version > FORMAT_VERSION:
        raise FormatError(
            f"the game was saved in format version {brief(version)}, and this polyblok reads up to {FORMAT_VERSION}: "
            "upgrade it to a newer one"
        )
    if version < 1:
        raise FormatError(f"the saved game is damaged: there is no format version {brief(version)}")
    with fields.reading("its rules"):
        rules = from_data(data.get("rules"))
    kind = _class_for(rules)
    game = kind.__new__(kind)
    game._load(rules, data)
    return game
