"""One game behind a websocket. The room gives out seats and keeps time, and the service answers all else.

Each message is a request of the JSON protocol in docs/json.md. The room fills in `game` and `seat`.

- `sit` takes a free seat, and returns the `seat` and a `token`. With that `token`, it returns to the same seat.
- `start` starts the game before all seats are taken, with the bot in the rest.
- `push` and `resign` play.
- `snapshot`, `events`, `rules`, `geometry`, `cell_at`, `placement`, `nearest`, `explain` and `find` ask about the game.

The room sends a `state` notification on connection and after every change. Its `step` is the number of actions so far.
Its `players` has `person`, `away`, `bot` or `free` for each seat. Its `seconds_left` is the time left for the turn.
When that runs out, the bot plays the seat until the player returns.
"""

import asyncio
import contextlib
import json
import secrets
import time
from dataclasses import dataclass
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from polyblok import ArgumentError, kit
from polyblok.service import Service

# The service's methods that a client may call. Each gets the room's game and the client's own seat.
QUESTIONS = ("snapshot", "events", "rules", "geometry", "cell_at", "placement", "nearest", "explain", "find")
MOVES = ("push", "resign")
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, NOT_ALLOWED = -32700, -32600, -32601, 2


@dataclass
class Client:
    socket: ServerConnection
    seat: int | None = None  # None for a spectator

    def send(self, message: dict[str, Any]) -> None:
        broadcast([self.socket], json.dumps({"jsonrpc": "2.0", **message}))  # It never waits for a slow reader.


def error(code: int, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def request(method: str, params: dict[str, object]) -> dict[str, object]:
    return {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}


def result(response: dict[str, Any]) -> Any:
    if "error" in response:
        raise ArgumentError(response["error"]["message"])
    return response["result"]


class Room:
    def __init__(self, rules: str | dict[str, Any], seed: int | None, bot: str, seconds: float) -> None:
        self.service, self.bot, self.seconds = Service(), bot, seconds
        self.game = self.call("new", rules=rules, seed=seed)["game"]
        self.call("choose", game=self.game, bot=bot, seconds=0.001)  # A wrong name is refused before anybody joins.
        self.now: kit.Snapshot = self.call("snapshot", game=self.game, parts=[])
        self.seats = range(len(self.now["seats"]))
        self.step = 0  # the decisions made
        self.clients: list[Client] = []
        self.tokens: dict[str, int] = {}  # the secret with which a person gets a seat back
        self.bot_seats: set[int] = set()
        self.deadline: float | None = None  # of this turn; None until the game starts
        self.changed = asyncio.Event()

    def call(self, method: str, **params: object) -> Any:
        return result(self.service.handle(request(method, params)))

    async def serve(self, host: str, port: int) -> None:
        async with serve(self.attend, host, port, max_size=4096) as server:
            port = next(iter(server.sockets)).getsockname()[1]
            print(f"The room is at ws://{host}:{port} (Ctrl-C closes it)", flush=True)
            while True:
                await self.keep_time()

    async def keep_time(self) -> None:
        """Make one decision for a bot's seat, or wait for the next change or the end of the turn's time."""
        self.changed.clear()
        seat, step = self.now["player"], self.step
        if seat is None or self.deadline is None:
            await self.changed.wait()
        elif seat in self.bot_seats:
            search = self.service.begin(request("choose", {"game": self.game, "bot": self.bot}))
            chosen = result(await asyncio.to_thread(search))
            if seat in self.bot_seats and step == self.step:  # Nobody came back or resigned.
                self.call("push", game=self.game, seat=seat, action=chosen["action"])
                self.moved(seat)
        else:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), self.deadline - time.monotonic())
            if not self.changed.is_set():
                self.bot_seats.add(seat)
                self.publish()

    async def attend(self, socket: ServerConnection) -> None:
        """Serve one connection, as a spectator until it sits down."""
        client = Client(socket)
        self.clients.append(client)
        client.send(self.state())
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in socket:
                    self.receive(client, text)
        finally:
            self.clients.remove(client)
            if client.seat is not None:
                self.publish()

    def receive(self, client: Client, text: str | bytes) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError) as cause:
            client.send({"id": None, **error(PARSE_ERROR, f"the message is not JSON: {cause}")})
            return
        match {"params": {}, "id": None, **message} if isinstance(message, dict) else None:
            case {"jsonrpc": "2.0", "method": str(method), "params": dict(params), "id": str() | int() | None}:
                response = self.answer(client, method, params)
                if "id" in message:
                    client.send({**response, "id": message["id"]})
            case _:
                client.send({"id": None, **error(INVALID_REQUEST, "send one JSON-RPC 2.0 request with named params")})

    def answer(self, client: Client, method: str, params: dict[str, object]) -> dict[str, Any]:
        if method == "sit":
            return self.sit(client, params.get("token"))
        if method not in ("start", *MOVES, *QUESTIONS):
            return error(METHOD_NOT_FOUND, f"the room has sit, start, {', '.join(MOVES + QUESTIONS)}")
        if method not in QUESTIONS and client.seat is None:
            return error(NOT_ALLOWED, "a spectator cannot do that: sit down first")
        if method == "start":
            self.bot_seats.update(self.seats[len(self.tokens) :])
            self.publish(new_turn=self.deadline is None)
            return {"result": None}
        if method in MOVES and self.deadline is None:
            return error(NOT_ALLOWED, "the game has not started")
        response = self.service.handle(request(method, {**params, "game": self.game, "seat": client.seat}))
        if method in MOVES and "result" in response:
            self.bot_seats.discard(client.seat)
            self.moved(client.seat)
        return response

    def sit(self, client: Client, token: object) -> dict[str, Any]:
        if token is None:
            if client.seat is not None:
                return error(NOT_ALLOWED, "you have a seat already")
            if len(self.tokens) == len(self.seats):
                return error(NOT_ALLOWED, "every seat is taken")
            token = secrets.token_urlsafe()
            self.tokens[token] = len(self.tokens)
        if not (isinstance(token, str) and token in self.tokens and client.seat in (None, self.tokens[token])):
            return error(NOT_ALLOWED, "that token is not for a seat that you can take")
        client.seat = self.tokens[token]
        if self.deadline is None:
            new_turn = len(self.tokens) == len(self.seats)
        else:
            new_turn = client.seat == self.now["player"] and client.seat in self.bot_seats
        self.bot_seats.discard(client.seat)
        self.publish(new_turn=new_turn)
        return {"result": {"seat": client.seat, "token": token}}

    def moved(self, seat: int | None) -> None:
        """The clock runs on through the several decisions of a turn with cards, and when another seat resigns."""
        player, self.now = self.now["player"], self.call("snapshot", game=self.game, parts=[])
        self.step += 1
        is_mid_turn = self.now["cards"] is not None and self.now["cards"]["in_effect"] is not None
        self.publish(new_turn=self.now["player"] != player or (seat == player and not is_mid_turn))

    def publish(self, *, new_turn: bool = False) -> None:
        if new_turn:
            self.deadline = time.monotonic() + self.seconds
        self.changed.set()
        for client in self.clients:
            client.send(self.state())

    def state(self) -> dict[str, Any]:
        deadline = None if self.now["player"] is None else self.deadline
        left = None if deadline is None else max(0, deadline - time.monotonic())
        players = [self.player(seat) for seat in self.seats]
        return {"method": "state", "params": {"step": self.step, "players": players, "seconds_left": left}}

    def player(self, seat: int) -> str:
        if seat in self.bot_seats:
            return "bot"
        if any(client.seat == seat for client in self.clients):
            return "person"
        return "away" if seat < len(self.tokens) else "free"
