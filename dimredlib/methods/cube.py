"""The distance between two uniform points of the unit cube [0, 1]^d (Appendix B)."""

import math
from functools import cache

import numpy as np

from dimredlib.methods.inputs import Vector

STEP = 0.25
GRID = np.exp(np.arange(-70, 60, STEP))


def mean_distance(d: int) -> float:
    """The mean distance: 1/3 for d = 1, and about √(d/6 − 7/120) for large d.

    √s = ∫ (1 − e^(−ts)) t^(−3/2) dt / (2√π) over t > 0. The squared distance s is a sum of d
    independent terms, so the mean of e^(−ts) is a d-th power. The integral is taken over ln t.
    """
    integrand = -np.expm1(d * _log_transform()) / np.sqrt(GRID)
    return float(integrand.sum()) * STEP / (2 * math.sqrt(math.pi))


def distance_deviation(d: int) -> float:
    """The standard deviation of the distance, whose mean square is d/6."""
    return math.sqrt(d / 6 - mean_distance(d) ** 2)


@cache
def _log_transform() -> Vector:
    """ln of the mean of e^(−tw²) on the grid, for the gap w between two uniform numbers."""
    small, large = GRID[GRID < 0.5], GRID[GRID >= 0.5]
    series = sum((-small) ** m / (math.factorial(m + 1) * (2 * m + 1)) for m in range(1, 16))
    erf = np.array([math.erf(root) for root in np.sqrt(large)])
    closed = np.sqrt(np.pi / large) * erf + np.expm1(-large) / large
    return np.concatenate([np.log1p(series), np.log(closed)])
