"""A bot as a GTP engine."""

from __future__ import annotations

import contextlib
import inspect
import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO, cast

from polyblok import bots, sgf, text
from polyblok._base.arguments import read_seed
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, RulesError, brief
from polyblok._base.passing import PASS, is_pass
from polyblok._base.printable import describe, describe_file_error
from polyblok._base.version import __version__
from polyblok._core.move import Move
from polyblok.bots.policy import AnyPolicy
from polyblok.game.plain import Game
from polyblok.game.reasons import GAME_OVER
from polyblok.rules import Rules, get
from polyblok.sgf import variants

MAX_LINE = 2**16  # bytes

_WORD = re.compile(r'#.*|"([^"]*)"|([^\s#]+)')  # a comment, a word in quotes, a plain word
_UNREAD = dict.fromkeys([*range(32), 127, 0xFEFF]) | {ord("\t"): " "}
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")


def serve(
    bot: str | Callable[[int], AnyPolicy],
    rules: Rules | str = "classic",
    *,
    seed: int | None = None,
    stdin: BinaryIO | None = None,
    stdout: BinaryIO | None = None,
) -> None:
    """Answer GTP commands until `quit` or the end of the input.

    Args:
        bot: A name that `polyblok.bots.create` takes, or a function or class that makes a policy from a seed.
            It is called again at each `set_random_seed`. What a policy prints goes to standard error.
        rules: The variant to begin with, one of Pentobi's eight.
        seed: The first policy's seed.
        stdin: Where the commands come from, as bytes. By default standard input.
        stdout: Where the replies go, as bytes. By default standard output.
    """
    source, sink = stdin or sys.stdin.buffer, stdout or sys.stdout.buffer
    with contextlib.redirect_stdout(sys.stderr), contextlib.closing(Session(bot, rules, seed)) as session:
        for line, is_whole in _lines(source):
            words = [found[found.lastindex] for found in _WORD.finditer(line.translate(_UNREAD)) if found.lastindex]
            if not words:
                continue
            number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
            try:
                if not is_whole:
                    raise ArgumentError(f"the line is longer than {MAX_LINE:,} bytes")
                status, reply = "=", session.run(*words)
            except Exception as error:  # A bot may raise anything, and the controller must get a reply.
                status, reply = "?", _cause(error)
            sink.write(f"{status}{number} {reply}\n\n".encode(errors="replace"))
            sink.flush()
            if session.has_quit:
                return


def _lines(source: BinaryIO) -> Iterator[tuple[str, bool]]:
    """Yield each line, and whether that is all of it."""
    while line := source.readline(MAX_LINE):
        rest, is_whole = line, True
        while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
            rest, is_whole = source.readline(MAX_LINE), False
        yield line.decode(errors="surrogateescape"), is_whole


def _cause(error: Exception) -> str:
    return describe_file_error(error) or describe(error)


class Session:
    """A method `do_x` is the command x. It changes nothing until nothing more can fail."""

    def __init__(self, bot: str | Callable[[int], AnyPolicy], rules: Rules | str, seed: int | None) -> None:
        try:
            rules = get(rules)
        except RulesError:
            raise RulesError(f"{brief(rules)} is not a variant: choose from {variants.NAMES}") from None
        variant = variants.matching(rules)
        if variant is None:
            raise RulesError(f"GTP has no name for {variants.described(rules)}: choose from {variants.NAMES}")
        if not (isinstance(bot, str) or callable(bot)):
            raise ArgumentError(f"expected a bot's name, or a function from a seed to a policy, not {brief(bot)}")
        self.variant, self.game = variant, Game(rules)
        self.bot = bot
        self.policy = self._new_policy(read_seed(seed))
        self.commands = {name.removeprefix("do_"): getattr(self, name) for name in dir(self) if name.startswith("do_")}
        self.has_quit = False

    def close(self) -> None:
        getattr(self.policy, "close", lambda: None)()

    def run(self, name: str = "", *arguments: str) -> str:
        if name not in self.commands:
            raise ArgumentError("unknown command")
        signature = inspect.signature(self.commands[name])
        try:
            signature.bind(*arguments)
        except TypeError:
            usage = [f"[{each.name}]" if each.default is None else each.name for each in signature.parameters.values()]
            raise ArgumentError(f"expected: {' '.join([name, *map(str.upper, usage)])}") from None
        return self.commands[name](*arguments) or ""

    def do_protocol_version(self) -> str:
        return "2"

    def do_name(self) -> str:
        return "polyblok"

    def do_version(self) -> str:
        return __version__

    def do_list_commands(self) -> str:
        return "\n".join(self.commands)

    def do_known_command(self, command: str) -> str:
        return "true" if command in self.commands else "false"

    def do_quit(self) -> None:
        self.has_quit = True

    def do_cputime(self) -> str:
        return f"{time.process_time():.3f}"

    def do_set_random_seed(self, n: str) -> None:
        policy = self._new_policy(read_seed(_read_number(n)))
        self.close()
        self.policy = policy

    def do_set_game(self, *variant: str) -> None:
        self.variant = variants.titled(" ".join(variant))
        self.game = Game(self.variant.rules)

    def do_clear_board(self) -> None:
        self.game = Game(self.game.rules)

    def do_loadsgf(self, file: str, move_number: str | None = None) -> None:
        record, moves = sgf.load(file), None
        if move_number is not None:
            if (number := _read_number(move_number)) < 1:
                raise ArgumentError(f"moves are numbered from 1, so there is no move {number}")
            *_, last = record.main_line()
            moves = min(number - 1, last.move_number)
        self.game, self.variant = record.game(moves), record.root._variant

    def do_play(self, color: str, *move: str) -> None:
        self._play(self._read_color(color), " ".join(move))

    def do_p(self, *move: str) -> None:
        if self.game.turn is None:
            raise GAME_OVER.error()
        self._play(self.game.turn, " ".join(move))

    def do_undo(self) -> None:
        if not self.game.history:
            raise ArgumentError("cannot undo")
        self.game.pop()

    def do_genmove(self, color: str) -> str:
        return self._generate(self._read_color(color))

    def do_g(self) -> str:
        return self._generate(self.game.turn or Color.BLUE)

    def do_reg_genmove(self, color: str) -> str:
        return str(self._choose(self._read_color(color)) or PASS)

    def do_all_legal(self, color: str) -> str:
        return "\n".join(map(str, self.game.legal_moves(self._read_color(color))))

    def do_showboard(self) -> str:
        return "\n".join(("", text.board(self.game), text.scores(self.game), text.status(self.game)))

    def do_final_score(self) -> str:
        return self.variant.score(self.game)

    def do_get_place(self, color: str) -> str:
        seat = self.game.rules.seat_of(asked := self._read_color(color))
        if seat is None:
            raise ArgumentError(f"{asked} is shared and has no place")
        scores = self.game.scores()
        place = 1 + sum(score > scores[seat] for score in scores)
        return f"{place} shared" if scores.count(scores[seat]) > 1 else str(place)

    def _new_policy(self, seed: int) -> bots.Policy:
        try:
            return bots.create(self.bot, seed) if isinstance(self.bot, str) else cast(bots.Policy, self.bot(seed))
        except Exception as error:
            raise ArgumentError(f"cannot start the bot: {_cause(error)}") from error

    def _read_color(self, word: str) -> Color:
        color = self.variant.color(word)
        if color is None:
            raise ArgumentError(
                f"invalid color {brief(word)}: {self.variant.title} has {', '.join(self.variant.colors)}"
            )
        return color

    def _play(self, color: Color, move: str) -> None:
        if not is_pass(move):
            self.game.push_as(color, move)
        elif self.game.can_move(color):
            raise ArgumentError(f"{color} has a move and cannot pass")

    def _generate(self, color: Color) -> str:
        if move := self._choose(color):
            self.game.push_as(color, move)
        return str(move or PASS)

    def _choose(self, color: Color) -> Move | None:
        """The policy's legal move for a color, in or out of turn, or None if it is stuck."""
        game = self.game
        if not game.can_move(color):
            return None
        position = game.copy() if color is game.turn else Game.from_position(game.rules, game.placed, color)
        move = game.rules.move(self.policy.choose(position))
        if refusal := game.explain(move, color):
            raise refusal.error()
        return move


def _read_number(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise ArgumentError(f"expected a whole number, not {brief(word)}")
    return int(word)
