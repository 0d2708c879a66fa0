"""Why an action is refused or typed words mean none, with no word of a hidden card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from types import EllipsisType

from polyblok._base.actions import Phase, Resignation
from polyblok._base.cells import Cell
from polyblok._base.errors import Reason
from polyblok.game.base import BaseGame, read_seat
from polyblok.game.find import Query, action_text, read_query
from polyblok.game.notation import may_mean_a_card
from polyblok.game.reasons import first_pieces, name_first_pieces
from polyblok.kit import turns
from polyblok.kit.arguments import copy_of
from polyblok.kit.data import Refusal
from polyblok.kit.names import name
from polyblok.rules.actions import MoveLike

NOT_YOUR_TURN = "it is not your turn"
_RULES = {
    Reason.OFF_BOARD: "The whole piece must lie on the board.",
    Reason.NOT_A_PIECE: "No piece has that shape.",
    Reason.PIECE_USED: "That piece is {where}.",
    Reason.NOT_FIRST_PIECE: "The first piece must be {first_piece}.",
    Reason.OVERLAP: "Pieces cannot overlap.",
    Reason.OWN_EDGE: "The piece cannot share an edge with {judge}.",
    Reason.MISSES_START: "The first piece must cover {start}.",
    Reason.NO_CORNER: "The piece must touch {judge} at {contact}.",
}


def explain(game: BaseGame, move: MoveLike, *, seat: int | EllipsisType | None = ...) -> Refusal | None:
    """Return why the game refuses a move or any other action, or None if it is legal.

    Args:
        game: Any game.
        move: What `push` would be given.
        seat: The seat that asks, or None for a spectator. Out of turn, every action except its own resignation is
            refused as "not_your_turn". If it is omitted, the answer is for the seat to move, but a card from a hand is
            always refused as "hidden_card".

    Raises:
        InvalidMoveError: It is not a move of this board at all.
    """
    game = copy_of(game)
    if secret := _explain_seat(game, seat, move):
        return secret
    refusal = game.explain(move)
    return None if refusal is None else refusal_data(game, refusal.reason, refusal.message, refusal.cells)


def _explain_seat(game: BaseGame, seat: int | EllipsisType | None, move: MoveLike) -> Refusal | None:
    """Return the refusal of whatever is not the asker's to do or to know. It looks at no hidden card."""
    if isinstance(seat, EllipsisType):
        if game.phase in (Phase.CARD, Phase.PICK) and may_mean_a_card(move) and not game.view(None).drawn:
            return refusal_data(game, Reason.HIDDEN_CARD, "the cards are hidden: say which seat asks", ())
        return None
    is_resignation = isinstance(move, Resignation)
    if read_seat(game, seat) == (move.seat if isinstance(move, Resignation) else game.player) or game.is_over:
        return None
    message = "a seat can resign only for itself" if is_resignation else NOT_YOUR_TURN
    return refusal_data(game, Reason.NOT_YOUR_TURN, message, ())


def refusal_data(game: BaseGame, reason: Reason, message: str, cells: Iterable[Cell]) -> Refusal:
    due = turns.due(game)
    if due is not None and reason in _RULES:
        rule = _RULES[reason].format(
            first_piece=name_first_pieces(game, game.placing),
            where="not in your hand" if game.rules.removed else "on the board already",
            judge=due.judged_as,
            start="a starting point" if game.rules.free_start else f"{due.judged_as}'s starting point",
            contact="an edge or a corner" if due.edges else "a corner",
        )
    else:
        rule = f"{message[0].upper()}{message[1:]}."
    return {"reason": name(reason), "message": message, "rule": rule, "cells": list(map(str, cells))}


def explain_words(game: BaseGame, words: str, *, seat: int | EllipsisType | None = ...) -> Refusal | None:
    """Return why `game.find(words)` finds nothing, or None if it finds something.

    For a piece and a cell, it gives the rule that most placements of the piece there would break. `seat` is as for
    `explain`.

    Raises:
        InvalidMoveError: The words name no action, piece or cell of this game.
    """
    game = copy_of(game)
    if secret := _explain_seat(game, seat, words):
        return secret
    if game.find(words):
        return None
    query = read_query(game, words)
    return explain(game, action_text(game, words), seat=seat) if query is None else _explain_query(game, query)


def _explain_query(game: BaseGame, query: Query) -> Refusal:
    board, piece, cells = game.rules.board, query.piece, query.cells
    if outside := [cell for cell in cells if cell not in board]:
        return refusal_data(game, Reason.OFF_BOARD, f"{outside[0]} is off the board", outside)
    if game.is_over:
        return refusal_data(game, Reason.GAME_OVER, "the game is over", ())
    if game.placing is None:
        if game.phase is Phase.LIFT:
            return refusal_data(game, Reason.CANNOT_LIFT, f"no such {piece} can be lifted", cells)
        return refusal_data(game, Reason.WRONG_PHASE, f"{game.turn} cannot place a piece yet", cells)
    if piece not in game.pieces_left(game.placing):
        lacks = f"has no {piece} left" if piece in game.rules.pieces_of(game.placing) else f"plays without {piece}"
        return refusal_data(game, Reason.PIECE_USED, f"{game.placing} {lacks}", ())
    if turns.is_opening(game) and piece not in (first_pieces(game) or [piece]):
        message = f"{game.placing} must open with {name_first_pieces(game, game.placing)}"
        return refusal_data(game, Reason.NOT_FIRST_PIECE, message, ())
    if not cells:
        return refusal_data(game, Reason.NO_PLACEMENT, f"{piece} fits nowhere now", ())
    cannot = f"{piece} cannot cover {' and '.join(cells)}"
    refusals = [refusal for move in _ways(game, query) if (refusal := explain(game, move))]
    if not refusals:
        return refusal_data(game, Reason.NO_PLACEMENT, cannot, cells)
    [(reason, _)] = Counter(refusal["reason"] for refusal in refusals).most_common(1)
    rule = next(refusal["rule"] for refusal in refusals if refusal["reason"] == reason)
    message = f"{cannot}: {rule[0].lower()}{rule[1:-1]}"
    return {"reason": reason, "message": message, "rule": rule, "cells": list(map(str, cells))}


def _ways(game: BaseGame, query: Query) -> Iterator[str]:
    """Each way to lay the piece on the empty board so that it covers the cells."""
    board, first = game.rules.board, query.cells[0]
    for shape in game.rules.pieces[query.piece].orientations:
        for at_x, at_y in shape.cells:
            points = [(first.x + x - at_x, first.y + y - at_y) for x, y in shape.cells]
            cells = [Cell(point) for point in points if point in board]
            fits = len(cells) == len(points) and shape._geometry.kind(at_x, at_y) is board._kind(first)
            if fits and set(query.cells) <= set(cells):
                yield ",".join(cells)
