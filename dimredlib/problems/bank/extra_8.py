"""More problems for Section 3.8: what Theorem 3.21 promises, and how to measure a map."""

import math

import numpy as np

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Coding,
    Number,
    Written,
    fill,
    mistakes,
    problem,
    rounded,
)
from dimredlib.problems.parser import Array


@problem("X8.1")
def read_the_guarantee() -> Calculation:
    n, eps, delta, length = 200, 0.2, 0.01, 10
    k = dr.jl_dimension(n, eps, delta)
    low, high = (length * math.sqrt(1 + sign * eps) for sign in (-1, 1))
    unsquared = _("The factors $1 ± ε$ are for squared distances. Take their square roots.")
    swapped = _("This is the bound on the probability of failure.")
    no_delta = _("This $k$ leaves out the term $2 ln(1/δ)$.")
    return Calculation(
        stages=[
            Number("chance", _("Guaranteed probability"), 1 / n, mistakes={swapped: 1 - 1 / n}),
            Number("low", _("Least distance"), low, mistakes={unsquared: length * (1 - eps)}),
            Number("high", _("Greatest distance"), high, mistakes={unsquared: length * (1 + eps)}),
            Number(
                "k",
                _("The least $k$ for a guarantee of 99%"),
                k,
                mistakes={mistakes.ROUNDED_DOWN: k - 1, no_delta: dr.jl_dimension(n, eps)},
            ),
        ],
        hints=[
            _("The theorem bounds squared distances. Here the squared distance is 100."),
            _("For probability $1 − δ$, take $k ≥ (4 ln n + 2 ln(1/δ))/a$."),
        ],
        solution=[
            fill(
                _(
                    "The theorem guarantees only $1/n = 0.005$. A good map takes the squared "
                    "distance 100 to between 80 and 120, so the distance is between {low} "
                    "and {high}."
                ),
                low=rounded(low, 3),
                high=rounded(high, 4),
            ),
            fill(
                _(
                    "With $δ = 0.01$, round $(4 ln 200 + 2 ln 100)/a$ up to get $k = {k}$. "
                    "Raising the guarantee from 0.5% to 99% costs less than half as much again."
                ),
                k=k,
            ),
        ],
    )


@problem("X8.2")
def inner_products_survive() -> Written:
    return Written(
        hints=[
            _("Expand $‖x + y‖^2 − ‖x − y‖^2$."),
            _("$x + y$ is the difference of the points $x$ and $−y$, and $G$ is linear."),
        ],
        solution=[
            _(
                "Expanding the squares gives $4x^T y = ‖x + y‖^2 − ‖x − y‖^2$, and by linearity "
                "$4(Gx)^T (Gy) = ‖G(x + y)‖^2 − ‖G(x − y)‖^2$."
            ),
            _(
                "Both $x + y$ and $x − y$ are differences of two of the three points, so $G$ "
                "changes each squared norm by at most $ε$ times itself."
            ),
            _(
                "Subtracting, $4|(Gx)^T (Gy) − x^T y| ≤ ε(‖x + y‖^2 + ‖x − y‖^2) = 4ε$, since "
                "$x$ and $y$ are unit vectors. The error is additive: an inner product near 0 "
                "may change by a large factor, or change its sign."
            ),
        ],
    )


def worst_factor(X: Array, Y: Array) -> float:
    i, j = np.triu_indices(len(X), 1)
    before = np.sum((X[i] - X[j]) ** 2, axis=1)
    after = np.sum((Y[i] - Y[j]) ** 2, axis=1)
    return float(max((after / before).max(), (before / after).max()))


def points_and_images(rng: np.random.Generator) -> tuple[Array, Array]:
    X = rng.standard_normal((4, 8))
    return X, X @ dr.gaussian_map(5, 8, rng).T


@problem("X8.3")
def code_worst_factor() -> Coding:
    only_stretching = _("You took the greatest ratio. A pair that shrinks counts too.")
    return Coding(
        model=worst_factor,
        case=points_and_images,
        mistakes={
            mistakes.UNSQUARED_DISTANCE: lambda X, Y: math.sqrt(worst_factor(X, Y)),
            only_stretching: lambda X, Y: dr.distortion(X, Y).max(),
        },
        hints=[_("`i, j = np.triu_indices(len(X), 1)` lists the pairs; then use `X[i] - X[j]`.")],
    )
