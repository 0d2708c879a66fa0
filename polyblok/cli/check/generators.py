"""The kinds of generator that can be checked: an engine of either protocol, and a Python function."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

from polyblok._base.arguments import read_list
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, PolyblokError
from polyblok._base.printable import describe, one_line
from polyblok.bots import NAMES, names
from polyblok.bots.users.modules import modules_of, read_code
from polyblok.cli.check import positions
from polyblok.engines.gtp import Engine, variant_for_engine
from polyblok.engines.json import JsonEngine
from polyblok.engines.log import Log
from polyblok.engines.process import RefusedError
from polyblok.game.plain import Game, with_turn
from polyblok.game.result import EndReason
from polyblok.rules import Rules
from polyblok.rules.actions import MoveLike

TIMEOUT = 30  # seconds for an engine's reply, unless its name gives others


class UnreachableError(PolyblokError):
    """A generator lacks what it takes to get to a position. That is no fault in its moves."""


class WrongScore(NamedTuple):
    question: str
    given: object
    right: object


class Generator(Protocol):
    takes_set_ups: bool  # positions that no moves lead to

    def as_told(self, game: Game) -> Game:
        """Return a position without what the generator cannot be told."""

    def moves(self, game: Game, color: Color) -> list[MoveLike] | None:
        """Return what it lists for a color, or None if it cannot be asked about that color here."""

    def wrong_score(self, game: Game) -> WrongScore | None:
        """Return its score of an ended game and the right one, if they differ."""


class GtpGenerator:
    takes_set_ups = False  # They need `loadsgf`, which may be missing or have faults of its own.

    def __init__(self, engine: Engine, rules: Rules) -> None:
        self._engine, self._variant = engine, variant_for_engine(rules)

    def as_told(self, game: Game) -> Game:
        """GTP has no resignation."""
        return Game.from_position(game.rules, game.placed, game.turn) if game.resigned else game

    def moves(self, game: Game, color: Color) -> list[MoveLike]:
        return [*self._ask(game, f"all_legal {self._variant.colors[color].lower()}").split()]

    def wrong_score(self, game: Game) -> WrongScore | None:
        set_up = positions.by_moves(game).root()
        if not all(map(set_up.pieces_left, game.rules.colors)):  # A set-up has no last piece, so its bonus is open.
            return None
        given, right = one_line(self._ask(game, "final_score")), self._variant.score(game)
        words = re.sub(r"\.0+\b", "", given).upper().split()
        # Pentobi's manual has a number for each player, and Pentobi gives one for a shared color too.
        is_right = words in (right.split(), right.split()[: len(game.rules.seats)])
        return None if is_right else WrongScore("final_score", given, right)

    def _ask(self, game: Game, command: str) -> str:
        led = positions.by_moves(game)
        try:
            self._engine._go_to(led)
        except RefusedError as error:
            if positions.is_played_in_turn(led):
                raise
            raise UnreachableError(f"this position needs loadsgf or a move out of turn, and {error}") from error
        return self._engine._require(command)


class JsonGenerator:
    """Each question holds the whole position, and neither a move nor a score."""

    takes_set_ups = True

    def __init__(self, engine: JsonEngine) -> None:
        self._engine = engine

    def as_told(self, game: Game) -> Game:
        return game

    def moves(self, game: Game, color: Color) -> list[MoveLike] | None:
        """A color is not asked about if more than the pieces may keep it from moving."""
        result, rules = game.result(), game.rules
        has_ended_early = result is not None and result.reason is not EndReason.NO_MOVES
        is_last_round = rules.rounds is not None and game.round == rules.rounds
        if color is not game.turn and (has_ended_early or is_last_round or rules.seat_of(color) in game.resigned):
            return None
        return [*self._engine.legal_moves(game, color)]

    def wrong_score(self, game: Game) -> WrongScore | None:
        given, right = self._engine.scores(game), list(game.scores())
        return None if given == right else WrongScore("scores", given, right)


class FunctionGenerator:
    """The function is given a game, and returns the moves of the color to move."""

    takes_set_ups = True

    def __init__(self, function: Callable[[Game], object]) -> None:
        self._function = function

    def as_told(self, game: Game) -> Game:
        return game

    def moves(self, game: Game, color: Color) -> list[MoveLike] | None:
        if game.is_over or not game.can_move(color):
            return None
        moves = self._function(with_turn(game, color))
        return list(read_list(moves.split() if isinstance(moves, str) else moves, "expected it to return its moves"))

    def wrong_score(self, game: Game) -> None:
        return None


@contextlib.contextmanager
def opened(name: str, rules: Rules, seed: int, log: Log | None) -> Iterator[Generator]:
    """Start the generator with a name as a match has it, or with a GTP engine's bare command."""
    try:
        parsed = names.parse(name, NAMES, os.getcwd())
    except ArgumentError:
        parsed = names.parse(name if name.lower().startswith(("gtp:", "json:")) else f"gtp:{name}", ())
    if isinstance(parsed, names.BuiltInName):
        raise ArgumentError(
            f"{parsed.kind} uses polyblok's own generator: give gtp:COMMAND, json:COMMAND or module:name"
        )
    if isinstance(parsed, names.EngineName):
        if parsed.protocol == "gtp":
            variant_for_engine(rules)
        timeout = TIMEOUT if parsed.timeout is None else parsed.timeout
        if log:
            log.note(one_line(name))
        kind = Engine if parsed.protocol == "gtp" else JsonEngine
        with kind(parsed.command, seed, timeout=timeout, log=log.write if log else None) as engine:
            yield JsonGenerator(engine) if isinstance(engine, JsonEngine) else GtpGenerator(engine, rules)
        return
    if log:
        raise ArgumentError("--log has no effect with a function, whose output goes to standard error")
    modules, code = modules_of(parsed, os.getcwd()), read_code(parsed, os.getcwd())
    with contextlib.redirect_stdout(sys.stderr), modules.entered(code.modules):
        try:
            function = functools.partial(modules.load(parsed, os.getcwd(), code), **parsed.options)
        except (Exception, SystemExit) as error:
            raise ArgumentError(f"cannot load {name}: {describe(error)}") from error
        yield FunctionGenerator(function)
