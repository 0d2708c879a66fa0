"""Holds the open games and the searches, and gives each request to its method."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, TypeAlias

from polyblok import bots, files
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.stopping import Deadline, Stop, read_stop
from polyblok.game.base import BaseGame, read_seat
from polyblok.game.create import new_game
from polyblok.rules import PRESETS, from_data
from polyblok.service import rpc
from polyblok.service.messages import Names, Opened
from polyblok.service.methods import MAX_SECONDS, ON_A_GAME, Asker, Search
from polyblok.service.parameters import Parameter, parameters_of, read_params
from polyblok.service.rpc import Code, Message, Request, RequestError

MAX_GAMES = 1000
MAX_SEARCHES = 16
MAX_BATCH = 100

Reply: TypeAlias = Message | list[Message] | None


@dataclass(eq=False)
class _Running:
    """The `Stop` of a search."""

    request: Request
    game: int
    stop: Stop | None
    is_cancelled: bool = False

    def is_set(self) -> bool:
        return self.is_cancelled or (self.stop is not None and self.stop.is_set())


class Service:
    """Answers JSON-RPC 2.0 requests about the games that it holds. It does no I/O and starts no program.

    Call it from one thread. Only the functions that `begin` returns may run on others.
    """

    __module__ = "polyblok.service"

    def __init__(self) -> None:
        self._games: dict[int, BaseGame] = {}
        self._numbers = itertools.count(1)
        self._searches: set[_Running] = set()

    def handle(self, request: object, stop: Stop | None = None) -> Any:
        """Return the response to a request, a list of responses to a batch, or None to a notification.

        It raises nothing for a bad request, which gets a response with an `error`.

        Args:
            request: A value as `json.loads` gives it.
            stop: A `threading.Event`. Once it is set, a search answers with its best so far.
        """
        return _finished(self.begin(request, stop))

    def begin(self, request: object, stop: Stop | None = None) -> Any:
        """Like `handle`, but for a search it immediately returns a function that computes the response.

        Call that function once, on any thread. It works on the game as it was, and the service goes on meanwhile.
        """
        read_stop(stop)
        if not (isinstance(request, list) and request):
            return self._begin(request, stop)
        if len(request) > MAX_BATCH:
            return rpc.failure(None, RequestError(Code.LIMIT, f"a batch has at most {MAX_BATCH} requests"))
        begun = [self._begin(each, stop) for each in request]

        def finish() -> Reply:
            return list(filter(None, map(_finished, begun))) or None

        return finish if any(map(callable, begun)) else finish()

    def _begin(self, message: object, stop: Stop | None) -> Message | Callable[[], Message | None] | None:
        try:
            request = rpc.read_request(message)
        except RequestError as error:
            return rpc.failure(rpc.id_of(message), error)
        try:
            result = self._call(request)
            if not callable(result):
                return _response(request, result)
            if len(self._searches) >= MAX_SEARCHES:
                raise RequestError(Code.LIMIT, f"{MAX_SEARCHES} searches are running: wait for one, or cancel one")
        except Exception as error:
            return _response(request, error)
        assert isinstance(request.params, dict)
        self._searches.add(running := _Running(request, request.params["game"], stop))
        return functools.partial(self._search, result, running)

    def _call(self, request: Request) -> object:
        if request.method not in METHODS:
            known = ", ".join(METHODS)
            raise RequestError(Code.METHOD_NOT_FOUND, f"{brief(request.method)} is not a method: there are {known}")
        method = METHODS[request.method]
        params = read_params(request.params, parameters(method))
        if method in ON_A_GAME:
            return method(self._asker(params.pop("game"), params.pop("seat", ...)), **params)
        return method(self, **params)

    def _search(self, search: Search[object], running: _Running) -> Message | None:
        try:
            return _response(running.request, search(Deadline(MAX_SECONDS, running)))
        except Exception as error:
            return _response(running.request, error)
        finally:
            self._searches.discard(running)

    def _asker(self, number: int, seat: int | EllipsisType | None = ...) -> Asker:
        if number not in self._games:
            raise ArgumentError(f"there is no open game {brief(number)}")
        game = self._games[number]
        return Asker(game, seat if seat is ... else read_seat(game, seat))

    def _open(self, game: BaseGame) -> Opened:
        if len(self._games) >= MAX_GAMES:
            raise RequestError(Code.LIMIT, f"{MAX_GAMES:,} games are open: close one first")
        self._games[number := next(self._numbers)] = game
        return {"game": number}

    # The methods that are not on an open game.

    def _names(self) -> Names:
        return {"rules": list(PRESETS), "bots": list(bots.NAMES)}

    def _new(self, *, rules: str | dict[str, Any] = "classic", seed: int | None = None) -> Opened:
        return self._open(new_game(from_data(rules), seed=seed))

    def _load(self, *, text: str, number: int | None = None, seed: int | None = None) -> Opened:
        return self._open(files.loads(text, number, seed=seed))

    def _close(self, *, game: int) -> None:
        self._asker(game)
        del self._games[game]
        for running in self._searches.copy():
            running.is_cancelled |= running.game == game

    def _cancel(self, *, id: str | float) -> None:
        for running in self._searches.copy():
            running.is_cancelled |= running.request.id == id


_OTHERS: tuple[Callable[..., object], ...] = (
    Service._names,
    Service._new,
    Service._load,
    Service._close,
    Service._cancel,
)
METHODS = {method.__name__.lstrip("_"): method for method in (*_OTHERS, *ON_A_GAME)}
_WHO_ASKS = {"game": Parameter(int, is_required=True), "seat": Parameter(int | None, is_required=False)}


def parameters(method: Callable[..., object]) -> dict[str, Parameter]:
    return _WHO_ASKS | parameters_of(method) if method in ON_A_GAME else parameters_of(method)


def _response(request: Request, outcome: object) -> Message | None:
    if request.is_notification:
        return None
    return rpc.failure(request.id, outcome) if isinstance(outcome, Exception) else rpc.success(request.id, outcome)


def _finished(begun: Message | Callable[[], Message | None] | None) -> Message | None:
    return begun() if callable(begun) else begun
