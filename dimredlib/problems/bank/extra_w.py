"""The problems of the warm-up."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Coding,
    Direction,
    Matrix,
    Number,
    Unordered,
    Vector,
    Written,
    fill,
    mistakes,
    problem,
)
from dimredlib.problems.parser import Array


@problem("W.1")
def self_test() -> Calculation:
    x, along = np.array([2, 1]), np.array([3, 4])
    shadow = x @ along / np.linalg.norm(along)
    a, b = np.array([1, 3, 5, 7]), np.array([2, 2, 6, 6])
    products = (a - a.mean()) @ (b - b.mean())
    length = np.hypot(3, -4)
    u = np.array([1, 2, 2])
    corner, largest = 6 * 5 / 2, np.sqrt(1 * 9)  # each makes its determinant 0
    values, vectors = np.linalg.eigh([[7, 2], [2, 4]])
    V = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    S = V @ np.diag([3, 1]) @ V.T
    sigma = np.linalg.svd([[0, -2], [3, 0]], compute_uv=False)
    norms = np.array([sigma[0], np.linalg.norm(sigma)])
    return Calculation(
        stages=[
            Number(
                "shadow",
                _("Length of the shadow"),
                shadow,
                mistakes={mistakes.NOT_NORMALIZED: x @ along},
            ),
            Number(
                "covariance",
                _("Covariance"),
                products / len(a),
                mistakes={
                    mistakes.DIVIDED_BY_N_MINUS_1: products / (len(a) - 1),
                    mistakes.FORGOT_TO_DIVIDE: products,
                    mistakes.FORGOT_TO_CENTER: a @ b / len(a),
                },
            ),
            Number(
                "length",
                _("Length of $3v_1 − 4v_2$"),
                length,
                mistakes={mistakes.SQUARED_DISTANCE: length**2},
            ),
            Number("trace", _("Trace"), u @ u),
            Number("rank", _("The value of $t$"), corner),
            Number("semidefinite", _("The largest $b$"), largest),
            Direction(
                "eigenvector",
                _("Unit eigenvector"),
                vectors[:, 1],
                mistakes={_("That one belongs to the smaller eigenvalue."): vectors[:, 0]},
            ),
            Matrix(
                "spectral",
                _("The matrix"),
                S,
                mistakes={mistakes.NOT_NORMALIZED: 2 * S},
            ),
            Unordered(
                "singular",
                _("Singular values"),
                sigma,
                mistakes={mistakes.EIGENVALUE_FOR_SINGULAR_VALUE: sigma**2},
            ),
            Vector(
                "norms",
                _("Operator norm, then Frobenius norm"),
                norms,
                mistakes={_("The operator norm is never the larger of the two."): norms[::-1]},
            ),
        ],
        hints=[
            _("For 1 to 4: normalize; subtract the means; use Pythagoras; add up the diagonal."),
            _("For 5 to 7, look at a determinant."),
            _("For 8, the other eigenvector is orthogonal to $(1, 1)$. For 9, form $A^T A$."),
        ],
        solution=[
            fill(_("1. The dot product with the unit vector $(3, 4)/5$ is ${x}$."), x=shadow),
            fill(
                _("2. The deviations are ${a}$ and ${b}$. Their mean product is ${x}$."),
                a=a - a.mean(),
                b=b - b.mean(),
                x=products / len(a),
            ),
            fill(_("3. By Pythagoras, the length is the root of $3^2 + 4^2$: ${x}$."), x=length),
            fill(_("4. The trace is $‖u‖^2 = {x}$."), x=u @ u),
            fill(_("5. The minor $2t − 30$ vanishes at $t = {x}$."), x=corner),
            fill(_("6. The determinant $9 − b^2$ turns negative beyond $b = {x}$."), x=largest),
            fill(
                _("7. The eigenvalues are ${high}$ and ${low}$. The first has $v_1 = ±{v}$."),
                high=values[1],
                low=values[0],
                v=np.abs(vectors[:, 1]),
            ),
            fill(
                _("8. With $v_1 = {first}$ and $v_2 = {second}$, $3v_1 v_1^T + v_2 v_2^T = {x}$."),
                first=V[:, 0],
                second=V[:, 1],
                x=S,
            ),
            fill(
                _("9. $A^T A$ has the eigenvalues ${squares}$, whose roots are ${x}$."),
                squares=sigma**2,
                x=sigma,
            ),
            fill(_("10. $‖A‖ = σ_1 = {a}$ and $‖A‖_F = {b}$."), a=norms[0], b=norms[1]),
        ],
    )


@problem("W.2")
def perpendicular_eigenvectors() -> Written:
    return Written(
        hints=[
            _("Let $Su = λu$ and $Sv = μv$. Compute $u^T Sv$ in two ways."),
            _("For the second question, think of the identity matrix."),
        ],
        solution=[
            _(
                "Let $Su = λu$ and $Sv = μv$. Then $u^T Sv = μu^T v$. By symmetry also "
                "$u^T Sv = (Su)^T v = λu^T v$. So $(λ − μ)u^T v = 0$, and $λ ≠ μ$ forces "
                "$u^T v = 0$."
            ),
            _(
                "Not for the same eigenvalue: $(1, 0)$ and $(1, 1)$ are both eigenvectors of $I$. "
                "The spectral theorem says only that orthogonal ones can be chosen."
            ),
        ],
    )


def operator_norm(A: Array) -> float:
    return float(np.sqrt(np.linalg.eigvalsh(A.T @ A)[-1]))


@problem("W.3")
def code_the_operator_norm() -> Coding:
    return Coding(
        model=operator_norm,
        case=lambda rng: (rng.normal(size=(rng.integers(2, 6), rng.integers(2, 5))),),
        mistakes={
            mistakes.EIGENVALUE_FOR_SINGULAR_VALUE: lambda A: operator_norm(A) ** 2,
            _("That is the Frobenius norm. Use only the largest eigenvalue."): np.linalg.norm,
        },
        hints=[_("The largest eigenvalue of $A^T A$ is $σ_1^2$, and `eigvalsh` lists it last.")],
    )
