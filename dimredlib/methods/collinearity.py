"""Linear dependence among features: the rank of the data, and the VIF (Appendix D)."""

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.methods.centering import centered_factor
from dimredlib.methods.inputs import EPSILON, Matrix, Vector, as_matrix, precision
from dimredlib.methods.linalg import BLOCK, triangular_factor


def covariance_factor(X: ArrayLike, eps: float = 0) -> tuple[Vector, Matrix, Matrix]:
    """The mean (d,), a triangular R with RᵀR = Σ̂ + εI, and R in units of rounding error.

    A feature's error has two parts: storing X, which grows with the distance from the origin,
    and computing R. With each column divided by its error, a singular value below 1 cannot be
    told from zero, whatever the units of the features.
    """
    data, spacing = as_matrix(X), precision(X)
    (n, d), (mean, R, norms) = data.shape, centered_factor(data, spacing)
    R, spread = R / n**0.5, norms / n**0.5
    error = 2 * spacing * np.hypot(mean, spread) * (spread > 0)
    if eps > 0:
        R, spread = triangular_factor(np.vstack([R, eps**0.5 * np.eye(d)])), spread + eps**0.5
    error += (32 * d**0.5 + min(n, BLOCK)) * EPSILON * spread  # no sum is longer than a block
    return mean, R, R / np.where(error > 0, error, 1.0)


def vif(X: ArrayLike) -> Vector:
    """The variance inflation factor 1 / (1 − R²) of each column of X (n, d) (Appendix D).

    It equals Σ̂_ll (Σ̂⁻¹)_ll. A column that is constant, or a combination of the others, gets inf.
    """
    mean, R, scaled = covariance_factor(X)
    U, s, Vt = np.linalg.svd(scaled)
    rank = np.count_nonzero(s > 1)
    inverse_diagonal = np.sum((Vt[:rank].T / s[:rank]) ** 2, axis=1)
    # A column is dependent if a vector of the kernel involves it by more than rounding could.
    dependent = np.sum(Vt[rank:] ** 2, axis=0) > inverse_diagonal
    factors = np.sum(scaled**2, axis=0) * inverse_diagonal
    return np.where(dependent, np.inf, factors.clip(min=1))
