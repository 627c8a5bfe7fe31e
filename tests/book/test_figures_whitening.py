"""The figures quoted in Section 3.5 and Appendix E, computed with SciPy and scikit-learn."""

import numpy as np
from scipy.linalg import sqrtm
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation
from sklearn.decomposition import PCA

from dimredlib import datasets
from tests.book.prose import assert_quoted, fraction, matrix, number

SECTION, APPENDIX = "3-5-whitening", "e-conventions"
X = np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]])
S = np.cov(X.T, ddof=0)


def from_the_mean(data, points):
    precision = np.linalg.inv(np.cov(data.T, ddof=0))
    return cdist(points, [data.mean(axis=0)], "mahalanobis", VI=precision)[:, 0]


def test_whitening_matrices():
    values, V = np.linalg.eigh(S)
    pca = (V * np.sign(V[0]) / np.sqrt(values)).T[::-1]
    zca = np.linalg.inv(sqrtm(S))
    assert_quoted(
        SECTION,
        r"\frac{\sqrt{5}}{6}" + matrix(pca * 6 / np.sqrt(5)),
        r"\frac{\sqrt{10}}{6}" + matrix(zca * 6 / np.sqrt(10)),
        under="whitening-matrices",
    )


def test_example_3_15():
    points = np.array([[4, 4], [5, 7]])
    distances = from_the_mean(X, points)
    euclidean = np.linalg.norm(points - X.mean(axis=0), axis=1)
    assert_quoted(
        SECTION,
        r"\frac{5}{18}" + matrix(np.linalg.inv(S) * 18 / 5),
        *(f"= {fraction(distance**2)}" for distance in distances),
        *(f"{distance:.2f}" for distance in (*distances, *euclidean)),
        under="ex-3-15",
    )


def test_the_oddest_penguin():
    birds = datasets.penguins().values
    distances = from_the_mean(birds, birds)
    oddest = birds[distances.argmax()]
    deviations = abs(oddest - birds.mean(axis=0)) / birds.std(axis=0)
    assert_quoted(SECTION, f"{oddest[0]:.0f} mm", f"{oddest[2]:.0f} mm")
    figures = f"{distances.max():.1f}", number(np.ceil(10 * deviations.max()) / 10)
    assert_quoted(SECTION, *figures, under="mahalanobis-distance")


def test_noise_in_the_digits():
    values = np.linalg.eigvalsh(np.cov(datasets.digits().values.T, ddof=0))
    amplified = np.sum(0.25 / (values + 0.001)) / np.sum(values / (values + 0.001))
    figures = f"{64 * 0.25 / values.sum():.0%}", int(amplified // 10 * 10), np.sum(values < 1e-9)
    assert_quoted(SECTION, *figures, under="whitening-noise")


def test_divisors():
    values = *PCA().fit(X).explained_variance_, *np.linalg.eigvalsh(S)
    assert_quoted(APPENDIX, *map(number, values), under="rows-or-columns")


def planted(deviations, R):
    """A cloud's fit, and the percentages of the sample and of the population."""
    fit = PCA().fit(np.random.RandomState(3).randn(len(R), 200).T * deviations @ R.T)
    shares = np.array([fit.explained_variance_ratio_, deviations**2 / np.sum(deviations**2)])
    return fit, np.vectorize("{:.1%}".format)(shares)


def test_the_ellipse():
    R = Rotation.from_euler("z", np.pi / 5).as_matrix()[:2, :2]
    fit, shares = planted(np.array([0.5, 0.1]), R)
    x, y = fit.components_[0]
    deviations = (f"{value:.3f}" for value in fit.singular_values_ / np.sqrt(200))
    angle = f"{np.degrees(np.arctan(y / x)):.1f}°"
    assert_quoted(APPENDIX, angle, *deviations, *shares[:, 0], under="known-clouds")


def test_the_pancake():
    R = Rotation.from_euler("xy", [np.pi / 6, -np.pi / 12]).as_matrix()
    fit, shares = planted(np.array([25, 10, 1]) / 15, R)
    kept = f"{fit.explained_variance_ratio_[:2].sum():.1%}"
    assert_quoted(APPENDIX, *shares.ravel(), kept, under="known-clouds")
    assert abs(np.diag(fit.components_ @ R)).min() > np.cos(np.radians(1))


def test_three_planes_for_the_moved_pancake():
    R = Rotation.from_euler("xy", [np.pi / 6, -np.pi / 12]).as_matrix()
    pancake = np.random.RandomState(3).randn(3, 200).T * [25, 10, 1] / 15 @ R.T
    moved = pancake + np.array([0, 0, 5])
    variances, V = np.linalg.eigh(np.cov(moved.T, ddof=0))
    parallel = variances[0] + (moved.mean(axis=0) @ V[:, 0]) ** 2
    uncentered = np.linalg.eigvalsh(moved.T @ moved / 200)[0]
    errors = (f"{error:.3f}" for error in (variances[0], parallel, uncentered))
    assert_quoted(APPENDIX, *errors, under="known-clouds")


def test_words():
    vectors = datasets.words().values
    kept = np.cumsum(PCA().fit(vectors).explained_variance_ratio_)
    figures = *vectors.shape, f"{kept[1]:.1%}", np.searchsorted(kept, 0.9) + 1
    assert_quoted(APPENDIX, *figures, under="word-vectors")
    for language in (0, 1):  # the three groups that the demo opens on
        assert PCA().fit(vectors[language:78:2]).explained_variance_ratio_[:2].sum() < 0.25
