"""The SVD and what it gives: low rank (Section 3.3), projectors and A⁺ (Appendices A and C)."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.methods.inputs import (
    EPSILON,
    Matrix,
    Seed,
    Vector,
    as_integer,
    as_matrix,
    generator,
    precision,
)
from dimredlib.methods.linalg import orthonormal_basis, signs, triangular_factor


class Operator(Protocol):
    """A matrix that is known only by its products."""

    @property
    def T(self) -> "Operator": ...

    def __matmul__(self, other: Matrix, /) -> Matrix: ...


def principal_axes(A: Matrix, k: int) -> tuple[Vector, Matrix, Matrix]:
    """All singular values of A (n, d), and as rows (k, d) the first k of the v_j and of u_jᵀA.

    Only a small triangular factor is decomposed, which is as accurate as the SVD of A itself.
    u_jᵀA equals σ_j v_jᵀ, but keeps its digits in columns that are tiny beside the others.
    """
    n, d = A.shape
    if n >= d:  # A = QR has the right singular vectors of R
        R = triangular_factor(A) if n > d else A
        U, sigma, Vt = np.linalg.svd(R)
        Vt, UtA = Vt[:k], U[:, :k].T @ R
    else:  # A = RᵀQᵀ has the left singular vectors of Rᵀ
        U, sigma, Vt = np.linalg.svd(triangular_factor(A.T).T)
        UtA = U[:, :k].T @ A
        Q, R = np.linalg.qr(UtA.T)  # unit rows, even where σ_j = 0
        Vt = (Q * np.copysign(1, R.diagonal())).T
    sigma[sigma <= 4 * EPSILON * sigma[0]] = 0  # below what an SVD can tell from zero
    sign = signs(Vt)[:, np.newaxis]
    return sigma, sign * Vt + 0.0, sign * UtA  # adding zero clears negative zeros


def low_rank(A: ArrayLike, k: int) -> Matrix:
    """A_k = A V_k V_kᵀ, the matrix of rank at most k that is nearest to A (m, n) (Theorem 3.10)."""
    A = as_matrix(A, "A")
    sigma, Vt, UtA = principal_axes(A, as_integer(k, "k", 1, min(A.shape)))
    return A @ Vt.T @ Vt


def randomized_svd(
    A: ArrayLike, k: int, oversample: int = 10, power_iterations: int = 2, seed: Seed = 0
) -> tuple[Matrix, Vector, Matrix]:
    """Approximate the first k terms of the SVD of A (m, n): U (m, k), s (k,) and Vt (k, n).

    A is probed with k + `oversample` Gaussian vectors. Power iterations sharpen the result
    when the singular values decay slowly (Section 3.3). A is not centered.
    """
    A = as_matrix(A, "A")
    k = as_integer(k, "k", 1, min(A.shape))
    width = min(k + as_integer(oversample, "oversample", 0), *A.shape)
    Omega = generator(seed).standard_normal((A.shape[1], width))
    U, s, Vt = sketched_svd(A, Omega, as_integer(power_iterations, "power_iterations", 0))
    sign = signs(Vt[:k])
    return U[:, :k] * sign, s[:k], Vt[:k] * sign[:, np.newaxis]


def sketched_svd(
    A: Operator, Omega: Matrix, power_iterations: int
) -> tuple[Matrix, Vector, Matrix]:
    """The SVD of QQᵀA, where Q is an orthonormal basis of the columns of (AAᵀ)^q AΩ."""
    Q = orthonormal_basis(A @ Omega)
    for _iteration in range(power_iterations):
        Q = orthonormal_basis(A @ orthonormal_basis(A.T @ Q))
    V, s, Ut = np.linalg.svd(A.T @ Q, full_matrices=False)
    return Q @ Ut.T, s, V.T


def compact_svd(A: ArrayLike) -> tuple[Matrix, Vector, Matrix]:
    """U (m, r), s (r,) and Vt (r, n), without the singular values that rounding could explain."""
    U, s, Vt = np.linalg.svd(as_matrix(A, "A"), full_matrices=False)
    kept = s > precision(A).max() * np.hypot.reduce(s) + EPSILON * max(len(U), Vt.shape[1]) * s[0]
    return U[:, kept], s[kept], Vt[kept]


def projector(A: ArrayLike) -> Matrix:
    """The orthogonal projector UUᵀ (m, m) onto the column space of A (m, n) (Appendix A)."""
    U, s, Vt = compact_svd(A)
    return U @ U.T


def pseudo_inverse(A: ArrayLike) -> Matrix:
    """The Moore–Penrose inverse A⁺ = V D⁻¹ Uᵀ (n, m) of A (m, n) (Appendix C).

    A singular value counts as zero if it is within rounding of zero beside the largest one.
    """
    U, s, Vt = compact_svd(A)
    return Vt.T / s @ U.T
