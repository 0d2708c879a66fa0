from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, overload

from polyblok._core.actions import Card, Lift
from polyblok._core.cardturns import CardTurns
from polyblok._core.cells import CellLike
from polyblok._core.color import Color, ColorLike
from polyblok._core.move import Move
from polyblok._core.movelist import MoveList
from polyblok._core.passing import Pass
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
    def _suppose(self, card: Card) -> bool: ...
    def _resume(self, state: object) -> None: ...
