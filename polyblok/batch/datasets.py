"""Played games as training data."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polyblok._base.arguments import check_callback, is_list
from polyblok._base.errors import ArgumentError, PolyblokError, brief
from polyblok.batch.games import Batch
from polyblok.batch.logs import read_game_of
from polyblok.game.base import BaseGame, read_game
from polyblok.game.create import replayed_under
from polyblok.rules import Rules
from polyblok.sgf import Record


class Dataset(NamedTuple):
    """Arrays with an entry for each decision of some games, in order. A resignation has none.

    Attributes:
        rows: `uint8`: the position before the move, for `Batch.unpack`.
        actions: `int64`: the number of the move, pass or decision about cards. See `action_count`.
        players: `int64`: the seat that chose it.
        scores: `int32`, by seat: the last scores of its game.
        rewards: `float32`, by seat: the `rewards` of its game's result, or zeros if it has none.
        ended: `bool`: whether its game has a result.
        games: `int64`: which of the games it is from, counted from 0.
    """

    rows: NDArray[np.uint8]
    actions: NDArray[np.int64]
    players: NDArray[np.int64]
    scores: NDArray[np.int32]
    rewards: NDArray[np.float32]
    ended: NDArray[np.bool]
    games: NDArray[np.int64]


def dataset(
    games: Iterable[BaseGame | Record],
    rules: Rules | str | None = None,
    on_error: Callable[[PolyblokError], object] | None = None,
) -> Dataset:
    """Return every position of some games, packed, with the move played and how the game ended.

    Args:
        games: Games, or records, of which the main line counts. They are read one at a time.
        rules: Replay the games under these. By default all must have the rules of the first.
        on_error: Called with the error of each unusable game, which is then skipped. By default it is raised. Its
            message numbers the games from 1.
    """
    if not is_list(games):
        raise ArgumentError(f"expected a list of games or records, not {brief(games)}")
    check_callback(on_error, "on_error")
    batch, parts = None if rules is None else Batch(rules, 1), []
    for number, given in enumerate(games):
        try:
            game = given.game() if isinstance(given, Record) else read_game(given)
            batch = batch or Batch(game.rules, 1)
            if rules is not None and game.rules is not batch.rules:
                game = replayed_under(batch.rules, game)
            parts.append(_part(batch, read_game_of(batch.rules, game, "the first game's"), number))
        except PolyblokError as error:
            error.args = (f"game {number + 1}: {error}",)
            if on_error is None:
                raise
            on_error(error)
    if batch is None:
        raise ArgumentError("there are no games: give at least one, or the rules")
    return Dataset(*map(np.concatenate, zip(*parts or [_part(batch, batch.game(0), 0)], strict=True)))


def _part(batch: Batch, game: BaseGame, number: int) -> Dataset:
    rows, actions, players = batch._rows.pack_history(game)
    count, result = len(rows), game.result()
    by_seat = count, len(batch.rules.seats)
    return Dataset(
        rows,
        actions,
        players,
        np.full(by_seat, game.scores(), np.int32),
        np.full(by_seat, result.rewards if result else 0, np.float32),
        np.full(count, result is not None),
        np.full(count, number, np.int64),
    )
