"""Problems for Section 3.5: whitening and the Mahalanobis distance."""

import numpy as np

from dimredlib.i18n import N_, _
from dimredlib.problems import (
    Calculation,
    Coding,
    Direction,
    Matrix,
    Number,
    Vector,
    Written,
    fill,
    mistakes,
    problem,
)
from dimredlib.problems.parser import Array

NO_ROOT = N_("You divided by the eigenvalues. Divide by their square roots.")
NOT_TURNED_BACK = N_("This is PCA whitening. ZCA rotates back: multiply by $V$ on the left.")


@problem("X5.1")
def whiten_by_hand() -> Calculation:
    S, mean = np.array([[13, 12], [12, 13]]), np.array([1, 2])
    a, b, eps = np.array([7, 6]), np.array([3, 0]), 0.25
    eigenvalues, V = np.linalg.eigvalsh(S)[::-1], np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    roots = np.sqrt(eigenvalues)
    W = V / roots @ V.T
    white_a, white_b = W @ (a - mean), W @ (b - mean)
    distances = np.linalg.norm([white_a, white_b], axis=1)
    euclidean = np.linalg.norm([a - mean, b - mean], axis=1)
    damped = eigenvalues[1] / (eigenvalues[1] + eps)
    given = _("Let $x̄ = {mean}$, $Σ̂ = {S}$, $a = {a}$ and $b = {b}$.")
    return Calculation(
        given=[fill(given, mean=mean, S=S, a=a, b=b)],
        stages=[
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2$"),
                eigenvalues,
                mistakes={mistakes.ASCENDING_ORDER: eigenvalues[::-1]},
            ),
            Direction("v1", _("First principal direction $v_1$"), V[:, 0]),
            Matrix(
                "zca",
                _("ZCA matrix $W = Σ̂^(−1/2)$"),
                W,
                mistakes={
                    NO_ROOT: np.linalg.inv(S),
                    NOT_TURNED_BACK: (V / roots).T,
                    _("This is $Σ̂^(1/2)$. Whitening needs its inverse."): V * roots @ V.T,
                },
            ),
            Vector(
                "whitened",
                _("Whitened point $W(a − x̄)$"),
                white_a,
                mistakes={mistakes.FORGOT_TO_CENTER: W @ a},
            ),
            Vector(
                "distances",
                _("Mahalanobis distances of $a$ and $b$ from the mean"),
                distances,
                mistakes={
                    mistakes.SQUARED_DISTANCE: distances**2,
                    _("These are the Euclidean distances. Whiten first."): euclidean,
                },
            ),
            Number(
                "damped",
                _("Variance along $v_2$ after whitening with $ε = 1/4$"),
                damped,
                mistakes={_("The variance is 1 only when $ε = 0$."): 1},
            ),
        ],
        hints=[
            _("Both diagonal entries are equal, so try the vectors $(1, 1)$ and $(1, −1)$."),
            _("$W = v_1 v_1^T/√λ_1 + v_2 v_2^T/√λ_2$. Check your result with $WΣ̂W^T = I$."),
            _("The Mahalanobis distance is the ordinary length of the whitened point."),
        ],
        solution=[
            fill(
                _("The directions $v_1 = {v1}$ and $v_2 = {v2}$ have the eigenvalues ${values}$."),
                v1=V[:, 0],
                v2=V[:, 1],
                values=eigenvalues,
            ),
            fill(_("So $W = v_1 v_1^T/5 + v_2 v_2^T = {W}$."), W=W),
            fill(
                _(
                    "Then $W(a − x̄) = {a}$ and $W(b − x̄) = {b}$, with lengths ${distances}$. The "
                    "Euclidean distances ${euclidean}$ are in the opposite order: $b$ is nearer, "
                    "but more unusual."
                ),
                a=white_a,
                b=white_b,
                distances=distances,
                euclidean=euclidean,
            ),
            fill(_("With $ε$, the variance is $λ_2/(λ_2 + ε) = {damped}$."), damped=damped),
        ],
    )


@problem("X5.2")
def free_of_units() -> Written:
    return Written(
        hints=[
            _("Show first that the new covariance matrix is $AΣ̂A^T$."),
            _("A squared length is a trace: $‖z‖^2 = tr(zz^T)$."),
        ],
        solution=[
            _(
                "(1) The shift $b$ cancels in every difference, so the centered samples become "
                "$Ax̃_i$ and the covariance matrix becomes $AΣ̂A^T$. If $W$ whitens the old data, "
                "then $WA^(−1)$ whitens the new, because $WA^(−1) AΣ̂A^T (WA^(−1))^T = WΣ̂W^T = I$."
            ),
            _(
                "By Proposition 3.14 the new distance is $‖WA^(−1) A(x − y)‖ = ‖W(x − y)‖$, "
                "which is the old one. A change of units is the case of a diagonal $A$."
            ),
            _(
                "(2) The whitened samples $z_i = Wx̃_i$ have mean 0 and covariance $I$. So the "
                "mean of $‖z_i‖^2 = tr(z_i z_i^T)$ is $tr I = d$."
            ),
        ],
    )


def zca_matrix(X: Array) -> Array:
    sigma, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[1:]
    deviations = sigma / np.sqrt(len(X))
    W: Array = Vt.T @ np.diag(1 / deviations) @ Vt
    return W


@problem("X5.3")
def code_zca() -> Coding:
    return Coding(
        model=zca_matrix,
        case=lambda rng: (rng.normal(3, 2, size=(8, 3)),),
        mistakes={
            mistakes.FORGOT_TO_CENTER: lambda X: zca_matrix(np.vstack([X, -X])),
            mistakes.DIVIDED_BY_N_MINUS_1: lambda X: zca_matrix(X) * np.sqrt(1 - 1 / len(X)),
            mistakes.FORGOT_TO_DIVIDE: lambda X: zca_matrix(X) / np.sqrt(len(X)),
            NO_ROOT: lambda X: zca_matrix(X) @ zca_matrix(X),
        },
        hints=[
            _("The SVD of the centered data gives $V^T$, and $√λ_j = σ_j/√n$."),
            _("Multiply out $VΛ^(−1/2) V^T$; `np.diag` makes the middle factor."),
        ],
    )
