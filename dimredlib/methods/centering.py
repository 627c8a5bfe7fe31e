"""Centering, standardizing and the covariance matrix (Section 3.1)."""

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.inputs import (
    Matrix,
    Vector,
    as_integer,
    as_matrix,
    precision,
    require_squares,
)
from dimredlib.methods.linalg import blocks, column_norms, triangular_factor


def center(X: ArrayLike) -> Matrix:
    """Subtract the sample mean from each row of X (n, d), giving X_c (Definition 3.1)."""
    mean, Xc = mean_and_centered(as_matrix(X))
    return Xc


def covariance(X: ArrayLike, ddof: int = 0) -> Matrix:
    """The covariance matrix X_cᵀX_c / (n − ddof), (d, d), of X (n, d) (Definition 3.1)."""
    Xc = center(X)
    require_squares(Xc)
    return Xc.T @ Xc / divisor(len(Xc), ddof)


def standardize(X: ArrayLike, ddof: int = 0) -> Matrix:
    """Give each column of X (n, d) mean 0 and variance 1 (Remark 3.12).

    The variance has divisor n − ddof. A constant column becomes zeros.
    """
    mean, Xc, norms = centered_columns(X)
    Xc /= standard_deviations(norms, divisor(len(Xc), ddof))
    return Xc


def mean_offset(X: Matrix) -> Vector:
    """The sample mean minus the first sample.

    Measuring from a sample keeps every digit of data that lie far from the origin.
    """
    total = np.zeros(X.shape[1])
    for rows in blocks(*X.shape):
        offsets = X[rows] - X[0]
        total += np.ones(len(offsets)) @ offsets
    return total / len(X)


def shifted(rows: Matrix, first: Vector, offset: Vector) -> Matrix:
    """The rows minus the mean `first + offset`, which is never rounded to one number."""
    centered = rows - first
    centered -= offset
    return centered


def mean_and_centered(X: Matrix) -> tuple[Vector, Matrix]:
    """The sample mean (d,) and X_c (n, d)."""
    offset = mean_offset(X)
    return X[0] + offset, shifted(X, X[0], offset)


def centered_columns(X: ArrayLike) -> tuple[Vector, Matrix, Vector]:
    """The mean, X_c and the lengths of its columns. One that varies only by rounding is zeroed."""
    data = as_matrix(X)
    mean, Xc = mean_and_centered(data)
    return mean, *without_rounding(Xc, data, precision(X))


def centered_factor(X: Matrix, spacing: Vector) -> tuple[Vector, Matrix, Vector]:
    """Like `centered_columns`, with the R of X_c = QR for X_c. `spacing` is X's `precision`."""
    offset = mean_offset(X)
    # QR works column by column, so each block is laid out that way.
    R = triangular_factor(X, lambda rows: shifted(np.asfortranarray(rows), X[0], offset))
    return X[0] + offset, *without_rounding(R, X, spacing)


def without_rounding(A: Matrix, X: Matrix, spacing: Vector) -> tuple[Matrix, Vector]:
    """Zero the columns of A (X_c or its R) in which X is constant; give A and its columns' lengths.

    A feature is constant if it is within rounding on average, and no single sample stands out.
    """
    norms, rounding = column_norms(A), spacing * np.abs(X[0])
    (quiet,) = (norms <= 2 * len(X) ** 0.5 * rounding).nonzero()
    if len(quiet):
        constant = quiet[np.ptp(X[:, quiet], axis=0) <= 32 * rounding[quiet]]
        A[:, constant] = norms[constant] = 0
    return A, norms


def standard_deviations(norms: Vector, divisor: int) -> Vector:
    """What standardizing divides by, given the lengths of X_c's columns: 1 for a constant one."""
    return np.where(norms > 0, norms / divisor**0.5, 1.0)


def divisor(n: int, ddof: int) -> int:
    """The divisor n − ddof of a variance: n in this book, n − 1 in `np.cov`."""
    if as_integer(ddof, "ddof", 0) >= n:
        message = _("With ddof={ddof}, X needs more than {ddof} rows, but it has {n}.")
        raise ValueError(message.format(ddof=ddof, n=n))
    return n - int(ddof)
