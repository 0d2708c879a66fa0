"""Positions along a game, and smaller ones. Where moves can reach one they do, so an engine needs only `play`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.game.plain import Game

Placement = tuple[Color, Move]


def along(game: Game) -> Iterator[Game]:
    """Yield each position of a game, from its first."""
    position = game.root()
    yield position.copy()
    for _, move in game.history:
        position.push(move)
        yield position.copy()


def placements(game: Game) -> list[Placement]:
    """Return the pieces that are no obstacles."""
    return [(color, move) for color, move in game.placed if color in game.rules.colors]


def played(game: Game, pieces: Iterable[Placement]) -> Game:
    """Return a game of the same rules and obstacles in which as many of the pieces as can be have been played.

    They are played in turn, except where the color to move has none left that is legal.
    """
    obstacles = [(color, move) for color, move in game.placed if color not in game.rules.colors]
    game, left = _set_up(game, obstacles), list(pieces)
    while True:
        in_order = sorted(left, key=lambda piece: piece[0] is not game.turn)
        piece = next(((color, move) for color, move in in_order if not game.explain(move, color)), None)
        if piece is None:
            return game
        game.push_as(*piece)
        left.remove(piece)


def smaller(game: Game, *, set_up: bool) -> Iterator[Game]:
    """Yield positions of fewer pieces: each piece alone as a first move, and then all the pieces but one.

    Unless they may be `set_up`, a piece takes with it those that it made legal, so the oldest go first.
    """
    pieces, empty = placements(game), played(game, [])
    for color, move in pieces if len(pieces) > 1 else ():
        yield played(game, [(color, first) for first in empty.legal_moves(color, piece=move.piece)[:1]])
    for piece in pieces:
        others = [each for each in pieces if each != piece]
        yield (
            _set_up(game, [*empty.placed, *others], None if game.is_over else game.round)
            if set_up
            else played(game, others)
        )


def by_moves(game: Game) -> Game:
    """Return a game whose moves lead to the pieces of one that was set up, or that one itself if none do."""
    if not placements(game.root()):
        return game
    replayed = played(game, placements(game))
    return replayed if set(replayed.placed) == set(game.placed) and replayed.scores() == game.scores() else game


def is_played_in_turn(game: Game) -> bool:
    """Tell whether a game has neither a set-up nor a move out of turn."""
    steps = zip(along(game), game.history, strict=False)
    return not placements(game.root()) and all(position.turn is color for position, (color, _) in steps)


def _set_up(game: Game, pieces: Iterable[Placement], round: int | None = None) -> Game:
    return Game.from_position(game.rules, pieces, first_piece=game.first_piece, round=round)
