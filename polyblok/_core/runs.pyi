from typing import Self

import numpy as np
from numpy.typing import NDArray

from polyblok._core.move import Move
from polyblok._core.position import Position

class Run:
    def __new__(cls, game: Position) -> Self: ...

def divide(game: Position, depth: int, threads: int, shortcut: bool = True) -> dict[Move, int]: ...
def perft(game: Position, depth: int, threads: int, shortcut: bool = True) -> int: ...
def playouts(game: Position, games: int, seed: int | None, threads: int) -> NDArray[np.int32]: ...
