"""The figures quoted in the warm-up, Section 3.1 and Appendix A."""

import numpy as np
from scipy import linalg
from sklearn.linear_model import LinearRegression

import dimredlib as dr
from tests.book.prose import assert_quoted, fraction, matrix, number, vector

X = np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]])
S = np.cov(X, rowvar=False, ddof=0)


def shadow(x, along):
    return np.multiply(along, np.dot(x, along) / np.dot(along, along))


def test_warm_up():
    assert_quoted("warm-up", vector(shadow((5, 0), (3, 4))), under="warm-shadow")
    deviations = map(vector, (X - X.mean(axis=0)).T)
    correlation = np.corrcoef(X.T)[0, 1]
    assert_quoted(
        "warm-up", *deviations, number(S[0, 1]), number(correlation), under="warm-covariance"
    )
    spectrum = map(number, [linalg.det(S), *linalg.eigvalsh(S)])
    assert_quoted("warm-up", matrix(S), *spectrum, under="warm-eigen")
    A = np.array([[3, 0], [4, 5]])
    sigma = [f"{value:.2f}" for value in linalg.svdvals(A)]
    squares = map(number, linalg.svdvals(A) ** 2)
    assert_quoted("warm-up", matrix(A), matrix(A.T @ A), *sigma, *squares, under="warm-svd")


def test_five_points():
    c = np.array([5.5, 3])
    direct, gap = np.mean(np.sum((X - c) ** 2, axis=1)), np.sum((X.mean(axis=0) - c) ** 2)
    assert_quoted(
        "3-1-centering",
        f"{number(np.trace(S))} + {number(gap)} = {number(direct)}",
        matrix(X - X.mean(axis=0)),
        matrix(S),
        number(np.var(X[:, 0] + X[:, 1])),
        number(np.var(X[:, 0] - X[:, 1])),
    )


def test_groceries():
    spending = np.log1p(dr.datasets.groceries().values)
    mean = spending.mean(axis=0)
    found = linalg.svd(spending, full_matrices=False)[2][0]
    (angle,) = np.degrees(linalg.subspace_angles(found[:, None], mean[:, None]))
    figures = np.sum(spending**2) / len(spending), spending.var(axis=0).sum(), mean @ mean, angle
    assert_quoted("3-1-centering", *spending.shape, *(f"{figure:.1f}" for figure in figures))


def test_the_shortcut_for_the_variance_cannot_work():
    variance = np.var(1e9 + np.arange(1, 4))
    assert_quoted("3-1-centering", fraction(variance), number(np.spacing(1e18)))


def test_appendix_a():
    x, mean = np.array([3, 4]), X.mean(axis=0)
    kept, moved = shadow(x, (2, 1)), shadow(X[0] - mean, (1, 1))
    birds = dr.datasets.penguins().values
    lengths, mass = birds[:, :3], birds[:, 3]
    r_squared = LinearRegression().fit(lengths, mass).score(lengths, mass)
    points = map(vector, [kept, x - kept, moved, mean + moved])
    assert_quoted("a-projection-matrices", *points, len(birds), f"{r_squared:.3f}")
