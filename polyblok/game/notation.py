"""Reads actions as people and programs give them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polyblok._base.actions import Card, Lift, Resignation, is_pass
from polyblok._base.arguments import is_list, read_list
from polyblok._base.cells import Cell, CellsLike, cell_items, read_cell, read_cells
from polyblok._base.color import COLORS, Color, read_color
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, Reason, brief
from polyblok._core.move import Move
from polyblok.rules.actions import Action, MoveLike

if TYPE_CHECKING:
    from polyblok.game.base import BaseGame


def _squeezed(text: str) -> str:
    """So that "Edge to Edge", "edge-to-edge" and "edge_to_edge" are one word."""
    return "".join(text.lower().replace("_", " ").replace("-", " ").split())


_WORDS: dict[str, Card | Color] = {_squeezed(str(word)): word for word in (*Card, *COLORS)}


def read_card(value: object) -> Card:
    """Return the card that a name stands for."""
    card = _WORDS.get(_squeezed(value)) if isinstance(value, str) else None
    if not isinstance(card, Card):
        raise ArgumentError(f"{brief(value)} is not a card: choose from {', '.join(Card)}")
    return card


def may_mean_a_card(value: object) -> bool:
    """Tell whether a value is a card, or the start of one's name."""
    return isinstance(value, str) and any(_squeezed(card).startswith(_squeezed(value) or " ") for card in Card)


def read_cards(value: object) -> tuple[Card, ...]:
    """Return the cards of a list."""
    if isinstance(value, dict) or not is_list(value):
        raise ArgumentError(f"expected a list of cards, not {brief(value)}")
    return tuple(map(read_card, value))


def read_any_cells(cells: Move | CellsLike) -> tuple[Cell, ...]:
    """Return one cell, those of a list or a text, or those that a move covers."""
    if isinstance(cells, Move):
        return cells.cells
    return tuple(map(read_cell, read_list(cell_items(cells), "expected a cell or a list of cells")))


def read_action(game: BaseGame, value: MoveLike) -> Action:
    """Return the action that a value stands for, whether or not it is due.

    Raises:
        InvalidMoveError: It is no action of this game.
        IllegalMoveError: It is a pass, or names cells that form no piece or hold none to lift.
    """
    if isinstance(value, Card | Resignation):
        return value
    if isinstance(value, Color):
        return read_color(value, len(game.rules.colors), error=InvalidMoveError)
    if isinstance(value, Lift):
        return Lift(read_color(value.color, error=InvalidMoveError), game.rules.move(value.move))
    if is_pass(value):
        raise IllegalMoveError("there is no passing in a game with cards", Reason.CANNOT_PASS)
    if not isinstance(value, str):
        return game.rules.move(value)
    if (word := _WORDS.get(_squeezed(value))) is not None:
        return read_action(game, word)
    first, *rest = value.split(maxsplit=1) or [""]
    if first.lower() == "lift":
        return _read_lift(game, "".join(rest))
    try:
        return game.rules.move(value)
    except (InvalidMoveError, IllegalMoveError) as error:
        if point_to_find(game, value, error) or isinstance(error, IllegalMoveError) or not game.has_hidden_cards:
            raise
        raise InvalidMoveError(
            f"{brief(value)} is not an action: write a card like 'wild', a color like 'red', "
            "a placement like 'a20,b20' or a piece to take like 'lift a20'"
        ) from None


def point_to_find(game: BaseGame, words: object, error: ValueError) -> bool:
    """If words that are no move begin with a piece's name, as "X e10" does, say so in their error and return True."""
    first = next(iter(words.split(maxsplit=1)), "") if isinstance(words, str) else ""
    pieces = game.rules.pieces
    if first not in pieces or (first.islower() and first in game.rules.board):  # type: ignore[comparison-overlap]
        return False
    error.args = (
        f"{brief(words)} is not a move: write all its cells, like 'a20,b20'. "
        f"To get the legal moves of the piece {pieces[first]} that match, call find({brief(words)})",
    )
    return True


def _read_lift(game: BaseGame, text: str) -> Lift:
    """Some of a piece's cells are enough to name it."""
    if not text:
        raise InvalidMoveError("'lift' needs a cell of the piece to take, as in 'lift a20'")
    cells = read_cells(text)
    for color, move in game.placed:
        if set(cells) <= set(move.cells):
            return Lift(color, move)
    raise IllegalMoveError(f"no single piece covers {brief(','.join(cells))}", Reason.CANNOT_LIFT, cells)
