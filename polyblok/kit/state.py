"""The position: what lies on the board, what is in hand, and how the game stands."""

from __future__ import annotations

from collections import Counter
from typing import Any

from polyblok._base.color import ColorLike, read_color
from polyblok.game.plain import Game
from polyblok.game.shuffle.game import ShuffleGame
from polyblok.kit import turns
from polyblok.kit.arguments import read_game
from polyblok.kit.plane import Plane


def pieces(game: Game | ShuffleGame) -> list[dict[str, Any]]:
    """List the pieces on the board, oldest first.

    Returns:
        For each: its `owner` (a color, or "obstacle"), `piece`, `move`, `cells`, `polygons` and `outline`.
    """
    plane = Plane.of(read_game(game).rules.board)
    return [
        {
            "owner": str(color) if color in game.rules.colors else "obstacle",
            "piece": move.piece,
            "move": str(move),
            "cells": list(map(str, move.cells)),
            "polygons": [plane.polygon(*cell.xy) for cell in move.cells],
            "outline": plane.outline(cell.xy for cell in move.cells),
        }
        for color, move in game.placed
    ]


def cells(game: Game | ShuffleGame) -> list[dict[str, Any]]:
    """List every cell, in board order.

    Returns:
        For each: its name `cell` and its `polygon`, and the `owner`, `piece` and `move` that cover it, as in
        `pieces`. These three are None on an empty cell.
    """
    covers = {cell: piece for piece in pieces(game) for cell in piece["cells"]}
    plane = Plane.of(game.rules.board)
    return [
        {
            "cell": str(cell),
            "polygon": plane.polygon(*cell.xy),
            **{key: covers.get(cell, {}).get(key) for key in ("owner", "piece", "move")},
        }
        for cell in game.rules.board.cells
    ]


def hand(game: Game | ShuffleGame, color: ColorLike | None = None) -> list[dict[str, Any]]:
    """List the pieces that a color has left, in the set's order.

    Args:
        game: Any game.
        color: By default the one whose piece goes down next. When the game is over there is none, and no hand.

    Returns:
        For each: the `piece`, its `size`, the `copies` left, the `orientation` in which its set draws it, and
        whether it `fits` anywhere: by this turn's rule if the color is placing now, and by the plain rule if not.
    """
    rules = read_game(game).rules
    if color is None and (color := turns.holder(game)) is None:
        return []
    color = read_color(color, len(rules.colors))
    left = [(rules.pieces[name], copies) for name, copies in Counter(game.pieces_left(color)).items()]
    return [
        {
            "piece": piece.name,
            "size": piece.size,
            "copies": copies,
            "orientation": piece.orientations.index(piece.shape),
            "fits": bool(game.legal_moves(color, piece=piece)),
        }
        for piece, copies in left
    ]


def status(game: Game | ShuffleGame) -> dict[str, Any]:
    """Say how the game stands.

    Returns:
        The color whose `turn` it is and the seat of the `player`, both None at the end; the color that is
        `placing` a piece now, if any; the colors that are `out`, with no move; those `skipped` since the last
        move; the `last_move` as `color` and `move`, or None; the `points` by color; the `scores` by seat;
        and the seats of the `winners`, None while the game runs. Hidden cards count for nothing here, so a
        color that is out in Shuffle may come back with one.
    """
    colors, result = read_game(game).rules.colors, game.result()
    due, last = turns.due(game), turns.last_placement(game)
    return {
        "turn": None if game.turn is None else str(game.turn),
        "player": game.player,
        "placing": None if due is None else str(due.color),
        "out": list(map(str, turns.out(game))),
        "skipped": list(map(str, turns.skipped(game))),
        "last_move": None if last is None else {"color": str(last[0]), "move": str(last[1])},
        "points": {str(color): game.points(color) for color in colors},
        "scores": list(game.scores()),
        "winners": None if result is None else list(result.winners),
    }
