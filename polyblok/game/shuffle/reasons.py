"""Puts into words why an action of a Shuffle game is refused."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polyblok._base.actions import Card, Lift, Phase
from polyblok._base.color import Color
from polyblok._base.errors import Reason
from polyblok._core.move import Move
from polyblok.game.reasons import Explanation, explain_placement
from polyblok.rules.actions import Action

if TYPE_CHECKING:
    from polyblok.game.shuffle.game import ShuffleGame

_DUE: dict[Phase, tuple[type, str]] = {
    Phase.CARD: (Card, "play a card"),
    Phase.PICK: (Card, "play one of the cards drawn"),
    Phase.DECLARE: (Color, "declare a color"),
    Phase.LIFT: (Lift, "choose a piece to lift"),
    Phase.RELOCATE: (Move, "put the lifted piece down"),
    Phase.PLACE: (Move, "place a piece"),
}


def explain_action(game: ShuffleGame, turn: Color, phase: Phase, action: Action) -> Explanation | None:
    """Return why the color to move cannot take an action, or None if it can."""
    kind, task = _DUE[phase]
    if not isinstance(action, kind):
        cells = action.cells if isinstance(action, Move) else ()
        return Explanation(Reason.WRONG_PHASE, cells, f"{turn} must {task} now, and '{action}' does not do that")
    if isinstance(action, Move):
        return _explain_placement(game, turn, action)
    if action in game.legal_moves():
        return None
    if isinstance(action, Card):
        return _explain_card(game, turn, action)
    if isinstance(action, Lift):
        return _explain_lift(game, turn, action)
    return Explanation(Reason.NO_PLACEMENT, (), f"{turn} cannot declare {action}: none of its pieces fits as {action}")


def _explain_card(game: ShuffleGame, turn: Color, card: Card) -> Explanation:
    """The answer rests on the board alone, so that it tells nothing of the hand but that this card is refused."""
    if not game.copy()._apply_effect(card):
        cause = "it cannot place without a card, so it must play one that lets it"
        return Explanation(Reason.NO_PLACEMENT, (), f"{turn} cannot play {card}: {cause}")
    return Explanation(Reason.CARD_NOT_HELD, (), f"{turn} cannot play {card}: it has no such card to play")


def _explain_lift(game: ShuffleGame, turn: Color, lift: Lift) -> Explanation:
    rules, (owner, move), reason = game.rules, lift, Reason.CANNOT_LIFT
    seat = rules.seat_of(turn)
    own, allies = ((turn,), (turn,)) if seat is None else (rules.seats[seat], rules.sides[seat])
    if lift not in game.placed:
        cause = f"{owner} has no such piece on the board"
    elif owner not in rules.colors:
        cause = "it is an obstacle"
    elif rules.seat_of(owner) in game.resigned:
        cause = f"{owner} has resigned, and its pieces stay"
    elif game.card is Card.RECYCLE:
        cause = f"{owner} has placed every piece and is finished" if owner in own else f"it is {owner}'s, not its own"
    elif owner in allies:
        cause = f"it is {owner}'s, not an opponent's"
    elif sum(color is owner for color, _ in game.placed) == 1:
        cause = f"it is {owner}'s only piece"
    else:
        reason, cause = Reason.NO_PLACEMENT, "it fits nowhere else"
    return Explanation(reason, move.cells, f"{turn} cannot {game.card} the {move.piece} on {move}: {cause}")


def _explain_placement(game: ShuffleGame, turn: Color, move: Move) -> Explanation | None:
    lifted, color = game.lifted, game.placing
    assert color is not None
    if lifted is not None and game.phase is Phase.RELOCATE and move.piece != lifted.move.piece:
        message = f"{turn} is moving {color}'s {lifted.move.piece}, but {move} is the shape of {move.piece}"
        return Explanation(Reason.WRONG_PIECE, move.cells, message)
    if lifted == (color, move):
        message = f"{color}'s {move.piece} was just lifted from {move}: in this turn it must go on other cells"
        return Explanation(Reason.SAME_CELLS, move.cells, message)
    return explain_placement(game, color, move, game.declared, game.card is Card.EDGE_TO_EDGE)
