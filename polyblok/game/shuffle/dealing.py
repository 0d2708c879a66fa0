"""Decides where the cards lie: at the start, in a position set up, and in a copy dealt afresh."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from polyblok._base.actions import CARDS, Card, Phase
from polyblok._base.arguments import read_count
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, brief
from polyblok._core.cards.position import shuffled
from polyblok._core.move import Move
from polyblok.game.notation import read_cards
from polyblok.game.shuffle.state import Cards, ShuffleState, decks, hand_count, holder, holder_name
from polyblok.rules import Rules

HAND_SIZE = 2
FIRST_STREAM = 1  # of a seed's random numbers; stream 0 scatters the obstacles

BySeat: TypeAlias = Mapping[Any, Iterable[Card | str]] | Sequence[Iterable[Card | str]]
"""Cards for each seat in order, or a mapping from some seats to their cards."""


def opening(rules: Rules, seed: int) -> ShuffleState:
    """Shuffle each pile. Nobody holds a card yet."""
    piles = tuple([tuple(shuffled(deck, seed, stream)) for stream, deck in enumerate(decks(rules), FIRST_STREAM)])
    return ShuffleState(rules.first, None, ((),) * hand_count(rules), piles, ((),) * len(piles))


def arranged(
    rules: Rules, placed: Sequence[tuple[Color, Move]], turn: Color, hands: BySeat, piles: BySeat, seed: int
) -> ShuffleState:
    """Put the given cards in place, and deal the others. See `ShuffleGame.from_position`."""
    all_decks = decks(rules)
    held, stacked = _by_seat(hands, "hands", hand_count(rules)), _by_seat(piles, "piles", len(all_decks))
    last = {color: move for color, move in placed if color in rules.colors}
    discards = {}
    for index, deck in enumerate(all_decks):
        given = Counter(held.get(index, ()) + stacked.get(index, ()))
        for card in given - Counter(deck):
            raise ArgumentError(
                f"{holder_name(rules, index)} is given {given[card]} {card} cards, but its deck has {deck.count(card)}"
            )
        rest = tuple((Counter(deck) - given).elements())
        if index in stacked:
            discards[index] = rest
        else:
            stacked[index] = tuple(shuffled(rest, seed, FIRST_STREAM + index))
        if index not in held and index < hand_count(rules) and any(holder(rules, color) == index for color in last):
            held[index], stacked[index] = stacked[index][:HAND_SIZE], stacked[index][HAND_SIZE:]
    return ShuffleState(
        turn,
        None,
        hands=tuple(held.get(seat, ()) for seat in range(hand_count(rules))),
        piles=tuple(stacked[index] for index in range(len(all_decks))),
        discards=tuple(discards.get(index, ()) for index in range(len(all_decks))),
        opened=tuple(last),
        single_last=tuple(color for color, move in last.items() if move.size == 1),
        shared_seat=sum(color is rules.shared for color, _ in placed) % len(rules.seats),
    )


def hands_to_try(rules: Rules, turn: Color | None) -> Iterator[BySeat]:
    """Yield no set hand, and then those with which a color that has no plain move could be on turn."""
    yield ()
    if turn is not None and (index := holder(rules, turn)) < hand_count(rules):
        yield {index: [card for card in (Card.WILD, Card.EDGE_TO_EDGE) if card in decks(rules)[index]]}


def _by_seat(value: object, name: str, count: int) -> dict[int, Cards]:
    if isinstance(value, str) or not isinstance(value, Mapping | Sequence):
        raise ArgumentError(f"{name} must map seats to lists of cards, not be {brief(value)}")
    pairs = value.items() if isinstance(value, Mapping) else enumerate(value)
    return {read_count(seat, f"a seat in {name}", 0, count - 1): read_cards(cards) for seat, cards in pairs}


def redealt(
    rules: Rules, state: ShuffleState, seat: int | None, is_deciding: bool, seed: int, attempt: int
) -> ShuffleState:
    """Shuffle the cards that a seat has not seen among the places where they may be.

    They are sorted first, so that nothing of their true order or places is left in the outcome.
    """
    hands, piles, drawn = list(state.hands), [], state.drawn
    turns_holder = state.turn and holder(rules, state.turn)
    for index, pile in enumerate(state.piles):
        on_turn = index == turns_holder
        sees_hand = index == seat or (on_turn and is_deciding)
        secret_hand = hands[index] if index < len(hands) and not sees_hand else ()
        secret_draw = drawn if on_turn and state.phase is Phase.PICK and not is_deciding else ()
        buried_by = state.buried_by[index] if state.buried_by else ()
        top = len(pile) - len(buried_by)
        bottom = list(zip(pile[top:], buried_by, strict=True))
        unseen = [*secret_hand, *secret_draw, *pile[:top], *[card for card, by in bottom if by != seat]]
        fresh = shuffled(sorted(unseen, key=CARDS.index), seed, attempt * len(state.piles) + index)
        if secret_hand:
            hands[index] = tuple(fresh.pop() for _ in secret_hand)
        if secret_draw:
            drawn = tuple(fresh.pop() for _ in secret_draw)
        dealt = reversed(fresh)
        piles.append((*islice(dealt, top), *[card if by == seat else next(dealt) for card, by in bottom]))
    return state._replace(hands=tuple(hands), piles=tuple(piles), drawn=drawn)
