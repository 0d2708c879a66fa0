from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from polyblok._core.slots import Slots, _Indexes

def play_until(
    batch: Slots, seats: NDArray[np.int64], slots: _Indexes, weights: Sequence[Mapping[str, float]]
) -> None: ...
