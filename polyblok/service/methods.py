"""The methods on an open game. Each is a call of the kit or of the game, held to what the asker may see and do."""

from __future__ import annotations

from collections.abc import Callable
from types import EllipsisType
from typing import Literal, NamedTuple, TypeAlias, TypeVar, cast

from polyblok import bots, files, kit
from polyblok._base.actions import Resignation
from polyblok._base.arguments import read_number
from polyblok._base.errors import ArgumentError, Reason
from polyblok._base.stopping import Stop
from polyblok.game.base import BaseGame
from polyblok.game.reasons import GAME_OVER
from polyblok.kit.refusals import NOT_YOUR_TURN, refusal_data
from polyblok.kit.snapshots import Part
from polyblok.rules import to_data
from polyblok.service.messages import Candidate, Chosen, Described, Found, Geometry, Popped, Saved
from polyblok.service.rpc import Code, RequestError

MAX_SECONDS = 600  # for a search

Value = TypeVar("Value")
Search: TypeAlias = Callable[[Stop], Value]
"""The long part of a request. It has its own copy of the game, and returns its best so far once it is stopped."""


class Asker(NamedTuple):
    """Who asks about which game. The `seat` is None for a spectator, and `...` for the host, which names none."""

    game: BaseGame
    seat: int | EllipsisType | None

    @property
    def is_host(self) -> bool:
        return self.seat is ...

    @property
    def viewer(self) -> int | None:
        """Whose cards to show. The host is shown none."""
        return None if isinstance(self.seat, EllipsisType) else self.seat

    @property
    def actor(self) -> int | None:
        """For whom to act. The host acts for the seat to move."""
        return self.game.player if self.is_host else self.viewer


def snapshot(asker: Asker, *, parts: list[Part] | None = None) -> kit.Snapshot:
    return kit.snapshot(asker.game, asker.viewer, parts=parts)


def events(asker: Asker, *, since: int = 0) -> list[kit.Event]:
    return kit.events(asker.game, since, asker.viewer)


def push(asker: Asker, *, action: str) -> list[kit.Event]:
    return _push(asker, action)


def resign(asker: Asker) -> list[kit.Event]:
    if asker.viewer is None:
        raise ArgumentError("only a seat can resign: give its number as 'seat'")
    return _push(asker, Resignation(asker.viewer))


def pop(asker: Asker) -> Popped:
    game = asker.game
    if not game.history:
        raise RequestError(Code.NOT_ALLOWED, "there is no move to take back")
    if not asker.is_host:
        if game.has_hidden_cards:
            raise RequestError(
                Code.NOT_ALLOWED,
                "with cards only the host can take back a move, since a seat would know its next draws",
            )
        before = game.copy()
        action = before.pop()
        if asker.seat != (action.seat if isinstance(action, Resignation) else before.player):
            raise RequestError(Code.NOT_ALLOWED, "a seat can take back only its own move")
    return {"action": str(game.pop()), "since": len(game.history)}


def save(asker: Asker, *, format: Literal["json", "blksgf", "position"] = "json") -> Saved:
    if format == "position":
        return {"text": asker.game.to_text()}
    if asker.game.has_hidden_cards and not asker.is_host:
        raise RequestError(
            Code.NOT_ALLOWED, "a saved game contains the hidden cards, so a seat can save only the 'position'"
        )
    return {"text": files.contents(asker.game, f".{format}")}


def rules(asker: Asker) -> Described:
    return {"rules": to_data(asker.game.rules), "sentences": list(asker.game.rules.describe())}


def geometry(asker: Asker) -> Geometry:
    return geometry_of(asker.game)


def cell_at(asker: Asker, *, x: float, y: float) -> str | None:
    return kit.cell_at(asker.game, x, y)


def placement(asker: Asker, *, piece: str, orientation: int, cell: str) -> kit.Placement:
    return kit.placement(asker.game, piece, orientation, cell)


def nearest(asker: Asker, *, piece: str, cell: str, orientation: int | None = None) -> kit.Placement | None:
    return kit.nearest(asker.game, piece, cell, orientation)


def explain(asker: Asker, *, action: str) -> kit.Refusal | None:
    return kit.explain(asker.game, action, seat=asker.seat)


def find(asker: Asker, *, words: str) -> Found:
    refusal = kit.explain_words(asker.game, words, seat=asker.seat)
    return {"actions": [] if refusal else list(map(str, asker.game.find(words))), "refusal": refusal}


def choose(asker: Asker, *, bot: str, seconds: float | None = None, seed: int | None = None) -> Search[Chosen]:
    game, limit, policy = _to_search(asker), _read_seconds(seconds), bots.create(bot, seed)
    return lambda stop: {"action": str(bots.decide(policy, game, limit, stop))}


def analyze(
    asker: Asker,
    *,
    count: int | None = None,
    actions: list[str] | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
    seed: int | None = 0,
) -> Search[list[Candidate]]:
    game, champion = _to_search(asker), bots.Champion(seed, seconds=_read_seconds(seconds), simulations=simulations)
    for action in actions or ():
        _raise_for(kit.explain(game, action, seat=asker.actor))
    return lambda stop: [
        cast(Candidate, each.to_data()) for each in champion.analyze(game, count, moves=actions, stop=stop)
    ]


ON_A_GAME: tuple[Callable[..., object], ...] = (
    snapshot,
    events,
    push,
    resign,
    pop,
    save,
    rules,
    geometry,
    cell_at,
    placement,
    nearest,
    explain,
    find,
    choose,
    analyze,
)


def geometry_of(game: BaseGame) -> Geometry:
    shapes = {piece: kit.orientations(game, piece) for piece in game.rules.pieces.names}
    return {"board": kit.board(game), "shapes": shapes}


def _push(asker: Asker, action: str | Resignation) -> list[kit.Event]:
    game = asker.game
    _raise_for(kit.explain(game, action, seat=asker.actor))
    game.push(action)
    return kit.events(game, len(game.history) - 1, asker.viewer)


def _to_search(asker: Asker) -> BaseGame:
    """A search names the cards of the seat to move, so no other seat may ask for one."""
    game = asker.game
    if game.is_over:
        _raise_for(refusal_data(game, GAME_OVER.reason, GAME_OVER.message, ()))
    if asker.actor != game.player:
        _raise_for(refusal_data(game, Reason.NOT_YOUR_TURN, NOT_YOUR_TURN, ()))
    return game.copy()


def _read_seconds(seconds: float | None) -> float | None:
    return None if seconds is None else read_number(seconds, "seconds", 0.001, MAX_SECONDS)


def _raise_for(refusal: kit.Refusal | None) -> None:
    if refusal is not None:
        raise RequestError(Code.REFUSED, refusal["message"], refusal)
