"""The restarts demo counts true endings, and its best J falls with k."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from dimredlib.demos.kmeans_restarts_demo import KmeansRestarts


def successes(demo, best):
    return [sum(run.objective <= 1.01 * best for run in runs) for runs in demo.runs().values()]


def test_k_means_plus_plus_finds_the_nine_blobs_and_random_points_seldom_do():
    demo = KmeansRestarts()
    best = 15 * demo.points().reshape(9, 15, 2).var(axis=1).sum()
    random, careful = successes(demo, best)
    assert random <= 10 and careful >= 27
    assert f"is {best:.3f}." in repr(demo)
    assert f"{random} from random points and {careful} from k-means++" in repr(demo)


def test_on_penguins_the_rules_are_about_even():
    demo = KmeansRestarts(scene="penguins")
    best = KMeans(3, n_init=10, random_state=0, tol=0).fit(demo.points()).inertia_
    assert demo.best() == pytest.approx(best, rel=1e-3)
    random, careful = successes(demo, best)
    assert abs(random - careful) <= 5


def test_every_run_is_a_local_solution():
    demo = KmeansRestarts(k=5)
    X = demo.points()
    for run in (run for runs in demo.runs().values() for run in runs):
        assert run.objective == pytest.approx(
            cdist(X, run.centers, "sqeuclidean").min(axis=1).sum()
        )
        for j in set(run.labels):
            assert run.centers[j] == pytest.approx(X[run.labels == j].mean(axis=0))


def test_the_best_j_falls_from_the_total_to_zero():
    X = np.random.default_rng(0).normal(size=(12, 2))
    J = KmeansRestarts(X).best_by_k()
    assert J[0] == pytest.approx(12 * X.var(axis=0).sum())
    assert (np.diff(J) < 0).all() and J[-1] == 0


def test_twelve_centers_cut_three_blobs_in_two():
    for runs in KmeansRestarts(scene="too-many").runs().values():
        pieces = sorted(len(set(blob)) for blob in runs[0].labels.reshape(9, 15))
        assert pieces == [1] * 6 + [2] * 3
