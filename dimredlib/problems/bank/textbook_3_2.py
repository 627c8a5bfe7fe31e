"""Problem 3.2: the best rank-1 approximation of a 2×2 matrix."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.problems import Calculation, Dice, Matrix, Number, fill, problem


def pleasant_matrix(dice: Dice) -> dict[str, Any]:
    """Small integers, with integer squared singular values and an A₁ of short decimals."""
    while True:
        a, b, c, d = dice.integers(-2, 8, 4)
        # The squared singular values are (total ± gap)/2.
        total, det = a * a + b * b + c * c + d * d, a * d - b * c
        gap = math.isqrt(total**2 - 4 * det**2)
        if gap**2 != total**2 - 4 * det**2 or abs(det) < 2 or abs(b) == abs(c):
            continue
        if a * b + c * d == 0 or a * c + b * d == 0 or total - gap <= 2 or (a, b) == (3, 0):
            continue
        # gap·A₁ = σ₁²A − det·cof A, and its entries are integers.
        largest = (total + gap) // 2
        cofactors = zip((a, b, c, d), (d, -c, -b, a), strict=True)
        if all(10 * (largest * entry - det * cofactor) % gap == 0 for entry, cofactor in cofactors):
            return {"matrix": [[a, b], [c, d]]}


@problem("3.2", new_numbers=pleasant_matrix)
def best_rank_one(matrix: ArrayLike = ((3, 0), (4, 5))) -> Calculation:
    A = np.array(matrix, dtype=np.float64)
    U, (first, second), Vt = np.linalg.svd(A)
    u, v = U[:, 0] * np.sign(Vt[0, 0]), Vt[0] * np.sign(Vt[0, 0])
    best, rival = first * np.outer(u, v), A * [[0], [1]]
    rival_error = A[0] @ A[0]
    unsquared = _("This is the norm itself. The question asks for its square.")
    return Calculation(
        given=[
            fill(
                _("$A = {A}$ has $σ_1 = {first}$, $σ_2 = {second}$, $u_1 = {u}$ and $v_1 = {v}$."),
                A=A,
                first=first,
                second=second,
                u=u,
                v=v,
            ),
            fill(_("Zeroing its first row gives the rival $B = {B}$."), B=rival),
        ],
        stages=[
            Matrix(
                "best",
                _("Best rank-1 approximation $A_1$"),
                best,
                mistakes={
                    _("You left out the factor $σ_1$."): best / first,
                    _("This is the transpose: $u_1$ is the column and $v_1^T$ the row."): best.T,
                    _("You multiplied by the eigenvalue $σ_1^2$ of $A^T A$, not by $σ_1$."): (
                        first * best
                    ),
                },
            ),
            Number(
                "error",
                _("Its squared error $‖A − A_1‖_F^2$"),
                second**2,
                mistakes={
                    unsquared: second,
                    _("This is what $A_1$ keeps. The error is what it drops."): first**2,
                },
            ),
            Number(
                "rival",
                _("The rival’s squared error $‖A − B‖_F^2$"),
                rival_error,
                mistakes={unsquared: np.sqrt(rival_error)},
            ),
        ],
        hints=[
            _("By Theorem 3.10, keep the first term of the SVD: $A_1 = σ_1 u_1 v_1^T$."),
            _("Multiply the integer parts of $u_1$ and $v_1^T$ first, and collect the roots last."),
            _("The squared Frobenius norm is the sum of the squares of all entries."),
        ],
        solution=[
            fill(
                _("By Theorem 3.10 the best fit is $A_1 = σ_1 u_1 v_1^T = {best}$."),
                best=best,
            ),
            fill(
                _(
                    "The residual is $A − A_1 = {residual}$. The squares of its entries add up "
                    "to {error}, which is $σ_2^2$, as the theorem says."
                ),
                residual=A - best,
                error=second**2,
            ),
            fill(
                _(
                    "$B$ also has rank 1, but $A − B = {residual}$ has squared norm "
                    "${rival} > {error}$. Fitting one row exactly costs more than sharing the "
                    "error between the rows."
                ),
                residual=A - rival,
                rival=rival_error,
                error=second**2,
            ),
        ],
    )
