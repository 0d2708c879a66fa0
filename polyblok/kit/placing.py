"""Putting a piece down: what it would do at a cell, and where it can go."""

from __future__ import annotations

import math
from collections.abc import Iterable

from polyblok._base.cells import Cell, CellLike, in_board_order
from polyblok._base.errors import ArgumentError, Reason
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.kit import turns
from polyblok.kit.arguments import copy_of, read_board_cell, read_orientation, read_piece
from polyblok.kit.data import Placement, Refusal
from polyblok.kit.geometry import grips
from polyblok.kit.names import name
from polyblok.kit.plane import Plane
from polyblok.kit.refusals import explain, refusal_data
from polyblok.rules import Piece


def placement(game: BaseGame, piece: Piece | str, orientation: int, cell: CellLike) -> Placement:
    """Preview a piece that the pointer holds over a cell, whether or not it is legal there.

    The piece always covers the cell: a lone triangle turns over if it must.
    """
    game = copy_of(game)
    board = game.rules.board
    piece, cell, plane = read_piece(game.rules, piece), read_board_cell(board, cell), Plane.of(board)
    orientation, kind = read_orientation(piece, orientation), plane.kind(*cell.xy)
    if kind not in grips(piece.orientations[orientation]):
        orientation = 1 - orientation
    shape = piece.orientations[orientation]
    grip_x, grip_y = grips(shape)[kind]
    points = [(cell.x + x - grip_x, cell.y + y - grip_y) for x, y in shape.cells]
    cells = [Cell(point) for point in points if point in board]
    move = ",".join(cells) if len(cells) == len(points) else None
    if move is None:
        refusal: Refusal | None = refusal_data(
            game, Reason.OFF_BOARD, f"cannot place {piece} at {cell}: part of it is off the board", cells
        )
    else:
        refusal = explain(game, move)
    return {
        "piece": piece.name,
        "orientation": orientation,
        "cell": str(cell),
        "color": name(game.placing),
        "move": move,
        "cells": list(map(str, cells)),
        "polygons": [plane.polygon(*point) for point in points],
        "outline": plane.outline(points),
        "legal": refusal is None,
        "refusal": refusal,
    }


def nearest(game: BaseGame, piece: Piece | str, cell: CellLike, orientation: int | None = None) -> Placement | None:
    """Return the legal `placement` of a piece that is nearest to a cell, or None if it has none.

    One that covers the cell comes before any that does not; among those, the nearest grip decides.

    Args:
        game: Any game.
        piece: A name or a `Piece`.
        cell: Where the player points.
        orientation: Keep the piece lying this way. By default it may turn and flip.
    """
    game = copy_of(game)
    board = game.rules.board
    cell, plane = read_board_cell(board, cell), Plane.of(board)
    held = [(move, grip) for move in _moves(game, piece, orientation) for grip in _held_at(game, move)]
    if not held:
        return None
    target = plane.center(*cell.xy)
    move, grip = min(held, key=lambda each: (cell not in each[0].cells, math.dist(plane.center(*each[1].xy), target)))
    return placement(game, move.piece, move.orientation, grip)


def placements(game: BaseGame) -> dict[str, list[dict[str, str]]]:
    """Return every legal placement as `found[piece][orientation][cell] = move`, for the pieces that fit.

    It holds exactly the arguments for which `placement` is legal, so a page can show whether a preview is legal without
    asking the server.
    """
    game = copy_of(game)
    pieces = game.rules.pieces
    found: dict[str, list[dict[str, str]]] = {}
    for move in sorted(turns.moves(game)):
        by_orientation = found.setdefault(move.piece, [{} for _ in pieces[move.piece].orientations])
        for by_cell in by_orientation if move.size == 1 else [by_orientation[move.orientation]]:
            by_cell.update({str(cell): str(move) for cell in _held_at(game, move)})
    return found


def corners(game: BaseGame, piece: Piece | str | None = None, orientation: int | None = None) -> list[str]:
    """Return the cells at which a legal placement meets its color, or its start cell: the dots to draw.

    Args:
        game: Any game.
        piece: Keep only the corners where this piece fits.
        orientation: With a piece, keep only those where it fits lying this way.
    """
    game = copy_of(game)
    if piece is None and orientation is not None:
        raise ArgumentError("an orientation needs its piece")
    return _covered(_anchors(game), turns.moves(game) if piece is None else _moves(game, piece, orientation))


def corners_by_piece(game: BaseGame) -> dict[str, list[str]]:
    """The `corners` of each piece that fits."""
    anchors = _anchors(game)
    return {piece.name: _covered(anchors, moves) for piece in game.rules.pieces if (moves := turns.moves(game, piece))}


def _anchors(game: BaseGame) -> set[Cell]:
    """The cells of which the piece that is due must cover one."""
    board, due = game.rules.board, turns.due(game)
    if due is None:
        return set()
    own = [cell for color, move in game.placed if color is due.judged_as for cell in move.cells]
    touching = {near for cell in own for near in board.corner_neighbors(cell)}
    if due.edges:
        touching.update(near for cell in own for near in board.edge_neighbors(cell))
    return touching if own else set(game.rules.starts_of(due.judged_as))


def _covered(cells: set[Cell], moves: Iterable[Move]) -> list[str]:
    return list(map(str, in_board_order(cells.intersection(cell for move in moves for cell in move.cells))))


def _moves(game: BaseGame, piece: Piece | str, orientation: int | None) -> list[Move]:
    piece = read_piece(game.rules, piece)
    if orientation is not None:
        orientation = read_orientation(piece, orientation)
    moves = turns.moves(game, piece)
    return [move for move in moves if orientation in (None, move.orientation) or move.size == 1]


def _held_at(game: BaseGame, move: Move) -> list[Cell]:
    """The cells at which `placement` gives this move: one on squares, and one of each kind on triangles."""
    shape, cells = game.rules.pieces[move.piece].orientations[move.orientation], move.cells
    return [cells[shape.cells.index(grip)] for grip in grips(shape).values()]
