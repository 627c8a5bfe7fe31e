"""The problems of Appendix D: time-window features."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import Calculation, Coding, Number, Written, fill, problem
from dimredlib.problems.parser import Array


@problem("D.1")
def vif_by_hand() -> Calculation:
    S = np.array([[5.0, 3.0], [3.0, 5.0]])
    correlation = S[0, 1] / np.sqrt(S[0, 0] * S[1, 1])
    vif = 1 / (1 - correlation**2)
    small, large = np.linalg.eigvalsh(S)
    ratio = np.sqrt(large / small)
    return Calculation(
        stages=[
            Number(
                "correlation",
                _("Correlation of the two averages"),
                correlation,
                mistakes={
                    _("Divide by the two standard deviations, not by the two variances."): (
                        S[0, 1] / (S[0, 0] * S[1, 1])
                    )
                },
            ),
            Number(
                "features",
                _("VIF of each average"),
                vif,
                mistakes={_("$R^2$ is the square of the correlation."): 1 / (1 - correlation)},
            ),
            Number(
                "scores",
                _("VIF of each score"),
                1,
                mistakes={_("That is $R^2$. The VIF is $1/(1 − R^2)$."): 0},
            ),
            Number(
                "ratio",
                _("Ratio of the standard errors, second to first"),
                ratio,
                mistakes={
                    _("That is the ratio of the variances. Take its square root."): ratio**2,
                    _("Equal VIFs do not mean equal precision: the scores differ in variance."): 1,
                },
            ),
        ],
        hints=[
            _("With two features, $R^2$ is their squared correlation."),
            _("The coefficient of score $j$ has variance $τ^2/(nλ_j)$."),
        ],
        solution=[
            fill(
                _("The correlation is ${r}$, so $R^2 = {square}$ and both VIFs are ${vif}$."),
                r=correlation,
                square=correlation**2,
                vif=vif,
            ),
            fill(
                _(
                    "The eigenvalues are {large} and {small}. Both are positive, "
                    "so by Proposition D.6 each score has VIF 1."
                ),
                large=large,
                small=small,
            ),
            fill(
                _("The standard errors are still in the ratio $√(λ_1/λ_2) = {ratio}$."), ratio=ratio
            ),
        ],
    )


@problem("D.2")
def find_the_leaks() -> Written:
    return Written(
        hints=[
            _("Try to recover the sales of day $t$ from the seven features."),
            _("Which rows did the scaling, the PCA and the regression each see?"),
        ],
        solution=[
            _(
                "The mean includes day $t$, so the target is 7 times the mean minus the six lags. "
                "Standardizing and keeping all scores is an invertible affine map, so regression "
                "finds this identity. It is no forecast: the mean is unknown until day $t$ ends."
            ),
            _(
                "The scaling and the PCA were fitted on the test rows too. With all scores kept "
                "this leaves least-squares predictions unchanged, but it leaks once any is dropped."
            ),
            _("The random split trains on days that come after the days on which it tests."),
            _(
                "End every window on day $t − 1$ and hold out the last period. Choose $k$ on the "
                "end of the training period, fit the scaling, the PCA and the regression on "
                "training rows only, and compare the test error with that of repeating yesterday."
            ),
        ],
    )


def past_mean(y: Array, w: int) -> Array:
    return np.array([y[t - w : t].mean() for t in range(w, len(y))])


def window_ending_today(y: Array, w: int) -> Array:
    return past_mean(np.append(y[1:], 0), w)


def one_day_too_many(y: Array, w: int) -> Array:
    return past_mean(np.append(y, 0), w)


@problem("D.3")
def code_a_moving_average() -> Coding:
    return Coding(
        model=past_mean,
        case=lambda rng: (rng.normal(15, 5, size=10).round(1), int(rng.integers(1, 6))),
        mistakes={
            _("Your window includes day $t$, which leaks the answer."): window_ending_today,
            _("Your last entry is for day $n$. Stop at day $n − 1$."): one_day_too_many,
        },
        hints=[_("The slice `y[t - w : t]` holds the $w$ days before day $t$.")],
    )
