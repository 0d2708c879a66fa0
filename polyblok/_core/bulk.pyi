from collections.abc import Iterable
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok._base.actions import Pass
from polyblok._base.color import Color
from polyblok._base.stopping import Stop
from polyblok._core.move import Move
from polyblok._core.position import Position

_Table: TypeAlias = NDArray[np.int32]

AREAS: tuple[str, ...]
FEATURES: tuple[str, ...]
MAX_WEIGHT: int

class FixedWeights:
    def __new__(cls, pairs: dict[str, tuple[float, float]], candidates: int | None) -> Self: ...

def features(
    game: Position, names: Iterable[str], color: Color | None, player: int | None, moves: object
) -> _Table: ...
def areas(game: Position, names: Iterable[str], color: Color | None, moves: object) -> _Table: ...
def playouts(
    game: Position,
    weights: FixedWeights,
    games: int,
    seed: int | None,
    threads: int,
    record: bool,
    stop: Stop | None,
) -> tuple[_Table, _Table, _Table | None]: ...
def solve(game: Position, limit: int, stop: Stop | None) -> tuple[Move | Pass, int] | None: ...
def solve_every_move(
    game: Position, limit: int, stop: Stop | None
) -> tuple[Move | Pass, int, list[tuple[Move | Pass, int]]] | None: ...
