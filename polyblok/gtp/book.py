"""An opening book: a record whose moves are marked good where they should be played."""

from __future__ import annotations

from polyblok._base.cells import Cell
from polyblok._base.color import Color
from polyblok._base.errors import FormatError
from polyblok._core.move import Move
from polyblok.batch.symmetry import motions
from polyblok.game.plain import Game
from polyblok.sgf import Record


class Book:
    """Pentobi's books leave out what follows by turning or flipping the board, so every image is looked up."""

    def __init__(self, records: list[Record]) -> None:
        self._rules = rules = records[0].rules
        if any((each.rules.board, each.rules.pieces) != (rules.board, rules.pieces) for each in records):
            raise FormatError("the games of a book must have the same board and pieces")
        self._images = [image for _, image in motions(rules.board)]
        self._good: dict[tuple[Color | None, frozenset[tuple[Cell, Color]]], list[Move]] = {}
        for node in (node for record in records for node in record.walk()):
            if node.parent and node.move and node.mark in ("good", "very good"):
                owners = _owners(node.parent.game(), self._images[0])
                self._good.setdefault((node.color, owners), []).append(node.move)

    def moves(self, game: Game) -> list[Move]:
        """Return the legal moves that the book has for the color to move."""
        if (game.rules.board, game.rules.pieces) != (self._rules.board, self._rules.pieces):
            return []
        found: list[Move] = []
        for image in self._images:
            source = {other: cell for cell, other in image.items()}
            good = self._good.get((game.turn, _owners(game, image)), [])
            found += [game.rules.move([source[cell] for cell in move.cells]) for move in good]
        return list(filter(game.is_legal, dict.fromkeys(found)))


def _owners(game: Game, image: dict[Cell, Cell]) -> frozenset[tuple[Cell, Color]]:
    return frozenset((image[cell], color) for color, move in game.placed for cell in move.cells)
