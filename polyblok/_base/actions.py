"""The decisions other than placing a piece: those about cards, resigning and passing."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import TYPE_CHECKING, Final, NamedTuple

from polyblok._base.color import Color

if TYPE_CHECKING:
    from polyblok._core.move import Move


class Card(StrEnum):
    """A card. It equals its lower-case name, and pushing it plays it."""

    __module__ = "polyblok"

    SKIP = "skip"
    """The next color loses its turn."""
    REVERSE = "reverse"
    """The direction of play flips."""
    DRAW_2 = "draw_2"
    """Draw two cards, play one and put the other under the pile."""
    WILD = "wild"
    """Place this turn's piece as if it had a color of your choice."""
    DOUBLE_PLAY = "double_play"
    """Place two pieces."""
    EDGE_TO_EDGE = "edge_to_edge"
    """This turn's piece may share an edge with its own color."""
    WARP = "warp"
    """Move an opponent's piece before you place."""
    RECYCLE = "recycle"
    """Take one of your pieces back before you place."""

    @property
    def label(self) -> str:
        """Its name for people, such as "Edge to Edge". `push` takes that too."""
        return _FACES[self][0]

    @property
    def description(self) -> str:
        """What it does, as a sentence for the player who holds it."""
        return _FACES[self][1]


_FACES = {
    Card.SKIP: ("Skip", "The next color loses its turn."),
    Card.REVERSE: ("Reverse", "The direction of play flips."),
    Card.DRAW_2: ("Draw 2", "Draw two cards, play one, put the other under the pile."),
    Card.WILD: ("Wild", "Place your piece as if it had a color of your choice."),
    Card.DOUBLE_PLAY: ("Double Play", "Place two pieces."),
    Card.EDGE_TO_EDGE: ("Edge to Edge", "Your piece may share an edge with its color."),
    Card.WARP: ("Warp", "Move an opponent's piece, then place yours."),
    Card.RECYCLE: ("Recycle", "Take one of your pieces back, then place any."),
}


class Phase(StrEnum):
    """The kind of decision to make now. It equals its lower-case name."""

    __module__ = "polyblok"

    CARD = "card"
    """Play a `Card` from the hand, or the one turned up for a shared color."""
    PICK = "pick"
    """Play a `Card` of those that Draw 2 drew."""
    DECLARE = "declare"
    """Name the `Color` that the piece counts as, after a Wild."""
    LIFT = "lift"
    """Choose the piece for Warp or Recycle: a `Lift`."""
    RELOCATE = "relocate"
    """Put Warp's piece down again: a `Move`."""
    PLACE = "place"
    """Place a piece of the color to move: a `Move`."""


class Lift(NamedTuple):
    """Takes a piece off the board, for Warp or Recycle. Its text is like "lift a20,b20".

    Attributes:
        color: Whose piece it is.
        move: Where it lies.
    """

    color: Color
    move: Move

    def __str__(self) -> str:
        return f"lift {self.move}"


Lift.__module__ = "polyblok"

CARDS = tuple(Card)
PHASES = tuple(Phase)


@dataclass(frozen=True)
class Resignation:
    """What `game.resign(seat)` adds to the history.

    `push` takes it, so that a history can be replayed. `push` does not take it as text, because one player could then
    resign for another.

    Attributes:
        seat: The seat that resigns.
    """

    __module__ = "polyblok"

    seat: int

    def __str__(self) -> str:
        return f"resign {self.seat}"


class Pass(Enum):
    """The type of `PASS`."""

    __module__ = "polyblok"

    PASS = "pass"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return self.name


PASS: Final = Pass.PASS
"""The action that gives up a turn, if `game.can_pass`. Its text is "pass". It is never in `legal_moves()`."""


def is_pass(move: object) -> bool:
    """Tell whether a value is `PASS` or its text."""
    return move is PASS or (isinstance(move, str) and move.strip().lower() == PASS.value)
