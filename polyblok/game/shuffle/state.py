"""All that a Shuffle game holds besides its pieces, and its form in a saved game."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from polyblok._base.actions import Card, Lift, Phase
from polyblok._base.arguments import read_count
from polyblok._base.color import Color, label, read_color
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.wording import counted
from polyblok.game.notation import read_cards
from polyblok.game.saving import SAVED_GAME
from polyblok.rules import Rules

Value = TypeVar("Value")

Cards: TypeAlias = tuple[Card, ...]


class ShuffleState(NamedTuple):
    """What `CardPosition._get_state` gives and `CardGame._set_state` takes."""

    turn: Color | None
    phase: Phase | None
    hands: tuple[Cards, ...]  # by seat, and then the shared color's if it holds one
    piles: tuple[Cards, ...]  # by seat, and then the shared color's; top first
    discards: tuple[Cards, ...]  # as piles; oldest first
    drawn: Cards = ()  # by Draw 2, or turned up for the shared color
    direction: int = 1
    opened: tuple[Color, ...] = ()  # the colors that have had their first turn, which has no card
    single_last: tuple[Color, ...] = ()  # the colors whose last placement was a one-cell piece
    shared_seat: int = 0  # who takes the shared color's next turn
    skipped: Color | None = None
    card: Card | None = None
    declared: Color | None = None
    lifted: Lift | None = None
    second: bool = False  # the first piece of a Double Play is down
    buried_by: tuple[tuple[int, ...], ...] = ()  # as piles, or empty: the seats that put its last cards underneath
    resigned: tuple[int, ...] = ()  # seats
    turns: int = 0  # that have gone by; counted only under a round limit


def decks(rules: Rules) -> list[Cards]:
    """Return the unshuffled cards of each seat, and then of the shared color."""
    assert rules.deck is not None
    cards = rules.deck.cards
    return [cards * len(colors) for colors in rules.seats] + [cards] * (rules.shared is not None)


def hand_count(rules: Rules) -> int:
    """Return how many hands there are: one for each seat, and perhaps the shared color's."""
    assert rules.deck is not None
    return len(rules.seats) + rules.deck.shared_hand


def holder(rules: Rules, color: Color) -> int:
    """Return the index of the pile that a color draws from."""
    seat = rules.seat_of(color)
    return len(rules.seats) if seat is None else seat


def holder_name(rules: Rules, index: int) -> str:
    """Name a pile by its colors."""
    return label(rules.seats[index]) if index < len(rules.seats) else str(rules.shared)


def to_data(state: ShuffleState) -> dict[str, object]:
    """Return a state as JSON's values, without the fields that have their defaults."""

    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(plain, value))
        return value if value is None or type(value) in (int, bool) else str(value)

    usual = ShuffleState._field_defaults
    return {key: plain(value) for key, value in state._asdict().items() if key not in usual or value != usual[key]}


def from_data(rules: Rules, data: dict[str, Any]) -> ShuffleState:
    """Read what `to_data` wrote. `_set_state` checks that the fields of the turn fit together."""
    if unknown := data.keys() - ShuffleState._fields:
        raise ArgumentError(f"there is no field {brief(min(unknown))}")

    def color(key: str) -> Color | None:
        return None if data.get(key) is None else read_color(data[key], len(rules.colors))

    def colors(key: str) -> tuple[Color, ...]:
        return tuple(read_color(each, len(rules.colors)) for each in SAVED_GAME.field({key: [], **data}, key, list))

    def stacks(key: str, count: int) -> tuple[Cards, ...]:
        if len(SAVED_GAME.field(data, key, list)) != count:
            raise ArgumentError(f"'{key}' must be {counted(count, 'list')} of cards")
        return tuple(map(read_cards, data[key]))

    def one_of(key: str, values: list[Value]) -> Value:
        found = [value for value in values if value == data.get(key, values[0])]
        if not found:
            raise ArgumentError(f"'{key}' cannot be {brief(data[key])}")
        return found[0]

    lifted = None
    if data.get("lifted") is not None:
        if len(SAVED_GAME.field(data, "lifted", list)) != 2:
            raise ArgumentError("'lifted' must be a color and a move")
        lifted = Lift(read_color(data["lifted"][0], len(rules.colors)), rules.move(data["lifted"][1]))
    state = ShuffleState(
        turn=color("turn"),
        phase=one_of("phase", [None, *Phase]),
        hands=stacks("hands", hand_count(rules)),
        piles=stacks("piles", len(decks(rules))),
        discards=stacks("discards", len(decks(rules))),
        drawn=read_cards(data.get("drawn", ())),
        direction=one_of("direction", [1, -1]),
        opened=colors("opened"),
        single_last=colors("single_last"),
        shared_seat=read_count(data.get("shared_seat", 0), "'shared_seat'", 0, len(rules.seats) - 1),
        skipped=color("skipped"),
        card=one_of("card", [None, *Card]),
        declared=color("declared"),
        lifted=lifted,
        second=one_of("second", [False, True]),
        resigned=SAVED_GAME.items({"resigned": [], **data}, "resigned", int),
        turns=data.get("turns", 0),
    )
    if state.phase is None and state.turn is not None:
        raise ArgumentError("'phase' does not fit the rest of the turn")
    _check_cards(rules, state)
    return state._replace(buried_by=_read_buried_by(rules, state, data)) if "buried_by" in data else state


def _read_buried_by(rules: Rules, state: ShuffleState, data: dict[str, Any]) -> tuple[tuple[int, ...], ...]:
    lists = SAVED_GAME.field(data, "buried_by", list)
    if len(lists) != len(state.piles) or not all(
        isinstance(seats, list) and len(seats) <= len(pile) for seats, pile in zip(lists, state.piles, strict=True)
    ):
        raise ArgumentError("'buried_by' must list, for each pile, at most as many seats as it has cards")
    last = len(rules.seats) - 1
    return tuple(tuple(read_count(seat, "a seat in 'buried_by'", 0, last) for seat in seats) for seats in lists)


def _check_cards(rules: Rules, state: ShuffleState) -> None:
    for index, deck in enumerate(decks(rules)):
        cards = Counter(state.piles[index] + state.discards[index])
        if index < len(state.hands):
            cards.update(state.hands[index])
        if state.turn is not None and index == holder(rules, state.turn):
            cards.update(state.drawn)
        if cards != Counter(deck):
            raise ArgumentError(f"the cards of {holder_name(rules, index)} are not those of the rules' deck")
