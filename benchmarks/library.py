"""The library against scikit-learn and SciPy, on one thread and at equal accuracy.

Run `python -m benchmarks.library`, optionally with a word that picks cases, such as `k-means`.
A missed speed target is reported; a result that is less accurate than the rival's is an error.
"""

import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

import dimredlib as dr
from benchmarks.data import blobs, correlated
from benchmarks.timing import best_times, milliseconds, print_header, print_row, verdict
from dimredlib.methods.inputs import Matrix

MEAN_TARGET, CASE_TARGET = 2.0, 0.5
SAME = 1e-9  # relative difference between results that count as equal
AS_GOOD = 0.01  # excess error allowed where the two sides draw different random numbers

DATA: dict[str, Callable[[], Matrix]] = {
    "penguins": lambda: np.array(dr.datasets.penguins()),
    "digits": lambda: np.array(dr.datasets.digits()),
    "200,000 × 100": lambda: correlated(200_000, 100),
    "300 × 10,000": lambda: correlated(300, 10_000),
    "5,000 × 1,000": lambda: correlated(5_000, 1_000),
    "50,000 × 50": lambda: correlated(50_000, 50),
    "2,000 × 200": lambda: correlated(2_000, 200),
    "100,000 × 20": lambda: blobs(100_000, 20, 10),
}


@dataclass(frozen=True)
class Case:
    """Two ways to one result, and how far ours falls short of theirs."""

    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    shortfall: Callable[[Any, Any], float]
    tolerance: float = SAME


@cache
def data(name: str) -> Matrix:
    return DATA[name]()


def difference(ours: Matrix, theirs: Matrix) -> float:
    """The largest relative difference between two arrays of positive numbers."""
    return float(np.abs(ours / theirs - 1).max())


def pca(X: Matrix, k: int, solver: str = "full") -> Case:
    def shortfall(ours: Any, theirs: Any) -> float:
        cosines = np.abs(np.sum(ours.components * theirs.components_, axis=1))
        return max(difference(ours.variances, theirs.explained_variance_), 1 - float(cosines.min()))

    rival = PCA(k, svd_solver=solver, random_state=0)
    return Case(lambda: dr.pca(X, k, ddof=1), lambda: rival.fit(X), shortfall)


def sketch(X: Matrix, k: int) -> Case:
    def error(U: Matrix, s: Matrix, Vt: Matrix) -> float:
        return float(np.linalg.norm(X - U * s @ Vt))

    return Case(
        lambda: dr.randomized_svd(X, k),
        lambda: randomized_svd(X, k, n_iter=2, power_iteration_normalizer="LU", random_state=0),
        lambda ours, theirs: error(*ours) / error(*theirs) - 1,
        AS_GOOD,
    )


def whitening(X: Matrix, k: int) -> Case:
    divisors = np.sqrt(len(X) / (len(X) - 1))
    return Case(
        lambda: dr.whitening(X, "pca").transform(X),
        lambda: PCA(whiten=True, svd_solver="full").fit_transform(X),
        lambda ours, theirs: float(np.abs(np.abs(ours) - divisors * np.abs(theirs)).max()),
    )


def mahalanobis(X: Matrix, k: int) -> Case:
    def scipy() -> Any:
        inverse = np.linalg.inv(np.cov(X.T, ddof=0))
        return cdist(X, X.mean(axis=0, keepdims=True), "mahalanobis", VI=inverse)[:, 0]

    return Case(lambda: dr.mahalanobis(X, X), scipy, difference)


def kmeans(X: Matrix, k: int) -> Case:
    return Case(
        lambda: dr.kmeans(X, k, restarts=10),
        lambda: KMeans(k, n_init=10, tol=0, max_iter=10_000, random_state=0).fit(X),
        lambda ours, theirs: ours.objective / theirs.inertia_ - 1,
        AS_GOOD,
    )


def distortion(X: Matrix, k: int) -> Case:
    Y = X @ dr.gaussian_map(k, X.shape[1]).T
    return Case(
        lambda: dr.distortion(X, Y),
        lambda: pdist(Y, "sqeuclidean") / pdist(X, "sqeuclidean"),
        difference,
    )


Methods = dict[str, tuple[Callable[[Matrix, int], Case], dict[str, int]]]

PCA_INPUTS = {"penguins": 2, "digits": 10, "200,000 × 100": 10, "300 × 10,000": 10}
TARGET_CASES: Methods = {
    "PCA": (pca, PCA_INPUTS),
    "Randomized SVD": (sketch, {"5,000 × 1,000": 10}),
    "Whitening": (whitening, {"200,000 × 100": 0}),
    "Mahalanobis": (mahalanobis, {"200,000 × 100": 0}),
    "k-means": (kmeans, {"penguins": 3, "digits": 10, "100,000 × 20": 10}),
    "Distortion": (distortion, {"300 × 10,000": 200}),
}
OTHER_SIZES: Methods = {
    "Randomized SVD": (sketch, {"digits": 10}),
    "Whitening": (whitening, {"penguins": 0, "50,000 × 50": 0}),
    "Mahalanobis": (mahalanobis, {"penguins": 0, "50,000 × 50": 0}),
    "Distortion": (distortion, {"2,000 × 200": 50}),
}


def cases(methods: Methods, word: str) -> Iterator[tuple[str, Case]]:
    for method, (make, inputs) in methods.items():
        for name, k in inputs.items():
            title = f"{method}, {name}" + (f", k = {k}" if k else "")
            if word in title:
                yield title, make(data(name), k)


def measure(title: str, case: Case, judged: bool = True) -> float:
    """Print a case's row and return its speedup."""
    shortfall = case.shortfall(case.ours(), case.theirs())
    if judged and not shortfall <= case.tolerance:
        raise SystemExit(f"{title}: the results differ by {shortfall:.1e}.")
    ours, theirs = best_times(case.ours, case.theirs, rounds=1)
    speedup = theirs / ours
    times = milliseconds(ours), milliseconds(theirs), f"{speedup:.2f}×"
    target = [verdict(speedup >= CASE_TARGET)] if judged else []
    print_row(title, *times, f"{shortfall:.0e}", *target)
    return speedup


def print_mean(title: str, speedups: list[float]) -> None:
    if speedups:
        mean = statistics.geometric_mean(speedups)
        target = f"at least {MEAN_TARGET:g}×: {verdict(mean >= MEAN_TARGET)}"
        print_row(f"**{title}**", "", "", f"**{mean:.2f}×**", "", target)


def main(word: str = "") -> None:
    columns = ["Case", "dimredlib", "Rival", "Speedup", "Relative difference"]
    print_header("Against scikit-learn and SciPy", [*columns, f"At least {CASE_TARGET}×"])
    speedups = [measure(title, case) for title, case in cases(TARGET_CASES, word)]
    print_mean("Geometric mean", speedups)
    speedups += [measure(title, case) for title, case in cases(OTHER_SIZES, word)]
    print_mean("Geometric mean with the other sizes", speedups)
    if word in "PCA":
        print_header("Against scikit-learn's default PCA, which is less accurate", columns)
        for name, k in PCA_INPUTS.items():
            measure(f"PCA, {name}, k = {k}", pca(data(name), k, "auto"), judged=False)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*sys.argv[1:2])
