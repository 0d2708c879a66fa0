"""The likelihood of a mean, given results from 0 to 1. The intervals of rates and the SPRT both rest on it.

Of all distributions on [0, 1] with a given mean, the likeliest gives each result that was seen the probability
`count / (total * (1 + tilt * (result - mean)))`, and whatever is left over to 0 or 1. `tilt` is a Lagrange multiplier.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from statistics import NormalDist, fmean
from typing import TypeAlias

Counts: TypeAlias = Mapping[float, float]
"""How often each result came up."""

Z = NormalDist().inv_cdf(0.975)


def interval(counts: Counts) -> tuple[float, float]:
    """Return the 95% score interval of the mean.

    It holds each mean that is within Z standard errors of the sample's, by the variance of the likeliest
    distribution with that mean. For wins and losses this is Wilson's interval, and for pairs of them Tango's.
    """
    if not counts:
        return 0.0, 1.0
    total, seen = sum(counts.values()), fmean(list(counts), list(counts.values()))

    def is_rejected(mean: float) -> bool:
        return total * _tilt(counts, mean) * (seen - mean) > Z**2  # That variance is (seen - mean) / tilt.

    low = _bisect(is_rejected, seen, 0) if max(counts) > 0 else 0.0
    high = _bisect(is_rejected, seen, 1) if min(counts) < 1 else 1.0
    return low, high


def log_likelihood(counts: Counts, mean: float) -> float:
    """Return that of the likeliest distribution with this mean, less that of the sample's own."""
    tilt = _tilt(counts, mean)
    return -sum(count * math.log1p(tilt * (result - mean)) for result, count in counts.items())


def _tilt(counts: Counts, mean: float) -> float:
    gaps = [(result - mean, count) for result, count in counts.items()]
    return _bisect(
        lambda tilt: sum([count * gap / (1 + tilt * gap) for gap, count in gaps]) < 0, -1 / (1 - mean), 1 / mean
    )


def _bisect(is_past: Callable[[float], bool], start: float, end: float) -> float:
    """Return the point on the way from `start` to `end` where `is_past` turns true. It is not asked at either."""
    for _ in range(32):
        middle = (start + end) / 2
        start, end = (start, middle) if is_past(middle) else (middle, end)
    return (start + end) / 2
