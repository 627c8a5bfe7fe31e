"""The problems of Section 3.1: centering."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Coding,
    Matrix,
    Number,
    Vector,
    Written,
    fill,
    mistakes,
    problem,
)
from dimredlib.problems.parser import Array


def covariance(X: Array) -> Array:
    Xc = X - X.mean(axis=0)
    return np.array(Xc.T @ Xc / len(X))


@problem("X1.1")
def center_by_hand() -> Calculation:
    X, c = np.array([[1.0, 6], [3, 2], [5, 4], [7, 0]]), np.array([1, 7])
    n, mean, S = len(X), X.mean(axis=0), covariance(X)
    total, gap = np.trace(S), np.sum((mean - c) ** 2)
    return Calculation(
        stages=[
            Vector("mean", _("Mean $x̄$"), mean, mistakes={mistakes.FORGOT_TO_DIVIDE: n * mean}),
            Matrix(
                "covariance",
                _("Covariance matrix $Σ̂$"),
                S,
                mistakes={
                    mistakes.DIVIDED_BY_N_MINUS_1: S * n / (n - 1),
                    mistakes.FORGOT_TO_DIVIDE: S * n,
                    mistakes.FORGOT_TO_CENTER: X.T @ X / n,
                },
            ),
            Number(
                "total",
                _("Total variance"),
                total,
                mistakes={_("Add up only the diagonal entries."): S.sum()},
            ),
            Number(
                "distance",
                _("Mean squared distance from $c$"),
                total + gap,
                mistakes={
                    mistakes.UNSQUARED_DISTANCE: total + np.sqrt(gap),
                    _("That is only $‖x̄ − c‖^2$. Add the total variance."): gap,
                },
            ),
            Number(
                "sum",
                _("Variance of the sum of the features"),
                S.sum(),
                mistakes={
                    _("Variances simply add only if the covariance is 0."): total,
                    _("The covariance occurs twice in $w^T Σ̂w$."): total + S[0, 1],
                },
            ),
        ],
        hints=[
            _("Subtract the mean, and check that each column adds up to 0."),
            _("The last three answers all come from Lemma 3.2. For the sum, take $w = (1, 1)$."),
        ],
        solution=[
            fill(
                _("The mean is ${mean}$, so $X_c = {Xc}$ and $Σ̂ = {S}$."),
                mean=mean,
                Xc=X - mean,
                S=S,
            ),
            fill(
                _("The trace is ${total}$. Adding $‖x̄ − c‖^2 = {gap}$ gives ${distance}$."),
                total=total,
                gap=gap,
                distance=total + gap,
            ),
            fill(
                _(
                    "With $w = (1, 1)$, $w^T Σ̂w = {value}$. The sum varies less than either "
                    "feature, because they move in opposite directions."
                ),
                value=S.sum(),
            ),
        ],
    )


@problem("X1.2")
def too_few_samples() -> Written:
    return Written(
        hints=[
            _("By Lemma 3.2, $w^T Σ̂w$ is a variance. When is a variance 0?"),
            _("What do the rows of $X_c$ add up to?"),
        ],
        solution=[
            _(
                "(1) $Σ̂$ is positive semidefinite, so it fails to be definite exactly when "
                "$w^T Σ̂w = 0$ for some $w ≠ 0$. By Lemma 3.2 this is the variance of the "
                "numbers $w^T x_i$, which is 0 exactly when they are all equal."
            ),
            _(
                "(2) The rows of $X_c$ add up to 0, so the first $n − 1$ of them span all the "
                "rows. If $n ≤ d$, the rank is thus less than $d$, and some $w ≠ 0$ has "
                "$X_c w = 0$. Then $w^T Σ̂w = ‖X_c w‖^2/n = 0$."
            ),
        ],
    )


@problem("X1.3")
def code_the_covariance() -> Coding:
    return Coding(
        model=covariance,
        case=lambda rng: (rng.normal(3, 2, size=(rng.integers(5, 9), rng.integers(2, 5))),),
        mistakes={
            mistakes.DIVIDED_BY_N_MINUS_1: lambda X: np.cov(X, rowvar=False),
            mistakes.FORGOT_TO_CENTER: lambda X: X.T @ X / len(X),
            mistakes.FORGOT_TO_DIVIDE: lambda X: len(X) * covariance(X),
            _("`X.mean()` is one number. Each column needs its own mean: pass `axis=0`."): (
                lambda X: (X - X.mean()).T @ (X - X.mean()) / len(X)
            ),
        },
        hints=[_("`X - X.mean(axis=0)` is $X_c$, and `@` multiplies matrices.")],
    )
