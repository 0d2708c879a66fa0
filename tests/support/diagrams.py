"""Small positions drawn as text, with a preset's rules on a board of the drawing's size.

A letter is a cell of blue, yellow, red or green, and cells of one letter that share edges are one piece.
Upper and lower case make different pieces. The colors start in the corners, clockwise from the top left.
"""

import pytest

import polyblok
from polyblok import Board, Cell, Color

BLUE, YELLOW, RED, GREEN = Color

CORNERS = """
    b . . . . y
    . . . . . .
    . . . . . .
    . . . . . .
    . . . . . .
    g . . . . r
"""
TWO_EACH = """
    b . . . . . y
    . b . . y y .
    . b . . . . .
    . . . . . . .
    . . . . . r .
    . g g . . r .
    g . . . . . r
"""
BLUE_STUCK = """
    b . . . . y
    . g . . . .
    . g . . . .
    . . . . . .
    . . . . . .
    g . . . . r
"""


def small(preset, width, height=None, **changes):
    """A preset's rules on a smaller board. `pieces` may be names from its set, with spaces between."""
    rules, right, top = polyblok.rules.get(preset), width - 1, (height or width) - 1
    corners = [(0, top), (right, top), (right, 0), (0, 0)]
    if isinstance(changes.get("pieces"), str):
        changes["pieces"] = [rules.pieces[name] for name in changes["pieces"].split()]
    if not changes.get("free_start", rules.free_start):
        corners = corners[: changes.get("colors", len(rules.colors))]
    return rules.replace(**{"board": Board.rectangle(width, height), "starts": corners, **changes})


def position(preset, diagram, turn=None, *, rules=None, **cards):
    """The game in a diagram. `rules` holds changes to the preset, and `cards` go to `from_position`."""
    rows = [line.split() for line in reversed(diagram.strip().splitlines())]
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    placed = []
    while marks:
        piece = [next(iter(marks))]
        mark = marks.pop(piece[0])
        for x, y in piece:
            for near in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if marks.get(near) == mark:
                    del marks[near]
                    piece.append(near)
        placed.append((Color("byrg".index(mark.lower())), ",".join(map(Cell, piece))))
    rules = small(preset, len(rows[0]), len(rows), **(rules or {}))
    if rules.deck is None:
        return polyblok.Game.from_position(rules, placed, turn)
    return polyblok.ShuffleGame.from_position(rules, placed, turn, **{"seed": 0, **cards})


def play(game, *actions):
    for action in actions:
        game.push(action)
    return game


def texts(actions):
    return {str(action) for action in actions}


def refusal(game, action):
    """The reason why `push` refuses an action, once `explain` is seen to agree and the game to be unchanged."""
    before = game.key, game.history
    with pytest.raises(polyblok.IllegalMoveError) as raised:
        game.push(action)
    explanation = game.explain(action)
    assert (explanation.reason, explanation.message) == (raised.value.reason, str(raised.value))
    assert (game.key, game.history) == before
    return explanation.reason
