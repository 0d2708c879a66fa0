"""The properties that change the position: what their values mean, and their standard form."""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from polyblok._base.color import Color
from polyblok._base.errors import FormatError, PolyblokError, brief
from polyblok._core.move import Move
from polyblok.game.plain import Game
from polyblok.sgf.variants import Variant

Properties: TypeAlias = dict[str, list[str]]

MOVES = frozenset({"B", "W", "1", "2", "3", "4", "BLUE", "YELLOW", "RED", "GREEN"})
ADDITIONS = frozenset({"AB", "AW", "A1", "A2", "A3", "A4"})
SET_UP = ADDITIONS | {"AE", "PL"}
KNOWN = MOVES | SET_UP | {"GM", "CA", "FF", "AP", "C", "DT", "RE", "PB", "PW", "P1", "P2", "P3", "P4"}

_CELL = re.compile(r"[a-z]++[0-9]++", re.ASCII | re.IGNORECASE)
_CELLS = re.compile(rf"(?:{_CELL.pattern},*+){{1,50}}", _CELL.flags)
_INTEGERS = re.compile(r"[-0-9,]+")


class PropertyError(FormatError):
    """A fault in one property. Whoever catches it knows where the node is."""

    def __init__(self, name: str, cause: object) -> None:
        super().__init__(str(cause))
        self.name = name


class Replay(NamedTuple):
    """A game under replay. A `PL` in mid-game is kept in `turn`, since setting a game's turn drops its history."""

    game: Game
    turn: Color | None = None

    def current_game(self) -> Game:
        game, turn = self
        return game if turn in (None, game.turn) else Game.from_position(game.rules, game.placed, turn)


def move_of(variant: Variant, properties: Properties) -> tuple[Color, Move] | None:
    """Return the move in a node that `apply` has accepted."""
    for name in MOVES.intersection(properties):
        if move := _read_move(variant, properties[name]):
            return _read_color(variant, name), move
    return None


def apply(variant: Variant, replay: Replay, properties: Properties) -> Replay:
    """Carry out a node's set-up and then its move, and put them into standard form. `replay.game` may change."""
    if not SET_UP.isdisjoint(properties):
        replay = _set_up(variant, replay, properties)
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
    except PolyblokError as error:
        raise PropertyError(name, error) from None
    if name != variant.colors[color]:
        del properties[name]
    properties[variant.colors[color]] = [str(move)]
    return Replay(replay.game)


def _set_up(variant: Variant, replay: Replay, properties: Properties) -> Replay:
    game, turn = replay
    rules, name = variant.rules, "PL"
    try:
        if name in properties:
            turn = _read_color(variant, "".join(properties[name]))
            properties[name] = [variant.colors[turn]]
        names = ["AE"] * ("AE" in properties) + [name for name in properties if name in ADDITIONS]
        if not names and game.history:
            return Replay(game, turn)
        turn = game.turn if turn is None else turn
        placed = {move: color for color, move in game.placed}
        pieces = [(color, move) for move, color in placed.items()]
        for name in names:
            for move in _read_pieces(variant, properties, name):
                if name != "AE":
                    pieces.append((_read_color(variant, name[1]), move))
                elif move in placed:
                    pieces.remove((placed.pop(move), move))
                else:
                    raise FormatError(f"there is no piece on {move} to remove")
            game = Game.from_position(rules, pieces, turn)  # after each, so that an error names it
        return Replay(game if names else Game.from_position(rules, pieces, turn))
    except PolyblokError as error:
        raise PropertyError(name, f"in {name}, {error}") from None


def _read_pieces(variant: Variant, properties: Properties, name: str) -> list[Move]:
    values = properties[name]
    if len(values) > len(variant.rules.board.cells):
        raise FormatError("more pieces are listed than the board has cells")
    moves = [move for value in values if (move := _read_move(variant, [value]))]
    if moves:
        properties[name] = list(map(str, moves))
    else:
        del properties[name]
    return moves


def _read_color(variant: Variant, word: str) -> Color:
    color = variant.color(word)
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
