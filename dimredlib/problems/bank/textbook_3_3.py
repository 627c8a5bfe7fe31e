"""Problem 3.3: what a change of units does to PCA."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Angle,
    Calculation,
    Dice,
    Matrix,
    Number,
    Vector,
    fill,
    listed,
    mistakes,
    problem,
    rounded,
)


def five_points(dice: Dice) -> dict[str, Any]:
    """Two features of variance 2 with a positive correlation, as in Example 3.6."""
    steps = range(-2, 3)
    while True:
        pairs = list(zip(steps, dice.shuffled(steps), strict=True))
        if sum(x * y for x, y in pairs) in (3, 4, 5, 6, 7, 9):  # 8 is the textbook's
            mean = dice.integers(3, 6, 2)
            points = [[x + mean[0], y + mean[1]] for x, y in pairs]
            return {"points": points, "factor": dice.pick([2, 3, 4, 5, 10])}


@problem("3.3", new_numbers=five_points)
def change_of_units(
    points: ArrayLike = ((1, 4), (2, 3), (3, 5), (4, 7), (5, 6)), factor: int = 10
) -> Calculation:
    X = np.array(points, dtype=np.float64)
    scaled = X * [1, factor]
    n, old, S = len(X), dr.covariance(X), dr.covariance(scaled)
    eigenvalues, middle = dr.pca(scaled).variances, np.trace(S) / 2
    direction = np.array([S[0, 1], eigenvalues[0] - S[0, 0]])
    angle, mapped = math.degrees(math.atan2(*direction[::-1])), math.degrees(math.atan(factor))
    r = old[0, 1] / math.sqrt(old[0, 0] * old[1, 1])
    old_eigenvalues = dr.pca(X).variances
    return Calculation(
        given=[
            fill(
                _("The points ${points}$ have $Σ̂ = {S}$ and $v_1 = (1, 1)/√2$."),
                points=listed(X),
                S=old,
            ),
            fill(_("Multiply the second feature by {factor}."), factor=factor),
        ],
        stages=[
            Matrix(
                "covariance",
                _("New covariance matrix"),
                S,
                mistakes={
                    mistakes.DIVIDED_BY_N_MINUS_1: S * n / (n - 1),
                    _("A variance grows by the square of the factor."): (
                        old * [[1, factor], [factor, factor]]
                    ),
                    _("The covariance changes too: it grows by the factor, once."): (
                        old * [[1, 1], [1, factor**2]]
                    ),
                },
            ),
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2$"),
                eigenvalues,
                mistakes={
                    mistakes.ASCENDING_ORDER: eigenvalues[::-1],
                    mistakes.DIVIDED_BY_N_MINUS_1: eigenvalues * n / (n - 1),
                    mistakes.SINGULAR_VALUE_FOR_EIGENVALUE: np.sqrt(n * eigenvalues),
                },
            ),
            Number(
                "ratio",
                _("Explained-variance ratio of the first component"),
                eigenvalues[0] / eigenvalues.sum(),
                mistakes={
                    _("This is the ratio before the change of units."): (
                        old_eigenvalues[0] / old_eigenvalues.sum()
                    )
                },
            ),
            Angle(
                "angle",
                _("Angle of the new $v_1$ from the first axis, in degrees"),
                angle,
                mistakes={
                    _("This is the old direction, stretched. PCA finds another one."): mapped,
                    _("This is the angle from the second axis."): 90 - angle,
                },
            ),
            Angle(
                "mapped",
                _("Angle of the old direction $(1, 1)$ after the same stretch, in degrees"),
                mapped,
                mistakes={_("This is the angle from the second axis."): 90 - mapped},
            ),
            Number(
                "correlation",
                _("Correlation of the two features, in the new units"),
                r,
                mistakes={
                    _("Divide by the product of the standard deviations, not of the variances."): (
                        S[0, 1] / (S[0, 0] * S[1, 1])
                    )
                },
            ),
            Vector(
                "standardized",
                _("Eigenvalues of the correlation matrix, largest first"),
                [1 + r, 1 - r],
                mistakes={
                    mistakes.ASCENDING_ORDER: [1 - r, 1 + r],
                    _("These belong to the old covariance matrix. Yours must add up to 2."): (
                        old_eigenvalues
                    ),
                },
            ),
        ],
        hints=[
            _(
                "Multiplying a feature by $c$ multiplies its variance by $c^2$ and its "
                "covariance with another feature by $c$."
            ),
            _(
                "The eigenvalues of $[[a, b], [b, d]]$ are $m ± √(h^2 + b^2)$, where "
                "$m = (a + d)/2$ and $h = (d − a)/2$. You may type an answer with its root."
            ),
            _("An eigenvector for $λ_1$ is $(b, λ_1 − a)$. You may type its angle with `atan`."),
            _("The correlation is $b/√(ad)$. See what the factor does to $b$ and to $√d$."),
        ],
        solution=[
            fill(
                _(
                    "The covariance grows by the factor {factor} and the second variance by "
                    "{square}, so the new matrix is ${S}$."
                ),
                factor=factor,
                square=factor**2,
                S=S,
            ),
            fill(
                _(
                    "Its eigenvalues are ${middle} ± √{radicand}$, that is $λ_1 ≈ {first}$ and "
                    "$λ_2 ≈ {second}$. The first explains $λ_1/{trace} ≈ {ratio}$ of the "
                    "variance, against {before} before."
                ),
                middle=middle,
                radicand=(eigenvalues[0] - middle) ** 2,
                first=rounded(eigenvalues[0], 5),
                second=rounded(eigenvalues[1], 3),
                trace=2 * middle,
                ratio=rounded(eigenvalues[0] / eigenvalues.sum()),
                before=old_eigenvalues[0] / old_eigenvalues.sum(),
            ),
            fill(
                _(
                    "The new $v_1$ is parallel to $({x}, {y})$, at {angle}° from the first axis. "
                    "The old direction is stretched to $(1, {factor})$, at {mapped}°. These "
                    "differ, so PCA has not merely redrawn the same line in new units."
                ),
                x=direction[0],
                y=rounded(direction[1], 5),
                angle=rounded(angle, 3),
                factor=factor,
                mapped=rounded(mapped, 3),
            ),
            fill(
                _(
                    "The factor cancels in the correlation, which is {r} in either unit. The "
                    "correlation matrix ${R}$ has eigenvalues {first} and {second}: "
                    "standardized PCA does not depend on units."
                ),
                r=r,
                R=[[1, r], [r, 1]],
                first=1 + r,
                second=1 - r,
            ),
        ],
    )
