"""Seeded synthetic inputs for the benchmarks."""

import numpy as np

from dimredlib.methods.inputs import Matrix


def correlated(n: int, d: int) -> Matrix:
    """Twenty factors of falling strength, plus noise and an offset."""
    rng = np.random.default_rng(0)
    mixing = rng.standard_normal((20, d)) / np.arange(1, 21)[:, np.newaxis]
    X: Matrix = rng.standard_normal((n, 20)) @ mixing
    X += rng.uniform(4.5, 5.5, (n, d))
    return X


def blobs(n: int, d: int, k: int) -> Matrix:
    """k Gaussian clusters that overlap a little."""
    rng = np.random.default_rng(0)
    X: Matrix = rng.standard_normal((k, d))[rng.integers(k, size=n)] + rng.standard_normal((n, d))
    return X
