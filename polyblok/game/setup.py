"""What a game starts from: the pieces on the board, the first piece and the round."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from polyblok._base.arguments import read_count, read_list, read_seed
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError, brief
from polyblok._core.move import Move
from polyblok.rules import Piece, Rules
from polyblok.rules.actions import MoveLike

# The keys are ColorLike too, but a Mapping's key type is invariant, so that would refuse a dict[str, ...].
Placed: TypeAlias = Mapping[Any, Iterable[MoveLike]] | Iterable[tuple[ColorLike, MoveLike]]
"""Pieces on a board: `(color, move)` pairs, or a mapping from each color to its moves."""

Pieces: TypeAlias = Sequence[tuple[Color, Move]]


class Situation(NamedTuple):
    """A position at the start of a turn, without its history or any card."""

    pieces: Pieces
    turn: Color | None  # None if the game is over
    first_piece: str | None = None
    turns: int = 0  # that have gone by, under a round limit
    passed: tuple[Color, ...] = ()
    resigned: tuple[int, ...] = ()
    single_last: tuple[Color, ...] = ()  # the colors that count as having placed a one-cell piece last
    direction: int = 1
    shared_seat: int = 0  # with cards, who takes the shared color's next turn


def is_dealt(rules: Rules) -> bool:
    """Tell whether a game's start depends on its seed."""
    scatters = rules.obstacles is not None and rules.obstacles.layout is None
    return rules.deck is not None or scatters or rules._draws_first_piece


def from_seed(rules: Rules, seed: int) -> tuple[Pieces, str | None]:
    """Return the obstacles and the first piece of a new game."""
    obstacles: Iterable[Move] = ()
    if rules.obstacles is not None:
        layout = rules.obstacles.layout
        obstacles = rules._compiled.scatter(seed) if layout is None else map(rules.move, layout)
    return [(Color.GREEN, move) for move in obstacles], rules._compiled.draw_first_piece(seed)


def read_placed(rules: Rules, placed: Placed) -> Pieces:
    """Return the pieces that a caller lists."""
    return [(read_owner(rules, color), rules.move(move)) for color, move in _pairs(placed)]


def read_owner(rules: Rules, color: object) -> Color:
    """Return a color that can have pieces on the board. Green's are the obstacles, where the rules have any."""
    is_obstacle = rules.obstacles is not None and read_color(color) is Color.GREEN
    return Color.GREEN if is_obstacle else read_color(color, len(rules.colors))


def copies_of(rules: Rules, owner: Color, piece: str) -> int:
    """Return how many of a piece a color starts with. Obstacles come from a whole set."""
    return rules.pieces_of(owner).count(piece) if owner in rules.colors else rules.pieces[piece].copies


def read_first_piece(rules: Rules, pieces: Pieces, piece: Piece | str | None) -> str | None:
    """Return the first piece of a position: the one given, else the earliest on the board that could be, else any."""
    choices = rules._first_pieces
    if piece is not None:
        name = rules.pieces[rules.pieces.index(piece)].name
        if name not in choices:
            allowed = (
                f"one of {', '.join(choices)}"
                if choices
                else "free"
                if rules.first_piece is None
                else "each color's choice"
            )
            raise ArgumentError(f"the first piece cannot be {name}: in these rules it is {allowed}")
        return name
    if not choices:
        return None
    played = (move.piece for color, move in pieces if color in rules.colors and move.piece in choices)
    return next(played, None) or rules._compiled.draw_first_piece(read_seed(None))


def read_round(rules: Rules, pieces: Pieces, turn: Color, number: int | None) -> int:
    """Return the round of a position: the one given, or else the earliest in which it could have arisen."""
    if rules.rounds is None:
        if number is not None:
            raise ArgumentError("these rules have no round limit: leave out the round, or set rounds")
        return 1
    if number is not None:
        return read_count(number, "round", 1, rules.rounds)
    counts = Counter(color for color, _ in pieces)
    have_moved = [color for color in rules.colors if place_in_round(rules, color) < place_in_round(rules, turn)]
    return 1 + min(max(counts[color] - (color in have_moved) for color in rules.colors), rules.rounds)


def place_in_round(rules: Rules, color: Color) -> int:
    """Return how many colors move before this one in a round."""
    return (color - rules.first) % len(rules.colors)


def _pairs(placed: Placed) -> Iterable[tuple[ColorLike, MoveLike]]:
    if isinstance(placed, Mapping):
        lists = {color: read_list(moves, f"expected a list of {color}'s moves") for color, moves in placed.items()}
        return [(color, move) for color, moves in lists.items() for move in moves]
    items = read_list(placed, "expected the placed pieces as (color, move) pairs")
    pairs = [list(read_list(pair, "expected a (color, move) pair")) for pair in items]
    for pair in pairs:
        if len(pair) != 2:
            raise ArgumentError(f"expected a (color, move) pair, not {brief(pair)}")
    return [(color, move) for color, move in pairs]
