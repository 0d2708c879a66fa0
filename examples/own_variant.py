"""A variant of one's own: python examples/own_variant.py

A rule set is data. This one has three colors around a lake, small pieces only, and one shape of its own.
Bots, saved games and pictures need nothing more to work with it.
"""

import polyblok
from polyblok import Board, Piece, Rules
from polyblok.rules import POLYOMINOES

LAKE = Rules(
    "lake",
    board=Board.rectangle(11, holes=[(x, y) for x in range(4, 7) for y in range(4, 7)]),
    starts=["a11", "k11", "f1"],
    pieces=[*(piece for piece in POLYOMINOES if piece.size <= 4), Piece("Boat", "#..#/####")],
    scoring="squares",
)

if __name__ == "__main__":
    game = polyblok.Game(LAKE)
    bot = polyblok.bots.create("pip", seed=1)
    while not game.is_over:
        game.push(bot.choose(game))
    print(game)
    print(polyblok.text.status(game))

    # Is it fair? Random games give a first answer in a moment.
    points = game.root().playouts(2000, seed=0)
    for color, mean in zip(LAKE.colors, points.mean(axis=0), strict=True):
        print(f"{color} averages {mean:.1f} points in random games")

    # A saved game carries its rules, so it opens where this file is unknown.
    reopened = polyblok.from_json(game.to_json())
    print("saved and reopened:", reopened.scores())
