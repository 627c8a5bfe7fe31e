"""Random projection and the Johnson–Lindenstrauss lemma (Section 3.8)."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.i18n import _
from dimredlib.methods.distances import pair_rows, pairwise_squared_distances
from dimredlib.methods.inputs import (
    Matrix,
    Seed,
    Vector,
    as_fraction,
    as_integer,
    as_matrix,
    generator,
)
from dimredlib.methods.linalg import blocks, column_norms


def jl_dimension(n: int, eps: float, delta: float | None = None) -> int:
    """The smallest k that Theorem 3.21 allows for n points and distortion ε.

    With it, a Gaussian map keeps every squared distance within a factor 1 ± ε with probability
    at least 1/n, or at least 1 − δ if `delta` is given.
    """
    n, eps = as_integer(n, "n", 2), as_fraction(eps, "eps")
    a = eps**2 / 2 - eps**3 / 3
    confidence = 0 if delta is None else -2 * math.log(as_fraction(delta, "delta"))
    if a < 1e-300:
        raise ValueError(_("eps is too small: the bound is beyond the range of float64."))
    return math.ceil((4 * math.log(n) + confidence) / a)


def gaussian_map(k: int, d: int, seed: Seed = 0) -> Matrix:
    """A matrix G (k, d) of independent N(0, 1/k) entries (Theorem 3.21); project by `X @ G.T`."""
    k, d = as_integer(k, "k", 1), as_integer(d, "d", 1)
    return generator(seed).standard_normal((k, d)) / math.sqrt(k)


def distortion(X: ArrayLike, Y: ArrayLike) -> Vector:
    """‖y_i − y_j‖² / ‖x_i − x_j‖² for points X (n, d) and their images Y (n, k) (Theorem 3.21).

    Pairs come in the order (0, 1), (0, 2), … of SciPy's `pdist`, except that pairs of equal
    rows of X are left out.
    """
    X, Y = as_matrix(X), as_matrix(Y, "Y")
    if len(X) != len(Y):
        message = _("X and Y must have the same number of rows, but they have {n} and {m}.")
        raise ValueError(message.format(n=len(X), m=len(Y)))
    with np.errstate(all="ignore"):  # squares that leave the range of float64 are redone below
        before, after = pairwise_squared_distances(X), pairwise_squared_distances(Y)
        ratios = after / before
    unsure = np.flatnonzero(~(in_range(before) & in_range(after)))
    equal = np.zeros(len(ratios), dtype=bool)
    for part in blocks(len(unsure), X.shape[1]):
        pairs = unsure[part]
        i, j = pair_rows(pairs, len(X))
        apart, images_apart = column_norms((X[i] - X[j]).T), column_norms((Y[i] - Y[j]).T)
        equal[pairs] = apart == 0
        ratios[pairs] = (images_apart / np.where(apart > 0, apart, np.inf)) ** 2
    if equal.all():
        raise ValueError(_("X needs at least two different rows."))
    return ratios[~equal] if equal.any() else ratios


def in_range(squares: Vector) -> NDArray[np.bool_]:
    """Which sums of squares are safely clear of underflow and overflow."""
    return (squares > 1e-290) & (squares < np.inf)
