from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, overload

from polyblok._base.cards import Card, Lift
from polyblok._base.cells import CellLike
from polyblok._base.color import Color, ColorLike
from polyblok._base.passing import Pass
from polyblok._core.cards.turns import CardTurns
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok.rules import Piece

class CardGame(CardTurns):
    @property
    def history(self) -> tuple[tuple[Color, Card | Color | Lift | Move], ...]: ...
    # The kind of action depends on the phase, which no type can say: a union would make every caller cast.
    @overload
    def legal_moves(
        self, color: None = None, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> Sequence[Any]: ...
    @overload
    def legal_moves(
        self, color: ColorLike, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> MoveList: ...
    def can_move(self, color: ColorLike) -> bool: ...
    def push(self, action: Card | Color | Lift | Move | Pass | SupportsIndex | str) -> None: ...
    def pop(self) -> Card | Color | Lift | Move: ...
    def copy(self) -> Self: ...
    def _apply_effect(self, card: Card) -> bool: ...
    def _set_state(self, state: object) -> None: ...
