"""Principal component analysis by the SVD of the centered data (Sections 3.2 to 3.4)."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.centering import (
    centered_columns,
    centered_factor,
    divisor,
    standard_deviations,
)
from dimredlib.methods.dimension import components_for
from dimredlib.methods.inputs import (
    Matrix,
    Vector,
    as_fraction,
    as_integer,
    as_matrix,
    as_points,
    column_names,
    precision,
)
from dimredlib.methods.linalg import centered_product
from dimredlib.methods.results import Result
from dimredlib.methods.svd import principal_axes


@dataclass(frozen=True, eq=False, repr=False)
class PCA(Result):
    """The first k principal components of n samples with d features.

    Attributes:
        mean: (d,) the sample mean.
        scale: (d,) what each feature was divided by: ones unless standardized.
        components: (k, d) the directions v_j as rows, each with its largest entry positive.
        variances: (k,) the eigenvalues λ_j, largest first (Theorem 3.4).
        variance_ratio: (k,) λ_j as a share of the total variance (Definition 3.11).
        singular_values: (k,) the σ_j of the centered data (Proposition 3.9).
        total_variance: the trace of the covariance matrix, whatever k (Lemma 3.2).
        loadings: (k, d) the correlation of score j with feature l; 0 if either is constant.
        spectrum: (min(n, d),) the variance ratios of all components, kept or not.
    """

    mean: Vector
    scale: Vector = field(repr=False)
    components: Matrix
    variances: Vector
    variance_ratio: Vector
    singular_values: Vector = field(repr=False)
    total_variance: float
    loadings: Matrix = field(repr=False)
    spectrum: Vector = field(repr=False)
    _spacing: float = field(repr=False)  # the relative precision in which X was stored
    _columns: tuple[object, ...] = field(repr=False)

    def transform(self, X: ArrayLike) -> Matrix:
        """The scores (m, k) of the rows of X (m, d), or of one point (Definition 3.3)."""
        X = as_points(X, len(self.mean), columns=self._columns)
        return centered_product(X, self.mean, (self.components / self.scale).T)

    def inverse_transform(self, Z: ArrayLike) -> Matrix:
        """The points (m, d), in the original units, that have scores Z (m, k) (Theorem 3.5)."""
        Z = as_points(Z, len(self.components), "Z")
        return self.mean + Z @ self.components * self.scale

    def components_for(self, share: float) -> int:
        """The fewest components whose cumulative ratio reaches `share`; it may exceed k."""
        share = as_fraction(share, "share", allow_one=True)
        # A ratio may miss by as much as storing X, far from the origin, can have moved it.
        spread = math.sqrt(self.total_variance) or math.inf
        rounding = self._spacing * (1 + math.hypot(*self.mean / self.scale) / spread)
        slack = min(2 * rounding, 1e-5) * math.sqrt(share * (1 - share))
        return components_for(self.spectrum, max(share - slack, share / 2))


def pca(X: ArrayLike, k: int | None = None, standardize: bool = False, ddof: int = 0) -> PCA:
    """The first k principal components of X (n, d); all min(n, d) of them by default.

    The directions are the right singular vectors of X_c, and λ_j = σ_j² / (n − ddof)
    (Proposition 3.9). `standardize` first gives every feature variance 1 (Remark 3.12).
    Components beyond the rank of X_c have variance 0, and any orthonormal directions.
    """
    data, spacing = as_matrix(X), precision(X)
    n, d = data.shape
    # A tall X_c = QR has the same σ_j and v_j as its small factor R, which takes its place.
    mean, Xc, norms = centered_factor(data, spacing) if n > d else centered_columns(X)
    k = min(n, d) if k is None else as_integer(k, "k", 1, min(n, d))
    if not norms.any():
        raise ValueError(_("The data have no variance: all rows are the same, up to rounding."))
    scale = np.ones(d)
    if standardize:
        scale = standard_deviations(norms, divisor(n, ddof))
        Xc /= scale

    sigma, Vt, UtXc = principal_axes(Xc, k)
    sigma[n - 1 :] = 0  # centered rows add up to zero, so their rank is below n
    with np.errstate(over="ignore"):  # beyond 1e154 only the squares are out of range
        variances = (sigma / divisor(n, ddof) ** 0.5) ** 2
        total_variance = float(variances.sum())
    relative = (sigma / sigma[0]) ** 2
    spectrum = relative / relative.sum()
    loadings = UtXc / np.where(norms > 0, norms / scale, 1)  # cosines between u_j and the columns
    loadings[sigma[:k] == 0] = 0
    return PCA(
        mean=mean,
        scale=scale,
        components=Vt,
        variances=variances[:k],
        variance_ratio=spectrum[:k],
        singular_values=sigma[:k],
        total_variance=total_variance,
        loadings=loadings.clip(-1, 1) + 0.0,
        spectrum=spectrum,
        _spacing=float(spacing.max()),
        _columns=column_names(X),
    )
