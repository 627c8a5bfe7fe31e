"""Problem 3.6: completing a 2×2 matrix of ratings at rank 1."""

from typing import Any

import numpy as np

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Choice,
    Dice,
    Number,
    Vector,
    fill,
    problem,
    show,
)


def three_ratings(dice: Dice) -> dict[str, Any]:
    """The second item is rated a whole multiple of the first."""
    while True:
        a, multiple, c = dice.integer(1, 5), dice.integer(2, 4), dice.integer(2, 9)
        b = a * multiple
        if b <= 12 and c not in (a, b) and (a, b, c) != (2, 4, 3):
            return {"a": a, "b": b, "c": c}


@problem("3.6", new_numbers=three_ratings)
def complete_the_ratings(a: int = 2, b: int = 4, c: int = 3) -> Calculation:
    completion, q = b * c / a, np.array([1, b / a])
    filled = dr.low_rank([[a, b], [c, 0]], 1)
    zero_fill, top_left = f"{filled[1, 1]:.2f}", f"{filled[0, 0]:.2f}"
    return Calculation(
        given=[
            fill(
                _("The ratings are $R = [[{a}, {b}], [{c}, ?]]$, with a row for each user."),
                a=a,
                b=b,
                c=c,
            )
        ],
        stages=[
            Number(
                "completion",
                _("The missing rating, if $R$ has rank 1"),
                completion,
                mistakes={
                    _("You added the difference. At rank 1 the rows are proportional."): c + b - a,
                    _("The ratio is upside down. Set the determinant to 0."): a * c / b,
                },
            ),
            Choice(
                "zero-fill",
                fill(
                    _(
                        "Filling the gap with 0 and taking the best rank-1 approximation "
                        "predicts {value}. Why is that so far off?"
                    ),
                    value=zero_fill,
                ),
                _("The SVD fits the 0 as if it were a real rating."),
                mistakes={
                    _("The SVD has no local solutions: by Theorem 3.10 it is optimal."): _(
                        "The SVD stopped at a local solution."
                    ),
                    _("Rank 2 would reproduce the filled matrix exactly, and predict 0."): _(
                        "Rank 1 is too low; rank 2 would recover the rating."
                    ),
                    _("Rounding changes only about the sixteenth digit here."): _(
                        "Rounding errors build up in the SVD."
                    ),
                },
            ),
            Vector(
                "p",
                fill(_("$(p_1, p_2)$ after one ALS step from $q = {q}$, with $λ = 0$"), q=q),
                [a, c],
                mistakes={
                    _("You counted the gap as a 0. For $p_2$, sum over rated items only."): [
                        a,
                        c / (q @ q),
                    ],
                    _("Divide by the sum of $q_j^2$ over the rated items."): [a * (q @ q), c],
                },
            ),
            Number(
                "loss",
                _("The loss on the observed ratings after this step"),
                0,
                mistakes={_("The gap is not observed, so it adds nothing."): completion**2},
            ),
        ],
        hints=[
            _("A 2×2 matrix has rank at most 1 exactly when its determinant is 0."),
            _("Write down the sum that the SVD of the filled matrix minimizes. Count its terms."),
            fill(
                _(
                    "The loss is $({a} − p_1 q_1)^2 + ({b} − p_1 q_2)^2 + ({c} − p_2 q_1)^2$. "
                    "With $q$ fixed, it is a parabola in $p_1$ plus a parabola in $p_2$."
                ),
                a=a,
                b=b,
                c=c,
            ),
        ],
        solution=[
            fill(
                _("Rank 1 requires ${a}r_22 − {b}·{c} = 0$, so the missing rating is {value}."),
                a="" if a == 1 else show(a),
                b=b,
                c=c,
                value=completion,
            ),
            fill(
                _(
                    "The SVD of the filled matrix minimizes the error on all four entries, the "
                    "invented 0 among them. That term pulls the prediction down to {value}, and "
                    "it also moves the observed $r_11 = {a}$ to {moved}."
                ),
                value=zero_fill,
                a=a,
                moved=top_left,
            ),
            fill(
                _(
                    "ALS uses only the three observed terms. With $q$ fixed and $q_1 ≠ 0$, the "
                    "loss is an upward parabola in each $p_i$, so the zero of its derivative is "
                    "the exact minimizer: $p_1 = ({a}q_1 + {b}q_2)/(q_1^2 + q_2^2)$ and "
                    "$p_2 = {c}/q_1$. Likewise, for $p_1 ≠ 0$, "
                    "$q_1 = ({a}p_1 + {c}p_2)/(p_1^2 + p_2^2)$ and $q_2 = {b}/p_1$. "
                    "So no step raises the loss."
                ),
                a="" if a == 1 else show(a),
                b=b,
                c=c,
            ),
            fill(
                _(
                    "From $q = {q}$ this gives $p = {p}$. All three ratings are matched, so the "
                    "loss is 0, and the prediction is $p_2 q_2 = {value}$."
                ),
                q=q,
                p=[a, c],
                value=completion,
            ),
        ],
    )
