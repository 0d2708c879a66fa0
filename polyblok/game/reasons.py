"""Puts into words why a move is refused, and finds the cells to blame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from polyblok._base.actions import Resignation
from polyblok._base.arguments import read_count
from polyblok._base.cells import Cell
from polyblok._base.color import Color, label
from polyblok._base.errors import IllegalMoveError, InvalidMoveError, Reason
from polyblok._core.move import Move
from polyblok.game import setup
from polyblok.rules.actions import MoveLike
from polyblok.rules.describing import listed

if TYPE_CHECKING:
    from polyblok.game.base import BaseGame


@dataclass(frozen=True)
class Explanation:
    """Why a move is refused.

    Attributes:
        reason: The rule that it breaks.
        cells: The cells to mark: those of the move that are at fault, or the start cells that it misses.
        message: A sentence for the player.
    """

    __module__ = "polyblok"

    reason: Reason
    cells: tuple[Cell, ...]
    message: str

    def error(self) -> IllegalMoveError:
        """Return the error that `push` raises for this move."""
        return IllegalMoveError(self.message, self.reason, self.cells)

    def __str__(self) -> str:
        return self.message


GAME_OVER = Explanation(Reason.GAME_OVER, (), "the game is over")
_MOST_STARTS_NAMED = 8


def first_pieces(game: BaseGame) -> tuple[str, ...]:
    """Return the pieces of which a color must open with one. Empty if any will do."""
    return game.rules._listed_first_pieces if game.first_piece is None else (game.first_piece,)


def name_first_pieces(game: BaseGame, color: Color | None = None) -> str:
    """With a color, leave out those that it plays without."""
    return _either([piece for piece in first_pieces(game) if color is None or piece in game.rules.pieces_of(color)])


def explain_pass(game: BaseGame, color: Color) -> Explanation | None:
    """Return why a color cannot pass in a running game, or None if it can."""
    if not game.rules.passing:
        cause = "in these rules a color must move if it can"
    elif game.rules.first_piece is not None and all(owner is not color for owner, _ in game.placed):
        cause = f"it must open with {name_first_pieces(game, color)}"
    else:
        return None
    return Explanation(Reason.CANNOT_PASS, (), f"{color} cannot pass: {cause}")


def explain_resignation(game: BaseGame, resignation: Resignation) -> Explanation | None:
    """Return why a seat cannot resign, or None if it can."""
    seat = read_count(resignation.seat, "seat", 0, len(game.rules.seats) - 1, error=InvalidMoveError)
    if game.is_over:
        return GAME_OVER
    if seat in game.resigned:
        return Explanation(Reason.RESIGNED, (), f"{label(game.rules.seats[seat])} has resigned already")
    return None


def explain_placement(
    game: BaseGame, color: Color, move: MoveLike, judged_as: Color | None = None, edges: bool = False
) -> Explanation | None:
    """Return why a color cannot make a placement, whoever's turn it is. See `Position._fault` for the options."""
    try:
        move = game.rules.move(move)
    except (InvalidMoveError, IllegalMoveError) as error:
        game._point_to_find(move, error)
        if isinstance(error, InvalidMoveError):
            raise
        return Explanation(error.reason, error.cells, str(error))
    reason = game._fault(color, move, judged_as, edges)
    return None if reason is None else spell_out(game, color, move, reason, judged_as, edges)


def spell_out(
    game: BaseGame, color: Color, move: Move, reason: Reason, judged_as: Color | None = None, edges: bool = False
) -> Explanation:
    """Spell out the reason that the core gave for refusing a placement."""
    judged_as = color if judged_as is None else judged_as
    cells = move.cells
    if reason is Reason.PIECE_USED:
        causes = {0: f"it plays without {move.piece}", 1: f"its {move.piece} is on the board already"}
        cause = causes.get(setup.copies_of(game.rules, color, move.piece), f"it has no {move.piece} left")
    elif reason is Reason.OVERLAP:
        cells = tuple(cell for cell in cells if game.color_at(cell) is not None)
        owner = game.color_at(cells[0])
        cause = f"{cells[0]} is covered by {owner if owner in game.rules.colors else 'an obstacle'}"
    elif reason is Reason.RESIGNED:
        cause = "its player has resigned"
    elif reason is Reason.NO_TURN_LEFT:
        cause = f"it has had its turn in round {game.rules.rounds}, the last"
    elif reason is Reason.NOT_FIRST_PIECE:
        cause = f"every color's first piece must be {name_first_pieces(game)}"
    elif reason is Reason.OWN_EDGE:
        neighbors = game.rules.board.edge_neighbors
        shared = {cell: near for cell in cells for near in neighbors(cell) if game.color_at(near) is judged_as}
        cells = tuple(shared)
        cause = f"{cells[0]} shares an edge with {judged_as}'s {shared[cells[0]]}"
    elif reason is Reason.MISSES_START:
        starts = game.rules.starts_of(judged_as)
        cells = tuple(cell for cell in starts if game.color_at(cell) is None) or starts
        cause = f"{judged_as}'s first piece must cover {_name_starts(game, starts, cells)}"
    else:
        cause = f"it must touch {judged_as} at {'an edge or ' if edges else ''}a corner"
    return Explanation(reason, cells, f"{color} cannot place {move.piece} on {move}: {cause}")


def _name_starts(game: BaseGame, starts: Sequence[Cell], free: Sequence[Cell]) -> str:
    if len(free) <= _MOST_STARTS_NAMED:
        return _either(free)
    if set(starts) == set(game.rules.board._border):
        return "a cell of the board's border"
    return f"one of {len(free)} start cells, such as {_either(free[:3])}"


def _either(names: Sequence[str]) -> str:
    return listed(names, "or") if names else ""
