"""Maps to every dimension k at once: the map to k + 1 adds a coordinate to the map to k.

The first k rows of a standard normal matrix, divided by √k, are a G of Theorem 3.21. So one
product serves every k, and a pair's squared distance is a running sum over the coordinates.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from dimredlib.methods.distances import Cloud
from dimredlib.methods.inputs import Matrix, Vector

BLOCK = 200_000  # the entries of a map that are in memory at one time
HAS_BLAS = sys.platform != "emscripten"


def gaussian_coordinates(
    X: Matrix,
    k: int,
    rng: np.random.Generator,
    report: Callable[[float], object] = lambda share: None,
) -> Matrix:
    """The products (n, k) of the rows of X (n, d) with k standard normal vectors."""
    n, d = X.shape
    Z, rows = np.empty((n, k)), max(1, BLOCK // d)
    for start in range(0, k, rows):
        report(start / k)
        G = rng.standard_normal((min(rows, k - start), d))
        # WebAssembly has no BLAS, and there einsum's own loop is twice as fast as matmul's.
        Z[:, start : start + rows] = np.einsum("id,kd->ik", X, G, optimize=HAS_BLAS)
    return Z


def growing_distances(Z: Matrix, dimensions: Sequence[int]) -> Iterator[Vector]:
    """For each k of a rising sequence, the squared distances among the rows of Z[:, :k].

    Pairs come in the order of `pairwise_squared_distances`.
    """
    upper = np.flatnonzero(~np.tri(len(Z), dtype=bool))
    total = np.zeros(len(upper))
    for start, stop in pairwise((0, *dimensions)):
        total = total + Cloud(Z[:, start:stop]).squared_distances(slice(None)).take(upper)
        yield total
