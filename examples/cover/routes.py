"""What the page can ask. Nothing is kept between requests: each brings the save, and each answer returns it.

A route's keyword-only parameters are the fields of its request. server.py and worker.py carry them.
"""

import base64
import functools
import json
import secrets
from collections.abc import Callable
from threading import Event
from types import ModuleType
from typing import Annotated, Any, Literal

import free_play
import ladder_play
from fields import MalformedError, read_arguments
from saves import FreeSave, LadderSave, Lineup, NamedOrLoaded, SavedGame, Word

from polyblok import PolyblokError, Rules, kit, ladder
from polyblok.rules import PRESETS, from_data, loads, to_data

Answer = dict[str, Any]
Thinking = Callable[[Event], Answer]  # the slow rest of a request, which hurries once its argument is set
Route = Callable[..., Answer | Thinking]

REFUSALS = (MalformedError, PolyblokError)


def shapes(named: Rules) -> list[Answer]:
    return [{"piece": piece.name, "orientations": kit.orientations(named, piece)} for piece in named.pieces]


def offers() -> Answer:
    """What the lobby and free play's form offer."""
    return {
        "tables": list(map(ladder_play.describe_table, ladder.TABLES)),
        "presets": list(map(free_play.describe_rules, PRESETS)),
        "opponents": free_play.OPPONENTS,
        "slow_opponents": free_play.SLOW_OPPONENTS,
    }


@functools.cache
def setup() -> Answer:
    """The offers, with the boards and shapes of the ladder."""
    rule_sets = {table.rules.name: table.rules for table in ladder.TABLES}
    return {
        **offers(),
        "boards": {name: kit.board(preset) for name, preset in rule_sets.items()},
        "shapes": {name: shapes(preset) for name, preset in rule_sets.items()},
    }


def geometry(*, rules: NamedOrLoaded) -> Answer:
    named = from_data(rules)
    return {"board": kit.board(named), "shapes": shapes(named), "about": free_play.describe_rules(rules)}


def load_rules(*, name: Annotated[str, range(1001)], contents: str) -> Answer:
    """Read a rules file, whose bytes are in Base64."""
    try:
        data = base64.b64decode(contents, validate=True)
    except ValueError as error:
        raise MalformedError("contents", "it must be Base64") from error
    return {"rules": to_data(loads(data, name))}


def view(*, save: LadderSave | None = None, earned: list[object] | None = None) -> Answer:
    save = save or LadderSave.new()
    ladder_play.add_stars(save, earned or [])
    return ladder_play.describe(save, save.game and ladder_play.sit(save))


def start(*, save: LadderSave | None = None, table: int, first: int) -> Answer:
    save = save or LadderSave.new()
    save.game = SavedGame(table=table, first=first, seed=secrets.randbits(32), moves=[], helped=False)
    return view(save=save)


def view_free_game(*, save: FreeSave | None = None, earned: list[object] | None = None) -> Answer:
    return free_play.describe(save, free_play.sit(save)) if save else {"save": None, "game": None}


def start_free_game(*, save: FreeSave | None = None, lineup: Lineup) -> Answer:
    save = FreeSave(format="polyblok-cover-free", version=2, seed=secrets.randbits(32), moves=[], **vars(lineup))
    return view_free_game(save=save)


def resign(*, save: FreeSave | None = None) -> Answer:
    sitting = free_play.sit(save)
    sitting.resign()
    return free_play.describe(save, sitting)


def game_routes(prefix: str, kind: type, mode: ModuleType) -> dict[str, Route]:
    """The routes that the ladder and free play share. `kind` is their save, and `mode` has `sit` and `describe`."""

    def move(*, save: kind | None = None, move: Word) -> Answer:
        sitting = mode.sit(save)
        sitting.play(move)
        return mode.describe(save, sitting)

    def undo(*, save: kind | None = None) -> Answer:
        sitting = mode.sit(save)
        sitting.undo()
        return mode.describe(save, sitting)

    def reply(*, save: kind | None = None) -> Thinking:
        sitting = mode.sit(save)
        bot = sitting.bot_to_move()

        def think(stop: Event) -> Answer:
            sitting.reply(bot, stop)
            return mode.describe(save, sitting)

        return think

    def hint(*, save: kind | None = None) -> Thinking:
        sitting = mode.sit(save)
        sitting.require_players_turn()

        def think(stop: Event) -> Answer:
            sitting.take_hint(stop)
            return mode.describe(save, sitting)

        return think

    def why(*, save: kind | None = None, piece: Word, orientation: int, cell: Word) -> Answer:
        return {**kit.placement(mode.sit(save).game, piece, orientation, cell)}

    def download(*, save: kind | None = None, format: Literal["json", "blksgf"]) -> Answer:
        sitting = mode.sit(save)
        return {"text": sitting.to_json() if format == "json" else sitting.to_record()}

    return {prefix + route.__name__: route for route in (move, undo, reply, hint, why, download)}


ROUTES: dict[str, Route] = {
    "view": view,
    "start": start,
    **game_routes("", LadderSave, ladder_play),
    "free/view": view_free_game,
    "free/start": start_free_game,
    "free/resign": resign,
    "free/rules": load_rules,
    "free/geometry": geometry,
    **game_routes("free/", FreeSave, free_play),
}


def begin(name: str, body: str | bytes) -> Answer | Thinking:
    """Answer a request to one of the `ROUTES`, or raise one of the `REFUSALS`."""
    try:
        fields = json.loads(body)
    except ValueError as error:
        raise MalformedError("", "it is not JSON") from error
    except RecursionError:
        raise MalformedError("", "it is nested too deeply") from None
    if not isinstance(fields, dict):
        raise MalformedError("", "it must be an object")
    return ROUTES[name](**read_arguments(ROUTES[name], fields))


def written(answer: Answer) -> str:
    return json.dumps(answer, separators=(",", ":"))
