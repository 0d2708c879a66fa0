"""What arrays hold: an observation, as _core/c/batch/observation.h writes it, and the move ids."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import CARDS, PHASES
from polyblok._core.batch import layouts
from polyblok.game.base import BaseGame, read_game, read_seat
from polyblok.rules import Rules, get


def plane_names(rules: Rules | str) -> tuple[str, ...]:
    """Return what each plane of an observation holds. `Batch.boards` has those up to `free`, and `lifted`.

    A number counts colors in the order of play from the one to move, which is 0.

    - `cells 0`, ...: the cells that the color covers.
    - `corners 0`, ...: the free cells that touch it at a corner only, or its free start cells before it has a piece.
    - `free`: the cells that nothing covers. Holes, obstacles and whatever is off the board are not free.
    - `hand F`, ...: the mover's copies of a piece, in every cell.
    - Whatever `state_names` lists after `resigned`, each in every cell of its plane and capped at 127.
    - With cards, before the state's numbers for the cards: `lifted`, the cells of the piece that this turn took off the
      board, and `hand 1 F`, ..., the other colors' copies of each piece.
    """
    rules = get(rules)
    hand = [f"hand {piece}" for piece in rules.pieces]
    names = [*_by_color(rules, "cells"), *_by_color(rules, "corners"), "free", *hand, *_settings(rules)]
    if has_cards(rules):
        others = [f"hand {offset} {piece}" for offset in range(1, len(rules.colors)) for piece in rules.pieces]
        names += ["lifted", *others, *_card_numbers(rules)]
    return tuple(names)


def board_names(rules: Rules) -> tuple[str, ...]:
    """Return the names of the planes that vary by cell."""
    names = plane_names(rules)
    return (*names[: names.index("free") + 1], *["lifted"] * has_cards(rules))


def has_cards(rules: Rules) -> bool:
    """Tell whether the layouts have a part for cards."""
    return layouts.sizes(rules._compiled)[1] > 0


def state_names(rules: Rules | str) -> tuple[str, ...]:
    """Return what each number of a state holds: all that the boards and the hands leave out.

    After `over`, a number in a name counts colors in the order of play from the one to move, which is 0.

    - `color blue`, ... and `seat 0`, ...: 1 for the color to move, and for the seat to move.
    - `over`: 1 if the game has ended.
    - `bonus 0`, ...: 1 if the color's points include the bonus for placing the one-cell piece last.
    - `resigned 0`, ...: 1 if the color's seat has resigned.
    - `side 0`, ...: 1 if the color counts for the seat to move. Only with a shared color, or where several colors score
      together.
    - `passed 0`, ...: 1 if the color has passed since the last placement. Only where passes can end the game.
    - `rounds left`: the present one included. Only with a limit.
    - `first piece F`, ...: 1 for the piece that every color opens with. Only if it is drawn at random.

    With cards, the contents of `game.view(seat)` follow. For cards, piles and discards, the numbers count seats from
    the observer.

    - `held wild`, ... and `drawn wild`, ...: the copies in the seat's hand, and among the drawn cards that it sees.
    - `cards held 0`, ...: the size of a seat's hand.
    - `pile 0` and `discarded 0 wild`, ...: the size of a seat's pile, and its discards. Then the same for `shared`.
    - `phase card`, ... and `card wild`, ...: 1 for the phase, and for the card in effect.
    - `turn 0`, `declared 0`, `lifted 0`, `skipped 0`, ...: 1 for the color that the game's property gives.
    - `reversed` and `second piece`: 1 while play is reversed, and when the first piece of a Double Play is down.
    - `held shared wild`, ... and `cards held shared`: the shared color's hand. Only where it has one.
    """
    rules = get(rules)
    viewer = [*(f"color {color}" for color in rules.colors), *(f"seat {seat}" for seat in range(len(rules.seats)))]
    colors = *_by_color(rules, "bonus"), *_by_color(rules, "resigned")
    return (*viewer, "over", *colors, *_settings(rules), *(_card_numbers(rules) if has_cards(rules) else ()))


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


def _card_numbers(rules: Rules) -> list[str]:
    def by_card(kind: str) -> list[str]:
        return [f"{kind} {card}" for card in CARDS]

    (_, piles, hands), seats = layouts.sizes(rules._compiled), range(len(rules.seats))
    names = [*by_card("held"), *by_card("drawn"), *(f"cards held {offset}" for offset in seats)]
    for pile in [*seats, "shared"][:piles]:
        names += [f"pile {pile}", *by_card(f"discarded {pile}")]
    names += [*(f"phase {phase}" for phase in PHASES), *by_card("card")]
    for kind in "turn", "declared", "lifted", "skipped":
        names += _by_color(rules, kind)
    names += ["reversed", "second piece"]
    return [*names, *by_card("held shared"), "cards held shared"] if hands > len(seats) else names


def observation(game: BaseGame, seat: int | None = None) -> NDArray[np.uint8]:
    """Return a game's planes as a `Batch` gives them, so that a trained policy can play any game. Cards stay hidden.

    Args:
        game: A finished one is shown from the viewpoint of the color that acted last.
        seat: Show it to this seat instead, from the viewpoint of its color that moves now or next.
    """
    return layouts.planes(game, *_viewer(game, seat))


def compact_observation(
    game: BaseGame, seat: int | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.int16]]:
    """Return a game's row of `Batch.boards`, `hands` and `states`, from the same viewpoint as `observation`."""
    return layouts.compact(game, *_viewer(game, seat), game.is_over)


def _viewer(game: BaseGame, seat: int | None) -> tuple[int, int]:
    seat = read_seat(read_game(game), seat)
    if seat is None or seat == game.player:
        return layouts.viewer(game)
    return min(game.rules.seats[seat], key=lambda own: (own - (game.turn or 0)) % len(game.rules.colors)), seat


class MoveTable(NamedTuple):
    """Arrays of `int32` with a row for each move id.

    Attributes:
        pieces: The index of the piece in `rules.pieces`.
        orientations: The index of the way it lies in the piece's `orientations`.
        cells: The cells covered, as `y * width + x` in rising order and padded with -1: shape
            `(moves, the size of the largest piece)`.
        shapes: The index of the way it lies among the orientations of all pieces, which are 91 in Classic.
        anchors: The first of its `cells`. A shape and an anchor together identify a move.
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
