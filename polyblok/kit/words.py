"""Why typed words mean no legal action."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from types import EllipsisType

from polyblok._base.actions import Phase
from polyblok._base.cells import Cell
from polyblok._base.errors import Reason
from polyblok.game.base import BaseGame, read_game
from polyblok.game.find import Query, action_text, read_query
from polyblok.kit import turns
from polyblok.kit.data import Refusal
from polyblok.kit.placing import explain, explain_seat, refusal_data


def explain_words(game: BaseGame, words: str, *, seat: int | EllipsisType | None = ...) -> Refusal | None:
    """Return why `game.find(words)` finds nothing, or None if it finds something.

    For a piece and a place, that is the rule which most ways to lay the piece there would break.
    `seat` is as for `explain`.

    Raises:
        InvalidMoveError: The words name no action, piece or cell of this game.
    """
    if secret := explain_seat(read_game(game), seat, words):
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
        return refusal_data(game, Reason.PIECE_USED, f"{game.placing} has no {piece} left", ())
    if turns.is_opening(game) and game.first_piece not in (None, piece):
        return refusal_data(game, Reason.NOT_FIRST_PIECE, f"{game.placing} must open with {game.first_piece}", ())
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
