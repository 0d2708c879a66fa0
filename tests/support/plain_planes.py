"""An observation worked out cell by cell from a game's public face, to hold the core's against."""

import functools

import numpy as np

import polyblok


@functools.cache
def _neighbors(board):
    return {cell: (board.edge_neighbors(cell), board.corner_neighbors(cell)) for cell in board.cells}


def plain_planes(game, viewer, seat):
    rules, board = game.rules, game.rules.board
    colors = rules.colors[viewer:] + rules.colors[:viewer]
    owners = {cell: color for color, move in game.placed for cell in move.cells}
    passed = set()
    for color, move in game.history:
        passed = passed | {color} if move is polyblok.PASS else set()

    def drawn(cells):
        plane = np.zeros((board.height, board.width), np.uint8)
        for cell in cells:
            plane[cell.y, cell.x] = 1
        return plane

    def corners(own):
        edges, points = ({near for cell in own for near in _neighbors(board)[cell][kind]} for kind in (0, 1))
        return points - edges

    planes = {"free": drawn(set(board.cells) - owners.keys())}
    for offset, color in enumerate(colors):
        own = [cell for cell, owner in owners.items() if owner == color]
        planes[f"cells {offset}"] = drawn(own)
        planes[f"corners {offset}"] = drawn((corners(own) if own else set(rules.starts_of(color))) - owners.keys())
        planes[f"side {offset}"] = color in rules.sides[seat]
        planes[f"passed {offset}"] = color in passed
    left = game.pieces_left(viewer)
    planes |= {f"hand {piece}": left.count(piece) for piece in rules.pieces.names}
    whole = np.empty((len(polyblok.batch.plane_names(rules)), board.height, board.width), np.uint8)
    for index, name in enumerate(polyblok.batch.plane_names(rules)):
        whole[index] = planes[name]
    return whole


def plain_hands(game, viewer):
    colors = game.rules.colors[viewer:] + game.rules.colors[:viewer]
    return [[left.count(piece) for piece in game.rules.pieces.names] for left in map(game.pieces_left, colors)]
