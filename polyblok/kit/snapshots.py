"""All that one seat may see of a position, as one value."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from polyblok import text
from polyblok._base.actions import PASS
from polyblok._base.arguments import read_list
from polyblok._base.color import label
from polyblok._base.errors import ArgumentError, brief
from polyblok._base.typed import TypedDict
from polyblok.game.base import BaseGame
from polyblok.game.view import View
from polyblok.kit import placing, prompts, state, turns
from polyblok.kit.arguments import copy_of
from polyblok.kit.data import HandPiece, PlacedPiece, Standing
from polyblok.kit.names import CardName, ColorName, PhaseName, name
from polyblok.kit.prompts import Choice

Part: TypeAlias = Literal["polygons", "hands", "actions", "choices", "placements", "corners"]
_PARTS: tuple[Part, ...] = get_args(Part)


class SeatData(TypedDict):
    """A seat.

    Attributes:
        label: Its name, such as "blue+red".
        colors: The colors that it plays.
        side: The colors that count toward its score.
        lead: Its score minus its best rival's.
        komi: The points that it started with, which its score includes.
    """

    label: str
    colors: list[ColorName]
    side: list[ColorName]
    lead: int
    komi: int


class CardFace(TypedDict):
    """What to print on a card: its `label`, and the `description` of what it does."""

    label: str
    description: str


class CardHolder(TypedDict):
    """What everybody knows of one seat's cards, or of the shared color's.

    Attributes:
        label: The name of the seat or of the shared color.
        hand_size: How many cards it holds.
        pile_size: How many it has yet to draw.
        discards: The cards that it has played, oldest first.
    """

    label: str
    hand_size: int
    pile_size: int
    discards: list[CardName]


class Cards(TypedDict):
    """The cards as one seat sees them.

    Attributes:
        hand: The seat's own cards. A spectator has none.
        shared_hand: The shared color's cards, if it holds a hand and this seat is playing it now.
        drawn: The cards that Draw 2 drew or that the shared color turned up, with None for each that is hidden.
        in_effect: The last card played in this turn.
        declared: The color that a Wild has declared.
        holders: The public facts about each seat's cards, and then the shared color's.
        faces: The label and description of each card that is named here.
    """

    hand: list[CardName]
    shared_hand: list[CardName]
    drawn: list[CardName | None]
    in_effect: CardName | None
    declared: ColorName | None
    holders: list[CardHolder]
    faces: dict[CardName, CardFace]


class _LargeFields(TypedDict, total=False):
    hands: dict[ColorName, list[HandPiece]]
    actions: list[str]
    choices: list[Choice]
    placements: dict[str, list[dict[str, str]]]
    corners: dict[str, list[str]]


class Snapshot(Standing, _LargeFields):
    """A position as one seat sees it.

    It also has the fields of a `Status`, except `skipped` and `last_move`. A field is missing only if the caller left
    it out of `parts`.

    Attributes:
        rules: The name of the rules.
        rounds: The number of the last round, if the rules have one.
        first_piece: The piece that every color must open with, if there is one.
        seat: Whose snapshot it is; None for a spectator's.
        seats: All the seats, in order.
        shared: The color that the seats play in turn, if there is one.
        pieces: The pieces on the board, oldest first.
        hands: By color, the pieces that it has left.
        next_color: Whose hand to show this seat: the color that it places now or next. None for a spectator.
        phase: The kind of decision to make now; None at the end.
        direction: 1, or -1 while play is reversed.
        lifted: The piece that Warp or Recycle took off the board in this turn, where it lay.
        cards: None in a game without cards.
        prompt: A sentence that tells this seat what to do, or who is to move, or who has won.
        actions: Every text that this seat may push now. It and the next three are empty unless it is this seat's turn.
        choices: The actions other than placements, with descriptions.
        placements: The legal placements, as `kit.placements` gives them.
        corners: For each piece that fits, its `kit.corners`.
    """

    rules: str
    rounds: int | None
    first_piece: str | None
    seat: int | None
    seats: list[SeatData]
    shared: ColorName | None
    pieces: list[PlacedPiece]
    next_color: ColorName | None
    phase: PhaseName | None
    direction: int
    lifted: PlacedPiece | None
    cards: Cards | None
    prompt: str


def snapshot(game: BaseGame, seat: int | None = None, *, parts: Iterable[Part] | None = None) -> Snapshot:
    """Return all that a seat may see of the position, or with None a spectator. It is safe to send to that seat.

    It depends neither on a hidden card nor on the order of the moves: `events` has those.

    Args:
        game: Any game.
        seat: Whose cards and actions to show.
        parts: The large parts to keep, by default all: the fields "hands", "actions", "choices", "placements" and
            "corners", and "polygons" for the `cells`, `polygons` and `outline` of each piece on the board.
    """
    game = copy_of(game)
    view, rules, kept = game.view(seat), game.rules, read_parts(parts)
    decides = view.seat is not None and view.seat == game.player
    status, describe = text.status(game), state.placed_piece if "polygons" in kept else state.named_piece
    large: _LargeFields = {}
    if "hands" in kept:
        large["hands"] = {name(color): state.hand(game, color) for color in rules.colors}
    if "actions" in kept:
        large["actions"] = [*map(str, game.legal_moves()), *[str(PASS)] * game.can_pass] if decides else []
    if "choices" in kept:
        large["choices"] = prompts.choices(game) if decides else []
    if "placements" in kept:
        large["placements"] = placing.placements(game) if decides else {}
    if "corners" in kept:
        large["corners"] = placing.corners_by_piece(game) if decides else {}
    return {
        **state.standing(game),
        "rules": str(rules),
        "rounds": rules.rounds,
        "first_piece": game.first_piece,
        "seat": view.seat,
        "seats": [_seat(game, each) for each in range(len(rules.seats))],
        "shared": name(rules.shared),
        "pieces": [describe(rules, color, move) for color, move in view.placed],
        "next_color": None if view.seat is None else name(turns.next_color(game, view.seat)),
        "phase": name(view.phase),
        "direction": view.direction,
        "lifted": None if view.lifted is None else describe(rules, *view.lifted),
        "cards": _cards(game, view) if game.has_hidden_cards else None,
        "prompt": prompts.prompt(game) if decides else f"{status[0].upper()}{status[1:]}.",
        **large,
    }


def read_parts(parts: object) -> tuple[Part, ...]:
    kept = _PARTS if parts is None else read_list(parts, "parts must be a list")
    for part in kept:
        if part not in _PARTS:
            raise ArgumentError(f"{brief(part)} is not a part of a snapshot: choose from {', '.join(_PARTS)}")
    return kept


def _seat(game: BaseGame, seat: int) -> SeatData:
    rules = game.rules
    return {
        "label": label(rules.seats[seat]),
        "colors": list(map(name, rules.seats[seat])),
        "side": list(map(name, rules.sides[seat])),
        "lead": game.lead(seat),
        "komi": rules.komi[seat] if rules.komi else 0,
    }


def _cards(game: BaseGame, view: View) -> Cards:
    labels = [*map(label, game.rules.seats), str(game.rules.shared)]
    hand_sizes = [*view.hand_sizes, 0]
    seen = sorted({*view.hand, *view.shared_hand, *view.drawn}.union(*view.discards))
    return {
        "hand": list(map(name, view.hand)),
        "shared_hand": list(map(name, view.shared_hand)),
        "drawn": [name(card) for card in turns.drawn(game, view.seat)],
        "in_effect": name(view.card),
        "declared": name(view.declared),
        "holders": [
            {
                "label": labels[holder],
                "hand_size": hand_sizes[holder],
                "pile_size": view.pile_sizes[holder],
                "discards": list(map(name, discards)),
            }
            for holder, discards in enumerate(view.discards)
        ],
        "faces": {name(card): {"label": card.label, "description": card.description} for card in seen},
    }
