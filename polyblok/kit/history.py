"""What happened in a game, as one seat saw it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from polyblok._base.actions import Card, Lift, Phase, Resignation
from polyblok._base.arguments import read_count
from polyblok._base.color import Color, label
from polyblok._base.typed import TypedDict
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_seat
from polyblok.kit import turns
from polyblok.kit.arguments import copy_of
from polyblok.kit.data import PlacedPiece
from polyblok.kit.names import CardName, ColorName, name
from polyblok.kit.prompts import ending, has_no_effect
from polyblok.kit.state import placed_piece
from polyblok.rules.actions import Action

EventKind: TypeAlias = Literal[
    "place",
    "pass",
    "play",
    "no_effect",
    "draw",
    "turn_up",
    "bury",
    "reverse",
    "declare",
    "lift",
    "relocate",
    "no_room",
    "lose_turn",
    "out",
    "back",
    "resign",
    "end",
]


class Event(TypedDict):
    """One thing that happened. A field that its kind does not use is None or empty.

    Attributes:
        step: The number of the decision that caused it, from 1. The last one seen is the next call's `since`.
        kind: What happened. The manual's page on front ends lists the kinds.
        text: A sentence, like a refusal's `message`. It begins with `color`, if there is one.
        color: The color that acted, or that it happened to.
        seat: The seat that acted; None for what only followed, such as a lost turn.
        piece: The piece placed, lifted or put down again. Its `owner` is not `color` under Warp.
        origin: Where Warp's piece lay before it was put down again.
        cards: The cards played, drawn or put under the pile, with None for each that is hidden.
        declared: The color named for a Wild.
    """

    step: int
    kind: EventKind
    text: str
    color: ColorName | None
    seat: int | None
    piece: PlacedPiece | None
    origin: PlacedPiece | None
    cards: list[CardName | None]
    declared: ColorName | None


def events(game: BaseGame, since: int = 0, seat: int | None = None) -> list[Event]:
    """List what has happened, oldest first, with no card that a seat has not seen. It is safe to send to that seat.

    Args:
        game: Any game.
        since: Leave out this many decisions: `len(game.history)` as it was at the last call.
        seat: Whose cards to name. None is a spectator.
    """
    game = copy_of(game)
    history, since, seat = game.history, read_count(since, "since"), read_seat(game, seat)
    steps, after = [], game
    for number in range(len(history), since, -1):
        before = after.copy()
        before.pop()
        steps.append(list(_Step(number, *history[number - 1], before, after, seat).events()))
        after = before
    return [event for step in reversed(steps) for event in step]


@dataclass(frozen=True)
class _Step:
    """One decision, and the game on both sides of it. Cards are read from the viewer's `View` alone."""

    number: int
    color: Color
    action: Action
    before: BaseGame
    after: BaseGame
    viewer: int | None

    def events(self) -> Iterator[Event]:
        before, after = self.before, self.after
        if isinstance(self.action, Resignation):
            yield from self._resignation(self.action.seat)
            turn_is_over = after.card is None and (before.card is not None or before.turn is not after.turn)
        else:
            yield from self._decision()
            if turn_is_over := after.card is None:
                yield from self._no_room()
        if turn_is_over:
            yield from self._draw() if after.has_hidden_cards else ()
            yield from self._out_and_back()
            yield from self._next_turn()

    def _resignation(self, seat: int) -> Iterator[Event]:
        lifted = self.before.lifted
        yield self._act("resign", "") | {"text": f"{label(self.before.rules.seats[seat])} resigns"}
        if lifted is not None and lifted in self.after.placed:
            piece, words = self._piece(*lifted), f"gets its {lifted.move.piece} back on {lifted.move}"
            yield self._event("relocate", lifted.color, words) | {"piece": piece, "origin": piece}

    def _decision(self) -> Iterator[Event]:
        action, before = self.action, self.before
        if isinstance(action, Card):
            yield from self._card(action)
        elif isinstance(action, Color):
            yield self._act("declare", f"declares {action}") | {"declared": name(action)}
        elif isinstance(action, Lift):
            whose = "its" if action.color is self.color else f"{action.color}'s"
            verb = "lifts" if before.card is Card.WARP else "takes back"
            event = self._act("lift", f"{verb} {whose} {action.move.piece} from {action.move}")
            yield event | {"piece": self._piece(*action)}
        elif not isinstance(action, Move):
            yield self._act("pass", "passes")
        elif before.phase is Phase.RELOCATE and before.lifted is not None:
            event = self._act("relocate", f"moves {before.lifted.color}'s {action.piece} to {action}")
            yield event | {"piece": self._piece(before.lifted.color, action), "origin": self._piece(*before.lifted)}
        else:
            event = self._act("place", f"places {action.piece} on {action}")
            yield event | {"piece": self._piece(self.color, action)}

    def _no_room(self) -> Iterator[Event]:
        """The turn has ended although a piece was still to be placed."""
        before = self.before
        if before.phase in (Phase.LIFT, Phase.RELOCATE):
            yield self._act("no_room", "has no room for a piece")
        elif before.card is Card.DOUBLE_PLAY and not before.is_second_piece and self.after.pieces_left(self.color):
            yield self._act("no_room", "has no room for a second piece")

    def _card(self, card: Card) -> Iterator[Event]:
        yield self._act("play", f"plays {card.label}", [card])
        if others := _without(turns.drawn(self.before, self.viewer), card):
            yield self._act("bury", f"puts {_listed(others)} under the pile", others)
        if has_no_effect(card, self.after.phase):
            lack = "card to draw" if card is Card.DRAW_2 else "piece to lift"
            yield self._act("no_effect", f"has no {lack}, so {card.label} has no effect", [card])
        elif card is Card.DRAW_2:
            drawn = turns.drawn(self.after, self.viewer)
            yield self._act("draw", f"draws {_listed(drawn)}", drawn)
        elif card is Card.REVERSE:
            yield self._act("reverse", "reverses the direction of play")

    def _draw(self) -> Iterator[Event]:
        old, new = self.before.view(self.viewer), self.after.view(self.viewer)
        if count := sum(new.hand_sizes) - sum(old.hand_sizes):
            cards: Sequence[Card | None] = list((Counter(new.hand) - Counter(old.hand)).elements()) or [None] * count
            yield self._event("draw", self.before.turn, f"draws {_listed(cards)}", cards) | {"seat": self.before.player}

    def _out_and_back(self) -> Iterator[Event]:
        """Whole turns are compared, since a piece that is lifted makes room for only a moment."""
        start = self.before.copy()
        while start.card is not None and start.history:
            start.pop()
        game, rules = self.after, self.after.rules
        was_out, is_out = turns.out(start), turns.out(game)
        for color in rules.colors:
            if rules.seat_of(color) in game.resigned or (color in was_out) == (color in is_out):
                continue
            if color in was_out:
                yield self._event("back", color, "can move again")
            elif not game.pieces_left(color):
                yield self._event("out", color, "has placed every piece")
            elif not game.is_over:
                is_last_round = rules.rounds is not None and game.round == rules.rounds
                yield self._event("out", color, "has no turn left" if is_last_round else "has no move")

    def _next_turn(self) -> Iterator[Event]:
        game = self.after
        if game.skipped is not None:
            yield self._event("lose_turn", game.skipped, "loses its turn")
        if game.is_over:
            yield self._event("end", None, ending(game))
        elif cards := game.view(None).drawn:
            yield self._event("turn_up", game.turn, f"turns up {_listed(cards)}", cards) | {"seat": game.player}

    def _act(self, kind: EventKind, words: str, cards: Sequence[Card | None] = ()) -> Event:
        seat = self.before.rules.seat_of(self.color)
        return self._event(kind, self.color, words, cards) | {"seat": self.before.player if seat is None else seat}

    def _event(self, kind: EventKind, color: Color | None, words: str, cards: Sequence[Card | None] = ()) -> Event:
        return {
            "step": self.number,
            "kind": kind,
            "text": words if color is None else f"{color} {words}",
            "color": name(color),
            "seat": None,
            "piece": None,
            "origin": None,
            "cards": [name(card) for card in cards],
            "declared": None,
        }

    def _piece(self, color: Color, move: Move) -> PlacedPiece:
        return placed_piece(self.after.rules, color, move)


def _without(cards: list[Card | None], played: Card) -> list[Card | None]:
    """The cards drawn, seen or hidden, less the one that was played."""
    return cards[:-1] if cards[-1:] == [played] else cards[1:]


def _listed(cards: Sequence[Card | None]) -> str:
    labels = [card.label for card in cards if card is not None]
    return " and ".join(labels) or ("a card" if len(cards) == 1 else f"{len(cards)} cards")
