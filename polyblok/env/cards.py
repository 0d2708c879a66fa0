"""Actions and observations of a game with cards."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import CARDS, Card, Lift, Phase
from polyblok._base.color import Color
from polyblok._base.errors import InvalidMoveError, brief
from polyblok._core.batch import layouts
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok.batch import plane_names, state_names
from polyblok.env.encoding import Compact, PlainEncoding
from polyblok.game.base import BaseGame
from polyblok.game.notation import read_action
from polyblok.game.shuffle.game import ShuffleGame
from polyblok.rules import Rules
from polyblok.rules.actions import MoveLike


class CardEncoding(PlainEncoding):
    """The actions are the move ids, then the cards, then the colors to declare, counted from the one on turn.

    In the phase "lift" a move's id lifts the piece on those cells. What the planes say of the cards comes from
    `view(seat)` alone.
    """

    highest, highest_state = 127, np.iinfo(np.int16).max

    def __init__(self, rules: Rules) -> None:
        self.first_card = rules.move_count
        self.first_color = self.first_card + len(CARDS)
        self.action_count = self.first_color + len(rules.colors)
        sample = ShuffleGame(rules, seed=0)
        self.plane_names = (
            *plane_names(rules),
            "lifted",
            *(name for name, _ in _constant_planes(sample, Color.BLUE, 0)),
        )

    def compact_names(self, rules: Rules) -> tuple[tuple[str, ...], tuple[str, ...]]:
        cards = (name for name, _ in _card_numbers(ShuffleGame(rules, seed=0), Color.BLUE, 0))
        return (*self.plane_names[: self.plane_names.index("free") + 1], "lifted"), (*state_names(rules), *cards)

    def decode(self, game: BaseGame, action: int) -> Card | Color | Lift | Move:
        if action >= self.first_color:
            return Color(((game.turn or 0) + action - self.first_color) % len(game.rules.colors))
        if action >= self.first_card:
            return CARDS[action - self.first_card]
        move = game.rules.move(action)
        if game.phase is Phase.LIFT:
            return next((Lift(*piece) for piece in game.placed if piece[1] == move), move)
        return move

    def encode(self, game: BaseGame, move: MoveLike) -> int:
        action = read_action(game, move)
        if isinstance(action, Card):
            return self.first_card + CARDS.index(action)
        if isinstance(action, Color):
            return self.first_color + (action - (game.turn or 0)) % len(game.rules.colors)
        if isinstance(action, Lift | Move):
            return (action.move if isinstance(action, Lift) else action).id
        raise InvalidMoveError(f"{brief(move)} is not an action of a game with cards")

    def mark_legal(self, game: BaseGame, mask: NDArray[np.int8] | NDArray[np.bool]) -> None:
        legal = game.legal_moves()
        mask.put(legal.ids if isinstance(legal, MoveList) else [self.encode(game, action) for action in legal], 1)

    def planes(self, game: BaseGame, color: Color, seat: int) -> NDArray[np.uint8]:
        board = layouts.planes(game, color, seat)
        whole = _with_lifted(game, board, len(self.plane_names))
        values = np.minimum([value for _, value in _constant_planes(game, color, seat)], self.highest).astype(np.uint8)
        whole[len(board) + 1 :] = values[:, None, None]
        return whole

    def compact(self, game: BaseGame, color: Color, seat: int) -> Compact:
        boards, hands, state = layouts.compact(game, color, seat, game.is_over)
        cards = np.array([value for _, value in _card_numbers(game, color, seat)], np.int16)
        return _with_lifted(game, boards, len(boards) + 1), hands, np.concatenate([state, cards])


def _with_lifted(game: BaseGame, planes: NDArray[np.uint8], count: int) -> NDArray[np.uint8]:
    """Return `count` planes: the given ones, the lifted piece's cells, and zeros."""
    whole = np.zeros((count, *planes.shape[1:]), np.uint8)
    whole[: len(planes)] = planes
    for cell in game.lifted.move.cells if game.lifted else ():
        whole[len(planes), cell.y, cell.x] = 1
    return whole


def _constant_planes(game: BaseGame, color: Color, seat: int) -> Iterator[tuple[str, int]]:
    """Yield the name and the value of each plane that is the same all over."""
    rules = game.rules
    for offset in range(1, len(rules.colors)):
        left = game.pieces_left((color + offset) % len(rules.colors))
        yield from ((f"hand {offset} {piece}", left.count(piece)) for piece in rules.pieces.names)
    yield from _card_numbers(game, color, seat)


def _card_numbers(game: BaseGame, color: Color, seat: int) -> Iterator[tuple[str, int]]:
    """Yield the name and the value of all that a seat knows of the cards and the turn."""
    rules, view = game.rules, game.view(seat)
    colors = rules.colors[color:] + rules.colors[:color]
    seats = [(seat + offset) % len(rules.seats) for offset in range(len(rules.seats))]
    piles = {str(offset): other for offset, other in enumerate(seats)}
    if rules.shared is not None:
        piles["shared"] = len(seats)

    yield from ((f"held {card}", view.hand.count(card)) for card in CARDS)
    yield from ((f"drawn {card}", view.drawn.count(card)) for card in CARDS)
    yield from ((f"cards held {offset}", view.hand_sizes[other]) for offset, other in enumerate(seats))
    for name, pile in piles.items():
        yield f"pile {name}", view.pile_sizes[pile]
        yield from ((f"discarded {name} {card}", view.discards[pile].count(card)) for card in CARDS)
    yield from ((f"phase {phase}", view.phase is phase) for phase in Phase)
    yield from ((f"card {card}", view.card is card) for card in CARDS)
    marked = {
        "turn": view.turn,
        "declared": view.declared,
        "lifted": view.lifted and view.lifted.color,
        "skipped": view.skipped,
    }
    for name, chosen in marked.items():
        yield from ((f"{name} {offset}", other is chosen) for offset, other in enumerate(colors))
    yield "reversed", view.direction < 0
    yield "second piece", game.is_second_piece
    if len(view.hand_sizes) > len(seats):
        yield from ((f"held shared {card}", view.shared_hand.count(card)) for card in CARDS)
        yield "cards held shared", view.hand_sizes[-1]
