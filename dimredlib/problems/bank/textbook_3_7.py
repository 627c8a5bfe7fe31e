"""Problem 3.7: the dimension that Theorem 3.21 asks for, and why keeping coordinates fails."""

import math
from typing import Any

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import Calculation, Dice, Number, fill, mistakes, problem, rounded


def bound_for(n: int, eps: float) -> tuple[float, float]:
    """The constant a of Theorem 3.21, and the bound on k before it is rounded."""
    a = eps**2 / 2 - eps**3 / 3
    return a, 4 * math.log(n) / a


def size_and_tolerance(dice: Dice) -> dict[str, Any]:
    """Round numbers, with a bound that six digits on a calculator round up correctly."""
    while True:
        n = dice.pick([1, 2, 5]) * 10 ** dice.integer(3, 8)
        eps = dice.pick([0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5])
        bound = bound_for(n, eps)[1]
        if 0.25 < bound % 1 < 0.75 and bound < min(n - 2, 10_000) and (n, eps) != (10_000, 0.2):
            return {"n": n, "eps": eps}


@problem("3.7", new_numbers=size_and_tolerance)
def target_dimension(n: int = 10_000, eps: float = 0.2) -> Calculation:
    a, bound = bound_for(n, eps)
    k = dr.jl_dimension(n, eps)
    common_log = _("You used the logarithm to base 10. The theorem has the natural logarithm.")
    simpler = _("This is the simpler bound $24 ln n/ε^2$. It suffices, but it asks for more.")
    return Calculation(
        given=[fill(_("There are $n = {n}$ points, and $ε = {eps}$."), n=f"{n:,}", eps=eps)],
        stages=[
            Number(
                "a",
                _("The constant $a$ of Theorem 3.21"),
                a,
                mistakes={
                    _("You left out the cubic term."): eps**2 / 2,
                    _("The cubic term is subtracted, not added."): eps**2 / 2 + eps**3 / 3,
                },
            ),
            Number(
                "k",
                _("The least integer $k$ that the theorem allows"),
                k,
                mistakes={
                    mistakes.ROUNDED_DOWN: k - 1,
                    _("This is the bound. A dimension is an integer, so round it up."): bound,
                    common_log: math.ceil(bound / math.log(10)),
                    simpler: math.ceil(24 * math.log(n) / eps**2),
                },
            ),
            Number(
                "lost",
                _(
                    "Now keep only $k$ coordinates, for this $k$, and rescale them. At least how "
                    "many of the basis vectors $e_1, …, e_n$ are mapped to 0?"
                ),
                n - k,
                mistakes={_("At most this many survive. Count the others."): k},
            ),
            Number(
                "before",
                _("Squared distance between two of those vectors, before the map"),
                2,
                mistakes={mistakes.UNSQUARED_DISTANCE: math.sqrt(2)},
            ),
            Number("after", _("Their squared distance after the map"), 0),
        ],
        hints=[
            _("Theorem 3.21 asks for $k ≥ 4 ln n/a$, where $a = ε^2/2 − ε^3/3$."),
            _("Keep at least six digits of $a$ and of the logarithm, and round up at the end."),
            _("$e_i$ has only one nonzero coordinate. What is left if that one is dropped?"),
        ],
        solution=[
            fill(
                _(
                    "Here $a = ε^2/2 − ε^3/3 ≈ {a}$ and $4 ln n ≈ {numerator}$, so the theorem "
                    "asks for $k ≥ {bound}$. Rounding up gives $k = {k}$, whatever $d$ is."
                ),
                a=rounded(a, 5),
                numerator=rounded(4 * math.log(n), 5),
                bound=f"{bound:.1f}",
                k=k,
            ),
            fill(
                _(
                    "A map that keeps $k$ coordinates sends $e_i$ to 0 unless coordinate $i$ is "
                    "kept, however it rescales. So at least $n − k$ of $e_1, …, e_n$ go to 0: "
                    "here {lost}, and at least two whenever $k ≤ n − 2$."
                ),
                lost=f"{n - k:,}",
            ),
            _(
                "Two such vectors have $‖e_i − e_j‖^2 = 2$, but their images have squared "
                "distance $0 < 2(1 − ε)$. The guarantee fails for every $ε < 1$. A Gaussian map "
                "escapes this because each of its outputs mixes all the coordinates."
            ),
        ],
    )
