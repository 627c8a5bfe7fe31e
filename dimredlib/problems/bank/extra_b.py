"""Problems for Appendix B: empty cubes and equal distances."""

import math

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems import Calculation, Coding, Number, fill, problem, rounded
from dimredlib.problems.parser import Array


@problem("B.1")
def no_small_neighborhoods() -> Calculation:
    d, share, margin = 20, 0.01, 0.05
    side, inner = share ** (1 / d), (1 - 2 * margin) ** d
    return Calculation(
        stages=[
            Number("side", _("Side of the small cube"), side),
            Number(
                "boundary",
                _("Share near the boundary"),
                1 - inner,
                mistakes={
                    _("This is the share of the inner cube. Take the rest."): inner,
                    _("Each coordinate has a margin at both ends."): 1 - (1 - margin) ** d,
                },
            ),
        ],
        hints=[
            _("A cube of side $s$ has volume $s^d$."),
            _("The points that are not near the boundary form a cube too. What is its side?"),
        ],
        solution=[
            fill(
                _(
                    "From $s^20 = 0.01$ we get $s ≈ {side}$. The inner cube has side 0.9, so the "
                    "share near the boundary is $1 − 0.9^20 ≈ {share}$."
                ),
                side=rounded(side, 3),
                share=rounded(1 - inner, 3),
            )
        ],
    )


@problem("B.2")
def how_fast_distances_concentrate() -> Calculation:
    d, mean, variance = 60, 1 / 6, 1 / 15 - 1 / 36
    return Calculation(
        stages=[
            Number(
                "mean",
                _("Mean of $D^2$"),
                d * mean,
                mistakes={_("One point has variance 1/12, but a gap involves two."): d / 12},
            ),
            Number(
                "deviation",
                _("Standard deviation of $D^2$"),
                math.sqrt(d * variance),
                mistakes={
                    _("This is the variance. Take its square root."): d * variance,
                    _("Variances add; standard deviations do not."): d * math.sqrt(variance),
                },
            ),
            Number("d", _("The least $d$"), round(variance / (0.1 * mean) ** 2)),
        ],
        hints=[_("$D^2$ is a sum of $d$ independent terms, of mean 1/6 and variance 7/180.")],
        solution=[
            _(
                "The mean is $60/6 = 10$. The variance is $60 · 7/180 = 7/3$, so the standard "
                "deviation is $√(7/3) ≈ 1.53$."
            ),
            _("In general their ratio is $√(7/(5d))$, which is at most 0.1 when $d ≥ 140$."),
        ],
    )


def contrast(X: Array) -> float:
    distances = np.linalg.norm(X[1:] - X[0], axis=1)
    return float(distances.min() / distances.max())


@problem("B.3")
def code_contrast() -> Coding:
    return Coding(
        model=contrast,
        case=lambda rng: (rng.random((6, 4)),),
        mistakes={
            _("The first row is at distance 0 from itself. Leave it out."): lambda X: 0.0,
            _("You compared squared distances. Take square roots."): lambda X: contrast(X) ** 2,
        },
        hints=[_("`X[1:] - X[0]` holds the differences, one in each row.")],
    )
