from collections.abc import Sequence
from typing import Self, overload

from polyblok._base.cards import Card, Lift
from polyblok._base.cells import CellLike
from polyblok._base.color import Color, ColorLike
from polyblok._base.resignation import Resignation
from polyblok._core.cards.turns import CardTurns
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok.rules import Piece
from polyblok.rules.actions import MoveLike

class CardGame(CardTurns):
    @property
    def history(self) -> tuple[tuple[Color, Card | Color | Lift | Move | Resignation], ...]: ...
    @overload
    def legal_moves(
        self, color: None = None, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> Sequence[Card | Color | Lift | Move]: ...
    @overload
    def legal_moves(
        self, color: ColorLike, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> MoveList: ...
    def can_move(self, color: ColorLike) -> bool: ...
    def push(self, action: MoveLike) -> None: ...
    def pop(self) -> Card | Color | Lift | Move | Resignation: ...
    def copy(self) -> Self: ...
    def _apply_effect(self, card: Card) -> bool: ...
    def _set_state(self, state: object) -> None: ...
