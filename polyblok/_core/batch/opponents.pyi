from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from polyblok._core.batch.slots import Slots, _Indexes

def play_round(
    batch: Slots,
    actions: NDArray[np.int64],
    seats: NDArray[np.int64],
    slots: _Indexes,
    weights: Sequence[Mapping[str, float]],
) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.bool]]: ...
