"""k-means clustering by Lloyd's algorithm (Section 3.7)."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.distances import Cloud
from dimredlib.methods.inputs import (
    Indices,
    Matrix,
    Seed,
    as_choice,
    as_integer,
    as_matrix,
    as_shaped,
    generator,
    require_squares,
)
from dimredlib.methods.ledger import Ledger
from dimredlib.methods.linalg import blocks
from dimredlib.methods.results import Result

Step: TypeAlias = Literal["assign", "update"]


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Result):
    """A state of Lloyd's algorithm for n points with d features.

    Attributes:
        centers: (k, d) the centers μ_j.
        labels: (n,) the cluster c(i) of each point, from 0.
        objective: J = Σ ‖x_i − μ_c(i)‖², a sum and not a mean (Definition 3.18).
        step: the half-step that led here, "assign" or "update".
    """

    centers: Matrix
    labels: Indices
    objective: float
    step: Step


def kmeans(
    X: ArrayLike, k: int, init: str | ArrayLike = "k-means++", restarts: int = 10, seed: Seed = 0
) -> Clustering:
    """Split the rows of X (n, d) into k clusters: the best of several runs of Lloyd's algorithm.

    `init` is "k-means++", "random" (k distinct samples) or the starting centers (k, d), which
    need only one run. The result is a local solution (Theorem 3.19, Example 3.20).
    """
    X = np.ascontiguousarray(as_matrix(X))
    require_squares(X)
    k, restarts = as_integer(k, "k", 1, len(X)), as_integer(restarts, "restarts", 1)
    rng, points = generator(seed), Cloud(X)
    if (count := len(distinct_rows(X, k))) < k:
        message = _("k is {k}, but the number of distinct points in X is only {count}.")
        raise ValueError(message.format(k=k, count=count))
    # Runs go side by side, in batches whose tables of k distances a point fit in a few megabytes.
    batches = [len(range(restarts)[part]) for part in blocks(restarts, len(X) * (1 + k // 16))]
    if not isinstance(init, str):
        starts = [as_shaped(init, "init", k, X.shape[1])[np.newaxis]]
    elif as_choice(init, "init", ("k-means++", "random")) == "random":
        starts = [np.array([random_centers(X, k, rng) for _run in range(runs)]) for runs in batches]
    else:
        starts = [spread_starts(points, k, runs, rng) for runs in batches]
    return reduce(better, endings(points, starts))


def better(first: Clustering, second: Clustering) -> Clustering:
    """The run with the lower J. Rounding does not decide, so every machine picks the same one."""
    return second if second.objective < (1 - 1e-12) * first.objective else first


def endings(points: Cloud, starts: Iterable[Matrix]) -> Iterator[Clustering]:
    """Where each run ends, for batches (runs, k, d) of starting centers."""
    for batch in starts:
        centers, labels, step = deque(lloyd(points, batch), maxlen=1).pop()
        for run in range(len(batch)):
            yield clustering(points.X, centers[run], labels[run], step)


def lloyd_steps(X: ArrayLike, centers: ArrayLike) -> Iterator[Clustering]:
    """Yield the state after each half-step of Lloyd's algorithm (Definition 3.18).

    X is (n, d) and the starting centers are (k, d). J never rises (Theorem 3.19).
    """
    data = as_matrix(X).copy()  # the caller may change X between steps
    require_squares(data)
    start = as_shaped(centers, "centers", None, data.shape[1])
    states = lloyd(Cloud(data), start[np.newaxis])
    return (clustering(data, centers[0], labels[0], step) for centers, labels, step in states)


def lloyd(points: Cloud, centers: Matrix) -> Iterator[tuple[Matrix, Indices, Step]]:
    """Assign and update in turn, until no label changes (Definition 3.18).

    Several runs go side by side: `centers` is (runs, k, d), and the labels are (runs, n).
    """
    ledger, labels = Ledger(points.X, centers), assign(points, centers)
    going = np.ones(len(centers), bool)
    while going.any():
        yield centers, labels, "assign"
        centers = ledger.means(labels)
        yield centers, labels, "update"
        previous, labels = labels, labels.copy()
        labels[going] = assign(points, centers[going], current=previous[going])
        going = (labels != previous).any(axis=1)


def assign(points: Cloud, centers: Matrix, current: Indices | None = None) -> Indices:
    """Step (a): each point's nearest center. Ties go to the current label, else the lowest.

    A quick screening settles most points. The close calls are decided by direct subtraction.
    """
    labels, unsure = points.screen(centers)
    for part in blocks(len(unsure), centers[0].size):
        run, i = np.divmod(unsure[part], len(points.X))
        squared = np.sum((points.X[i, np.newaxis] - centers[run]) ** 2, axis=2)
        nearest = squared.argmin(axis=1)
        if current is not None:
            tied = squared[np.arange(len(i)), current[run, i]] == squared.min(axis=1)
            nearest = np.where(tied, current[run, i], nearest)
        labels[run, i] = nearest
    return labels


def clustering(X: Matrix, centers: Matrix, labels: Indices, step: Step = "assign") -> Clustering:
    """Record a state together with its objective J."""
    J = 0.0
    for rows in blocks(len(X), X.shape[1]):
        residuals = centers.take(labels[rows], axis=0)
        residuals -= X[rows]
        J += float(np.vdot(residuals, residuals))
    return Clustering(centers.copy(), labels.copy(), J, step)


def kmeans_plus_plus(X: Matrix, k: int, seed: Seed = 0) -> Matrix:
    """Starting centers (k, d), each drawn with odds ∝ squared distance from the earlier ones.

    This is the greedy form: of 2 + ln k such draws, keep the one that lowers J most.
    """
    centers: Matrix = spread_starts(Cloud(X), k, 1, generator(seed))[0]
    return centers


def spread_starts(points: Cloud, k: int, runs: int, rng: "np.random.Generator") -> Matrix:
    """`kmeans_plus_plus` for several runs side by side, as an array (runs, k, d)."""
    n, tries, run = len(points.X), 2 + int(math.log(k)), np.arange(runs)
    chosen, luck = np.empty((runs, k), np.intp), np.empty((runs, k - 1, tries))
    for r in range(runs):
        chosen[r, 0], luck[r] = rng.integers(n), 1 - rng.random((k - 1, tries))
    nearest = points.squared_distances(chosen[:, 0])
    for j in range(1, k):
        odds = nearest.cumsum(axis=1)
        targets = odds[:, -1:] * luck[:, j - 1]
        draws = np.array([odds[r].searchsorted(targets[r]) for r in range(runs)])
        outcomes = points.squared_distances(draws.ravel()).reshape(runs, tries, n)
        np.minimum(outcomes, nearest[:, np.newaxis], out=outcomes)
        best = outcomes.sum(axis=2).argmin(axis=1)
        chosen[:, j], nearest = draws[run, best], outcomes[run, best]
    return points.X[chosen]


def random_centers(X: Matrix, k: int, seed: Seed = 0) -> Matrix:
    """Starting centers (k, d): k distinct samples, drawn uniformly."""
    return distinct_rows(generator(seed).permutation(X), k)


def distinct_rows(X: Matrix, k: int) -> Matrix:
    """The first k distinct rows of X, or as many as there are."""
    found: dict[tuple[float, ...], Matrix] = {}
    for row in X:
        found[tuple(row.tolist())] = row
        if len(found) == k:
            break
    return np.array(list(found.values()))
