"""The figures quoted in Section 3.7, computed by brute force and by scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

import dimredlib as dr
from tests.book.prose import assert_quoted, fraction, number, vector

PAGE = "3-7-k-means"
CORNERS = np.array([(0, 0), (0, 1), (4, 0), (4, 1)], float)


def cost(X, labels):
    labels = np.array(labels)
    return sum(np.sum((X[labels == j] - X[labels == j].mean(axis=0)) ** 2) for j in set(labels))


@pytest.mark.parametrize("rows", [[0, 1], [0, 2]])
def test_the_runs_of_example_3_20(rows):
    first = np.sum((CORNERS[:, None] - CORNERS[rows]) ** 2, axis=2).min(axis=1).sum()
    end = KMeans(2, init=CORNERS[rows]).fit(CORNERS)
    figures = f"= {number(first)}$", f"= {number(end.inertia_)}$"
    assert_quoted(PAGE, *figures, *map(vector, end.cluster_centers_), under="ex-3-20")


def test_the_splits_of_example_3_20_and_the_bound_from_pca():
    costs = [cost(CORNERS, (0, *rest)) for rest in product((0, 1), repeat=3) if any(rest)]
    assert_quoted(PAGE, len(costs), *(f"${fraction(J)}$" for J in costs), under="ex-3-20")
    low, high = np.linalg.eigvalsh(np.cov(CORNERS.T, ddof=0))
    assert_quoted(PAGE, vector([high, low]), rf"4 \cdot {number(low)} = {number(min(costs))}")


def test_problem_3_4():
    X = np.array([0, 1, 4, 5, 8, 9.0])
    least = min(cost(X, labels) for labels in product(range(3), repeat=6))
    assert_quoted(PAGE, number(least), under="prob-3-4")


def test_the_penguins():
    birds = dr.datasets.penguins()
    X, species = birds.values, next(iter(birds.text.values()))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    table = contingency_matrix(species, KMeans(3, n_init=20, random_state=0).fit_predict(Z))
    gentoo = table[2].argmax()
    assert table[2, gentoo] == table[2].sum() == table[:, gentoo].sum()
    figures = len(X), table[2].sum(), table.max(axis=0).sum()
    assert_quoted(PAGE, *figures, under="k-means-in-practice")

    raw = dr.kmeans(X, 3).labels[np.argsort(X[:, 3])]
    assert np.count_nonzero(np.diff(raw)) == 2  # light, medium and heavy

    J = [KMeans(k, n_init=3, random_state=0).fit(X[:, [0, 2]]).inertia_ for k in range(1, 7)]
    assert np.diff(np.log(J), 2).argmax() + 2 == 2  # the sharpest bend
