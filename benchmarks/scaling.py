"""How time and memory grow with the number of rows. Run `python -m benchmarks.scaling`."""

import tracemalloc
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from scipy.sparse import coo_array
from threadpoolctl import threadpool_limits

import dimredlib as dr
from benchmarks.data import blobs, correlated
from benchmarks.timing import best_times, milliseconds, print_header, print_row, verdict
from dimredlib.methods.inputs import Matrix

LINEAR, ALL_PAIRS = 15, 150  # growth in time allowed for ten times the rows
MEMORY = 3  # peak memory allowed, in multiples of the input
ITERATIONS = 4

Call = Callable[[], object]


def on(X: Matrix, method: Callable[[Matrix], object]) -> tuple[Call, Call]:
    """The method on a tenth of the rows of X, and on all of them."""
    return (lambda: method(X[: len(X) // 10])), (lambda: method(X))


def lloyd(X: Matrix) -> None:
    half_steps = sum(1 for _state in islice(dr.lloyd_steps(X, X[:10]), 2 * ITERATIONS))
    if half_steps < 2 * ITERATIONS:
        raise SystemExit("k-means ended early, so the two sizes did unequal work.")


def als(count: int) -> Call:
    """ALS at rank 10 on `count` ratings: 50 for each user on average, among 2,000 items."""
    rng = np.random.default_rng(0)
    shape = (count // 50, 2_000)
    users, items = np.divmod(rng.choice(shape[0] * shape[1], count, replace=False), shape[1])
    P, Q = (rng.standard_normal((size, 10)) for size in shape)
    R = coo_array((np.sum(P[users] * Q[items], axis=1), (users, items)), shape=shape)
    return lambda: dr.als(R, 10, sweeps=ITERATIONS)


def growth_cases(tall: Matrix, clustered: Matrix) -> Iterator[tuple[str, tuple[Call, Call], int]]:
    yield "PCA, 200,000 × 100, k = 10", on(tall, lambda X: dr.pca(X, 10)), LINEAR
    yield "Randomized SVD, 200,000 × 100", on(tall, lambda X: dr.randomized_svd(X, 10)), LINEAR
    yield "Whitening, 200,000 × 100", on(tall, lambda X: dr.whitening(X).transform(X)), LINEAR
    yield "Mahalanobis, 200,000 × 100", on(tall, lambda X: dr.mahalanobis(X, X)), LINEAR
    yield f"k-means, 100,000 × 20, {ITERATIONS} iterations", on(clustered, lloyd), LINEAR
    yield f"ALS, 1,000,000 ratings, {ITERATIONS} sweeps", (als(10**5), als(10**6)), LINEAR
    pairs = on(tall[:3_000], lambda X: dr.distortion(X, X[:, :20]))
    yield "Distortion, 3,000 × 100", pairs, ALL_PAIRS


def added_memory(method: Callable[[Matrix], object], X: Matrix) -> float:
    """The peak of NumPy's allocations during the call, result included, as a multiple of X."""
    tracemalloc.start()
    method(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / X.nbytes


def main() -> None:
    tall, wide = correlated(200_000, 100), correlated(300, 10_000)
    clustered = blobs(100_000, 20, 10)
    print_header("Ten times the rows", ["Case", "A tenth", "All", "Growth", "Target"])
    for title, calls, limit in growth_cases(tall, clustered):
        small, large = best_times(*calls, rounds=3)
        target = f"at most {limit}×: {verdict(large <= limit * small)}"
        print_row(title, milliseconds(small), milliseconds(large), f"{large / small:.1f}×", target)

    print_header("Peak memory", ["Case", "Input", "Added to it", f"At most {MEMORY}×"])
    memory_cases: list[tuple[str, Callable[[Matrix], object], Matrix]] = [
        ("PCA, 200,000 × 100, k = 10", lambda X: dr.pca(X, 10), tall),
        ("PCA, 300 × 10,000, k = 10", lambda X: dr.pca(X, 10), wide),
        ("Whitening, 200,000 × 100", lambda X: dr.whitening(X).transform(X), tall),
        ("k-means, 100,000 × 20, k = 10", lambda X: dr.kmeans(X, 10), clustered),
    ]
    for title, method, X in memory_cases:
        added = added_memory(method, X)
        print_row(title, f"{X.nbytes / 1e6:.0f} MB", f"{added:.2f}×", verdict(added <= MEMORY))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
