"""Small pieces of linear algebra that several topics share."""

from collections.abc import Callable

import numpy as np

from dimredlib.methods.inputs import Matrix, Vector

BLOCK = 120_000  # about a megabyte of float64


def signs(rows: Matrix) -> Vector:
    """The sign rule: ±1 for each row, to make its largest entry positive.

    Entries that differ only by rounding are tied, and the first of them wins.
    """
    size = np.abs(rows)
    first = (size >= (1 - 1e-6) * size.max(axis=1, keepdims=True)).argmax(axis=1)
    sign: Vector = np.copysign(1.0, rows[np.arange(len(rows)), first])
    return sign


def fix_signs(rows: Matrix) -> Matrix:
    """The rows, each turned to obey the sign rule."""
    return rows * signs(rows)[:, np.newaxis] + 0.0  # adding zero clears negative zeros


def column_norms(A: Matrix) -> Vector:
    """The length of each column of A, even where its square would overflow or underflow."""
    norms: Vector = np.sqrt(np.einsum("ij,ij->j", A, A))
    (extreme,) = ((norms < 1e-140) | (norms > 1e140)).nonzero()
    if len(extreme):
        norms[extreme] = np.hypot.reduce(A[:, extreme], axis=0, initial=0.0)
    return norms


def blocks(count: int, width: int) -> list[slice]:
    """Cut `count` rows of `width` numbers into slices that are small enough for the CPU's cache."""
    height = max(BLOCK // width, 1)
    return [slice(start, start + height) for start in range(0, count, height)]


def centered_product(X: Matrix, mean: Vector, M: Matrix) -> Matrix:
    """(X − mean) M for a matrix or a single row X, without a centered copy of all of X."""
    rows = X.reshape(-1, len(mean))
    product = np.empty((len(rows), M.shape[1]))
    for part in blocks(len(rows), min(len(mean), 500)):
        np.matmul(rows[part] - mean, M, out=product[part])
    return product if X.ndim == 2 else product[0]


def triangular_factor(A: Matrix, prepare: Callable[[Matrix], Matrix] = np.asarray) -> Matrix:
    """The R of A = QR: at most d rows with the same RᵀR = AᵀA, found without forming AᵀA.

    R has the singular values and right singular vectors of A (n, d). Any block of rows can be
    replaced by its own R, so a tall matrix is reduced a block at a time. Each block first goes
    through `prepare`, which can center it, so that no centered copy of all of A is needed.
    """
    n, d = A.shape
    height = max(8 * d, BLOCK // d)
    if n <= height:
        return np.asarray(np.linalg.qr(prepare(A), mode="r"))
    factors = [triangular_factor(A[top : top + height], prepare) for top in range(0, n, height)]
    return triangular_factor(np.vstack(factors))


def orthonormal_basis(A: Matrix) -> Matrix:
    """The Q of A = QR. A tall matrix is done a block at a time, as in `triangular_factor`."""
    n, d = A.shape
    count = n // max(8 * d, BLOCK // d)
    if count < 2:
        return np.linalg.qr(A).Q
    Qs, Rs = zip(*map(np.linalg.qr, np.array_split(A, count)), strict=True)
    mixers = np.split(orthonormal_basis(np.vstack(Rs)), count)
    return np.vstack([Q @ mixer for Q, mixer in zip(Qs, mixers, strict=True)])
