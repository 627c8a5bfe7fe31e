import numpy as np
import pytest
from sklearn.decomposition import PCA

import dimredlib as dr
from dimredlib.demos.pca_vs_regression_demo import MEASURES, PcaVsRegression


def test_the_three_slopes_of_example_3_6():
    assert "0.8 by vertical residuals, 1 by perpendicular ones (PCA) and 1.25 by" in repr(
        PcaVsRegression()
    )


def test_the_penguins_errors_agree_with_polyfit_and_scikit_learn():
    X = dr.datasets.penguins().values[:, [0, 2]]
    x, y = X.T
    errors, pca = PcaVsRegression(dataset="penguins").errors(), PCA(1).fit(X)
    expected = {
        "vertical": y - np.polyval(np.polyfit(x, y, 1), x),
        "horizontal": x - np.polyval(np.polyfit(y, x, 1), y),
        "perpendicular": X - pca.inverse_transform(pca.transform(X)),
    }
    for measure, misses in expected.items():
        assert errors[measure, measure] == pytest.approx(np.sum(misses**2) / len(X))


@pytest.mark.parametrize("seed", range(5))
def test_each_line_wins_by_its_own_measure(seed):
    errors = PcaVsRegression(np.random.default_rng(seed).normal(size=(8, 2))).errors()
    for measure in MEASURES:
        assert min(MEASURES, key=lambda line: errors[line, measure]) == measure


def test_points_in_a_row_leave_no_rounding_noise():
    assert set(PcaVsRegression(scene="collinear").errors().values()) == {0}


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([(0.7, y) for y in range(5)], "constant"),
        ([(2, 5), (4, 5), (3, 4), (3, 6), (3, 5)], "round"),
        ([(1, 5), (5, 5), (3, 4), (3, 6), (3, 5)], "∞ by horizontal"),
    ],
)
def test_degenerate_points_are_explained(points, words):
    assert words in repr(PcaVsRegression(points=points))
