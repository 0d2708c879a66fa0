"""How many of each Shuffle card a color has."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from polyblok._base.actions import Card as Card
from polyblok._base.arguments import read_count
from polyblok._base.errors import RulesError
from polyblok._core.compiled_rules import MAX_OF_A_CARD
from polyblok.rules.values import freeze, read_flag


@dataclass(frozen=True, kw_only=True)
class Deck:
    """How many of each card are in a color's pile, from 0 to 50. The defaults are the 14 of the boxed game.

    With `shared_hand`, a shared color holds a hand like any other, which only the seat playing it sees. Otherwise that
    seat turns up the top card of its pile.
    """

    skip: int = 1
    reverse: int = 1
    draw_2: int = 2
    wild: int = 2
    double_play: int = 2
    edge_to_edge: int = 2
    warp: int = 2
    recycle: int = 2
    shared_hand: bool = False

    def __post_init__(self) -> None:
        for card in Card:
            count = read_count(getattr(self, card), f"the number of {card} cards", 0, MAX_OF_A_CARD, error=RulesError)
            freeze(self, **{card.value: count})
        read_flag(self.shared_hand, "shared_hand")

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """One color's pile, unshuffled."""
        return tuple(card for card in Card for _ in range(getattr(self, card)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_deck, (*(getattr(self, card) for card in Card), self.shared_hand)


def _restore_deck(*values: Any) -> Deck:
    """Older pickles lack `shared_hand`."""
    return Deck(**dict(zip([*map(str, Card), "shared_hand"], values, strict=False)))
