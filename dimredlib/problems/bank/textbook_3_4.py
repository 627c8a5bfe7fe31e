"""Problem 3.4: Lloyd's algorithm stops at a local solution on a line."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.problems import (
    Calculation,
    Dice,
    Number,
    Partition,
    Unordered,
    fill,
    groups,
    listed,
    mistakes,
    problem,
)


def three_pairs(dice: Dice) -> dict[str, Any]:
    """Three tight pairs, and a start that gets stuck without a tie or an awkward center."""
    while True:
        widths, gaps = dice.integers(1, 2, 3), dice.integers(3, 6, 2)
        steps = [dice.integer(0, 3), widths[0], gaps[0], widths[1], gaps[1], widths[2]]
        points = list(accumulate(steps))
        start = sorted(dice.shuffled(points)[:3])
        run = list(dr.lloyd_steps(np.reshape(points, (6, 1)), np.reshape(start, (3, 1))))
        centers = np.array([state.centers[:, 0] for state in run])
        midpoints = (centers[:, 1:] + centers[:, :-1]) / 2
        is_plain = (2 * centers % 1 == 0).all() and not np.isin(midpoints, points).any()
        if is_plain and np.bincount(run[-1].labels).max() > 2:
            return {"points": points, "start": start}


@problem("3.4", new_numbers=three_pairs)
def stuck_on_a_line(
    points: Sequence[int] = (0, 1, 4, 5, 8, 9), start: Sequence[int] = (4, 8, 9)
) -> Calculation:
    x = np.array(points, dtype=np.float64)
    run = list(dr.lloyd_steps(x[:, None], np.reshape(start, (3, 1))))
    clusters = [[x[state.labels == j].tolist() for j in range(3)] for state in run]
    centers, J = run[-1].centers[:, 0], run[-1].objective
    pairs = x.reshape(3, 2)
    best = (np.diff(pairs) ** 2).sum() / 2
    width3, width4 = (x[2:] - x[:-2]).min(), (x[3:] - x[:-3]).min()
    rounds = [
        fill(
            _(
                "Assigning each point to its nearest center gives ${clusters}$, with "
                "$J = {before}$. The centers move to the means ${centers}$, and $J = {after}$."
            ),
            clusters=groups(clusters[i]),
            before=run[i].objective,
            centers=listed(run[i + 1].centers[:, 0]),
            after=run[i + 1].objective,
        )
        for i in range(0, len(run), 2)
    ]
    return Calculation(
        given=[
            fill(
                _("The data are ${points}$ and $k = 3$. The centers start at ${start}$."),
                points=listed(x),
                start=listed(start),
            )
        ],
        stages=[
            Partition("first", _("Clusters after the first assignment"), clusters[0]),
            Unordered(
                "centers",
                _("Centers when the algorithm stops"),
                centers,
                mistakes={
                    _("These are the best centers, but this start does not reach them."): (
                        pairs.mean(axis=1)
                    ),
                    _("These are the starting centers. Move each to its cluster’s mean."): start,
                },
            ),
            Number(
                "objective",
                _("$J$ when the algorithm stops"),
                J,
                mistakes={
                    mistakes.MEAN_FOR_OBJECTIVE: J / len(x),
                    _("This is $J$ before the centers have moved."): run[0].objective,
                    mistakes.UNSQUARED_DISTANCE: np.abs(x - centers[run[-1].labels]).sum(),
                },
            ),
            Partition(
                "best",
                _("Clusters with the least possible $J$"),
                pairs.tolist(),
                mistakes={
                    _("The algorithm stops here, but there are better clusters."): clusters[-1]
                },
            ),
            Number(
                "minimum",
                _("The least possible $J$ (prove it on paper, then compare with the solution)"),
                best,
                mistakes={mistakes.MEAN_FOR_OBJECTIVE: best / len(x)},
            ),
        ],
        hints=[
            _("On a line, the boundary between two clusters is the midpoint of their centers."),
            _("Move each center to its cluster’s mean and assign again, until nothing changes."),
            _(
                "For the proof, show that a cluster of width $w$ costs at least $w^2/2$: look "
                "only at its two end points."
            ),
            _("Three non-empty clusters have sizes $(2, 2, 2)$, $(3, 2, 1)$ or $(4, 1, 1)$."),
        ],
        solution=[
            *rounds,
            fill(
                _("The next assignment changes nothing, so the algorithm stops with $J = {J}$."),
                J=J,
            ),
            fill(
                _("The neighboring pairs ${pairs}$, with their midpoints, give $J = {best}$."),
                pairs=groups(pairs.tolist()),
                best=best,
            ),
            _(
                "Nothing is better. An empty cluster never helps: giving it one point of a "
                "larger cluster does not raise $J$. A cluster with end points $a$ and $b$ and "
                "center $μ$ costs at least $(a − μ)^2 + (b − μ)^2 ≥ w^2/2$, where $w = b − a$."
            ),
            fill(
                _(
                    "The three neighboring pairs are the narrowest of all pairs, so the sizes "
                    "$(2, 2, 2)$ cost at least {best}. Any three points have width at least "
                    "{width3}, so $(3, 2, 1)$ costs at least {cost3}. Any four have width at "
                    "least {width4}, so $(4, 1, 1)$ costs at least {cost4}. Hence the minimum "
                    "is {best}, and the algorithm stopped at a local solution."
                ),
                best=best,
                width3=width3,
                cost3=width3**2 / 2,
                width4=width4,
                cost4=width4**2 / 2,
            ),
        ],
    )
