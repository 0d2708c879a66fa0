"""One game behind a websocket. It knows no rule: the game checks every action, and the kit says what each seat sees.

docs/front-ends.md describes the messages.
"""

import asyncio
import contextlib
import json
import secrets
import time
from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from polyblok import ArgumentError, BaseGame, PolyblokError, bots, kit


@dataclass
class Client:
    socket: ServerConnection
    seat: int | None = None  # None for a spectator
    since: int = 0  # the decisions whose events it has been sent

    def send(self, kind: str, **fields: object) -> None:
        broadcast([self.socket], json.dumps({"type": kind, **fields}))  # Unlike send, it never waits for a slow reader.


class Room:
    def __init__(self, game: BaseGame, bot: bots.Bot, seconds: float) -> None:
        self.game, self.bot, self.seconds = game, bot, seconds
        self.seats = range(len(game.rules.seats))
        self.clients: list[Client] = []
        self.tokens: dict[str, int] = {}  # the secret with which a person gets a seat back
        self.bot_seats: set[int] = set()
        self.deadline: float | None = None  # of this turn; None until the game starts
        self.changed = asyncio.Event()

    async def serve(self, host: str, port: int) -> None:
        async with serve(self.attend, host, port, max_size=4096) as server:
            port = next(iter(server.sockets)).getsockname()[1]
            print(f"The room is at ws://{host}:{port} (Ctrl-C closes it)", flush=True)
            while True:
                await self.keep_time()

    async def keep_time(self) -> None:
        """Make one decision for a bot's seat, or wait for the next change or the end of the turn's time."""
        self.changed.clear()
        seat = self.game.player
        if seat is None or self.deadline is None:
            await self.changed.wait()
        elif seat in self.bot_seats:
            decisions = len(self.game.history)
            action = await asyncio.to_thread(bots.decide, self.bot, self.game.copy())
            if seat in self.bot_seats and decisions == len(self.game.history):  # Nobody came back or resigned.
                self.game.push(action)
                self.publish(new_turn=self.game.card is None)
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
        shapes = {piece: kit.orientations(self.game, piece) for piece in self.game.rules.pieces.names}
        client.send("welcome", board=kit.board(self.game), shapes=shapes)
        self.update(client)
        try:
            with contextlib.suppress(ConnectionClosed):
                async for message in socket:
                    try:
                        self.carry_out(client, json.loads(message))
                    except (PolyblokError, ValueError, RecursionError) as error:
                        client.send("refused", message=str(error))
        finally:
            self.clients.remove(client)
            if client.seat is not None:
                self.publish()

    def carry_out(self, client: Client, request: object) -> None:
        match request, client.seat:
            case {"type": "sit", "token": str(token)}, seat if token in self.tokens and seat in (
                None,
                self.tokens[token],
            ):
                self.sit(client, token)
            case {"type": "sit", "token": _}, _:
                raise ArgumentError("that token is not for a seat that you can take")
            case {"type": "sit"}, None if len(self.tokens) < len(self.seats):
                token = secrets.token_urlsafe()
                self.tokens[token] = len(self.tokens)
                self.sit(client, token)
            case {"type": "sit"}, seat:
                raise ArgumentError("every seat is taken" if seat is None else "you have a seat already")
            case {"type": "start" | "push" | "resign"}, None:
                raise ArgumentError("a spectator cannot do that: sit down first")
            case {"type": "start"}, _:
                self.bot_seats.update(self.seats[len(self.tokens) :])
                self.publish(new_turn=self.deadline is None)
            case {"type": "push" | "resign"}, _ if self.deadline is None:
                raise ArgumentError("the game has not started")
            case {"type": "push", "action": str(action)}, int(seat):
                if refusal := kit.explain(self.game, action, seat=seat):
                    raise ArgumentError(refusal["message"])
                self.game.push(action)
                self.bot_seats.discard(seat)
                self.publish(new_turn=self.game.card is None)
            case {"type": "resign"}, int(seat):
                player = self.game.player
                self.game.resign(seat)
                self.publish(new_turn=self.game.player != player)
            case _:
                raise ArgumentError('send {"type": "sit"}, "start", "resign", or "push" with an "action" as text')

    def sit(self, client: Client, token: str) -> None:
        client.seat, client.since = self.tokens[token], 0  # All events again, now with this seat's cards.
        client.send("seated", seat=client.seat, token=token)
        if self.deadline is None:
            new_turn = len(self.tokens) == len(self.seats)
        else:
            new_turn = client.seat == self.game.player and client.seat in self.bot_seats
        self.bot_seats.discard(client.seat)
        self.publish(new_turn=new_turn)

    def publish(self, *, new_turn: bool = False) -> None:
        if new_turn:
            self.deadline = time.monotonic() + self.seconds
        self.changed.set()
        for client in self.clients:
            self.update(client)

    def update(self, client: Client) -> None:
        """All that a client learns of the game goes through these two calls, with its own seat."""
        deadline = None if self.game.is_over else self.deadline
        client.send(
            "state",
            snapshot=kit.snapshot(self.game, client.seat),
            events=kit.events(self.game, client.since, client.seat),
            since=client.since,
            players=[self.player(seat) for seat in self.seats],
            seconds_left=None if deadline is None else max(0, deadline - time.monotonic()),
        )
        client.since = len(self.game.history)

    def player(self, seat: int) -> str:
        if seat in self.bot_seats:
            return "bot"
        if any(client.seat == seat for client in self.clients):
            return "person"
        return "away" if seat < len(self.tokens) else "free"
