"""A game's decisions as the numbers that batches and environments take."""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import CARDS, PASS, Card, Lift, Phase, is_pass
from polyblok._base.arguments import as_integer
from polyblok._base.color import Color
from polyblok._base.errors import InvalidMoveError, brief
from polyblok._core.batch.layouts import sizes
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok.game.base import BaseGame, read_game
from polyblok.game.notation import read_action
from polyblok.rules import Rules, get
from polyblok.rules.actions import Action, MoveLike


def action_count(rules: Rules | str) -> int:
    """Return how many action numbers there are. The move ids come first.

    With passing, the next number is the pass. With cards, the eight cards follow in the order of `Card`, and then the
    colors to declare, counted from the color to move. In the phase "lift", a move's id lifts the piece on those cells.
    """
    return sizes(get(rules)._compiled)[0]


def legal_actions(game: BaseGame) -> NDArray[np.int32]:
    """Return the numbers of `game.legal_moves()` in their order, and then that of a pass if `game.can_pass`."""
    legal = read_game(game).legal_moves()
    if not isinstance(legal, MoveList):
        return np.array([encode_action(game, action) for action in legal], np.int32)
    return np.append(legal.ids, np.int32(game.rules.move_count)) if game.can_pass else legal.ids


def encode_action(game: BaseGame, move: MoveLike) -> int:
    """Return the number of anything that `game.push` takes, such as a bot's choice, in the present position.

    Raises:
        InvalidMoveError: It has no number. A resignation has none.
    """
    rules = read_game(game).rules
    if not game.has_hidden_cards:
        return rules.move_count if rules.passing and is_pass(move) else rules.move(move).id
    action = read_action(game, move)
    if isinstance(action, Card):
        return rules.move_count + CARDS.index(action)
    if isinstance(action, Color):
        return rules.move_count + len(CARDS) + (action - (game.turn or 0)) % len(rules.colors)
    if isinstance(action, Lift | Move):
        return (action.move if isinstance(action, Lift) else action).id
    raise InvalidMoveError(f"{brief(move)} is not an action of a game with cards")


def decode_action(game: BaseGame, action: SupportsIndex | None) -> Action:
    """Return what `game.push` takes for an action's number, in the present position. It need not be legal.

    Raises:
        InvalidMoveError: The number is not a valid action.
    """
    rules, number = read_game(game).rules, action if type(action) is int else as_integer(action)
    if number is None or not 0 <= number < action_count(rules):
        raise InvalidMoveError(not_an_action(rules, action))
    if number < rules.move_count:
        move = rules.move(number)
        pieces = game.placed if game.phase is Phase.LIFT else ()
        return next((Lift(*piece) for piece in pieces if piece[1] == move), move)
    if rules.passing:
        return PASS
    card = number - rules.move_count
    return CARDS[card] if card < len(CARDS) else Color(((game.turn or 0) + card - len(CARDS)) % len(rules.colors))


def not_an_action(rules: Rules, action: object) -> str:
    return f"{brief(action)} is not an action: they are the whole numbers from 0 to {action_count(rules) - 1}"
