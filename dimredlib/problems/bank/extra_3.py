"""Problems on Section 3.3: reading singular values, nearness to singularity, PCA by the SVD."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Coding,
    Number,
    Vector,
    Written,
    fill,
    mistakes,
    problem,
    same_columns_up_to_sign,
)
from dimredlib.problems.parser import Array


@problem("X3.1")
def reading_singular_values() -> Calculation:
    n, sigma = 8, np.array([10, 4, 3])
    eigenvalues, dropped = sigma**2 / n, sigma[1:] @ sigma[1:]
    return Calculation(
        stages=[
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2, λ_3$"),
                eigenvalues,
                mistakes={
                    mistakes.SINGULAR_VALUE_FOR_EIGENVALUE: sigma,
                    mistakes.FORGOT_TO_DIVIDE: sigma**2,
                    mistakes.DIVIDED_BY_N_MINUS_1: sigma**2 / (n - 1),
                },
            ),
            Number(
                "frobenius",
                _("Least error of rank 1 in the Frobenius norm"),
                np.sqrt(dropped),
                mistakes={
                    mistakes.SQUARED_DISTANCE: dropped,
                    _("Add the squares of the singular values, then take the root."): (
                        sigma[1:].sum()
                    ),
                },
            ),
            Number(
                "operator",
                _("Least error of rank 1 in the operator norm"),
                sigma[1],
                mistakes={
                    _("The operator norm is the largest of the dropped values."): sigma[2],
                    _("This is the error in the Frobenius norm."): np.sqrt(dropped),
                },
            ),
            Number(
                "mean",
                _("Mean squared reconstruction error for $k = 1$"),
                dropped / n,
                mistakes={
                    mistakes.FORGOT_TO_DIVIDE: dropped,
                    mistakes.DIVIDED_BY_N_MINUS_1: dropped / (n - 1),
                    _("This is the error in the Frobenius norm."): np.sqrt(dropped),
                },
            ),
        ],
        hints=[
            _("Proposition 3.9 turns singular values into eigenvalues."),
            _("The residual of rank 1 has the singular values $σ_2$ and $σ_3$."),
        ],
        solution=[
            fill(_("By Proposition 3.9, $λ_j = σ_j^2/n$, which gives ${lam}$."), lam=eigenvalues),
            fill(
                _(
                    "By Theorem 3.10, the least errors are $√(σ_2^2 + σ_3^2) = {frobenius}$ in the "
                    "Frobenius norm and $σ_2 = {operator}$ in the operator norm."
                ),
                frobenius=np.sqrt(dropped),
                operator=sigma[1],
            ),
            fill(
                _(
                    "The squared Frobenius error adds up the squared errors of the $n$ rows, so "
                    "their mean is ${total}/{n} = {mean}$. This is $λ_2 + λ_3$, as in Theorem 3.5."
                ),
                total=dropped,
                n=n,
                mean=dropped / n,
            ),
        ],
    )


@problem("X3.2")
def nearest_singular_matrix() -> Written:
    return Written(
        hints=[
            _("A $d × d$ matrix is singular exactly when its rank is at most $d − 1$."),
            _("For part 2, substitute the SVD in $A^T A$ and read off its singular values."),
        ],
        solution=[
            _(
                "(1) The singular matrices are those of rank at most $d − 1$. By Theorem 3.10 "
                "with $k = d − 1$, each is at least $σ_d$ from $A$, and $A_(d−1)$ is exactly that "
                "far. Since $‖A‖ = σ_1$, the relative distance is $σ_d/σ_1 = 1/κ$."
            ),
            _(
                "(2) $A^T A = ∑_j σ_j^2 v_j v_j^T$ is an SVD, so the condition number of $A^T A$ "
                "is $σ_1^2/σ_d^2 = κ^2$. By part 1, its relative distance is $1/κ^2$."
            ),
            _(
                "(3) For $κ = 10^8$, $A$ stays invertible under any relative change below "
                "$10^(−8)$, which is far more than rounding causes. But a relative change of "
                "$10^(−16)$, the size of one rounding, can make $A^T A$ singular."
            ),
        ],
    )


def svd_scores(X: Array, k: int) -> Array:
    U, sigma, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    scores: Array = U[:, :k] * sigma[:k]
    return scores


def uncentered_scores(X: Array, k: int) -> Array:
    return np.asarray(X @ np.linalg.svd(X).Vh[:k].T)


@problem("X3.3")
def code_the_scores() -> Coding:
    return Coding(
        model=svd_scores,
        case=lambda rng: (rng.normal(3, 2, size=(6, 4)), int(rng.integers(1, 4))),
        same=same_columns_up_to_sign,
        mistakes={
            mistakes.FORGOT_TO_CENTER: uncentered_scores,
            _("These are the unit vectors $u_j$. The scores are $σ_j u_j$."): lambda X, k: (
                np.linalg.svd(X - X.mean(axis=0)).U[:, :k]
            ),
            _("`svd` returns $V^T$: the directions are its rows, not its columns."): lambda X, k: (
                (X - X.mean(axis=0)) @ np.linalg.svd(X - X.mean(axis=0)).Vh[:, :k]
            ),
        },
        hints=[
            _("Center first, then call `np.linalg.svd` with `full_matrices=False`."),
            _("By Proposition 3.9, column $j$ of the answer is $σ_j u_j$."),
        ],
    )
