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
from dimredlib.methods.linalg import blocks, column_norms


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


def mean_and_centered(X: Matrix) -> tuple[Vector, Matrix]:
    """The sample mean (d,) and X_c (n, d).

    Measuring from the first sample keeps every digit of data that lie far from the origin.
    """
    Xc, total = np.empty_like(X), np.zeros(X.shape[1])
    for rows in blocks(*X.shape):
        offsets = np.subtract(X[rows], X[0], out=Xc[rows])
        total += np.ones(len(offsets)) @ offsets
    offset = total / len(X)
    Xc -= offset
    return X[0] + offset, Xc


def centered_columns(X: ArrayLike) -> tuple[Vector, Matrix, Vector]:
    """The mean, X_c and the lengths of its columns. One that varies only by rounding is zeroed."""
    mean, Xc = mean_and_centered(as_matrix(X))
    norms = column_norms(Xc)
    constant = norms <= 2 * len(Xc) ** 0.5 * precision(X) * np.abs(mean)
    if constant.any():
        Xc[:, constant] = norms[constant] = 0
    return mean, Xc, norms


def standard_deviations(norms: Vector, divisor: int) -> Vector:
    """What standardizing divides by, given the lengths of X_c's columns: 1 for a constant one."""
    return np.where(norms > 0, norms / divisor**0.5, 1.0)


def divisor(n: int, ddof: int) -> int:
    """The divisor n − ddof of a variance: n in this book, n − 1 in `np.cov`."""
    if as_integer(ddof, "ddof", 0) >= n:
        message = _("With ddof={ddof}, X needs more than {ddof} rows, but it has {n}.")
        raise ValueError(message.format(ddof=ddof, n=n))
    return n - int(ddof)
