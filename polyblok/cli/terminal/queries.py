"""Reads a placement as a person types it: its cells, or a piece and a place."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from polyblok import kit
from polyblok._base.cards import Phase
from polyblok._base.cells import Cell
from polyblok._base.errors import IllegalMoveError, InvalidMoveError, Reason
from polyblok._core.move import Move
from polyblok.game.base import BaseGame
from polyblok.kit import turns


class PlacementQuery(NamedTuple):
    """A piece and some cells that it is to cover. With no cell, the person asks where it fits."""

    piece: str
    cells: tuple[Cell, ...]


def read_query(game: BaseGame, line: str) -> PlacementQuery | None:
    """Return the piece and place in a line, or None if it lists a move's cells or is something else."""
    first, *rest = line.replace(",", " ").split() or [""]
    as_cells = _move_on(game, line)
    if first in game.rules.pieces and not line.startswith(f"{first},"):  # type: ignore[comparison-overlap]
        # I3, L4 and others name both a piece and a cell. In lower case, the cell goes first if it makes sense.
        if first.islower() and as_cells is not None and (rest or game.is_legal(as_cells)):
            return None
        return PlacementQuery(game.rules.pieces[first].name, tuple(map(Cell, rest)))
    if game.phase is Phase.RELOCATE and game.lifted is not None:
        cells = [first, *rest]
        if len(cells) < game.lifted.move.size and all(cell in game.rules.board for cell in cells):
            return PlacementQuery(game.lifted.move.piece, tuple(map(Cell, cells)))
    return None


def _move_on(game: BaseGame, cells: str) -> Move | None:
    try:
        return game.rules.move(cells)
    except (InvalidMoveError, IllegalMoveError):
        return None


def moves_for(game: BaseGame, query: PlacementQuery) -> list[Move]:
    """Return the legal placements that answer a query, each orientation's together."""
    return sorted(
        move for move in turns.moves(game, game.rules.pieces[query.piece]) if set(query.cells) <= set(move.cells)
    )


def why_not(game: BaseGame, query: PlacementQuery) -> str:
    """Say why no placement answers a query: the rule that most ways to lay the piece there would break."""
    for cell in query.cells:
        if cell not in game.rules.board:
            return f"{cell} is off the board."
    ways = range(len(game.rules.pieces[query.piece].orientations))
    x, y = query.cells[0].xy
    near = [cell for cell in game.rules.board.cells if abs(cell.x - x) <= 3 and abs(cell.y - y) <= 3]
    tried = [kit.placement(game, query.piece, way, cell) for way in ways for cell in near]
    refusals = [each["refusal"] for each in tried if each["refusal"] and set(query.cells) <= set(each["cells"])]
    on_board = [refusal for refusal in refusals if refusal["reason"] != Reason.OFF_BOARD]
    rules = Counter(refusal["rule"] for refusal in on_board or refusals)
    return " ".join([f"{query.piece} cannot cover {' and '.join(query.cells)}.", *dict(rules.most_common(1))])
