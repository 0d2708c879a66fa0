"""What arrays hold: an observation, as _core/c/batch/planes.h and observation.h write it, and the move ids."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyblok._core.batch import layouts
from polyblok.game.base import BaseGame
from polyblok.game.plain import read_plain_game
from polyblok.rules import Rules, get


def plane_names(rules: Rules | str) -> tuple[str, ...]:
    """Return what each plane of an observation holds. `Batch.boards` has those up to `free`.

    A number counts colors in the order of play from the one to move, which is 0.

    - `cells 0`, ...: the cells that the color covers.
    - `corners 0`, ...: the free cells that touch it at a corner only, or its free start cells before it has a piece.
    - `free`: the cells that nothing covers. Holes, obstacles and whatever is off the board are not free.
    - `hand F`, ...: the mover's copies of a piece, all over the plane.
    - Whatever `state_names` lists after `resigned`, each all over its plane and at most 127.
    """
    rules = get(rules)
    hand = [f"hand {piece}" for piece in rules.pieces]
    return (*_by_color(rules, "cells"), *_by_color(rules, "corners"), "free", *hand, *_settings(rules))


def state_names(rules: Rules | str) -> tuple[str, ...]:
    """Return what each number of a state holds: all that the boards and the hands leave out.

    After `over`, a number in a name counts colors in the order of play from the one to move, which is 0.

    - `color blue`, ... and `seat 0`, ...: 1 for the color to move, and for the seat that decides.
    - `over`: 1 if the game has ended.
    - `bonus 0`, ...: 1 if the color's points include the bonus for placing the one-cell piece last.
    - `resigned 0`, ...: 1 if the color's seat has resigned.
    - `side 0`, ...: 1 if the color counts for the seat that decides. Only with a shared color, or where several
      colors score together.
    - `passed 0`, ...: 1 if the color has passed since the last placement. Only where passes can end the game.
    - `rounds left`: the present one included. Only with a limit.
    - `first piece F`, ...: 1 for the piece that every color opens with. Only where it is drawn.
    """
    rules = get(rules)
    viewer = [*(f"color {color}" for color in rules.colors), *(f"seat {seat}" for seat in range(len(rules.seats)))]
    return (*viewer, "over", *_by_color(rules, "bonus"), *_by_color(rules, "resigned"), *_settings(rules))


def _by_color(rules: Rules, kind: str) -> list[str]:
    return [f"{kind} {offset}" for offset in range(len(rules.colors))]


def _settings(rules: Rules) -> list[str]:
    names = []
    if rules.shared is not None or any(len(side) > 1 for side in rules.sides):
        names += _by_color(rules, "side")
    if rules.rounds:
        names.append("rounds left")
    elif rules.passing:
        names += _by_color(rules, "passed")
    if len(rules._first_pieces) > 1:
        names += [f"first piece {piece}" for piece in rules._first_pieces]
    return names


def observation(game: BaseGame) -> NDArray[np.uint8]:
    """Return a game's planes as a `Batch` gives them, so that a trained policy can play any `Game`.

    A finished game is shown from the side of the color that acted last.
    """
    return layouts.planes(game, *_viewer(game))


def compact_observation(game: BaseGame) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int16]]:
    """Return a game's row of `Batch.boards`, `hands` and `states`, from the same side as `observation`."""
    return layouts.compact(game, *_viewer(game), game.is_over)


def _viewer(game: BaseGame) -> tuple[int, int]:
    return layouts.viewer(read_plain_game(game, "an observation"))


class MoveTable(NamedTuple):
    """Arrays of `int32` with a row for each move id.

    Attributes:
        pieces: The index of the piece in `rules.pieces`.
        orientations: The index of the way it lies in the piece's `orientations`.
        cells: The cells covered, as `y * width + x` in rising order and padded with -1: shape
            `(moves, the size of the largest piece)`.
        shapes: The index of the way it lies among the orientations of all pieces, which are 91 in Classic.
        anchors: The first of its `cells`. A shape and an anchor tell a move from every other.
    """

    pieces: NDArray[np.int32]
    orientations: NDArray[np.int32]
    cells: NDArray[np.int32]
    shapes: NDArray[np.int32]
    anchors: NDArray[np.int32]


def move_table(rules: Rules | str) -> MoveTable:
    """Return the piece and the cells of every move id, to build a policy head from."""
    rules = get(rules)
    pieces, orientations, cells = layouts.placements(rules._tables)
    first_shapes = np.cumsum([0, *(len(piece.orientations) for piece in rules.pieces)], dtype=np.int32)
    cells = cells[:, : max(piece.size for piece in rules.pieces)].copy()
    return MoveTable(pieces, orientations, cells, first_shapes[pieces] + orientations, cells[:, 0].copy())


class PickledMoveTable(MoveTable):
    """Opens a pickle that has three columns. Version 2 gives the shapes afterwards, and version 1 has none."""

    def __new__(cls, pieces: NDArray[np.int32], orientations: NDArray[np.int32], cells: NDArray[np.int32]) -> Self:
        shapes = np.unique([pieces, orientations], axis=1, return_inverse=True)[1].astype(np.int32).ravel()
        return super().__new__(cls, pieces, orientations, cells, shapes, cells[:, 0].copy())

    def __setstate__(self, state: dict[str, NDArray[np.int32]]) -> None:
        self.shapes[:] = state["shapes"]

    def __reduce__(self) -> tuple[object, ...]:
        return MoveTable, tuple(self)
