"""The problems of Appendix A: projection matrices."""

import numpy as np

from dimredlib.i18n import N_, _
from dimredlib.problems import Calculation, Coding, Matrix, Vector, Written, fill, mistakes, problem
from dimredlib.problems.parser import Array

NOT_SHIFTED_BACK = N_("That is $P(x − c)$. Add $c$ back.")
NEVER_SHIFTED = N_("Subtract $c$ before you project, and add it back afterward.")
ONLY_SHIFTED_BACK = N_("That is $c + Px$. Project $x − c$, not $x$.")


def nearest(x: Array, c: Array, W: Array) -> Array:
    return c + W @ (W.T @ (x - c))


@problem("A.1")
def projectors_in_three_dimensions() -> Calculation:
    identity = np.eye(3)
    line, plane = (identity[:, :k] @ identity[:k] for k in (1, 2))
    x, c, along = np.array([4.0, 4, 4]), np.array([1.0, 0, 0]), np.array([[2.0], [1], [2]])
    W = along / np.linalg.norm(along)
    point = nearest(x, c, W)
    swapped = _("That one erases the space that it should keep.")
    return Calculation(
        stages=[
            Matrix("line", _("Onto the line of $e_1$"), line, mistakes={swapped: identity - line}),
            Matrix(
                "plane",
                _("Onto the plane of $e_1$ and $e_2$"),
                plane,
                mistakes={swapped: identity - plane},
            ),
            Matrix(
                "complement",
                _("Onto that plane's orthogonal complement"),
                identity - plane,
                mistakes={swapped: plane},
            ),
            Vector(
                "nearest",
                _("Nearest point of the line"),
                point,
                mistakes={
                    mistakes.NOT_NORMALIZED: nearest(x, c, along),
                    NOT_SHIFTED_BACK: point - c,
                    NEVER_SHIFTED: W @ W.T @ x,
                    ONLY_SHIFTED_BACK: c + W @ W.T @ x,
                },
            ),
        ],
        hints=[
            _("Add up $ww^T$ over an orthonormal basis. For a complement, subtract from $I$."),
            _("The nearest point is $c + (e^T (x − c))e$, where $e$ is a unit vector."),
        ],
        solution=[
            fill(
                _("The three projectors are ${line}$, ${plane}$ and ${complement}$."),
                line=line,
                plane=plane,
                complement=identity - plane,
            ),
            fill(
                _("With $e = {e}$, $x − c = {shifted}$ has a shadow of length ${length}$."),
                e=W[:, 0],
                shifted=x - c,
                length=W[:, 0] @ (x - c),
            ),
            fill(_("Going that far from $c$ along $e$ leads to ${point}$."), point=point),
        ],
    )


@problem("A.2")
def the_trace_counts_dimensions() -> Written:
    return Written(
        hints=[
            _("Apply $P$ twice to an eigenvector. For the trace, write $P = WW^T$."),
            _("Dividing the vector of ones by $√n$ gives a unit vector $e$."),
        ],
        solution=[
            _(
                "(1) If $Pv = λv$ with $v ≠ 0$, then $P^2 = P$ gives $λ^2 = λ$, so $λ$ is 0 or 1. "
                "If the image has dimension $k$, then $tr(WW^T) = tr(W^T W) = tr I_k = k$."
            ),
            _(
                "(2) Let $e$ be the vector of ones divided by $√n$. Then $H = I − ee^T$, which by "
                "Theorem A.3 projects onto the vectors whose entries add up to 0. Every row of "
                "$ee^T X$ is the mean, so $HX = X_c$. By (1), $H$ has the rank $tr H = n − 1$."
            ),
        ],
    )


def point_and_affine_subspace(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    d = rng.integers(3, 6)
    W = np.linalg.qr(rng.normal(size=(d, rng.integers(1, d)))).Q
    return rng.normal(size=d), rng.normal(size=d), W


@problem("A.3")
def code_the_nearest_point() -> Coding:
    return Coding(
        model=nearest,
        case=point_and_affine_subspace,
        mistakes={
            NOT_SHIFTED_BACK: lambda x, c, W: nearest(x, c, W) - c,
            NEVER_SHIFTED: lambda x, c, W: W @ W.T @ x,
            ONLY_SHIFTED_BACK: lambda x, c, W: c + W @ W.T @ x,
        },
        hints=[_("`W.T @ (x - c)` gives the coordinates of the shadow in the basis.")],
    )
