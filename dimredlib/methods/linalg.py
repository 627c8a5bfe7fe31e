"""Small pieces of linear algebra that several topics share."""

from collections.abc import Iterator

import numpy as np

from dimredlib.methods.inputs import Matrix, Vector


def signs(rows: Matrix) -> Vector:
    """The sign rule: ±1 for each row, to make its largest entry positive.

    Entries that differ only by rounding are tied, and the first of them wins.
    """
    size = np.abs(rows)
    first = np.argmax(size >= (1 - 1e-6) * size.max(axis=1, keepdims=True), axis=1)
    return np.where(rows[np.arange(len(rows)), first] < 0, -1.0, 1.0)


def fix_signs(rows: Matrix) -> Matrix:
    """The rows, each turned to obey the sign rule."""
    return rows * signs(rows)[:, np.newaxis] + 0.0  # adding zero clears negative zeros


def column_norms(A: Matrix) -> Vector:
    """The length of each column of A, even where its square would overflow or underflow."""
    norms: Vector = np.sqrt(np.einsum("ij,ij->j", A, A))
    extreme = (norms < 1e-140) | (norms > 1e140)
    if extreme.any():
        norms[extreme] = np.hypot.reduce(A[:, extreme], axis=0, initial=0.0)
    return norms


def blocks(count: int, size: int) -> Iterator[slice]:
    """Cut range(count) into slices of the given size, so that work stays in the CPU's cache."""
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def triangular_factor(A: Matrix) -> Matrix:
    """The R of A = QR: at most d rows with the same RᵀR = AᵀA, found without forming AᵀA.

    R has the singular values and right singular vectors of A (n, d). Any block of rows can be
    replaced by its own R, so a tall matrix is reduced a block at a time.
    """
    n, d = A.shape
    height = max(8 * d, 120_000 // d)
    if n <= height:
        return np.linalg.qr(A, mode="r")
    return triangular_factor(np.vstack([triangular_factor(A[rows]) for rows in blocks(n, height)]))
