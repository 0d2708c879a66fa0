"""The properties that change the position: what their values mean, and their standard form."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from polyblok._base.color import Color
from polyblok._base.errors import FormatError, IllegalMoveError, PolyblokError, Reason, brief
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.game.plain import Game
from polyblok.game.setup import Pieces
from polyblok.sgf.variants import Variant

Properties: TypeAlias = dict[str, list[str]]

MOVES = frozenset({"B", "W", "1", "2", "3", "4", "BLUE", "YELLOW", "RED", "GREEN"})
ADDITIONS = frozenset({"AB", "AW", "A1", "A2", "A3", "A4"})
SET_UP = ADDITIONS | {"AE", "PL"}
RESIGN = "RESIGN"  # polyblok's own, for the players who resign here if `RE` cannot say so
KNOWN = MOVES | SET_UP | {"GM", "CA", "FF", "AP", "C", "DT", "RE", "PB", "PW", "P1", "P2", "P3", "P4"}

# Pentobi reads the first two colors by number in any game, and in a set-up also by letter.
_NUMBERS = {"1": Color.BLUE, "2": Color.YELLOW}
_NUMBERS_AND_LETTERS = _NUMBERS | {"B": Color.BLUE, "W": Color.YELLOW}

_CELL = re.compile(r"[a-z]++[0-9]++", re.ASCII | re.IGNORECASE)
_CELLS = re.compile(rf"(?:{_CELL.pattern},*+){{1,50}}", _CELL.flags)
_INTEGERS = re.compile(r"[-0-9,]+")


class PropertyError(FormatError):
    """A fault in one property. Whoever catches it knows where the node is."""

    def __init__(self, name: str, cause: object) -> None:
        super().__init__(str(cause))
        self.name = name


class OtherStartError(PropertyError):
    """A color's first piece covers a start cell, but not its own."""


class Replay(NamedTuple):
    """A game under replay. A `PL` in mid-game is kept in `turn`, since setting a game's turn drops its history."""

    game: Game
    turn: Color | None = None

    def current_game(self) -> Game:
        game, turn = self
        return game if turn is None or turn is game.turn else _rearranged(game, game.placed, turn)


def _rearranged(game: Game, pieces: Pieces, turn: Color | None) -> Game:
    """Return a game without history, in which whoever has resigned stays out."""
    return Game._from_parts(game.rules, pieces, game.rules.first if turn is None else turn, resigned=game.resigned)


def move_of(variant: Variant, properties: Properties) -> tuple[Color, Move] | None:
    """Return the move in a node that `apply` has accepted."""
    for name in MOVES.intersection(properties):
        if move := _read_move(variant, properties[name]):
            return _read_color(variant, name), move
    return None


def pushes(properties: Properties) -> int:
    """Return how many entries a node that `apply` has accepted adds to the history."""
    return len(MOVES.intersection(properties)) + len(properties.get(RESIGN, ()))


def apply(variant: Variant, replay: Replay, properties: Properties) -> Replay:
    """Carry out a node's set-up, move and resignations, and put them into standard form. `replay.game` may change."""
    if not SET_UP.isdisjoint(properties):
        replay = _set_up(variant, replay, properties)
    replay = _play(variant, replay, properties)
    for word in properties.get(RESIGN, ()):
        try:
            if (seat := variant.seat(word)) is None:
                raise FormatError(f"{brief(word)} is not a player of {variant.title}: {', '.join(variant.players)} are")
            replay.game.resign(seat)
        except PolyblokError as error:
            raise PropertyError(RESIGN, f"in {RESIGN}, {error}") from None
    return replay


def _play(variant: Variant, replay: Replay, properties: Properties) -> Replay:
    names = [name for name in properties if name in MOVES]
    if not names:
        return replay
    name = names[-1]
    try:
        if len(names) > 1:
            raise FormatError(f"one node holds two moves, {names[0]} and {name}: a ';' is missing")
        move, color = _read_move(variant, properties[name]), _read_color(variant, name)
        if move is None:
            if replay.game.can_move(color):
                raise FormatError(f"{color} passes, but has a move and must play")
            del properties[name]  # Pentobi refuses a record with passes.
            return replay
        replay.game.push_as(color, move)
    except IllegalMoveError as error:
        is_other_start = error.reason is Reason.MISSES_START and move and set(move.cells) & set(variant.rules.starts)
        raise (OtherStartError if is_other_start else PropertyError)(name, error) from None
    except PolyblokError as error:
        raise PropertyError(name, error) from None
    if name != variant.colors[color]:
        del properties[name]
    properties[variant.colors[color]] = [str(move)]
    return Replay(replay.game)


def _set_up(variant: Variant, replay: Replay, properties: Properties) -> Replay:
    """As in Pentobi, pieces are added first. `AE` then takes the lowest color's piece on its cells, if any is there."""
    game, turn = replay
    name = "PL"
    try:
        if name in properties:
            turn = _read_color(variant, "".join(properties[name]), _NUMBERS_AND_LETTERS)
            properties[name] = [variant.colors[turn]]
        additions = [name for name in properties if name in ADDITIONS]
        if not additions and "AE" not in properties and game.history:
            return Replay(game, turn)
        turn = game.turn if turn is None else turn
        pieces = [(color, move, "") for color, move in game.placed]  # each with the property that adds it
        for name in additions:
            color = _read_color(variant, name[1], _NUMBERS_AND_LETTERS)
            pieces += [(color, move, name) for move in _read_pieces(variant, properties, name)]
        added = pieces[len(game.placed) :]
        removed = _read_pieces(variant, properties, name := "AE")
        for move in removed:
            if there := [piece for piece in pieces if piece[1] == move]:
                pieces.remove(min(there, key=lambda piece: piece[0]))
        for count, name in enumerate(additions or ["AE"], 1):  # noqa: B007 - one by one, so that an error names it
            so_far = [(color, move) for color, move, source in pieces if source not in additions[count:]]
            game = _rearranged(game, so_far, turn)
    except PolyblokError as error:
        raise PropertyError(name, f"in {name}, {error}") from None
    standard = _listed(variant, [(color, move) for color, move, _ in added], removed)
    for name in properties.keys() & {*additions, "AE"} - standard.keys():
        del properties[name]
    properties.update(standard)
    return Replay(game)


def set_ups(variant: Variant, before: Game, after: BaseGame) -> list[Properties]:
    """Return the properties of the one or two nodes that turn a position into another, also for Pentobi."""
    # A color with no piece left has a bonus that depends on its last one, so that is always put down anew.
    last = {(color, move) for color, move in dict(after.placed).items() if not after.pieces_left(color)}
    kept = set(before.placed) & set(after.placed) - last
    added = [piece for piece in after.placed if piece not in kept]
    removed = [move for color, move in before.placed if (color, move) not in kept]
    try:
        Game.from_position(variant.rules, [*before.placed, *added])
        nodes = [_listed(variant, added, removed)]
    except IllegalMoveError:
        nodes = [_listed(variant, [], removed), _listed(variant, added, [])]
    if after.turn is not None:
        nodes[-1]["PL"] = [variant.colors[after.turn]]
    return nodes


def _listed(variant: Variant, added: list[tuple[Color, Move]], removed: list[Move]) -> Properties:
    properties: Properties = {"AE": list(map(str, removed))} if removed else {}
    for color, move in added:
        properties.setdefault(f"A{variant.colors[color]}", []).append(str(move))
    return properties


def _read_pieces(variant: Variant, properties: Properties, name: str) -> list[Move]:
    values = properties.get(name, [])
    if len(values) > len(variant.rules.board.cells):
        raise FormatError("more pieces are listed than the board has cells")
    return [move for value in values if (move := _read_move(variant, [value]))]


def _read_color(variant: Variant, word: str, aliases: dict[str, Color] = _NUMBERS) -> Color:
    color = variant.color(word)
    if color is None:
        color = aliases.get(word.strip().upper())
    if color is None:
        raise FormatError(f"{brief(word)} is not a color of {variant.title}, which has {', '.join(variant.colors)}")
    return color


def _read_move(variant: Variant, values: list[str]) -> Move | None:
    """Read a piece's cells from one value, or from one value each as Pentobi once wrote them. None is a pass."""
    text = "".join(",".join(values).split()).strip(",")  # A line may have been broken even within a cell.
    if not _CELLS.fullmatch(text):
        if text.lower() in ("", "pass"):
            return None
        if _INTEGERS.fullmatch(text):
            raise FormatError(
                f"the move {brief(text)} is written in integers: this is another program's dialect, "
                "and Pentobi's format lists cells, as in 'e10,f10'"
            )
        raise FormatError(f"{brief(text)} is not a move: write its cells like 'e10,f10'")
    cells = _CELL.findall(text)
    if len(values) > 1 and len(values) != len(cells):
        raise FormatError("a move takes one value, but this one has several")
    return variant.rules.move(",".join(cells))
