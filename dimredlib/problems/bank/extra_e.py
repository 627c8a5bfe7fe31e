"""Problems for Appendix E: samples in columns, and a cloud of known shape."""

import numpy as np

from dimredlib.i18n import N_, _
from dimredlib.problems import (
    Calculation,
    Coding,
    Direction,
    Number,
    Vector,
    fill,
    mistakes,
    problem,
    same_rows_up_to_sign,
)
from dimredlib.problems.parser import Array

WRONG_AXIS = N_("You averaged down the columns. With samples in columns, average along each row.")


@problem("E.1")
def samples_in_columns() -> Calculation:
    Y = np.array([[1, 2, 6], [1, 3, 11]])
    n, mean, u = Y.shape[1], Y.mean(axis=1), np.array([1, 2]) / np.sqrt(5)
    centered = Y - mean[:, None]
    scores = u @ centered
    square = scores @ scores
    return Calculation(
        given=[fill(_("Each column of $Y = {Y}$ is a sample."), Y=Y)],
        stages=[
            Vector("mean", _("Mean of the samples"), mean),
            Direction("u1", _("First principal direction $u_1$"), u),
            Vector(
                "scores",
                _("First scores of the three samples"),
                scores,
                sign_of="u1",
                mistakes={mistakes.FORGOT_TO_CENTER: u @ Y},
            ),
            Number(
                "variance",
                _("Their variance $λ_1$"),
                square / n,
                mistakes={
                    _(
                        "You divided by 2. There are $n = 3$ samples, and this book divides by $n$."
                    ): square / 2,
                    mistakes.FORGOT_TO_DIVIDE: square,
                    mistakes.SINGULAR_VALUE_FOR_EIGENVALUE: np.sqrt(square),
                },
            ),
        ],
        hints=[
            _("Average along each row, and subtract the result from every column."),
            _("The centered columns are all multiples of one vector."),
        ],
        solution=[
            fill(_("The mean is ${mean}$, so $Y_c = {centered}$."), mean=mean, centered=centered),
            fill(
                _(
                    "Every column is a multiple of $u_1 = {u}$, the first left singular vector. "
                    "The scores are $u_1^T Y_c = {scores}$, and $λ_1 = {square}/3$."
                ),
                u=u,
                scores=scores,
                square=square,
            ),
        ],
    )


@problem("E.2")
def known_cloud() -> Calculation:
    deviations = np.array([2, 6, 3])
    variances = np.sort(deviations**2)[::-1]
    not_squared = _("These are standard deviations. Square them to get variances.")
    return Calculation(
        given=[fill(_("The standard deviations are ${deviations}$."), deviations=deviations)],
        stages=[
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2, λ_3$"),
                variances,
                mistakes={
                    mistakes.ASCENDING_ORDER: variances[::-1],
                    not_squared: np.sqrt(variances),
                },
            ),
            Number(
                "share",
                _("Share of the variance in the best plane"),
                variances[:2].sum() / variances.sum(),
                mistakes={not_squared: 1 - deviations.min() / deviations.sum()},
            ),
            Number(
                "normal",
                _("Which column of $R$ (1, 2 or 3) is perpendicular to that plane?"),
                1,
                mistakes={
                    _("That is the direction of greatest variance, so it lies in the plane."): 2,
                    _("The standard deviations are not sorted. Find the smallest."): 3,
                },
            ),
        ],
        hints=[_("$RD^2 R^T$ is already an eigendecomposition, but it is not sorted.")],
        solution=[
            fill(
                _(
                    "The columns of $R$ are eigenvectors of $RD^2 R^T$, with the squared standard "
                    "deviations as eigenvalues: in descending order, ${variances}$. The best "
                    "plane keeps ${share}$. It drops the first column, which has the least."
                ),
                variances=variances,
                share=variances[:2].sum() / variances.sum(),
            )
        ],
    )


def column_scores(Y: Array, k: int) -> Array:
    Yc = Y - Y.mean(axis=1, keepdims=True)
    U = np.linalg.svd(Yc, full_matrices=False)[0]
    scores: Array = U[:, :k].T @ Yc
    return scores


def leading_rows(A: Array, k: int) -> Array:
    """What `column_scores` would give if A were the centered matrix."""
    return np.asarray(np.linalg.svd(A)[0][:, :k].T @ A)


@problem("E.3")
def code_column_scores() -> Coding:
    return Coding(
        model=column_scores,
        case=lambda rng: (rng.normal(3, 2, size=(4, 7)), 2),
        same=same_rows_up_to_sign,
        mistakes={
            mistakes.FORGOT_TO_CENTER: leading_rows,
            WRONG_AXIS: lambda Y, k: leading_rows(Y - Y.mean(axis=0), k),
            mistakes.ASCENDING_ORDER: lambda Y, k: column_scores(Y, len(Y))[::-1][:k],
        },
        hints=[
            _("`Y.mean(axis=1, keepdims=True)` is the mean as a column."),
            _("The directions are the first $k$ columns of $U$."),
        ],
    )
