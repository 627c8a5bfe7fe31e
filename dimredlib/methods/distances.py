"""Squared distances between points, at the speed of a matrix product.

The identity ‖a − b‖² = ‖a‖² + ‖b‖² − 2a·b is fast, but it cancels digits when two points are
close compared with their lengths. Those pairs are found and subtracted directly.
"""

import numpy as np

from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.linalg import blocks

CLOSE = 1e-3  # a result below this share of ‖a‖² + ‖b‖² has lost three digits or more


def squared_norms(A: Matrix) -> Vector:
    """‖a‖² for each row a of A."""
    norms: Vector = np.einsum("ij,ij->i", A, A)
    return norms


def direct_squared_distances(A: Matrix, B: Matrix, i: Indices, j: Indices) -> Vector:
    """‖a_i − b_j‖² for the listed pairs (i, j), by subtraction."""
    squared = np.empty(len(i))
    for pairs in blocks(len(i), 50_000 // A.shape[1]):
        squared[pairs] = squared_norms(A[i[pairs]] - B[j[pairs]])
    return squared


def squared_distances(A: Matrix, B: Matrix) -> Matrix:
    """The matrix (m, n) of ‖a_i − b_j‖² for the rows of A (m, d) and B (n, d)."""
    origin = A.mean(axis=0)
    A0 = A - origin
    B0 = A0 if B is A else B - origin
    lengths = squared_norms(A0)[:, np.newaxis] + squared_norms(B0)
    squared: Matrix = A0 @ B0.T
    squared *= -2
    squared += lengths
    i, j = np.divmod(np.flatnonzero(squared <= CLOSE * lengths), len(B))
    squared[i, j] = direct_squared_distances(A, B, i, j)
    return squared


def pairwise_squared_distances(X: Matrix) -> Vector:
    """‖x_i − x_j‖² for all pairs i < j, in the order (0, 1), (0, 2), … of SciPy's `pdist`."""
    pieces = []
    for rows in blocks(len(X), 256):
        block, rest = X[rows], X[rows.start :]
        squared = squared_distances(block, block if len(block) == len(rest) else rest)
        pieces.append(squared[~np.tri(*squared.shape, dtype=bool)])
    return np.concatenate(pieces)
