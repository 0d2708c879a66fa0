"""Every error that polyblok raises, and the reasons why a move is refused."""

from __future__ import annotations

import contextlib
import reprlib
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polyblok._base.cells import Cell


class Reason(StrEnum):
    """Why a move is refused. A reason equals its lower-case name: `Reason.OVERLAP == "overlap"`.

    A placement that breaks several rules gets the first of these that applies: `off_board`, `not_a_piece`,
    `game_over`, `piece_used`, `overlap`, `resigned`, `no_turn_left`, `not_first_piece`, `misses_start`, `own_edge`
    and `no_corner`.
    """

    __module__ = "polyblok"

    OFF_BOARD = "off_board"
    """A cell is outside the board, or is a hole."""
    NOT_A_PIECE = "not_a_piece"
    """The cells form no piece of the set."""
    PIECE_USED = "piece_used"
    """The color has no such piece left."""
    OVERLAP = "overlap"
    """A cell is already covered."""
    OWN_EDGE = "own_edge"
    """The piece shares an edge with its own color."""
    MISSES_START = "misses_start"
    """A first piece does not cover a start cell."""
    NO_CORNER = "no_corner"
    """The piece does not touch its own color."""
    GAME_OVER = "game_over"
    """The game has ended."""
    CANNOT_PASS = "cannot_pass"
    """The rules have no passing, or the color must first place its required first piece."""
    RESIGNED = "resigned"
    """The color's seat has resigned."""
    NOT_FIRST_PIECE = "not_first_piece"
    """The rules require another first piece."""
    NO_TURN_LEFT = "no_turn_left"
    """The color has had its turn in the last round."""
    NOT_YOUR_TURN = "not_your_turn"
    """Another seat is to move. Only the kit gives this reason, when it is given a `seat`."""
    WRONG_PHASE = "wrong_phase"
    """With cards: another kind of decision comes next."""
    HIDDEN_CARD = "hidden_card"
    """With cards: the kit was given no `seat`, so it does not say whether the card is held."""
    CARD_NOT_HELD = "card_not_held"
    """With cards: the card is not in the hand, or not among those drawn."""
    NO_PLACEMENT = "no_placement"
    """With cards: the card or color leads to no placement, or Warp's piece fits nowhere else."""
    CANNOT_LIFT = "cannot_lift"
    """With cards: no such piece is there, or this card may not take it."""
    WRONG_PIECE = "wrong_piece"
    """With cards: Warp must put down the piece that it lifted."""
    SAME_CELLS = "same_cells"
    """With cards: the lifted piece cannot go back on the same cells."""


class PolyblokError(Exception):
    """The base of every error that polyblok raises.

    `ArgumentError`, `FormatError`, `IllegalMoveError`, `InvalidMoveError` and `RulesError` are also `ValueError`s.
    `EmptyHistoryError` is also an `IndexError`.
    """

    __module__ = "polyblok"


class ArgumentError(PolyblokError, ValueError):
    """An argument is invalid, such as a color that the game lacks or a negative depth."""

    __module__ = "polyblok"


class RulesError(PolyblokError, ValueError):
    """A board, piece or rule set is unknown, exceeds a limit or cannot be played."""

    __module__ = "polyblok"


class FormatError(PolyblokError, ValueError):
    """Saved data is damaged, is something else, or comes from a later version."""

    __module__ = "polyblok"


class SkippedWarning(UserWarning):
    """A part of a file was left out, and the rest was used."""


class EmptyHistoryError(PolyblokError, IndexError):
    """There is no move to take back."""

    __module__ = "polyblok"


class InvalidMoveError(PolyblokError, ValueError):
    """The value is not a move at all: unreadable text, an id out of range, a move of another board."""

    __module__ = "polyblok"


class IllegalMoveError(PolyblokError, ValueError):
    """The rules refuse a move.

    Attributes:
        reason: The rule that the move breaks.
        cells: The cells at fault.
    """

    __module__ = "polyblok"

    def __init__(self, message: str, reason: Reason, cells: tuple[Cell, ...] = ()) -> None:
        super().__init__(message)
        self.reason = reason
        self.cells = cells

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason, self.cells), self.__dict__


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return "a huge int" if x.bit_length() > 2000 else super().repr_int(x, level)  # Python may refuse to print it.


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60


def brief(value: object) -> str:
    """Show a caller's value in a message: on one line, and short however large the value is."""
    return " ".join(_BRIEF.repr(value).splitlines())


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """Return " (did you mean 'komi'?)" for a word that is close to one of the choices, and else nothing."""
    import difflib

    spelled = {str(choice).lower(): choice for choice in choices}
    close = difflib.get_close_matches(word[:60].strip().lower(), spelled, 1) if isinstance(word, str) else []
    return f" (did you mean '{spelled[close[0]]}'?)" if close else ""


class MissingExtraError(PolyblokError, ImportError):
    """Callers may expect either base."""


@contextlib.contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Surround the imports of an extra's packages, so that a missing one gives an error that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{feature} needs the extra '{extra}': pip install 'polyblok[{extra}]'") from error


IS_PYODIDE = sys.platform == "emscripten"


def refuse_on_pyodide(feature: str, need: str) -> None:
    """Raise an error where Python has no "processes" and no "threads"."""
    if IS_PYODIDE:
        raise PolyblokError(f"{feature} needs {need}, and Pyodide has none")
