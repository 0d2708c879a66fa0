"""How sure a match's rates are."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


def wilson(rate: float, games: float) -> tuple[float, float]:
    """Return Wilson's 95% interval. For results between 0 and 1, such as ties, it errs on the wide side."""
    ratio = _Z**2 / games
    center = (rate + ratio / 2) / (1 + ratio)
    half_width = math.sqrt(ratio * rate * (1 - rate) + ratio**2 / 4) / (1 + ratio)
    return 0.0 if rate == 0 else center - half_width, 1.0 if rate == 1 else center + half_width


def design_effect(results: Sequence[float], groups: Sequence[Hashable]) -> float:
    """Return how many times the variance of the mean grows because results in a group go together; at least 1."""
    mean = fmean(results)
    by_group: defaultdict[Hashable, float] = defaultdict(float)
    for value, group in zip(results, groups, strict=True):
        by_group[group] += value - mean
    alone = sum((value - mean) ** 2 for value in results)
    return max(1.0, sum(total**2 for total in by_group.values()) / alone) if alone > 1e-9 else 1.0
