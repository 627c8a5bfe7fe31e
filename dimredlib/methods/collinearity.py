"""Linear dependence among features: the rank of the data, and the VIF (Appendix D)."""

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.methods.centering import centered_columns
from dimredlib.methods.inputs import EPSILON, Matrix, Vector, precision
from dimredlib.methods.linalg import column_norms, triangular_factor


def covariance_factor(X: ArrayLike) -> tuple[Vector, Matrix, Vector]:
    """The mean (d,), a triangular R with RᵀR = Σ̂, and the rounding error (d,) of each feature.

    The error has two parts: storing X, which grows with the distance from the origin, and
    computing R. In the units of R / error, a singular value below 1 cannot be told from zero,
    whatever the units of the features.
    """
    mean, Xc, norms = centered_columns(X)
    n, d = Xc.shape
    spread = norms / np.sqrt(n)
    error = 2 * precision(X) * np.hypot(mean, spread) + 32 * np.sqrt(d) * EPSILON * spread
    return mean, triangular_factor(Xc) / np.sqrt(n), np.where(spread > 0, error, 0.0)


def in_units_of(error: Vector, R: Matrix) -> Matrix:
    """R with each column divided by its rounding error, or by a hair of its length if larger."""
    unit = np.maximum(error, EPSILON * column_norms(R))
    return R / np.where(unit > 0, unit, 1.0)


def vif(X: ArrayLike) -> Vector:
    """The variance inflation factor 1 / (1 − R²) of each column of X (n, d) (Appendix D).

    It equals Σ̂_ll (Σ̂⁻¹)_ll. A column that is constant, or a combination of the others, gets inf.
    """
    mean, R, error = covariance_factor(X)
    R = in_units_of(error, R)
    U, s, Vt = np.linalg.svd(R)
    rank = np.count_nonzero(s > 1)
    inverse_diagonal = np.sum((Vt[:rank].T / s[:rank]) ** 2, axis=1)
    # A column is dependent if a vector of the kernel involves it by more than rounding could.
    dependent = np.sum(Vt[rank:] ** 2, axis=0) > inverse_diagonal
    return np.where(dependent, np.inf, np.maximum(column_norms(R) ** 2 * inverse_diagonal, 1))
