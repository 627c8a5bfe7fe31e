"""Completing a ratings matrix by alternating least squares (Section 3.6)."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.methods.inputs import (
    Matrix,
    Seed,
    as_integer,
    as_nonnegative,
    as_shaped,
    generator,
)
from dimredlib.methods.linalg import blocks, fix_signs
from dimredlib.methods.ratings import Ratings, as_ratings
from dimredlib.methods.results import Result
from dimredlib.methods.svd import sketched_svd

Step: TypeAlias = Literal["P", "Q"]

MAX_SWEEPS = 500
STALLED = 1e-7  # a sweep that lowers the objective by less than this share is the last


@dataclass(frozen=True, eq=False, repr=False)
class Factorization(Result):
    """Factors with r_ij ≈ p_iᵀq_j for m users and n items.

    Attributes:
        P: (m, k) the users' factors.
        Q: (n, k) the items' factors.
        objective: the squared error on the observed entries, plus λ(‖P‖_F² + ‖Q‖_F²).
        step: the factor that the last half-step moved, "P" or "Q".
        cold_users: (m,) True for a user who rated nothing.
        cold_items: (n,) True for an item that nobody rated.
    """

    P: Matrix
    Q: Matrix
    objective: float
    step: Step
    cold_users: NDArray[np.bool_] = field(repr=False)
    cold_items: NDArray[np.bool_] = field(repr=False)

    def predict(self) -> Matrix:
        """All ratings PQᵀ (m, n), with NaN for a user or item without any (a cold start)."""
        predictions = self.P @ self.Q.T
        predictions[self.cold_users, :] = predictions[:, self.cold_items] = np.nan
        return predictions


def als(
    R: ArrayLike,
    k: int,
    ridge: float = 0.1,
    init: ArrayLike | None = None,
    sweeps: int | None = None,
    seed: Seed = 0,
) -> Factorization:
    """Fit rank-k factors to the observed entries of R (m, n) (Example 3.16, Remark 3.17).

    NaN marks a missing rating, and 0 is a rating; a SciPy sparse matrix gives its stored
    entries. `ridge` is the penalty λ. `init` is the starting Q (n, k), by default from the SVD
    of R with zeros in the gaps. A sweep moves P, then Q. Unless `sweeps` gives their number,
    they go on until the objective stalls: 500 at most, or up to 20,000 for a few ratings.
    """
    return deque(als_steps(R, k, ridge, init, sweeps, seed), maxlen=1).pop()


def als_steps(
    R: ArrayLike,
    k: int,
    ridge: float = 0.1,
    init: ArrayLike | None = None,
    sweeps: int | None = None,
    seed: Seed = 0,
) -> Iterator[Factorization]:
    """Yield the state after each half-step of `als`. The objective never rises (Remark 3.17)."""
    ratings = as_ratings(R)
    (m, n), rng = ratings.shape, generator(seed)
    if init is None:
        Q = spectral_start(ratings, as_integer(k, "k", 1, min(m, n)), rng)
    else:
        Q = as_shaped(init, "init", n, as_integer(k, "k", 1))
    steps = alternate(ratings, Q, as_nonnegative(ridge, "ridge"))
    if sweeps is None:
        # Few ratings make a sweep cheap, and leave long flat valleys to cross.
        most = min(max(MAX_SWEEPS, 200_000 // len(ratings.values)), 20_000)
        return until_stalled(islice(steps, 2 * most))
    return islice(steps, 2 * as_integer(sweeps, "sweeps", 1))


def alternate(ratings: Ratings, Q: Matrix, ridge: float) -> Iterator[Factorization]:
    """Minimize over P with Q fixed, then over Q with P fixed, and so on (Remark 3.17)."""
    while True:
        P = best_factors(ratings, Q, ridge)
        yield factorization(ratings, P, Q, ridge, "P")
        Q = best_factors(ratings.T, P, ridge)
        yield factorization(ratings, P, Q, ridge, "Q")


def best_factors(ratings: Ratings, Q: Matrix, ridge: float) -> Matrix:
    """The best P for this Q: a ridge regression for each user, on the items that they rated."""
    k = Q.shape[1]
    P = np.zeros((ratings.shape[0], k))
    padded = np.vstack([Q, np.zeros(k)])  # item −1 adds nothing to any sum
    for users, items, values in ratings.batches:
        P[users] = ridge_regression(padded[items], values[..., np.newaxis], ridge)[..., 0]
    return P


def ridge_regression(A: Matrix, r: Matrix, ridge: float) -> Matrix:
    """p = (AᵀA + λI)⁻¹Aᵀr for a stack of problems A (b, w, k), r (b, w, 1).

    Where λ is zero or lost in rounding, that inverse may not exist. The SVD then gives the same
    minimizer, or the shortest one if there are many (Appendix C).
    """
    gram = A.mT @ A
    if ridge > 1e-8 * gram.max():
        return np.asarray(np.linalg.solve(gram + ridge * np.eye(A.shape[2]), A.mT @ r), np.float64)
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    s[s <= 1e-14 * s[:, :1]] = np.inf
    p: Matrix = Vt.mT @ (U.mT @ r / (s + ridge / s)[..., np.newaxis])
    return p


def factorization(
    ratings: Ratings, P: Matrix, Q: Matrix, ridge: float, step: Step
) -> Factorization:
    """Record a state together with its objective."""
    objective = ridge * (np.vdot(P, P) + np.vdot(Q, Q)) if ridge else 0.0
    for part in blocks(len(ratings.values), P.shape[1]):
        p, q = P.take(ratings.users[part], axis=0), Q.take(ratings.items[part], axis=0)
        errors = ratings.values[part] - np.einsum("ij,ij->i", p, q)
        objective += errors @ errors
    return Factorization(P, Q, float(objective), step, ratings.counts == 0, ratings.T.counts == 0)


def until_stalled(steps: Iterator[Factorization]) -> Iterator[Factorization]:
    """Pass the half-steps on until a whole sweep has hardly lowered the objective."""
    previous = np.inf
    for state in steps:
        yield state
        if state.step == "Q":
            if state.objective >= (1 - STALLED) * previous:
                return
            previous = state.objective


def spectral_start(ratings: Ratings, k: int, rng: "np.random.Generator") -> Matrix:
    """A starting Q: the leading right singular vectors of the zero-filled matrix, times √σ_j.

    A little noise is added, because factors that start at zero can stay on that saddle.
    """
    m, n = ratings.shape
    Omega = rng.standard_normal((n, min(k + 10, m, n)))
    U, s, Vt = sketched_svd(ratings, Omega, power_iterations=2)
    s *= m * n / len(ratings.values)  # the zeros shrink σ_j by about the share observed
    noise = 0.01 * np.sqrt(s[0] / n) * rng.standard_normal((n, k))
    Q: Matrix = fix_signs(Vt[:k]).T * np.sqrt(s[:k]) + noise
    return Q
