"""Plays one game between bots that may misbehave."""

from __future__ import annotations

import random
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

from polyblok._base.errors import PolyblokError, brief
from polyblok._base.printable import describe
from polyblok.arena import entrant
from polyblok.arena.fixture import Fixture, derive_seed
from polyblok.arena.outcome import Forfeit, Outcome
from polyblok.bots import Policy
from polyblok.game.base import BaseGame
from polyblok.game.opening import new_game

_CLOSING = 2**31 - 1  # a ply that no game reaches: a crash in `close` forfeits nothing


def play(
    fixture: Fixture, crashes: Iterable[Forfeit] = (), announce: Callable[[int, int], None] = lambda seat, ply: None
) -> Outcome:
    """Play a game with new bots, and close them whatever happens.

    Args:
        fixture: The game.
        crashes: Where bots took their process down in earlier tries. They forfeit there without being asked.
        announce: Is told the seat and the ply before a bot's code runs, so that such a crash can be blamed.
    """
    with ExitStack() as closing:
        return _Referee(fixture, tuple(crashes), announce, closing).play()


def winners(game: BaseGame, seats: tuple[str, ...], forfeits: Iterable[Forfeit]) -> tuple[int, ...]:
    """Return the seats with the highest score among the sides that have not forfeited."""
    scores, left = game.scores(), _seats_left(game, seats, forfeits)
    return tuple(seat for seat in left if scores[seat] == max(scores[other] for other in left))


def is_decided(game: BaseGame, seats: tuple[str, ...], forfeits: Iterable[Forfeit]) -> bool:
    """Tell whether the game is over, or forfeits have left only one bot or one side."""
    left = _seats_left(game, seats, forfeits)
    return game.is_over or len({seats[seat] for seat in left}) < 2 or len({game.rules.sides[seat] for seat in left}) < 2


def _seats_left(game: BaseGame, seats: tuple[str, ...], forfeits: Iterable[Forfeit]) -> list[int]:
    sides = game.rules.sides
    out = {side for forfeit in forfeits for side, name in zip(sides, seats, strict=True) if name == forfeit.bot}
    return [seat for seat, side in enumerate(sides) if side not in out]


class _Referee:
    def __init__(
        self, fixture: Fixture, crashes: tuple[Forfeit, ...], announce: Callable[[int, int], None], closing: ExitStack
    ) -> None:
        self.fixture, self.crashes, self.announce, self.closing = fixture, crashes, announce, closing
        self.game = new_game(fixture.rules, seed=fixture.round_seed)
        self.names = tuple(bot.name for bot in fixture.seats)
        self.policies: dict[int, Policy] = {}
        self.forfeits: dict[str, Forfeit] = {}
        self.decisions, self.seconds = [0] * len(self.names), [0.0] * len(self.names)

    def play(self) -> Outcome:
        game, rng = self.game, random.Random(derive_seed(self.fixture.round_seed, "opening"))
        while (seat := game.player) is not None:
            name, ply = self.names[seat], len(game.history)
            # Random moves are also played for a bot that is out, so that the others can finish their contest.
            if ply < self.fixture.opening or name in self.forfeits:
                game.push(rng.choice(game.legal_moves()))
            elif cause := self._take_turn(seat, ply):
                self.forfeits[name] = Forfeit(name, ply, cause)
                if is_decided(game, self.names, self.forfeits.values()):
                    break
        return Outcome(
            number=self.fixture.number,
            seats=self.names,
            seed=self.fixture.round_seed,
            moves=tuple(str(move) for _, move in game.history),
            scores=game.scores(),
            winners=winners(game, self.names, self.forfeits.values()),
            forfeits=tuple(self.forfeits.values()),
            decisions=tuple(self.decisions),
            seconds=tuple(round(seconds, 6) for seconds in self.seconds),
        )

    def _take_turn(self, seat: int, ply: int) -> str | None:
        """Play the move of a seat's bot, or return why the bot forfeits."""
        for crash in self.crashes:
            if crash.bot == self.names[seat] and crash.ply <= ply:
                return crash.cause
        self.announce(seat, ply)
        # The copy holds no hidden card that the bot could find, even by accident.
        copy = self.game.redeal(seat, derive_seed(self.fixture.game_seed, "deal", ply))
        before = _fingerprint(copy)
        try:
            policy = self._policy(seat)
            started = time.perf_counter()
            move = policy.choose(copy)
            seconds = time.perf_counter() - started
            if _fingerprint(copy) != before:
                return "changed the game that it was given"
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return _blame(error)
        try:
            self.game.push(move)
        except Exception as error:
            return f"played an illegal move, {brief(move)}: {describe(error)}"
        self.decisions[seat] += 1
        self.seconds[seat] += seconds
        return None

    def _policy(self, seat: int) -> Policy:
        if seat not in self.policies:
            self.policies[seat] = self.fixture.seats[seat].start(derive_seed(self.fixture.game_seed, seat))
            self.closing.callback(self._close, seat)
        return self.policies[seat]

    def _close(self, seat: int) -> None:
        if not any(crash.bot == self.names[seat] and crash.ply == _CLOSING for crash in self.crashes):
            self.announce(seat, _CLOSING)
            entrant.close(self.policies[seat])


def _fingerprint(game: BaseGame) -> object:
    return game.history, game.key


def _blame(error: BaseException) -> str:
    """Say what a bot raised, and where in its author's own code: a worker's traceback is never shown."""
    what = f"{'failed:' if isinstance(error, PolyblokError) else 'raised'} {describe(error)}"
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("polyblok", *sys.stdlib_module_names)
    ]
    return what + "".join(places[-1:])
