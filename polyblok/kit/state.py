"""The position: what lies on the board, what is in hand, and how the game stands."""

from __future__ import annotations

import functools
from collections import Counter

from polyblok._base.cells import Cell
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.kit import turns
from polyblok.kit.arguments import copy_of
from polyblok.kit.data import CellContents, HandPiece, PlacedPiece, Polygon, Standing, Status
from polyblok.kit.names import name
from polyblok.kit.plane import Plane
from polyblok.rules import Rules


def pieces(game: BaseGame) -> list[PlacedPiece]:
    """List the pieces on the board, oldest first."""
    return [placed_piece(game.rules, color, move) for color, move in read_game(game).placed]


def named_piece(rules: Rules, color: Color, move: Move) -> PlacedPiece:
    return {"owner": name(color) if color in rules.colors else "obstacle", "piece": move.piece, "move": str(move)}


def placed_piece(rules: Rules, color: Color, move: Move) -> PlacedPiece:
    polygons, outline = drawn(Plane.of(rules.board), move.cells)
    return {
        **named_piece(rules, color, move),
        "cells": list(map(str, move.cells)),
        "polygons": [list(map(list, polygon)) for polygon in polygons],
        "outline": [list(map(list, path)) for path in outline],
    }


@functools.lru_cache(maxsize=1024)
def drawn(plane: Plane, cells: tuple[Cell, ...]) -> tuple[list[Polygon], list[Polygon]]:
    """A piece's polygons and outline, which every snapshot of a game asks for again. They must not be changed."""
    return [plane.polygon(*cell.xy) for cell in cells], plane.outline(cell.xy for cell in cells)


def cells(game: BaseGame) -> list[CellContents]:
    """List every cell, in board order."""
    covers = {cell: piece for piece in pieces(game) for cell in piece["cells"]}
    plane = Plane.of(game.rules.board)
    return [
        {
            "cell": str(cell),
            "polygon": plane.polygon(*cell.xy),
            "owner": covers[cell]["owner"] if cell in covers else None,
            "piece": covers[cell]["piece"] if cell in covers else None,
            "move": covers[cell]["move"] if cell in covers else None,
        }
        for cell in game.rules.board.cells
    ]


def hand(game: BaseGame, color: ColorLike | None = None) -> list[HandPiece]:
    """List the pieces that a color has left, in the set's order.

    Args:
        game: Any game.
        color: By default the color that places next. In a finished game, the default gives an empty list.
    """
    game = copy_of(game)
    rules = game.rules
    if color is None and (color := game.next_to_place) is None:
        return []
    color = read_color(color, len(rules.colors))
    left = [(rules.pieces[name], copies) for name, copies in Counter(game.pieces_left(color)).items()]
    return [
        {
            "piece": piece.name,
            "size": piece.size,
            "copies": copies,
            "orientation": piece.orientations.index(piece.shape),
            "fits": bool(game.legal_moves(color, piece=piece.name)),
        }
        for piece, copies in left
    ]


def status(game: BaseGame) -> Status:
    """Return the turn, the scores and any result of a game."""
    game = copy_of(game)
    last = turns.last_placement(game)
    return {
        **standing(game),
        "skipped": list(map(name, turns.skipped(game))),
        "last_move": None if last is None else {"color": name(last[0]), "move": str(last[1])},
    }


def standing(game: BaseGame) -> Standing:
    result = game.result()
    return {
        "turn": name(game.turn),
        "player": game.player,
        "placing": name(game.placing),
        "out": list(map(name, turns.out(game))),
        "points": {name(color): game.points(color) for color in game.rules.colors},
        "scores": list(game.scores()),
        "winners": None if result is None else list(result.winners),
        "reason": None if result is None else name(result.reason),
        "resigned": list(game.resigned),
        "round": game.round,
    }
