"""The types of what a game gives and takes as a move."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import SupportsIndex, TypeAlias

from polyblok._base.actions import Card, Lift, Pass, Resignation
from polyblok._base.cells import CellLike
from polyblok._base.color import Color
from polyblok._core.move import Move

Action: TypeAlias = Move | Pass | Card | Color | Lift | Resignation
"""Any decision in a game. Without cards it is a `Move`, `PASS` or a `Resignation`."""

MoveLike: TypeAlias = Action | SupportsIndex | str | Sequence[CellLike] | Set[CellLike]
"""What `push` takes: an `Action`, its text, or a move's id or cells. Anything else is an `InvalidMoveError`."""
