"""A position from a saved game, with the whole game and what the file says about it."""

from __future__ import annotations

import os
from contextlib import nullcontext
from dataclasses import dataclass

from polyblok import files, sgf
from polyblok._base.errors import ArgumentError
from polyblok._base.files import blamed
from polyblok.game import position_text
from polyblok.game.base import BaseGame
from polyblok.sgf.variants import Walkover


@dataclass(frozen=True)
class Opened:
    """A position from a file, and what the file says about it."""

    game: BaseGame
    move: int
    moves: int
    whole: BaseGame | sgf.Record  # with the moves after this position too
    games: int
    players: tuple[str | None, ...] = ()
    date: str | None = None
    result: str | None = None
    comment: str = ""
    rules_name: str | None = None
    walkover: Walkover | None = None  # only at the end of the game


def open_game(source: str, move: int | None = None, number: int = 1, seed: int = 0) -> Opened:
    """Return the game with this number, from 1, at its end or after so many moves.

    Args:
        source: A position text, or a file whose contents tell its format.
        move: By default the last.
        number: Of a record's games, or of a file's position texts.
        seed: The random seed for the cards, which a position text does not store.
    """
    is_text = position_text.is_position_text(source) and not os.path.exists(source)
    with nullcontext() if is_text else blamed(source):
        found = [files.Listed(1, source)] if is_text else files.entries(files.read_file(source))
        if isinstance(entry := files.pick(found, number, source), sgf.Record):
            return _from_record(entry, move, len(found))
        return _from_game(files.game_of(entry, seed), move, len(found))


def _from_game(whole: BaseGame, move: int | None, games: int) -> Opened:
    game, moves = whole.copy(), len(whole.history)
    move = _read_move(move, moves)
    for _ in range(moves - move):
        game.pop()
    return Opened(game, move, moves, whole, games)


def _from_record(record: sgf.Record, move: int | None, games: int) -> Opened:
    played = [node for node in record.main_line() if node.move]
    move = _read_move(move, len(played))
    is_end = move == len(played)
    return Opened(
        record.game(None if is_end else move),
        move,
        len(played),
        record,
        games,
        players=record.players,
        date=record.date,
        result=record.result,
        comment="\n".join(node.comment for node in record._nodes_of(move) if node.comment),
        rules_name=record._line("RU"),
        walkover=record._walkover if is_end else None,
    )


def _read_move(move: int | None, moves: int) -> int:
    if move is not None and move > moves:
        raise ArgumentError(f"there is no move {move}: the game has {moves}")
    return moves if move is None else move
