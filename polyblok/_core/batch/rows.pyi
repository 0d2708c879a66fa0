from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from polyblok._core.batch.slots import Slots, _Indexes
from polyblok._core.position import Position

VERSION: int

@final
class CoreRows:
    def __new__(cls, batch: Slots, fingerprint: int, has_obstacles: bool) -> Self: ...
    @property
    def size(self) -> int: ...
    def pack(self, out: NDArray[Any] | None, slots: _Indexes, final: bool) -> NDArray[np.uint8]: ...
    def unpack(self, rows: NDArray[np.uint8], slots: _Indexes) -> None: ...
    def pack_history(self, game: Position) -> tuple[NDArray[np.uint8], NDArray[np.int64], NDArray[np.int64]]: ...
