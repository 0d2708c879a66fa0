"""An engine that speaks GTP, as a policy."""

from __future__ import annotations

import os
import re
import tempfile
from typing import NamedTuple

from polyblok import sgf
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, RulesError, brief
from polyblok._core.move import Move
from polyblok.engines.client import Client, Limit, read_seconds, shown
from polyblok.engines.process import EngineError, Framing, Process, RefusedError, ResignedError
from polyblok.game.base import BaseGame
from polyblok.game.reasons import GAME_OVER
from polyblok.rules import Rules
from polyblok.sgf import variants
from polyblok.sgf.variants import Variant

Placements = tuple[tuple[Color, Move], ...]


class Reply(NamedTuple):
    ok: bool
    text: str


class Engine(Client):
    """A bot that runs an external program, which speaks Pentobi's GTP.

    It starts at once. End it with `close` or a `with` block; it also ends when the object or this
    program does. After a crash, a timeout or `close`, the next call starts it again.

    Args:
        command: The program and its arguments, as a list or as one text in which quotes group words. It is not run in a
            shell. On Windows, a backslash escapes nothing.
        seed: Sent with `set_random_seed`. An engine that lacks the command plays on without it.
        timeout: The seconds that any one reply may take, or None to wait for ever. An engine always has at least 300
            seconds to start and to set up its board.
        cwd: The folder to run it in, if not the current one.
        log: A function such as `print`. It receives the engine's input, output and standard error, prefixed with "> ",
            "< " and "! ". It is called from another thread, sometimes with several lines at once.

    Attributes:
        name: What the engine calls itself.

    Raises:
        EngineError: It would not start. The error holds the engine's own message.
    """

    __module__ = "polyblok.gtp"

    _FRAMING = Framing(re.compile(rb"=(?!=)|\?(?!\?)"), ends_with_blank_line=True, farewell="quit")
    _told: tuple[float, str | None] | None  # the time for a move, and the form that the engine took
    _start: tuple[Variant, Placements] | None  # None whenever the engine's position is unknown
    _played: Placements = ()
    _parameters: tuple[str, ...] = ()  # the commands that set them

    def choose(self, game: BaseGame, *, seconds: float | None = None) -> Move:
        """Bring the engine to the game's position, and return its move for the color whose turn it is.

        Args:
            game: The game, which is left unchanged.
            seconds: The limit for this move, in place of `timeout`. It is sent to an engine that supports
                `time_settings`.

        Raises:
            RulesError: The rules are not one of Pentobi's eight variants.
            ResignedError: The engine resigned, although it was asked not to.
            EngineError: It crashed, ran out of time, refused the position, passed or gave an illegal move.
        """
        variant = variant_for_engine(game.rules)
        color = game.turn
        if color is None:
            raise GAME_OVER.error()
        seconds = None if seconds is None else read_seconds(seconds, "seconds")
        letter = variant.colors[color].lower()
        self._go_to(game)
        start, self._start = self._start, None
        self._tell_time(letter, seconds)
        move = self._read_move(self._require(f"genmove {letter}", self._limit(seconds)), game)
        self._start, self._played = start, (*self._played, (color, move))
        return move

    def send(self, command: str) -> str:
        """Send any one command, such as "param_base resign 1", and return the reply without its "=".

        A parameter that it sets is set again whenever the engine has to be restarted.

        Raises:
            EngineError: The reply was "?", or there was none.
        """
        if not (isinstance(command, str) and command.partition("#")[0].strip() and command.isprintable()):
            raise ArgumentError(f"a GTP command is one line of text, not {brief(command)}")
        self._start = None
        reply = self._require(command)
        if command.lstrip().startswith("param"):
            self._parameters = (*self._parameters, command)
        return reply

    def _greet(self, process: Process) -> str | None:
        self._start = self._told = None
        seeding = () if self._seed is None else (f"set_random_seed {self._seed}",)
        named = _reply(process, "name", (self._start_timeout, 0))
        for command in "param_base resign 0", *self._parameters, *seeding:
            _reply(process, command, (self._start_timeout, 0))
        return named.text if named.ok else None

    def _ask(self, command: str, limit: Limit | None = None) -> Reply:
        with self._asking() as process:
            return _reply(process, command, limit or self._limit(None))

    def _require(self, command: str, limit: Limit | None = None) -> str:
        reply = self._ask(command, limit)
        if not reply.ok:
            raise RefusedError(f"{self.name} refused '{shown(command)}': {shown(reply.text)}")
        return reply.text

    def _go_to(self, game: BaseGame) -> None:
        variant, placed = variant_for_engine(game.rules), game.placed
        set_up = len(game.root().placed)
        start, played = (variant, placed[:set_up]), placed[set_up:]
        self._running()
        in_step, self._start = self._start == start, None
        if not (in_step and self._take_back(played)):
            self._set_up(variant, game)
        for mover, move in played[len(self._played) :]:
            self._require(f"play {variant.colors[mover].lower()} {move}")
        self._start, self._played = start, played

    def _tell_time(self, color: str, seconds: float | None) -> None:
        """In GTP's terms the time is a period of byo-yomi for one stone. The standard has only whole seconds."""
        if seconds is None:
            if self._told:
                self._ask("time_settings 0 1 0")  # no limit
            self._told = None
            return
        if not self._told or self._told[0] != seconds:
            forms = dict.fromkeys([f"{seconds:g}", str(int(seconds))])
            taken = (form for form in forms if form != "0" and self._ask(f"time_settings 0 {form} 1").ok)
            self._told = seconds, next(taken, None)
        if form := self._told[1]:
            self._ask(f"time_left {color} {form} 1")

    def _take_back(self, played: Placements) -> bool:
        """Undo the engine's moves that the game lacks. False if starting again is the shorter way, or the only one."""
        shared = 0
        while shared < min(len(played), len(self._played)) and played[shared] == self._played[shared]:
            shared += 1
        surplus, self._played = len(self._played) - shared, played[:shared]
        return surplus <= shared and all(self._ask("undo").ok for _ in range(surplus))

    def _set_up(self, variant: Variant, game: BaseGame) -> None:
        self._played = ()
        for command in f"set_game {variant.title}", "clear_board":  # An engine may load a network only now.
            self._require(command, (self._start_timeout, 0))
        if (root := game.root()).placed:  # GTP has no other way to put down pieces that no move could place.
            with tempfile.TemporaryDirectory(prefix="polyblok-") as folder:
                sgf.save(root, path := os.path.join(folder, "position.blksgf"))
                self._require(f'loadsgf "{path}"' if " " in path else f"loadsgf {path}")

    def _read_move(self, reply: str, game: BaseGame) -> Move:
        if reply.lower() == "resign":
            raise ResignedError(f"{self.name} resigned")
        if reply.lower() == "pass":
            raise EngineError(f"{self.name} passed, but {game.turn} has a move and must play")
        try:
            move = game.rules.move(reply)
            if refusal := game.explain(move):
                raise refusal.error()
        except (InvalidMoveError, IllegalMoveError) as error:
            raise EngineError(f"{self.name} gave an illegal move: {error}") from error
        return move


def _reply(process: Process, command: str, limit: Limit) -> Reply:
    lines = process.ask(command.split()[0], command, *limit)
    return Reply(lines.startswith(b"="), lines[1:].decode(errors="replace").strip())


def variant_for_engine(rules: Rules) -> Variant:
    """Return the variant under which an engine knows these rules, or raise a `RulesError`."""
    variant = variants.matching(rules)
    if variant is None:
        raise RulesError(f"a GTP engine cannot play the rules {brief(str(rules))}, only {variants.NAMES}")
    return variant
