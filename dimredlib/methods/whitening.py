"""Whitening and the Mahalanobis distance (Section 3.5)."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.collinearity import covariance_factor
from dimredlib.methods.inputs import (
    Matrix,
    Vector,
    as_choice,
    as_nonnegative,
    as_points,
    column_names,
)
from dimredlib.methods.linalg import blocks, centered_product, column_norms, signs
from dimredlib.methods.results import Result


@dataclass(frozen=True, eq=False, repr=False)
class Whitening(Result):
    """The map x ↦ W(x − mean).

    Attributes:
        mean: (d,) the sample mean.
        matrix: (d, d) the W with W(Σ̂ + εI)Wᵀ = I (Definition 3.13).
    """

    mean: Vector
    matrix: Matrix
    _columns: tuple[object, ...] = field(repr=False)

    def transform(self, X: ArrayLike) -> Matrix:
        """Whiten the rows of X (m, d), or one point."""
        X = as_points(X, len(self.mean), columns=self._columns)
        return centered_product(X, self.mean, self.matrix.T)


def whitening(X: ArrayLike, method: str = "zca", eps: float = 0) -> Whitening:
    """Whiten X (n, d) by Λ^(−1/2)Vᵀ ("pca") or VΛ^(−1/2)Vᵀ ("zca") (Definition 3.13).

    With eps > 0, Λ + εI stands for Λ, and the variances become λ_j / (λ_j + ε). If RᵀR = Σ̂
    then R⁻ᵀ whitens, and both methods are rotations of it (Proposition 3.14). Computed that
    way, W whitens accurately even when the features have very different units.
    """
    method = as_choice(method, "method", ("zca", "pca"))
    mean, R = invertible_factor(X, as_nonnegative(eps, "eps"))
    U, root_variances, Vt = np.linalg.svd(R)  # R = UΛ^(1/2)Vᵀ, so UᵀR⁻ᵀ = Λ^(−1/2)Vᵀ
    rotation = Vt.T @ U.T if method == "zca" else (U * signs(Vt)).T
    return Whitening(mean, rotation @ np.linalg.inv(R).T, column_names(X))


def mahalanobis(X: ArrayLike, points: ArrayLike) -> Vector:
    """The Mahalanobis distances (m,) of points (m, d) from the mean of X (n, d).

    They are the ordinary lengths after any whitening (Proposition 3.14). A single point (d,)
    gives a single number.
    """
    mean, R = invertible_factor(X, eps=0)
    points, W = as_points(points, len(mean), "points", column_names(X)), np.linalg.inv(R).T
    rows = points.reshape(-1, len(mean))
    whitened = (W @ (rows[part] - mean).T for part in blocks(*rows.shape))
    distances = np.concatenate([column_norms(block) for block in whitened])
    return distances if points.ndim == 2 else distances[0]


def invertible_factor(X: ArrayLike, eps: float) -> tuple[Vector, Matrix]:
    """The mean of X and a triangular R with RᵀR = Σ̂ + εI, or an error if that is singular."""
    mean, R, scaled = covariance_factor(X, eps)
    rank, d = np.count_nonzero(np.linalg.svd(scaled, compute_uv=False) > 1), len(mean)
    if rank < d:
        message = _(
            "The covariance matrix is singular: it has rank {rank} of {d}. Drop constant or "
            "dependent columns, keep fewer components with pca, or use whitening with a larger eps."
        )
        raise ValueError(message.format(rank=rank, d=d))
    return mean, R
