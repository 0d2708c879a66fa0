"""Move generators with a planted bug each. As a script it is a GTP engine with the bug that its argument names."""

import os
import sys

import polyblok
from polyblok.sgf import variants


def right(game, color=None):
    return [str(move) for move in game.legal_moves(color)]


def as_cells(game):
    print("thinking")
    return (list(reversed(move.cells)) for move in game.legal_moves())


def lacks_an_orientation(game, color=None):
    return [move for move in game.legal_moves(color) if (move.piece, move.orientation) != ("F", 3)]


def lacks_the_last(game):
    return game.legal_moves()[: -1 if len(game.placed) > 3 else None]


def avoids_a_column(game, color=None, x=0):
    return [move for move in game.legal_moves(color) if all(cell.x != x for cell in move.cells)]


def lists_at_each_corner(game, color=None):
    corners = {near for cell in cells_of(game, color) for near in game.rules.board.corner_neighbors(cell)}
    return [move for move in game.legal_moves(color) for _ in corners.intersection(move.cells) or [0]]


def reuses_the_single(game, color=None):
    color = game.turn if color is None else color
    domino_corners = {cell for move in game.legal_moves(color, piece="2") for cell in move.cells}
    touching = {near for cell in cells_of(game, color) for near in game.rules.board.corner_neighbors(cell)}
    return {*right(game, color), *map(str, domino_corners & touching)}


def ignores_rivals(game, color=None):
    color = game.turn if color is None else color
    alone = polyblok.Game.from_position(game.rules, [piece for piece in game.placed if piece[0] is color])
    return alone.legal_moves(color)


def wraps_around(game, color=None):
    return right(game, color) + ["n5,o5"] * (game.color_at("m4") is not None)


def babbles(game, color=None):
    return [*right(game, color), "\x1b[2J?"]


def overflows(game, color=None):
    return game.legal_moves(color) if len(game.legal_moves(color)) < 600 else [][0]


def returns_nothing(game):
    pass


def cells_of(game, color):
    color = game.turn if color is None else color
    return [cell for owner, move in game.placed if owner is color for cell in move.cells]


def serve(bug):
    """It has no `undo` and no `loadsgf`. `in_turn` also refuses a move out of turn."""
    variant = None
    for line in sys.stdin:
        name, *words = line.split()
        reply = "= "
        if name in ("set_game", "clear_board"):
            variant = variants.titled(" ".join(words)) if words else variant
            game = polyblok.Game(variant.rules)
        elif name == "play" and bug == "in_turn" and variant.color(words[0]) is not game.turn:
            reply = "? out of turn"
        elif name == "play":
            game.push_as(variant.color(words[0]), words[1])
        elif name == "all_legal" and bug != "no_all_legal":
            if bug == "crashes" and len(game.placed) == 5:
                os._exit(3)
            moves = (lists_at_each_corner if bug == "in_turn" else globals().get(bug, right))(
                game, variant.color(words[0])
            )
            reply += "\n".join(map(str, moves)).upper() or "pass"
        elif name == "final_score":
            scored = variant.rules.replace(scoring="squares") if bug == "no_bonus" else variant.rules
            reply += variant.score(polyblok.Game.from_position(scored, game.placed))
        elif name != "quit":
            reply = "? unknown command"
        print(reply, end="\n\n", flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
