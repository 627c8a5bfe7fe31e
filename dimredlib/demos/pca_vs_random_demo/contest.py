"""Three linear maps to every k, each scored on all the pairs of points."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from dimredlib.demos.high_dimensions import near_the_origin
from dimredlib.methods.distances import pair_rows, pairwise_squared_distances
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.linalg import triangular_factor
from dimredlib.methods.nested_maps import gaussian_coordinates, growing_distances
from dimredlib.methods.pca import pca

MOST_K = 200
EDGES = 2 ** (np.arange(-36, 20) / 6 - 1 / 12)  # of the histograms; a ratio of 1 is mid-bin
COLLAPSED = 1e12  # a factor beyond this is a ratio of 0, up to rounding


@dataclass(frozen=True)
class Score:
    """How one map treats the ratios r of squared distances."""

    error: float  # the mean of |r − 1|
    factor: float  # the greatest max(r, 1/r)
    pair: tuple[int, int]  # the rows that have it
    ratio: float  # their r
    counts: Indices

    @property
    def exact(self) -> bool:
        return self.factor < 1 + 1e-6


def score(ratios: Vector, n: int) -> Score:
    """Sum up the ratios of all the pairs of n points."""
    logs = np.log(np.maximum(ratios, 1 / COLLAPSED))
    sizes = np.abs(logs)
    worst = int(np.argmax(sizes >= sizes.max() - 1e-7))  # the first of any that tie
    ratio = float(ratios[worst])
    factor = max(ratio, 1 / ratio) if ratio > 1 / COLLAPSED else math.inf
    places = (logs - math.log(EDGES[0])) / math.log(EDGES[1] / EDGES[0])
    counts = np.bincount(places.clip(0, len(EDGES) - 2).astype(np.intp), minlength=len(EDGES) - 1)
    i, j = pair_rows(np.array([worst]), n)
    return Score(float(np.abs(ratios - 1).mean()), factor, (int(i[0]), int(j[0])), ratio, counts)


@dataclass(frozen=True)
class Entry:
    """A method's coordinates Z: its map to k takes the first k, and scales squares by `gain(k)`."""

    Z: Matrix
    gain: Callable[[int], float]
    before: Vector

    def scores(self, dimensions: Sequence[int]) -> list[Score]:
        """The score at each k of a rising sequence."""
        distances = zip(dimensions, growing_distances(self.Z, dimensions), strict=True)
        return [score(self.gain(k) * after / self.before, len(self.Z)) for k, after in distances]


def pca_entry(X: Matrix) -> Entry:
    """PCA, not rescaled: the scores, padded with the zeros that follow the last of them."""
    X = near_the_origin(X)
    # With Xᵀ = QR, the columns of R are the same points in a basis of at most n vectors.
    points = triangular_factor(X.T).T
    Z = pca(points).transform(points)
    Z = np.pad(Z, ((0, 0), (0, MOST_K - Z.shape[1])))
    return Entry(Z, lambda k: 1, pairwise_squared_distances(points))


def random_entries(X: Matrix, before: Vector, rng: np.random.Generator) -> list[Entry]:
    """A Gaussian map, and coordinates picked at random. Both give every pair mean ratio 1."""
    X, d = near_the_origin(X), X.shape[1]
    return [
        Entry(gaussian_coordinates(X, min(d, MOST_K), rng), lambda k: 1 / k, before),
        Entry(X[:, rng.permutation(d)[:MOST_K]], lambda k: d / k, before),
    ]
