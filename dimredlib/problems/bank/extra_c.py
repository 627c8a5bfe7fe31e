"""The problems of Appendix C: rank and the pseudo-inverse."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.methods.svd import pseudo_inverse
from dimredlib.problems import Calculation, Coding, Matrix, Number, Vector, Written, fill, problem
from dimredlib.problems.parser import Array


@problem("C.1")
def pseudo_inverse_by_hand() -> Calculation:
    A, b = np.array([[1.0, 2.0], [3.0, 6.0]]), np.array([20.0, 10.0])
    eigenvalue = float(np.trace(A.T @ A))  # the other one is 0
    sigma, inverse = np.sqrt(eigenvalue), pseudo_inverse(A)
    x = inverse @ b
    return Calculation(
        stages=[
            Number(
                "rank",
                _("Rank of $A$"),
                int(np.linalg.matrix_rank(A)),
                mistakes={_("Count only the positive eigenvalues of $A^T A$."): A.shape[1]},
            ),
            Number(
                "sigma",
                _("Largest singular value of $A$"),
                sigma,
                mistakes={_("That is an eigenvalue of $A^T A$. Take its square root."): eigenvalue},
            ),
            Matrix(
                "inverse",
                _("Pseudo-inverse $A⁺$"),
                inverse,
                mistakes={
                    _("That is the transpose: $A⁺$ is built from $v_1 u_1^T$."): inverse.T,
                    _("You have not divided $v_1 u_1^T$ by $σ_1$."): sigma * inverse,
                },
            ),
            Vector(
                "solution",
                _("Least-squares solution of least norm"),
                x,
                mistakes={_("That is the fitted vector $AA⁺b$. The solution is $A⁺b$."): A @ x},
            ),
        ],
        hints=[
            _("Find the eigenvalues of $A^T A$. Its determinant is 0."),
            _("At rank 1, $A = σ_1 u_1 v_1^T$ and $A⁺ = v_1 u_1^T/σ_1 = A^T/σ_1^2$."),
        ],
        solution=[
            fill(
                _(
                    "$A^T A = {gram}$ has the eigenvalues {value} and 0, "
                    "so the rank is 1 and $σ_1 = {sigma}$."
                ),
                gram=A.T @ A,
                value=eigenvalue,
                sigma=sigma,
            ),
            fill(_("Hence $A⁺ = v_1 u_1^T/σ_1 = A^T/σ_1^2 = {inverse}$."), inverse=inverse),
            fill(
                _("By Theorem C.6 the solution is $A⁺b = {x}$. Its fitted vector is ${fitted}$."),
                x=x,
                fitted=A @ x,
            ),
        ],
    )


@problem("C.2")
def two_familiar_formulas() -> Written:
    return Written(
        hints=[
            _("Put in the compact SVD: $A^T A = VD^2 V^T$ and $A^T = VDU^T$."),
            _("Each $v_j$ is an eigenvector of $A^T A + λI$, and so of its inverse."),
        ],
        solution=[
            _(
                "(1) If $r = d$, then $V$ is square and so orthogonal. The inverse of "
                "$A^T A = VD^2 V^T$ is $VD^(−2) V^T$, and multiplying it by $A^T = VDU^T$ "
                "gives $VD^(−1) U^T = A⁺$."
            ),
            _(
                "(2) For $λ > 0$ the matrix $A^T A + λI$ is positive definite, so it has an "
                "inverse. It multiplies $v_j$ by $σ_j^2 + λ$, so its inverse divides $v_j$ by that."
            ),
            _(
                "Apply the inverse to $A^T = ∑_(j≤r) σ_j v_j u_j^T$. The coefficient of "
                "$v_j u_j^T$ becomes $σ_j/(σ_j^2 + λ)$, which tends to $1/σ_j$ because "
                "$σ_j > 0$. The sum is finite, so it tends to $A⁺$."
            ),
        ],
    )


def pinv(A: Array) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > 1e-10 * s[0]
    return np.array((Vt[keep].T / s[keep]) @ U[:, keep].T)


def invert_every_singular_value(A: Array) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.array((Vt.T / s) @ U.T)


def matrix_of_any_rank(rng: np.random.Generator) -> tuple[Array]:
    n, rank, d = rng.integers([2, 0, 2], [6, 5, 6])
    return (rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d)),)


@problem("C.3")
def code_the_pseudo_inverse() -> Coding:
    return Coding(
        model=pinv,
        case=matrix_of_any_rank,
        mistakes={
            _("You invert singular values that are only rounding error. Leave them out."): (
                invert_every_singular_value
            ),
            _("That is $A^T$. Divide by the singular values instead of multiplying."): np.transpose,
        },
        hints=[
            _("`np.linalg.svd(A, full_matrices=False)` returns $U$, the $σ_j$ and $V^T$."),
            _("Use `s > 1e-10 * s[0]` to select columns of $U$ and rows of $V^T$."),
        ],
    )
