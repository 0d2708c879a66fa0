"""Starts or reopens a game of whichever class its rules need."""

from __future__ import annotations

from polyblok._base.arguments import read_seed
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.formats import MATCH_FILE
from polyblok.game.base import BaseGame
from polyblok.game.plain import Game
from polyblok.game.saving import SAVED_GAME
from polyblok.rules import Rules, from_data, get


def _class_for(rules: Rules) -> type[BaseGame]:
    if rules.deck is None:
        return Game
    from polyblok.game.shuffle.game import ShuffleGame  # It would add an eighth to every program's start-up.

    return ShuffleGame


def new_game(rules: Rules | str = "classic", *, seed: int | None = None) -> BaseGame:
    """Start a game under any rules: a `ShuffleGame` if they have cards, and a `Game` if not.

    The seed determines the order of the cards, any obstacles and any random first piece.
    """
    rules = get(rules)
    return _class_for(rules)(rules, seed=seed)


def replayed_under(rules: Rules, game: BaseGame) -> BaseGame:
    """Return a game with the same set-up, cards and moves."""
    if rules.deck != game.rules.deck:
        raise ArgumentError(f"a game of {game.rules} cannot be replayed under {rules}, which has other cards")
    kind = _class_for(rules)
    twin = kind.__new__(kind)
    twin._load(rules, game._to_data())
    return twin


def from_text(text: str, *, seed: int | None = None) -> BaseGame:
    """Return a game in the position that `to_text` wrote, with no history.

    A game with cards is at the start of its turn, and its cards are dealt again from the seed. A piece that
    Warp had lifted is put back. A color with no piece on the board is in its first turn again, unless it is to move and
    needs a card to do so.

    Raises:
        FormatError: The text is damaged, is something else, or comes from a later version.
    """
    seed = read_seed(seed)
    from polyblok.game.position_text import POSITION_TEXT, read

    rules, situation = read(text)
    with POSITION_TEXT.reading("its position"):
        game = _class_for(rules)._from_situation(rules, situation, seed)
    if game.turn is not situation.turn:
        raise POSITION_TEXT.damaged(
            f"it says that the game is over, but {game.turn} can move"
            if situation.turn is None
            else f"it gives the turn to {situation.turn}, which cannot move"
        )
    return game


def from_json(text: str | bytes) -> BaseGame:
    """Reopen a game that `to_json` saved, replaying and checking every move.

    Raises:
        FormatError: The text is damaged, is not a polyblok game, or comes from a later version.
    """
    import json

    from polyblok._base.nesting import ShallowDecoder

    if not isinstance(text, str | bytes | bytearray):
        raise FormatError(f"from_json takes the JSON itself as str or bytes, not {brief(text)}")
    try:
        data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text, cls=ShallowDecoder)
    except RecursionError:
        raise FormatError("not a saved game: the JSON is nested too deeply") from None
    except ValueError as error:
        if isinstance(error, json.JSONDecodeError) and error.msg == "Extra data":
            _refuse_match_file(json.loads(error.doc[: error.pos]))
        raise FormatError(f"not a saved game: the text is not valid JSON ({error})") from None
    _refuse_match_file(data)
    data = SAVED_GAME.open(data, f'this JSON is not a polyblok game: it lacks "format": "{SAVED_GAME.name}"')
    with SAVED_GAME.reading("its rules"):
        rules = from_data(data.get("rules"))
    kind = _class_for(rules)
    game = kind.__new__(kind)
    game._load(rules, data)
    return game


def _refuse_match_file(first_line: object) -> None:
    if isinstance(first_line, dict) and first_line.get("format") == MATCH_FILE:
        raise FormatError(
            "this is a match file, not a saved game. To get its games as files, "
            "run the same match or tournament again, and add --records FOLDER"
        ) from None
