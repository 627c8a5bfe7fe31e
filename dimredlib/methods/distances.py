"""Squared distances between points, at the speed of a matrix product.

The identity ‖a − b‖² = ‖a‖² + ‖b‖² − 2a·b is fast, but it cancels digits when two points are
close compared with their lengths. Those pairs are found and subtracted directly.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.linalg import blocks

CLOSE = 1e-3  # a result below this share of ‖a‖² has lost three digits or more


def squared_norms(A: Matrix) -> Vector:
    """‖a‖² for each row a of A."""
    norms: Vector = np.einsum("ij,ij->i", A, A)
    return norms


class Cloud:
    """Points X (n, d), prepared for repeated questions about distances."""

    def __init__(self, X: Matrix) -> None:
        self.X, self.index = X, np.arange(len(X))
        self.mean = np.ones(len(X)) @ X / len(X)
        self.centered = X - self.mean  # short vectors cancel fewer digits
        self.norms = squared_norms(self.centered)

    def squared_distances(self, rows: Indices | slice, start: int = 0) -> Matrix:
        """‖x_i − x_j‖² with a row for each i ≥ start in `rows` and a column for each j ≥ start."""
        norms = self.norms[rows, np.newaxis]
        squared: Matrix = self.centered[rows] @ self.centered[start:].T
        squared *= -2
        squared += norms
        squared += self.norms[start:]
        close = squared <= CLOSE * norms
        own = self.index[rows]
        itself = np.arange(len(own)), own - start
        squared[itself], close[itself] = 0, False
        (pairs,) = close.ravel().nonzero()
        for part in blocks(len(pairs), self.X.shape[1]):
            i, j = np.divmod(pairs[part], squared.shape[1])
            squared[i, j] = squared_norms(self.X[own[i]] - self.X[start + j])
        return squared

    def screen(self, centers: Matrix) -> tuple[Indices, Indices]:
        """Each point's nearest center (runs, n), and the flat positions of those too close to call.

        Among a run's `centers` (runs, k, d), the nearest μ has the least ‖μ‖² − 2μ·x, which is
        linear in (x, 1). One product in single precision ranks them all, to within a margin that
        rounding cannot exceed.
        """
        (runs, k, d), (radius, lifted) = centers.shape, self._lifted
        mu, weights = centers.reshape(-1, d) - self.mean, np.empty((runs * k, d + 1), np.float32)
        squares = np.vecdot(mu, mu)
        reach = math.sqrt(squares.max())
        unit = reach * (reach + 2 * radius) or 1.0  # makes every rank at most 1 in size
        weights[:, :d], weights[:, d] = mu * (-2 * radius / unit), squares / unit
        ranks = (weights @ lifted).reshape(runs, k, -1)
        near = (ranks <= ranks.min(axis=1, keepdims=True) + (d + 4) * 2.0**-22).view(np.uint8)
        index = np.arange(k, dtype=np.min_scalar_type(k))[:, np.newaxis]
        labels = (near * index).max(axis=1).astype(np.intp)
        return labels, np.flatnonzero(near.sum(axis=1, dtype=index.dtype) != 1)

    @cached_property
    def _lifted(self) -> tuple[float, NDArray[np.float32]]:
        """The cloud's radius, and the columns (x / radius, 1) as a (d + 1, n) matrix."""
        n, d = self.X.shape
        radius, lifted = math.sqrt(self.norms.max()) or 1.0, np.ones((d + 1, n), np.float32)
        np.divide(self.centered.T, radius, out=lifted[:d])
        return radius, lifted


def squared_distances(A: Matrix, B: Matrix) -> Matrix:
    """The matrix (m, n) of ‖a_i − b_j‖² for the rows of A (m, d) and B (n, d)."""
    if len(A) > len(B):
        return squared_distances(B, A).T
    return Cloud(np.vstack([A, B])).squared_distances(slice(len(A)))[:, len(A) :]


def pairwise_squared_distances(X: Matrix) -> Vector:
    """‖x_i − x_j‖² for all pairs i < j, in the order (0, 1), (0, 2), … of SciPy's `pdist`."""
    n, cloud = len(X), Cloud(X)
    pairs, filled = np.empty(n * (n - 1) // 2), 0
    for rows in blocks(n, min(n, 2000)):
        for i, row in enumerate(cloud.squared_distances(rows, start=rows.start)):
            later = row[i + 1 :]
            pairs[filled : filled + len(later)] = later
            filled += len(later)
    return pairs


def pair_rows(pairs: Indices, n: int) -> tuple[Indices, Indices]:
    """The rows i < j of the pairs at these positions in `pairwise_squared_distances`."""
    ends = np.cumsum(np.arange(n - 1, 0, -1))
    i = np.searchsorted(ends, pairs, side="right")
    return i, n - (ends[i] - pairs)
