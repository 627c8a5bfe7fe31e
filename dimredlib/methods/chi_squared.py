"""The law of one pair's ratio under a Gaussian map: χ²_k divided by k (Theorem 3.21)."""

import math

import numpy as np

from dimredlib.methods.inputs import Vector


def ratio_density(k: int, ratios: Vector) -> Vector:
    """The density of χ²_k / k at positive values."""
    half = k / 2
    logs = half * np.log(half * ratios) - half * ratios - math.lgamma(half)
    density: Vector = np.exp(logs) / ratios
    return density


def tail_bound(k: int, eps: float) -> float:
    """The proof's bound on the chance that χ²_k / k lies outside 1 ± ε: two tails of e^(−ka/2)."""
    a = eps**2 / 2 - eps**3 / 3
    return 2 * math.exp(-k * a / 2)


def exact_tails(k: int, eps: float) -> float:
    """The true chance that χ²_k / k lies outside 1 ± ε.

    With x half the cutoff, the terms x^s e^(−x) / Γ(s + 1) add up to the lower tail over
    s = k/2, k/2 + 1, … and to the upper tail over s = k/2 − 1, k/2 − 2, … ≥ 0, plus erfc √x
    if k is odd. All terms are positive, so a tiny tail keeps its digits.
    """
    half = k / 2
    low, high = half * (1 - eps), half * (1 + eps)
    rising = half + np.arange(1, 60 + 10 * math.sqrt(k))
    below = _term(half, low) * (1 + np.cumprod(low / rising).sum())
    above = _term(half, high) * np.cumprod((half - np.arange(k // 2)) / high).sum()
    return float(below + above + k % 2 * math.erfc(math.sqrt(high)))


def _term(s: float, x: float) -> float:
    return math.exp(s * math.log(x) - x - math.lgamma(s + 1))
