"""The game with cards."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Self

from polyblok._base.actions import Card, Lift, Phase, Resignation
from polyblok._base.arguments import read_seed
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError, IllegalMoveError, Reason, RulesError
from polyblok._core.cards.game import CardGame
from polyblok._core.move import Move
from polyblok.game import notation, saving, setup
from polyblok.game.base import BaseGame, read_seat
from polyblok.game.plain import Game
from polyblok.game.reasons import GAME_OVER, Explanation, explain_placement, explain_resignation
from polyblok.game.saving import SAVED_GAME, MoveWriter
from polyblok.game.setup import Placed
from polyblok.game.shuffle import dealing, reasons, state
from polyblok.game.shuffle.dealing import BySeat
from polyblok.game.shuffle.state import Cards, ShuffleState
from polyblok.game.view import View
from polyblok.rules import Piece, Rules, get
from polyblok.rules.actions import Action, MoveLike


class ShuffleGame(CardGame, BaseGame):
    """A game with cards. A turn is several decisions: `phase` says which is next, and `push` makes it.

    The game knows every card. Show a player `view(seat)`, and let a bot search `redeal(seat)`.
    `hands`, `piles`, `key`, `can_move`, `to_json` and `copy` all depend on hidden cards.

    Args:
        rules: A preset's name or a `Rules` with a deck.
        seed: The random seed for the cards, and any obstacles and random first piece. None picks a new seed.
    """

    __module__ = "polyblok"
    __slots__ = ("__weakref__",)

    def __init__(self, rules: Rules | str = "shuffle", *, seed: int | None = None) -> None:
        rules, seed = _with_cards(rules), read_seed(seed)
        self._set_up(rules, *setup.from_seed(rules, seed))
        self._deal(seed)

    @classmethod
    def from_position(
        cls,
        rules: Rules | str,
        placed: Placed,
        turn: ColorLike | None = None,
        *,
        hands: BySeat = (),
        piles: BySeat = (),
        direction: int = 1,
        seed: int | None = None,
        first_piece: Piece | str | None = None,
        round: int | None = None,
    ) -> Self:
        """Return a game at the start of a turn, from pieces on the board and cards in the hands.

        A color with a piece on the board is past its first round.

        Args:
            rules: A preset's name or a `Rules` with a deck.
            placed: As for `Game.from_position`.
            turn: The color to move, by default the rules' first. If it cannot place, the next one moves.
            hands: Up to two cards for each seat: `{0: ["wild", "skip"]}`. A seat that is left out draws its
                hand from its pile, if it has a piece on the board. A shared color's hand comes after the seats'.
            piles: Each seat's whole pile, top first, and after them the shared color's. The rest of that
                deck counts as discarded. A pile that is left out is the rest of its deck, shuffled.
            direction: 1, or -1 if play is reversed.
            seed: The random seed for shuffling the piles that are left out.
            first_piece: As for `Game.from_position`.
            round: As for `Game.from_position`.
        """
        rules = _with_cards(rules)
        if direction not in (1, -1):
            raise ArgumentError("direction must be 1 or -1")
        game = cls.__new__(cls)
        pieces = setup.read_placed(rules, placed)
        game._set_up(rules, pieces, setup.read_first_piece(rules, pieces, first_piece))
        first = rules.first if turn is None else read_color(turn, len(rules.colors))
        start = dealing.arranged(rules, game.placed, first, hands, piles, read_seed(seed))
        rounds_gone = setup.read_round(rules, pieces, first, round) - 1
        if rules.rounds is not None:
            turns = rounds_gone * len(rules.colors) + setup.place_in_round(rules, first)
            start = start._replace(turns=min(turns, rules.rounds * len(rules.colors)))
        game._set_state(start._replace(direction=direction))
        return game

    @property
    def _now(self) -> ShuffleState:
        return ShuffleState(**self._get_state())

    @property
    def has_hidden_cards(self) -> bool:
        return True

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Each seat's cards, and then the shared color's if it holds a hand. These are secret: see `view`."""
        return self._now.hands

    @property
    def piles(self) -> tuple[Cards, ...]:
        """Each seat's pile, top first, and then the shared color's. These are secret: see `view`."""
        return self._now.piles

    @property
    def placing(self) -> Color | None:
        """The color of the piece to place now, which during a Warp is an opponent. None if no piece is next."""
        if self.phase is Phase.RELOCATE and self.lifted is not None:
            return self.lifted.color
        return self.turn if self.phase is Phase.PLACE else None

    def view(self, seat: int | None) -> View:
        """Return what a seat may know: its own hand, and all that is public. None is a spectator, who holds none."""
        public, now = super().view(seat), self._now
        plays_shared = now.turn is not None and now.turn is self.rules.shared and public.seat == self.player
        return dataclasses.replace(
            public,
            shared_hand=now.hands[-1] if plays_shared and len(now.hands) > len(self.rules.seats) else (),
            hand=() if public.seat is None else now.hands[public.seat],
            drawn=now.drawn if now.phase is Phase.CARD or public.seat == self.player else (),
            hand_sizes=tuple(map(len, now.hands)),
            pile_sizes=tuple(map(len, now.piles)),
            discards=now.discards,
        )

    def redeal(self, seat: int | None, seed: int | None = None) -> Self:
        """Return a copy in which the cards that a seat has not seen are dealt again, for a bot to search.

        The copy depends only on the seed and on what that seat knows, and gives it the same `view`. Cards
        that the seat put under a pile stay there. The copy has no history, which could not be played again
        with other cards.

        If the color to move can place a piece only with a card, it is dealt such a card. Nothing else is inferred from
        earlier turns.
        """
        seat, seed = read_seat(self, seat), read_seed(seed)
        twin = self.copy()
        twin._redeal(seat, seed)
        return twin

    def preview(self, card: Card | str, *choices: MoveLike) -> Sequence[Card | Color | Lift | Move]:
        """Return what `legal_moves()` would be after a card, held or not, and after any further choices.

        `preview("wild")` gives the colors to declare and `preview("wild", "red")` the placements as red.
        `preview("warp")` gives the pieces that can move and `preview("warp", lift)` where one can go. The result is
        empty if nothing more would follow in this turn. Hidden cards are not revealed, so Draw 2 gives the standard
        placements.

        Raises:
            IllegalMoveError: It is not the time to play a card, or one of the choices is illegal.
        """
        card = notation.read_card(card)
        if self.phase not in (Phase.CARD, Phase.PICK):
            raise self._refusal(card)
        twin = self.copy()
        if not twin._apply_effect(Card.SKIP if card is Card.DRAW_2 else card):
            return ()
        for choice in choices:
            twin.push(choice)
            if twin.card is None:
                return ()
        return twin.legal_moves()

    def without_cards(self) -> Game:
        """Return the plain `Game` with the same pieces on the board.

        The turn stays with the same color, or goes to the next one that can move without a card. Play is not reversed.
        """
        return Game._from_situation(_without_deck(self.rules), super()._situation(), 0)

    def _situation(self) -> setup.Situation:
        """A turn that has begun is taken from its start, with Warp's piece where it lay."""
        situation, now = super()._situation(), self._now
        in_the_air = [now.lifted] if now.phase is Phase.RELOCATE and now.lifted is not None else []
        return situation._replace(
            pieces=[*situation.pieces, *in_the_air], direction=now.direction, shared_seat=now.shared_seat
        )

    @classmethod
    def _from_situation(cls, rules: Rules, situation: setup.Situation, seed: int) -> Self:
        game, turn = cls.__new__(cls), situation.turn
        game._set_up(rules, situation.pieces, situation.first_piece)
        carried = ("turn", "turns", "resigned", "single_last", "direction", "shared_seat")
        for hands in dealing.hands_to_try(rules, turn):
            start = dealing.arranged(rules, situation.pieces, rules.first, hands, (), seed)
            if hands and turn is not None:  # Only a color past its first turn plays cards. Recycle may have emptied it.
                start = start._replace(opened=tuple({*start.opened, turn}))
            game._set_state(start._replace(**{name: getattr(situation, name) for name in carried}))
            if game.turn is turn:
                break
        return game

    def explain(self, move: MoveLike, color: ColorLike | None = None) -> Explanation | None:
        """Return why an action is refused, or None if it is legal.

        With `color`, a placement is compared with `legal_moves(color)`, whatever the phase.
        The answer is the same whatever other cards are in the hand.

        Raises:
            InvalidMoveError: It is not an action of this game at all.
        """
        game = self.copy()  # which no other thread changes between the questions below
        mover = None if color is None else read_color(color, len(game.rules.colors))
        try:
            action = game._read_action(move)
        except IllegalMoveError as error:
            if game.is_over and error.reason not in (Reason.OFF_BOARD, Reason.NOT_A_PIECE):
                return GAME_OVER
            return Explanation(error.reason, error.cells, str(error))
        if isinstance(action, Resignation):
            return explain_resignation(game, action)
        if game.turn is None or game.phase is None:
            return GAME_OVER
        if isinstance(action, Move) and mover is not None and mover is not game.placing:
            return explain_placement(game, mover, action)
        return reasons.explain_action(game, game.turn, game.phase, action)

    def _read_action(self, move: MoveLike) -> Action:
        return notation.read_action(self, move)

    def _refusal(self, action: Action) -> IllegalMoveError:
        # No explanation means that another thread has changed the game since the action was refused.
        refusal = ShuffleGame.explain(self, action)
        late = IllegalMoveError(f"{action} was not legal when it was pushed", Reason.WRONG_PHASE)
        return refusal.error() if refusal else late

    def _to_data(self, write: MoveWriter = str) -> dict[str, object]:
        root = self.root()
        return {
            **saving.write_set_up(self, root.placed, write),
            "start": state.to_data(root._now),
            "moves": [saving.write_move(action, write) for _, action in self.history],
        }

    def _load(self, rules: Rules, data: Mapping[str, object]) -> None:
        with SAVED_GAME.reading("the set-up"):
            self._set_up(_with_cards(rules), *saving.read_set_up(rules, data))
        with SAVED_GAME.reading("the start"):
            self._set_state(state.from_data(rules, SAVED_GAME.field(data, "start", dict)))
        saving.replay(self, data)


def _with_cards(rules: Rules | str) -> Rules:
    rules = get(rules)
    if rules.deck is None:
        raise RulesError(f"{rules} is played without cards: use polyblok.new_game or polyblok.Game")
    return rules


@functools.lru_cache(maxsize=8)
def _without_deck(rules: Rules) -> Rules:
    return rules.replace(deck=None)
