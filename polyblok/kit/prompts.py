"""What to tell the seat to move, and the answers that are buttons."""

from __future__ import annotations

from polyblok import text
from polyblok._base.actions import PASS, Card, Lift, Phase
from polyblok._base.color import Color
from polyblok._base.typed import TypedDict
from polyblok._base.wording import counted
from polyblok.game.base import BaseGame
from polyblok.game.reasons import name_first_pieces
from polyblok.game.result import EndReason
from polyblok.kit import turns

_WHY_OVER = {
    EndReason.FIRST_COLOR_OUT: ", as a color has placed every piece",
    EndReason.FIRST_SIDE_OUT: ", as a side has placed every piece",
    EndReason.ALL_PASSED: ", as all have passed",
    EndReason.ROUND_LIMIT: " after its last round",
}


class Choice(TypedDict):
    """An action other than a placement: a card, a color to declare, a piece to lift, or passing.

    Attributes:
        action: What to push.
        label: A few words for its button.
        description: A sentence on what it would do now.
        cells: The cells of the piece to lift, so that it can be picked on the board. Otherwise empty.
    """

    action: str
    label: str
    description: str
    cells: list[str]


def ending(game: BaseGame) -> str:
    """Say why a game is over, unless it simply ran out of moves, and who won."""
    result = game.result()
    assert result is not None
    return f"the game is over{_WHY_OVER.get(result.reason, '')}: {text.status(game)}"


def prompt(game: BaseGame) -> str:
    """Tell the seat to move what to do."""
    if game.phase is Phase.CARD:
        return f"Play a card for {game.turn}." if game.turn is game.rules.shared else "Play a card."
    if game.phase is Phase.PICK:
        return "Play one of the cards drawn."
    if game.phase is Phase.DECLARE:
        return "Declare a color."
    if game.phase is Phase.LIFT:
        return f"Choose the piece to {'move' if game.card is Card.WARP else 'take back'}."
    if game.phase is Phase.RELOCATE and game.lifted is not None:
        return f"Put {game.lifted.color}'s {game.lifted.move.piece} down again."
    return _placing_prompt(game)


def _placing_prompt(game: BaseGame) -> str:
    assert game.player is not None
    whose = "" if game.rules.seats[game.player] == (game.turn,) else f" for {game.turn}"
    if game.declared is not None:
        return f"Place a piece{whose} as if it were {game.declared}."
    if game.card is Card.EDGE_TO_EDGE:
        return f"Place a piece{whose}. It may share an edge with {game.turn}."
    if turns.is_opening(game):
        task = f"Place {name_first_pieces(game, game.placing) or 'a first piece'}{whose} on a starting point"
    else:
        task = f"Place a {'second ' if game.is_second_piece else ''}piece{whose}"
    return f"{task}, or pass." if game.can_pass else f"{task}."


def choices(game: BaseGame) -> list[Choice]:
    """List the legal actions that are no placement."""
    if game.placing is not None:
        return [_choice(PASS, "Pass", "Give up this turn.")] if game.can_pass else []
    found = []
    for action in game.legal_moves():
        if isinstance(action, Card):
            found.append(_choice(action, action.label, _effect(game, action)))
        elif isinstance(action, Color):
            count = len(_after(game, action).legal_moves())
            found.append(_choice(action, str(action).title(), f"{counted(count, 'placement')}."))
        elif isinstance(action, Lift):
            effect = "Move it elsewhere." if game.card is Card.WARP else "Take it back."
            found.append(_choice(action, f"{str(action.color).title()}'s {action.move.piece}", effect))
    return found


def has_no_effect(card: Card, next_phase: Phase | None) -> bool:
    """Tell whether a card lacked the decision that it leads to: no piece to lift, or no card to draw."""
    return card in (Card.WARP, Card.RECYCLE, Card.DRAW_2) and next_phase is Phase.PLACE


def _effect(game: BaseGame, card: Card) -> str:
    return "No effect now." if has_no_effect(card, _after(game, card).phase) else card.description


def _after(game: BaseGame, action: Card | Color) -> BaseGame:
    game = game.copy()
    game.push(action)
    return game


def _choice(action: object, label: str, description: str) -> Choice:
    cells = action.move.cells if isinstance(action, Lift) else ()
    return {"action": str(action), "label": label, "description": description, "cells": list(map(str, cells))}
