"""Problem 3.1: PCA of four points by hand."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Dice,
    Direction,
    Matrix,
    Number,
    Vector,
    fill,
    listed,
    mistakes,
    problem,
)


def four_points(dice: Dice) -> dict[str, Any]:
    """Integer points whose mean, covariance, eigenvalues and directions are small integers."""
    while True:
        x, y = dice.integers(-4, 4, 3), dice.integers(-4, 4, 3)
        x, y = [*x, -sum(x)], [*y, -sum(y)]
        a, b, c = (
            sum(map(math.prod, zip(*pair, strict=True))) for pair in [(x, x), (x, y), (y, y)]
        )
        gap = math.isqrt((a - c) ** 2 + 4 * b**2)
        if gap**2 != (a - c) ** 2 + 4 * b**2 or a % 4 or b % 4 or c % 4 or b == 0:
            continue
        points = sorted(set(zip(x, y, strict=True)))
        is_new = (a, b, c) != (20, 8, 8)
        if is_new and len(points) == 4 and gap < a + c and max(map(abs, x + y)) <= 5:
            mean = dice.integer(0, 2) - min(x), dice.integer(0, 2) - min(y)
            # If the mean were an eigenvector, forgetting to center could go unnoticed.
            if (a - c) * mean[0] * mean[1] != b * (mean[0] ** 2 - mean[1] ** 2):
                return {"points": [[p + mean[0], q + mean[1]] for p, q in points]}


@problem("3.1", new_numbers=four_points)
def pca_by_hand(points: ArrayLike = ((0, 0), (2, 2), (4, 4), (6, 2))) -> Calculation:
    X = np.array(points, dtype=np.float64)
    n, mean, Xc, S = len(X), X.mean(axis=0), dr.center(X), dr.covariance(X)
    fit = dr.pca(X)
    eigenvalues, (v1, v2) = fit.variances, fit.components
    v1, v2 = v1 * np.sign(v1[0]), v2 * np.sign(v2[0])
    trace, scores = np.trace(S), Xc @ v1
    row = S[0] - [eigenvalues[0], 0]
    whole = np.rint([-row[1], row[0]]).astype(int) * -int(np.sign(row[1]))
    whole //= math.gcd(*whole)
    moments, uncentered = np.linalg.eigh(X.T @ X / n)  # smallest first
    return Calculation(
        given=[fill(_("The four points are ${points}$."), points=listed(X))],
        stages=[
            Vector("mean", _("Mean $x̄$"), mean, mistakes={mistakes.FORGOT_TO_DIVIDE: n * mean}),
            Matrix(
                "covariance",
                _("Covariance matrix $Σ̂$"),
                S,
                mistakes={
                    mistakes.DIVIDED_BY_N_MINUS_1: S * n / (n - 1),
                    mistakes.FORGOT_TO_CENTER: X.T @ X / n,
                    mistakes.FORGOT_TO_DIVIDE: n * S,
                },
            ),
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2$"),
                eigenvalues,
                mistakes={
                    mistakes.DIVIDED_BY_N_MINUS_1: eigenvalues * n / (n - 1),
                    mistakes.ASCENDING_ORDER: eigenvalues[::-1],
                    mistakes.SINGULAR_VALUE_FOR_EIGENVALUE: np.sqrt(n * eigenvalues),
                    mistakes.FORGOT_TO_CENTER: moments[::-1],
                    mistakes.FORGOT_TO_DIVIDE: n * eigenvalues,
                },
            ),
            Direction(
                "v1",
                _("First principal direction $v_1$"),
                v1,
                mistakes={
                    _("This direction belongs to the other eigenvalue."): v2,
                    mistakes.FORGOT_TO_CENTER: uncentered[:, 1],
                },
            ),
            Direction(
                "v2",
                _("Second principal direction $v_2$"),
                v2,
                mistakes={
                    _("This direction belongs to the other eigenvalue."): v1,
                    mistakes.FORGOT_TO_CENTER: uncentered[:, 0],
                },
            ),
            Number(
                "ratio",
                _("Share of the total variance along $v_1$"),
                eigenvalues[0] / trace,
                mistakes={
                    _("This is the share of the second component."): eigenvalues[1] / trace,
                    _("You used standard deviations. Shares are ratios of variances."): (
                        np.sqrt(eigenvalues[0]) / np.sqrt(eigenvalues).sum()
                    ),
                },
            ),
            Vector(
                "scores",
                _("First scores of the four points, in the order given"),
                scores,
                sign_of="v1",
                mistakes={
                    mistakes.FORGOT_TO_CENTER: X @ v1,
                    mistakes.NOT_NORMALIZED: Xc @ whole,
                    _("These are the scores on the second direction."): Xc @ v2,
                },
            ),
        ],
        hints=[
            _(
                "Subtract the mean from each point. The entries of $Σ̂$ are the means of the "
                "squares and of the products of the centered coordinates."
            ),
            _("The eigenvalues are the roots of $t^2 − (tr Σ̂)t + det Σ̂ = 0$."),
            _(
                "Either row of $(Σ̂ − λ_1 I)v = 0$ gives the first direction; scale it to "
                "length 1. The second is perpendicular to it."
            ),
            _("A score is the dot product of $v_1$ with a centered point."),
        ],
        solution=[
            fill(
                _("The mean is $x̄ = {mean}$, so the centered points are ${centered}$."),
                mean=mean,
                centered=listed(Xc),
            ),
            fill(
                _("With these as the rows of $X_c$, $X_c^T X_c = {gram}$. Divide by 4: $Σ̂ = {S}$."),
                gram=n * S,
                S=S,
            ),
            fill(
                _(
                    "The trace is {trace} and the determinant is {det}. The roots of "
                    "$t^2 − {trace}t + {det} = 0$ are $λ_1 = {first}$ and $λ_2 = {second}$."
                ),
                trace=trace,
                det=eigenvalues.prod(),
                first=eigenvalues[0],
                second=eigenvalues[1],
            ),
            fill(
                _(
                    "The first row of $Σ̂ − λ_1 I$ is ${row}$, and ${whole}$ is perpendicular to "
                    "it. Normalizing gives $v_1 = {v1}$, and a quarter turn gives $v_2 = {v2}$. "
                    "Either may be negated."
                ),
                row=row,
                whole=whole,
                v1=v1,
                v2=v2,
            ),
            fill(
                _("The variance shares $λ_j/(λ_1 + λ_2)$ are ${first}$ and ${second}$."),
                first=eigenvalues[0] / trace,
                second=eigenvalues[1] / trace,
            ),
            fill(
                _(
                    "The first scores are $X_c v_1 = {scores}$. As a check, their mean is 0 and "
                    "their mean square is $λ_1 = {first}$."
                ),
                scores=scores,
                first=eigenvalues[0],
            ),
        ],
    )
