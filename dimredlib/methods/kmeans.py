"""k-means clustering by Lloyd's algorithm (Section 3.7)."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.methods.distances import squared_distances, squared_norms
from dimredlib.methods.inputs import (
    Indices,
    Matrix,
    Seed,
    as_integer,
    as_matrix,
    generator,
    require_choice,
    require_squares,
    require_width,
)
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
    X = as_matrix(X)
    require_squares(X)
    k, restarts = as_integer(k, "k", 1, len(X)), as_integer(restarts, "restarts", 1)
    rng = generator(seed)
    distinct_rows(X, k)
    if isinstance(init, str):
        require_choice(init, "init", ("k-means++", "random"))
        choose = kmeans_plus_plus if init == "k-means++" else random_centers
        starts = [choose(X, k, rng) for _run in range(restarts)]
    else:
        starts = [as_centers(init, X, "init")]
        if len(starts[0]) != k:
            message = _("{name} must have {rows} rows, but it has {found}.")
            raise ValueError(message.format(name="init", rows=k, found=len(starts[0])))
    ends = (deque(lloyd(X, centers), maxlen=1).pop() for centers in starts)
    return min((clustering(X, *end) for end in ends), key=lambda run: run.objective)


def lloyd_steps(X: ArrayLike, centers: ArrayLike) -> Iterator[Clustering]:
    """Yield the state after each half-step of Lloyd's algorithm (Definition 3.18).

    X is (n, d) and the starting centers are (k, d). J never rises (Theorem 3.19).
    """
    data = as_matrix(X)
    require_squares(data)
    return (clustering(data, *state) for state in lloyd(data, as_centers(centers, data, "centers")))


def lloyd(X: Matrix, centers: Matrix) -> Iterator[tuple[Matrix, Indices, Step]]:
    """Assign and update in turn, until no label changes (Definition 3.18)."""
    labels = assign(X, centers)
    while True:
        yield centers, labels, "assign"
        centers = cluster_means(X, labels, fallback=centers)
        yield centers, labels, "update"
        previous, labels = labels, assign(X, centers, current=labels)
        if np.array_equal(labels, previous):
            return


def assign(X: Matrix, centers: Matrix, current: Indices | None = None) -> Indices:
    """Step (a): each point's nearest center. Ties go to the current label, else the lowest."""
    squared = np.array([squared_norms(X - center) for center in centers])
    labels: Indices = squared.argmin(axis=0)
    if current is not None:
        labels = np.where(
            squared[current, np.arange(len(X))] == squared.min(axis=0), current, labels
        )
    return labels


def cluster_means(X: Matrix, labels: Indices, fallback: Matrix) -> Matrix:
    """Step (b): the mean (k, d) of each cluster. An empty cluster keeps its row of `fallback`."""
    centers = fallback.copy()
    for j in np.unique(labels):
        members = X[labels == j]
        centers[j] = members[0] + (members - members[0]).mean(axis=0)
    return centers


def clustering(X: Matrix, centers: Matrix, labels: Indices, step: Step = "assign") -> Clustering:
    """Record a state together with its objective J."""
    residuals = centers[labels]
    residuals -= X
    return Clustering(centers.copy(), labels.copy(), float(np.vdot(residuals, residuals)), step)


def kmeans_plus_plus(X: Matrix, k: int, seed: Seed = 0) -> Matrix:
    """Starting centers (k, d), each drawn with odds ∝ squared distance from the earlier ones.

    This is the greedy form: of 2 + ln k such draws, keep the one that lowers J most.
    """
    rng = generator(seed)
    chosen = [rng.integers(len(X))]
    nearest = squared_norms(X - X[chosen])
    while len(chosen) < k:
        odds = np.cumsum(nearest)
        draws = np.searchsorted(odds, odds[-1] * (1 - rng.random(2 + int(np.log(k)))))
        outcomes = np.minimum(nearest, squared_distances(X[draws], X))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(draws[best])
        nearest = outcomes[best]
    return X[chosen]


def random_centers(X: Matrix, k: int, seed: Seed = 0) -> Matrix:
    """Starting centers (k, d): k distinct samples, drawn uniformly."""
    return distinct_rows(generator(seed).permutation(X), k)


def distinct_rows(X: Matrix, k: int) -> Matrix:
    """The first k distinct rows of X, or an error if there are not so many."""
    found: dict[tuple[float, ...], Matrix] = {}
    for row in X:
        found[tuple(row.tolist())] = row
        if len(found) == k:
            return np.array(list(found.values()))
    message = _("k is {k}, but the number of distinct points in X is only {count}.")
    raise ValueError(message.format(k=k, count=len(found)))


def as_centers(centers: ArrayLike, X: Matrix, name: str) -> Matrix:
    """A checked copy of starting centers for X."""
    centers = as_matrix(centers, name)
    require_width(centers, X.shape[1], name)
    return centers.copy()
