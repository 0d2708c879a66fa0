"""The commands of an engine."""

from __future__ import annotations

import contextlib
import inspect
import os
import sys
from dataclasses import dataclass
from time import monotonic, process_time
from typing import NamedTuple

from polyblok import sgf
from polyblok._base.actions import PASS, is_pass
from polyblok._base.arguments import read_seed
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, FormatError, RulesError, brief
from polyblok._base.files import blamed, read_path, write_whole
from polyblok._base.version import __version__
from polyblok._core.move import Move
from polyblok.files import warn_of_skipped
from polyblok.game.plain import Game, with_turn
from polyblok.game.reasons import GAME_OVER
from polyblok.gtp.clock import Clock
from polyblok.gtp.layouts import LAYOUTS
from polyblok.gtp.player import Book, BotLike, Player
from polyblok.gtp.values import BASE_PARAMETERS, PARAMETERS, get_or_set, read_decimal, read_whole
from polyblok.rules import Rules, get
from polyblok.rules.actions import MoveLike
from polyblok.sgf import sources, syntax, variants
from polyblok.sgf.sources import Source

_CHANGING = frozenset({"clear_board", "g", "genmove", "loadsgf", "p", "play", "set_game", "undo"})


@dataclass(frozen=True)
class Settings:
    """What the flags of `polyblok gtp` of the same names say."""

    layout: str = "polyblok"
    color: bool = False
    showboard: bool = False
    book: Book | None = None
    nobook: bool = False
    noresign: bool = False


class _Loaded(NamedTuple):
    """A record's result, which holds only while its main line ends in the position with this key."""

    root: sgf.Node
    key: int
    result: str | None


def _text_of(source: Source) -> str:
    """Return a game in standard form, or as it stood but for its `CA` if there is a fault in it."""
    if source.text is None:
        raise FormatError(f"the file's game {source.number} is too large to be kept: save under another name")
    leftovers: list[FormatError] = []
    with contextlib.suppress(FormatError):
        record = source.read(leftovers.append)
        if not leftovers:
            return sgf.dumps(record)
    return syntax.declared_as_utf_8(source.text)


class Session:
    """A method `do_x` is the command x. It changes nothing until nothing more can fail."""

    node: sgf.Node  # the game's place in the record that `savesgf` writes

    def __init__(self, bot: BotLike | None, rules: Rules | str, seed: int | None, settings: Settings) -> None:
        try:
            rules = get(rules)
        except RulesError:
            raise RulesError(f"{brief(rules)} is not a variant: choose from {variants.NAMES}") from None
        variant = variants.matching(rules)
        if variant is None:
            raise RulesError(f"GTP has no name for the rules {brief(str(rules))}: choose from {variants.NAMES}")
        self.variant, self.rules, self.game = variant, rules, Game(rules)  # `clear_board` goes back to these rules
        self._go_to(None)
        self.settings, self.clock = settings, Clock()
        self.parameters = PARAMETERS | {"use_book": bool(settings.book) and not settings.nobook}
        self.base_parameters = BASE_PARAMETERS | {"resign": not settings.noresign}
        self.player = Player(bot, read_seed(seed))
        self.commands = {name.removeprefix("do_"): getattr(self, name) for name in dir(self) if name.startswith("do_")}
        self.has_quit = False
        self._later_games: dict[str, list[Source]] = {}  # by loaded file, so that saving over it keeps them
        self._loaded: _Loaded | None = None

    def run(self, name: str = "", *arguments: str) -> str:
        if name not in self.commands:
            raise ArgumentError("unknown command")
        signature = inspect.signature(self.commands[name])
        try:
            signature.bind(*arguments)
        except TypeError:
            usage = [f"[{each.name}]" if each.default is None else each.name for each in signature.parameters.values()]
            raise ArgumentError(f"expected: {' '.join([name, *map(str.upper, usage)])}") from None
        reply = self.commands[name](*arguments) or ""
        if self.settings.showboard and name in _CHANGING:
            print(self.do_showboard(), file=sys.stderr)
        return reply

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
        return f"{process_time():.3f}"

    def do_set_random_seed(self, n: str) -> None:
        self.player.restart(read_seed(read_whole(n)))

    def do_param(self, key: str | None = None, value: str | None = None) -> str:
        return get_or_set(self.parameters, key, value)

    def do_param_base(self, key: str | None = None, value: str | None = None) -> str:
        return get_or_set(self.base_parameters, key, value)

    def do_time_settings(self, main_time: str, period: str, moves: str) -> None:
        self.clock = Clock(read_decimal(main_time, 0), read_decimal(period, 0), read_whole(moves, 0))

    def do_time_left(self, color: str, seconds: str, moves: str) -> None:
        self.clock.left[self._seat_of(self._read_color(color))] = read_decimal(seconds), read_whole(moves, 0)

    def do_set_game(self, *variant: str) -> None:
        self._set_variant(" ".join(variant))
        self.do_clear_board()

    def do_clear_board(self) -> None:
        self.game = Game(self.rules)
        self._go_to(None)
        self.clock.left.clear()

    def do_loadsgf(self, file: str, move_number: str | None = None) -> None:
        with blamed(file), open(read_path(file), "rb") as stream:
            first, *others = sources.in_stream(stream)
            record = first.read(lambda leftover: warn_of_skipped(file, str(leftover)))
        *_, last = record.main_line()
        moves = last.move_number
        if move_number is not None:
            if (number := read_whole(move_number)) < 1:
                raise ArgumentError(f"moves are numbered from 1, so there is no move {number}")
            moves = min(number - 1, moves)
        self.game = record.game(moves)
        self._go_to(next(reversed(record._nodes_of(moves)), None))
        self._set_variant(record.root._variant.title)
        self._later_games[os.path.realpath(file)] = others
        self._loaded = _Loaded(record.root, last.game().key, record.result)

    def do_savesgf(self, file: str) -> None:
        record = sgf.Record._around(self.node._path()[0])
        if self._loaded and self._loaded.root is record.root:
            *_, last = record.main_line()
            end = last.game()
            record.result = self._loaded.result if end.key == self._loaded.key else self.variant.result(end)
        later = map(_text_of, self._later_games.get(os.path.realpath(file), ()))
        write_whole(file, "".join([sgf.dumps(record), *later]))

    def do_play(self, color: str, *move: str) -> None:
        self._play(self._read_color(color), " ".join(move))

    def do_p(self, *move: str) -> None:
        if self.game.turn is None:
            raise GAME_OVER.error()
        self._play(self.game.turn, " ".join(move))

    def do_undo(self) -> None:
        if not self.game.history:
            raise ArgumentError("cannot undo")
        if isinstance(self.game.pop(), Move):
            played = next(node for node in reversed(self.node._path()) if node._has_move)
            if played.parent:
                played.remove()
                self.node = played.parent
        self._go_to(self.node)

    def do_genmove(self, color: str) -> str:
        return self._generate(self._read_color(color), play=True)

    def do_g(self) -> str:
        return self._generate(self.game.turn or Color.BLUE, play=True)

    def do_reg_genmove(self, color: str) -> str:
        return self._generate(self._read_color(color), play=False)

    def do_get_value(self) -> str:
        best = self.player.candidates()[:1]
        return f"{best[0].win_chance:.3f}" if best else "0"

    def do_move_values(self) -> str:
        """Pentobi's second column counts the games behind the value, which here are the visits."""
        return "\n".join(
            f"{each.visits} {each.visits:.1f} {each.win_chance:.3f} [{each.move.piece}]{each.move}"
            for each in self.player.candidates()
            if isinstance(each.move, Move)
        )

    def do_all_legal(self, color: str) -> str:
        return "\n".join(map(str, self.game.legal_moves(self._read_color(color))))

    def do_showboard(self) -> str:
        return "\n".join(["", *LAYOUTS[self.settings.layout](self.game, self.variant.title, self.settings.color)])

    def do_final_score(self) -> str:
        return self.variant.score(self.game)

    def do_get_place(self, color: str) -> str:
        seat = self.game.rules.seat_of(asked := self._read_color(color))
        if seat is None:
            raise ArgumentError(f"{asked} is shared and has no rank")
        scores = self.game.scores()
        place = 1 + sum(score > scores[seat] for score in scores)
        return f"{place} shared" if scores.count(scores[seat]) > 1 else str(place)

    def _go_to(self, node: sgf.Node | None) -> None:
        """Go to a node if it has the game's position, and otherwise start a new record of the game."""
        if node is None or (node.game().placed, node.game().resigned) != (self.game.placed, self.game.resigned):
            *_, node = sgf.Record.from_game(self.game).main_line()
        self.node = node

    def _push(self, color: Color, move: MoveLike) -> None:
        self.game.push_as(color, move)
        self.node = self.node._extend(*self.game.placed[-1])

    def _set_variant(self, title: str) -> None:
        self.variant = variants.titled(title)
        self.rules = self.variant.rules

    def _seat_of(self, color: Color) -> int:
        """The seat whose time a color's next move takes. For the shared color that changes from move to move."""
        seat = self.game.rules.seat_of(color)
        return with_turn(self.game, color).player or 0 if seat is None else seat

    def _read_color(self, word: str) -> Color:
        color = self.variant.color(word)
        if color is None:
            raise ArgumentError(
                f"invalid color {brief(word)}: {self.variant.title} has {', '.join(self.variant.colors)}"
            )
        return color

    def _play(self, color: Color, move: str) -> None:
        if not is_pass(move):
            self._push(color, move)
        elif self.game.can_move(color):
            raise ArgumentError(f"{color} has a move and cannot pass")

    def _generate(self, color: Color, *, play: bool) -> str:
        """The player's move for a color, in or out of turn."""
        game, started = self.game, monotonic()
        if not game.can_move(color):
            self.player.forget()
            return str(PASS)
        seat = self._seat_of(color)
        placers = {color, *game.rules.seats[seat]}
        seconds = self.clock.allowance(seat, sum(len(game.pieces_left(each)) for each in placers))
        book = self.settings.book if self.parameters["use_book"] else None
        move = self.player.choose(with_turn(self.game, color), seconds, book, int(self.parameters["fixed_simulations"]))
        if play:
            self._push(color, move)
            self.clock.charge(seat, monotonic() - started)
        return str(move)
