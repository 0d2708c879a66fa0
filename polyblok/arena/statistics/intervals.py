"""The likelihood of a mean, given results from 0 to 1. The intervals of rates and the SPRT both rest on it.

Of all distributions on [0, 1] with a given mean, the likeliest gives each result that was seen the probability
`count / (total * (1 + tilt * (result - mean)))`, and whatever is left over to 0 or 1. `tilt` is a Lagrange multiplier.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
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

    def end_towards(outside: float) -> float:
        inside = seen
        for _ in range(30):
            mean = (inside + outside) / 2
            is_rejected = total * _tilt(counts, mean) * (seen - mean) > Z**2  # That variance is (seen - mean) / tilt.
            inside, outside = (inside, mean) if is_rejected else (mean, outside)
        return inside

    return end_towards(0) if max(counts) > 0 else 0.0, end_towards(1) if min(counts) < 1 else 1.0


def log_likelihood(counts: Counts, mean: float) -> float:
    """Return that of the likeliest distribution with this mean, less that of the sample's own."""
    tilt = _tilt(counts, mean)
    return -sum(count * math.log1p(tilt * (result - mean)) for result, count in counts.items())


def _tilt(counts: Counts, mean: float) -> float:
    """Maximize the sum of count * log(1 + tilt * (result - mean)) by Newton's method, within a shrinking bracket."""
    low, high, tilt = -1 / (1 - mean), 1 / mean, 0.0
    while high - low > 1e-10 * (1 + abs(tilt)):
        slope = curvature = 0.0
        for result, count in counts.items():
            term = (result - mean) / (1 + tilt * (result - mean))
            slope, curvature = slope + count * term, curvature + count * term**2
        if abs(slope) <= 1e-10 * curvature:
            break
        low, high = (tilt, high) if slope > 0 else (low, tilt)
        tilt += slope / curvature
        if not low < tilt < high:
            tilt = (low + high) / 2
    return tilt
