"""What one seat may know of a game."""

from __future__ import annotations

from dataclasses import dataclass

from polyblok._base.actions import Card, Lift, Phase
from polyblok._base.color import Color
from polyblok._core.move import Move


@dataclass(frozen=True)
class View:
    """A snapshot for one seat. It holds no other hand, no pile's order and no link to the game.

    Piles and discards are by seat, and a shared color's come last. In a game without cards all are empty.

    Attributes:
        seat: Whose view it is, or None for a spectator's.
        hand: That seat's cards.
        drawn: The card turned up for a shared color, or those that this seat is picking from after Draw 2.
        hand_sizes: How many cards each seat holds, and then the shared color if it holds a hand.
        pile_sizes: How many cards are in each pile.
        discards: The cards played from each pile, oldest first.
        placed: The pieces on the board.
        turn: The color to move. This and the next attributes are as in `BaseGame`.
        player: The seat to move.
        phase: The kind of decision to make now.
        direction: 1, or -1 while play is reversed.
        card: The card in effect.
        declared: The color that a Wild has declared.
        lifted: The piece that Warp or Recycle has taken.
        skipped: The color that lost the turn before this one.
        resigned: The seats that have resigned.
        shared_hand: The shared color's cards, if it holds a hand and this seat is playing it now.
    """

    __module__ = "polyblok"

    seat: int | None
    hand: tuple[Card, ...]
    drawn: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    discards: tuple[tuple[Card, ...], ...]
    placed: tuple[tuple[Color, Move], ...]
    turn: Color | None
    player: int | None
    phase: Phase | None
    direction: int
    card: Card | None
    declared: Color | None
    lifted: Lift | None
    skipped: Color | None
    resigned: tuple[int, ...] = ()
    shared_hand: tuple[Card, ...] = ()
