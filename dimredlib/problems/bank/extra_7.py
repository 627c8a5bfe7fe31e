"""More problems for Section 3.7: the fine print of Lloyd's algorithm, k-means++, and k."""

import numpy as np

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Choice,
    Coding,
    Number,
    Vector,
    Written,
    fill,
    mistakes,
    problem,
)
from dimredlib.problems.parser import Array


@problem("X7.1")
def tie_and_empty_cluster() -> Calculation:
    first, last = dr.lloyd_steps([[0], [2], [6]], [[0], [3], [20]])
    keeps = _("A cluster with no points has no mean. Its center stays where it is.")
    tie = _("A tie goes to the current label. The lowest index decides only if that is not tied.")
    return Calculation(
        stages=[
            Number(
                "first",
                _("$J$ after the first assignment"),
                first.objective,
                mistakes={mistakes.MEAN_FOR_OBJECTIVE: first.objective / 3},
            ),
            Vector(
                "centers",
                _("The centers $(μ_1, μ_2, μ_3)$ after the update"),
                last.centers[:, 0],
                mistakes={keeps: last.centers[:, 0] * (1, 1, 0)},
            ),
            Choice(
                "tie",
                _("What does the next assignment do with the point 2?"),
                _("It stays with $μ_2$."),
                mistakes={tie: _("It switches to $μ_1$.")},
            ),
            Number(
                "last",
                _("$J$ when the algorithm stops"),
                last.objective,
                mistakes={mistakes.MEAN_FOR_OBJECTIVE: last.objective / 3},
            ),
        ],
        hints=[_("Definition 3.18 has one rule for ties and one for empty clusters.")],
        solution=[
            fill(
                _(
                    "The point 0 goes to $μ_1$, and 2 and 6 go to $μ_2$, so $J = {before}$. The "
                    "third cluster is empty, and the centers become ${centers}$, so $J = {after}$."
                ),
                before=first.objective,
                centers=last.centers[:, 0],
                after=last.objective,
            ),
            _(
                "Now the point 2 is equally far from $μ_1$ and $μ_2$, so it keeps its label and "
                "the algorithm stops. A center on each point would give $J = 0$."
            ),
        ],
    )


@problem("X7.2")
def odds_of_a_bad_start() -> Calculation:
    others = np.array([(0, 1), (4, 0), (4, 1)])
    squared = np.sum(others**2, axis=1)
    uniform, weighted = 1 / len(others), squared[0] / squared.sum()
    return Calculation(
        stages=[
            Number(
                "uniform",
                _("Probability with a uniform draw"),
                uniform,
                mistakes={_("The first center cannot be drawn again."): 1 / 4},
            ),
            Number(
                "weighted",
                _("Probability with k-means++"),
                weighted,
                mistakes={mistakes.UNSQUARED_DISTANCE: 1 / np.sqrt(squared).sum()},
            ),
        ],
        hints=[_("Only one of the three possible second centers leads to $J = 16$. Which?")],
        solution=[
            _(
                "A second center at $(4, 0)$ or $(4, 1)$ takes the right pair, and the run ends at "
                "$J = 1$. Only $(0, 1)$ leads to $J = 16$."
            ),
            fill(
                _(
                    "A uniform draw picks it with probability ${uniform}$. The squared distances "
                    "from the first center are ${squared}$, so k-means++ picks it with "
                    "probability ${weighted}$: seldom, but not never."
                ),
                uniform=uniform,
                squared=squared,
                weighted=weighted,
            ),
        ],
    )


@problem("X7.3")
def another_center_always_helps() -> Written:
    return Written(
        hints=[_("Start from a best solution with $k$ centers. Where could one more center go?")],
        solution=[
            _(
                "Take labels and $k$ centers that attain $J_k$. Since $J_k > 0$, some point $x_i$ "
                "is not at its center. Put a new center on $x_i$ and give it that point alone."
            ),
            _(
                "The term of $x_i$ falls to 0 and no other term changes. So some solution with "
                "$k + 1$ centers has $J < J_k$, and the best one has too."
            ),
            _(
                "Thus $J_k$ falls until it is 0, which happens exactly when every distinct point "
                "has a center. Minimizing over $k$ would ask for that, whatever groups there are."
            ),
        ],
    )


def objective(X: Array, centers: Array) -> float:
    squared = np.sum((X[:, None] - centers) ** 2, axis=2)
    return float(squared.min(axis=1).sum())


@problem("X7.4")
def code_objective() -> Coding:
    def distances(X: Array, centers: Array) -> Array:
        return np.array([np.linalg.norm(X - center, axis=1) for center in centers]).T

    wrong_axis = _("You found each center’s nearest point. Find each point’s nearest center.")
    return Coding(
        model=objective,
        case=lambda rng: (rng.normal(0, 3, size=(6, 2)), rng.normal(0, 3, size=(3, 2))),
        mistakes={
            mistakes.MEAN_FOR_OBJECTIVE: lambda X, centers: objective(X, centers) / len(X),
            mistakes.UNSQUARED_DISTANCE: lambda X, centers: distances(X, centers).min(axis=1).sum(),
            wrong_axis: lambda X, centers: objective(centers, X),
        },
        hints=[_("`X[:, None] - centers` holds every difference, in an array of shape (n, k, d).")],
    )
