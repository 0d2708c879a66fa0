"""An engine that speaks JSON-RPC 2.0, as a policy. docs/json.md describes the requests."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from polyblok import kit
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, brief
from polyblok._base.formats import Kind
from polyblok.engines.client import Client, Limit, read_seconds, shown
from polyblok.engines.process import EngineError, Framing, Process, RefusedError, ResignedError
from polyblok.game.base import BaseGame
from polyblok.game.reasons import GAME_OVER
from polyblok.kit.names import name
from polyblok.kit.snapshots import Part, read_parts
from polyblok.kit.state import named_piece
from polyblok.rules import Rules, to_data
from polyblok.rules.actions import Action
from polyblok.service import rpc
from polyblok.service.messages import Position, Question, Setting, Start, Turn
from polyblok.service.methods import geometry_of
from polyblok.service.rpc import Code, Message


class JsonEngine(Client):
    """It plays any rules, and is sent only what the kit shows the seat to move."""

    _FRAMING = Framing(re.compile(rb"(?:\xef\xbb\xbf)?\{"), ends_with_blank_line=False)
    _hides_cards = True  # for `decide`
    _requests = 0
    _parts: tuple[Part, ...]
    _rules: Rules | None
    _told: dict[int, tuple[int, int]]  # by seat, the decisions that it has heard of and the game's key after them

    def choose(self, game: BaseGame, *, seconds: float | None = None) -> Action:
        if (seat := game.player) is None:
            raise GAME_OVER.error()
        seconds = None if seconds is None else read_seconds(seconds, "seconds")
        self._go_to(game)
        since = self._since(game, seat)
        turn: Turn = {
            "snapshot": kit.snapshot(game, seat, parts=self._parts),
            "events": kit.events(game, since, seat),
            "since": since,
            "seconds": seconds,
        }
        self._told[seat] = len(game.history), game.key
        action = self._field("choose", turn, "action", str, self._limit(seconds))
        if action == "resign":
            raise ResignedError(f"{self.name} resigned")
        try:
            (trial := game.copy()).push(action)
        except (InvalidMoveError, IllegalMoveError) as error:
            raise EngineError(f"{self.name} gave an illegal move: {error}") from error
        return trial.pop()

    def legal_moves(self, game: BaseGame, color: Color) -> list[Any]:
        """Return what the engine lists, unchecked."""
        self._go_to(game)
        question: Question = {**_position(game), "color": name(color)}
        return self._field("legal_moves", question, "moves", list, self._limit(None))

    def scores(self, game: BaseGame) -> list[Any]:
        """Return what the engine gives, unchecked."""
        self._go_to(game)
        return self._field("scores", _position(game), "scores", list, self._limit(None))

    def _greet(self, process: Process) -> str | None:
        self._rules, self._told = None, {}
        start: Start = {"seed": self._seed}
        response = self._exchange(process, "start", start, (self._start_timeout, 0))
        greeting = _result(response, "it refused start", is_optional=True)
        greeting = greeting if isinstance(greeting, dict) else {}
        try:
            self._parts = read_parts(greeting.get("parts", ("actions",)))
        except ArgumentError as error:
            raise EngineError(f"in its answer to start, {error}") from None
        return given if isinstance(given := greeting.get("name"), str) else None

    def _go_to(self, game: BaseGame) -> None:
        self._running()
        if game.rules != self._rules:
            setting: Setting = {"rules": to_data(game.rules), **geometry_of(game)}
            self._ask("set_rules", setting, (self._start_timeout, 0), is_optional=True)
            self._rules, self._told = game.rules, {}

    def _since(self, game: BaseGame, seat: int) -> int:
        """Return the decisions that a seat has heard of, or 0 if this is another game or some were taken back."""
        since, key = self._told.get(seat, (0, None))
        earlier = game.copy()
        for _ in game.history[since:]:
            earlier.pop()
        return since if since <= len(game.history) and earlier.key == key else 0

    def _field(self, method: str, params: Mapping[str, object], key: str, kind: type[Kind], limit: Limit) -> Kind:
        result = self._ask(method, params, limit)
        if isinstance(result, dict) and isinstance(value := result.get(key), kind):
            return value
        given, wanted = shown(json.dumps(result)), "a string" if kind is str else "a list"
        raise EngineError(f'{self.name} answered {method} with {given}, not an object whose "{key}" is {wanted}')

    def _ask(self, method: str, params: Mapping[str, object], limit: Limit, *, is_optional: bool = False) -> object:
        with self._asking() as process:
            response = self._exchange(process, method, params, limit)
        return _result(response, f"{self.name} refused {method}", is_optional=is_optional)

    def _exchange(self, process: Process, method: str, params: Mapping[str, object], limit: Limit) -> Message:
        self._requests += 1
        request = {"jsonrpc": rpc.VERSION, "id": self._requests, "method": method, "params": params}
        line = process.ask(method, rpc.encode(request), *limit)
        try:
            response = rpc.decode(line)
        except rpc.RequestError as error:
            raise EngineError(f"in its answer to {method}, {error}") from None
        if not (isinstance(response, dict) and response.keys() & {"result", "error"}):
            fault = 'has neither "result" nor "error"'
        elif rpc.id_of(response) != self._requests and not (response.get("error") and response.get("id") is None):
            fault = f'needs "id": {self._requests}'
        else:
            return response
        raise EngineError(f"its answer to {method} {fault}: {shown(line.decode())}")


def _result(response: Message, refused: str, *, is_optional: bool) -> object:
    """An engine need not have a method that is optional."""
    if (error := response.get("error")) is None:
        return response.get("result")
    code, message = (error.get("code"), error.get("message")) if isinstance(error, dict) else (None, error)
    if is_optional and code == Code.METHOD_NOT_FOUND:
        return None
    raise RefusedError(f"{refused}: {shown(message) if isinstance(message, str) else brief(error)}")


def _position(game: BaseGame) -> Position:
    pieces = [named_piece(game.rules, color, move) for color, move in game.placed]
    left = {name(color): list(game.pieces_left(color)) for color in game.rules.colors}
    return {"pieces": pieces, "pieces_left": left, "first_piece": game.first_piece, "round": game.round}
