"""The room, started by its own command and played over real sockets."""

import asyncio
import contextlib
import json
import os
import random
import re
import subprocess
import sys

import pytest

import polyblok
from polyblok import Card, kit
from tests.support.playing import ROOT, run_python

connect = pytest.importorskip("websockets.asyncio.client").connect
ROOM = ROOT / "examples" / "room"


class Client:
    def __init__(self, socket):
        self.socket, self.received = socket, []  # for each message, its last step and the cards that it names

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def next(self, kind="state", until=lambda message: True):
        while True:
            message = json.loads(text := await self.socket.recv())
            self.received.append((last_step(message), cards_named(text)))
            if message["type"] == kind and until(message):
                return message

    async def sit(self, **token):
        await self.send("sit", **token)
        return await self.next("seated")

    async def refusal(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.next("refused"))["message"]


def in_room(scenario, *flags):
    """Run `scenario(join)` against a new room, which must print no error."""

    async def run(address):
        async with asyncio.timeout(240), contextlib.AsyncExitStack() as stack:

            async def join():
                return Client(await stack.enter_async_context(connect(address, compression=None, max_queue=10_000)))

            return await scenario(join)

    command = [sys.executable, ROOM, "--port", "0", "--bot", "pip", "--seconds", "600", *flags]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment, text=True) as room:
        try:
            outcome = asyncio.run(run(re.search(r"ws://127\.0\.0\.1:\d+", room.stdout.readline())[0]))
        finally:
            room.terminate()
        assert room.stderr.read() == ""
    return outcome


def is_over(state):
    return state["snapshot"]["winners"] is not None


def cards_named(text):
    return {card for card in Card if f'"{card}"' in text or card.label in text}


def test_four_people_play_shuffle_to_the_end_and_nobody_is_sent_a_hidden_card():
    game, rng = polyblok.new_game("shuffle", seed=1), random.Random(1)
    seen = {seat: [set()] for seat in (0, 1, 2, 3, None)}  # after each decision, from the game's own hands

    async def scenario(join):
        clients = {seat: await join() for seat in seen}
        tokens = [(await clients[seat].sit())["token"] for seat in range(4)]
        states = {seat: await clients[seat].next(until=lambda state: state["seconds_left"]) for seat in seen}
        while not game.is_over:
            player, step = game.player, len(game.history) + 1
            if step == 40:
                await clients[player].socket.close()
                earlier, clients[player] = clients[player].received, await join()
                clients[player].received += earlier
                await clients[player].sit(token=tokens[player])
                states[player] = await clients[player].next()
                assert states[player]["events"] == kit.events(game, 0, player)
            if step % 10 == 0:
                assert await clients[(player + 1) % 4].refusal("push", action="skip") == "it is not your turn"
            action = rng.choice(states[player]["snapshot"]["actions"])
            await clients[player].send("push", action=action)
            game.push(action)
            for seat, client in clients.items():
                own = {*game.hands[seat], *game.view(seat).drawn} if seat is not None else set()
                seen[seat].append(seen[seat][-1] | own | ({action} & set(Card)))
                states[seat] = await client.next(until=lambda state, step=step: last_step(state) == step)
                if step % 10 == 0:
                    assert states[seat]["snapshot"] == kit.snapshot(game, seat)
                assert states[seat]["events"] == kit.events(game, step - 1, seat)
        return clients

    for seat, client in in_room(scenario, "--seed", "1").items():
        step = 0
        for last, cards in client.received:
            step = max(step, last)
            assert cards <= seen[seat][step]
        assert client.received[-1] == (len(game.history), set(Card))
    assert seen[None][4] == set() != seen[0][4]


def last_step(message):
    return max((event["step"] for event in message.get("events", ())), default=0)


def test_the_bot_takes_over_when_the_clock_runs_out_and_plays_the_free_seats():
    async def scenario(join):
        client = await join()
        await client.sit()
        await client.send("start")
        return await client.next(until=is_over)

    state = in_room(scenario, "--rules", "duo", "--seconds", "0.05")
    assert (state["players"], state["seconds_left"]) == (["bot", "bot"], None)
    assert min(state["snapshot"]["scores"]) > 20


def test_a_person_takes_a_seat_from_the_bot_and_can_resign():
    async def scenario(join):
        blue, yellow = await join(), await join()
        await blue.sit()
        await blue.send("start")
        await blue.next(until=lambda state: state["players"] == ["person", "bot"])
        await yellow.sit()
        await blue.socket.close()
        await yellow.next(until=lambda state: state["players"] == ["away", "person"])
        await yellow.send("resign")
        return await yellow.next(until=is_over)

    state = in_room(scenario, "--rules", "duo")
    assert (state["snapshot"]["winners"], state["events"][0]["text"]) == ([0], "yellow resigns")


def test_a_request_that_makes_no_sense_is_refused_with_the_cause():
    async def scenario(join):
        blue, yellow, third = await join(), await join(), await join()
        welcome = await blue.next("welcome")
        assert (welcome["board"], welcome["shapes"]["F"]) == (kit.board("duo"), kit.orientations("duo", "F"))
        await blue.sit()
        assert await blue.refusal("push", action="e10") == "the game has not started"
        assert await blue.refusal("sit") == "you have a seat already"
        await yellow.sit()
        assert await third.refusal("sit") == "every seat is taken"
        assert "not for a seat" in await third.refusal("sit", token="old")
        assert "sit down first" in await third.refusal("resign")
        assert "must cover e10" in await blue.refusal("push", action="a1")
        assert "is not a move" in await blue.refusal("push", action="resign 1")
        assert '"action" as text' in await blue.refusal("push", action=5)
        await blue.socket.send("hello")
        assert "Expecting value" in (await blue.next("refused"))["message"]
        await blue.send("push", action="e10")
        return await third.next(until=last_step)

    assert in_room(scenario, "--rules", "duo")["snapshot"]["scores"] == [1, 0]


def test_a_wrong_flag_is_one_line():
    outcome = run_python(ROOM, "--rules", "chess")
    assert (outcome.returncode, outcome.stderr.count("\n"), "not a rule set" in outcome.stderr) == (2, 1, True)
