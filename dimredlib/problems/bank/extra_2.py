"""Problems on Section 3.2: the weights of Theorem 3.5, its case of equality, and reconstruction."""

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import Calculation, Coding, Number, Vector, Written, fill, mistakes, problem
from dimredlib.problems.parser import Array


@problem("X2.1")
def three_glasses() -> Calculation:
    eigenvalues = np.array([18, 9, 3])
    W = np.array([[2, 2, 1], [2, -1, -2]]).T / 3
    weights = np.sum(W**2, axis=1)
    kept, total = eigenvalues @ weights, eigenvalues.sum()
    gave_kept = _("This is the variance kept. The error is the rest of the total.")
    return Calculation(
        stages=[
            Vector(
                "weights",
                _("Weights $a_1, a_2, a_3$"),
                weights,
                mistakes={
                    _("These are the lengths of the shadows. Square them."): np.sqrt(weights),
                    _("These are the parts outside the plane, $1 − a_l$."): 1 - weights,
                },
            ),
            Number(
                "kept",
                _("Variance that this plane keeps"),
                kept,
                mistakes={_("Only the best plane keeps $λ_1 + λ_2$."): eigenvalues[:2].sum()},
            ),
            Number("lost", _("Its mean squared error"), total - kept, mistakes={gave_kept: kept}),
            Number(
                "least",
                _("Least error of any plane"),
                eigenvalues[2],
                mistakes={gave_kept: eigenvalues[:2].sum()},
            ),
        ],
        hints=[
            _(
                "The eigenvectors of a diagonal matrix are the coordinate axes, so $W^T v_l$ is "
                "row $l$ of $W$."
            ),
            _("The plane keeps $∑_l λ_l a_l$, and kept plus lost is $tr Σ̂$."),
        ],
        solution=[
            fill(
                _("The squared lengths of the rows of $W$ are ${weights}$. They add up to 2."),
                weights=weights,
            ),
            fill(
                _("The plane keeps $∑_l λ_l a_l = {kept}$ and loses ${total} − {kept} = {lost}$."),
                kept=kept,
                total=total,
                lost=total - kept,
            ),
            fill(
                _("By Theorem 3.5, the plane of $v_1$ and $v_2$ loses least: $λ_3 = {least}$."),
                least=eigenvalues[2],
            ),
        ],
    )


@problem("X2.2")
def unique_subspace() -> Written:
    return Written(
        hints=[
            _("In step 4 of the proof, which terms were dropped, and when are they all zero?"),
            _("For part 2, turn $v_1$ and $v_2$ by 45° within their plane."),
        ],
        solution=[
            _(
                "(1) Step 4 drops the terms $(λ_l − λ_k)a_l$ with $l > k$. Each has "
                "$λ_l − λ_k < 0$, so equality forces $a_l = 0$ for all $l > k$. The columns of "
                "$W$ are then orthogonal to $v_(k+1), …, v_d$, so they lie in the span of "
                "$v_1, …, v_k$. Being $k$ independent vectors, they span it."
            ),
            _(
                "Conversely, if they span it, then $a_l = 1$ for $l ≤ k$ and $a_l = 0$ for "
                "$l > k$, so the trace is $λ_1 + … + λ_k$."
            ),
            _(
                "(2) The columns $p = (v_1 + v_2)/√2$ and $q = (v_1 − v_2)/√2$ are orthonormal, "
                "and each keeps $(λ_1 + λ_2)/2$, so together they attain the bound. Their scores "
                "have covariance $p^T Σ̂q = (λ_1 − λ_2)/2 > 0$. The least error singles out a "
                "subspace, not a basis of it."
            ),
        ],
    )


def reconstruct(X: Array, k: int) -> Array:
    mean = X.mean(axis=0)
    Xc = X - mean
    V = np.linalg.eigh(Xc.T @ Xc / len(X)).eigenvectors
    Vk = V[:, ::-1][:, :k]
    rebuilt: Array = mean + Xc @ Vk @ Vk.T
    return rebuilt


def shadows(X: Array, columns: slice) -> Array:
    """The rows of X projected onto some eigenvectors of XᵀX, counted in ascending order."""
    W = np.linalg.eigh(X.T @ X).eigenvectors[:, columns]
    return np.asarray(X @ W @ W.T)


@problem("X2.3")
def code_the_reconstruction() -> Coding:
    return Coding(
        model=reconstruct,
        case=lambda rng: (rng.normal(3, 2, size=(6, 3)), int(rng.integers(1, 3))),
        mistakes={
            mistakes.FORGOT_TO_CENTER: lambda X, k: shadows(X, slice(-k, None)),
            mistakes.ASCENDING_ORDER: lambda X, k: (
                X.mean(axis=0) + shadows(X - X.mean(axis=0), slice(k))
            ),
            _("These points are still centered. Add the mean back."): lambda X, k: (
                reconstruct(X, k) - X.mean(axis=0)
            ),
        },
        hints=[
            _("`eigh` puts the eigenvectors of the largest eigenvalues in its last columns."),
            _("With samples in rows, the centered reconstructions are $X_c V_k V_k^T$."),
        ],
    )
