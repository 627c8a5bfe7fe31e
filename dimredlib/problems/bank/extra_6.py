"""Problems on Section 3.6: a ridge step by hand and in code, and a saddle with a penalty."""

import numpy as np

from dimredlib.i18n import N_, _
from dimredlib.problems import Calculation, Coding, Matrix, Number, Vector, Written, fill, problem
from dimredlib.problems.parser import Array

GAP_AS_ZERO = N_("You counted a gap as a rating of 0. Sum over the rated items only.")
NO_PENALTY = N_("The penalty is missing. Add $λ$ to the diagonal.")


def update_user(Q: Array, r: Array, ridge: float) -> Array:
    rated = ~np.isnan(r)
    A, b = Q[rated], r[rated]
    return np.asarray(np.linalg.solve(A.T @ A + ridge * np.eye(Q.shape[1]), A.T @ b))


@problem("X6.1")
def a_ridge_step() -> Calculation:
    Q, r = np.array([[1.0, 0], [0, 1], [1, 1], [1, 2]]), np.array([5, 1, 3, np.nan])
    A, b = Q[:3], r[:3]
    M, p = A.T @ A + np.eye(2), update_user(Q, r, 1)
    wrong = {GAP_AS_ZERO: update_user(Q, np.nan_to_num(r), 1), NO_PENALTY: update_user(Q, r, 0)}
    return Calculation(
        stages=[
            Matrix(
                "matrix",
                _("The matrix $∑_j q_j q_j^T + λI$"),
                M,
                mistakes={GAP_AS_ZERO: Q.T @ Q + np.eye(2), NO_PENALTY: A.T @ A},
            ),
            Vector("right", _("The vector $∑_j r_j q_j$"), A.T @ b),
            Vector("p", _("The user's factor $p$"), p, mistakes=wrong),
            Number(
                "prediction",
                _("The predicted rating of item 4"),
                p @ Q[3],
                mistakes={feedback: factor @ Q[3] for feedback, factor in wrong.items()},
            ),
        ],
        hints=[
            _("Item 4 has no rating, so $q_4$ appears only in the prediction $p^T q_4$."),
            _("Each $q_j q_j^T$ is a 2×2 matrix. Solve the two equations for $p$."),
        ],
        solution=[
            fill(
                _("Summing over items 1 to 3 gives the equations ${M}p = {right}$, so $p = {p}$."),
                M=M,
                right=A.T @ b,
                p=p,
            ),
            fill(_("The prediction is $p^T q_4 = {value}$."), value=p @ Q[3]),
        ],
    )


@problem("X6.2")
def penalized_saddle() -> Written:
    return Written(
        hints=[
            _("Use $p^2 + q^2 = (p − q)^2 + 2pq$, and complete the square in $pq$."),
            _("For $λ ≥ r$, use $p^2 + q^2 ≥ 2pq$ and compare with $f(0, 0) = r^2$."),
        ],
        solution=[
            _(
                "(1) Completing the square gives $f = (pq − r + λ)^2 + λ(p − q)^2 + 2λr − λ^2$. "
                "For $0 < λ < r$ both squares vanish exactly at $p = q = ±√(r − λ)$, so these "
                "are the two minimizers, and the prediction is $pq = r − λ$."
            ),
            _(
                "(2) Expanding gives $f − r^2 = p^2 q^2 + (λ − r)(p^2 + q^2) + r(p − q)^2$. "
                "For $λ ≥ r$ no term is negative. The last vanishes only if $p = q$, and then "
                "the first only if both are 0. So the origin is the only minimizer."
            ),
            _(
                "(3) The Hessian at the origin is $[[2λ, −2r], [−2r, 2λ]]$, with eigenvalues "
                "$2λ ± 2r$. One of them is negative exactly when $λ < r$. The gradient there is "
                "zero for every $λ$, so it cannot tell the saddle from the minimum."
            ),
        ],
    )


def some_ratings(rng: np.random.Generator) -> tuple[Array, Array, float]:
    r = rng.integers(1, 6, size=6).astype(float)
    r[rng.permutation(6)[:2]] = np.nan
    return rng.normal(size=(6, 2)), r, float(rng.integers(2, 5))


@problem("X6.3")
def code_the_update() -> Coding:
    return Coding(
        model=update_user,
        case=some_ratings,
        mistakes={
            GAP_AS_ZERO: lambda Q, r, ridge: update_user(Q, np.nan_to_num(r), ridge),
            NO_PENALTY: lambda Q, r, ridge: update_user(Q, r, 0),
        },
        hints=[
            _("`~np.isnan(r)` selects the rated items, both from `r` and from the rows of `Q`."),
            _("`np.linalg.solve(M, b)` solves $Mp = b$ without forming an inverse."),
        ],
    )
