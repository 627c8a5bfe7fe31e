"""Really project the points, once for every k, and keep the ratios of squared distances."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dimredlib import datasets
from dimredlib.demos.high_dimensions import ROUND_DIMENSIONS
from dimredlib.methods.distances import pairwise_squared_distances
from dimredlib.methods.inputs import Matrix
from dimredlib.methods.nested_maps import gaussian_coordinates, growing_distances

# The theorem's k for 200 points, at ε = 0.5 and 0.2, stand in for the round numbers beside them.
STOPS = tuple({250: 255, 1200: 1223}.get(k, k) for k in ROUND_DIMENSIONS if 5 <= k <= 1300)
LEAST_K, MOST_K = STOPS[0], STOPS[-1]
ENTRIES_FOR_ONE_PAIR = 20_000_000

Ratios = NDArray[np.floating[Any]]
Report = Callable[[float], object]


@dataclass(frozen=True)
class Trial:
    """The ratios at any k, and their least and greatest at each of the slider's stops."""

    n: int
    d: int
    ratios: Callable[[int], Ratios]
    lows: Ratios
    highs: Ratios

    def suffices_from(self, eps: float) -> int | None:
        """The first stop from which on every ratio stays within 1 ± ε."""
        failures = np.flatnonzero((self.lows < 1 - eps) | (self.highs > 1 + eps))
        first = failures[-1] + 1 if len(failures) else 0
        return STOPS[first] if first < len(STOPS) else None


def sample(dataset: str, n: int, d: int, rng: np.random.Generator) -> Matrix:
    """n points of one of the book's kinds, in d dimensions."""
    if dataset == "patches":
        return datasets.patches(n, math.isqrt(d))
    return np.eye(n, d) if dataset == "basis" else rng.standard_normal((n, d))


def all_pairs(X: Matrix, rng: np.random.Generator, report: Report) -> Trial:
    """One map, and the ratio of every pair. A stop is a lookup; any other k is worked out."""
    before = pairwise_squared_distances(X)
    Z = gaussian_coordinates(X, MOST_K, rng, report)
    table = np.empty((len(STOPS), len(before)), np.float32)
    for row, after in enumerate(growing_distances(Z, STOPS)):
        table[row] = after / (STOPS[row] * before)

    def ratios(k: int) -> Ratios:
        if k in STOPS:
            stored: Ratios = table[STOPS.index(k)]
            return stored
        return pairwise_squared_distances(Z[:, :k]) / (k * before)

    return Trial(len(X), X.shape[1], ratios, table.min(axis=1), table.max(axis=1))


def one_pair(X: Matrix, rng: np.random.Generator, report: Report) -> Trial:
    """The first pair under many maps: a long list of random rows, cut into maps of k rows each."""
    u = X[:1] - X[1:2]
    rows = max(ENTRIES_FOR_ONE_PAIR // max(X.shape[1], 200), 4 * MOST_K)
    squares = gaussian_coordinates(u / np.linalg.norm(u), rows, rng, report)[0] ** 2
    running = np.concatenate([[0], squares.cumsum()])

    def ratios(k: int) -> Ratios:
        return np.diff(running[::k]) / k

    lows, highs = np.transpose([(r.min(), r.max()) for r in map(ratios, STOPS)])
    return Trial(2, X.shape[1], ratios, lows, highs)
