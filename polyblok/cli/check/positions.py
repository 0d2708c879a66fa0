"""The positions to check. Each is reached by legal moves where it can be, so that an engine needs only `play`."""

from __future__ import annotations

import json
import random
from collections.abc import Iterable, Iterator
from importlib import resources

from polyblok._base.color import Color
from polyblok._core.move import Move
from polyblok.game.plain import Game
from polyblok.rules import Rules, get

Placement = tuple[Color, Move]


def suite_text() -> str:
    return (resources.files(__package__) / "suite.json").read_text("utf-8")


def suite_games(rules: Rules, seed: int) -> Iterator[tuple[str, Game]]:
    """Yield the suite's games on this board and with these pieces, by name, as far as these rules allow their moves."""
    for entry in json.loads(suite_text())["positions"]:
        own = get(entry["rules"])
        if (own.board, own.pieces) == (rules.board, rules.pieces):
            game = Game(rules, seed=seed)
            for _, move in entry["moves"]:
                if not game.is_legal(move):
                    break
                game.push(move)
            yield f"the suite's game '{entry['name']}'", game


def random_games(rules: Rules, count: int, seed: int) -> Iterator[tuple[str, Game]]:
    """Yield whole games, by name."""
    rng = random.Random(seed)
    for number in range(1, count + 1):
        game = Game(rules, seed=rng.getrandbits(64))
        while not game.is_over:
            game.push(rng.choice(game.legal_moves()))
        yield f"random game {number}", game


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

    They are played in turn, except where the color on turn has none left that is legal.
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
        yield _set_up(game, [*empty.placed, *others]) if set_up else played(game, others)


def by_moves(game: Game) -> Game:
    """Return a game whose moves lead to the pieces of one that was set up, or that one itself if none do."""
    if not placements(game.root()):
        return game
    replayed = played(game, placements(game))
    return replayed if set(replayed.placed) == set(game.placed) and replayed.scores() == game.scores() else game


def _set_up(game: Game, pieces: Iterable[Placement]) -> Game:
    return Game.from_position(game.rules, pieces, first_piece=game.first_piece)
