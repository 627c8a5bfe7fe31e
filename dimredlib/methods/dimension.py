"""Rules of thumb for the number of components to keep (Section 3.4)."""

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.inputs import Vector, as_fraction, as_points

ROUNDING = 1e-12  # a value this close to a threshold is on it


def components_for(variances: ArrayLike, share: float) -> int:
    """The fewest components whose cumulative ratio reaches `share` (Definition 3.11).

    `variances` holds all the eigenvalues, or their ratios, largest first.
    """
    share = as_fraction(share, "share", allow_one=True)
    cumulative = np.cumsum(as_spectrum(variances))
    return int(np.argmax(cumulative / cumulative[-1] >= share - ROUNDING)) + 1


def elbow(variances: ArrayLike) -> int:
    """The k at which the scree plot lies farthest below the chord from its first to last point.

    `variances` holds all the eigenvalues, or their ratios, largest first. With no point below
    the chord the answer is 1.
    """
    scree = as_spectrum(variances)
    depth = np.linspace(scree[0], scree[-1], len(scree)) - scree
    return int(np.argmax(depth >= depth.max() - ROUNDING * scree[0])) + 1


def kaiser(variances: ArrayLike) -> int:
    """The Kaiser rule: how many eigenvalues of a correlation matrix are at least 1.

    Pass `pca(X, standardize=True).variances`. The rule means nothing for unscaled data.
    """
    return int(np.count_nonzero(as_spectrum(variances) >= 1 - ROUNDING))


def as_spectrum(variances: ArrayLike) -> Vector:
    """Check that these are eigenvalues of a covariance matrix, in descending order."""
    if np.ndim(variances) == 1:
        values = as_points(variances, np.size(variances), "variances")
        slack = ROUNDING * values[0]
        if values[0] > 0 and values[-1] >= -slack and np.all(np.diff(values) <= slack):
            return values
    raise ValueError(_("The variances must be a list, largest first, not negative or all zero."))
