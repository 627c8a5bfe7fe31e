"""Distances in the cube agree with the known closed forms and with SciPy."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from dimredlib.demos.curse_of_dimensionality_demo import CurseOfDimensionality
from dimredlib.methods.cube import distance_deviation, mean_distance

SQUARE = (2 + math.sqrt(2) + 5 * math.asinh(1)) / 15
ROBBINS = (
    (4 + 17 * math.sqrt(2) - 6 * math.sqrt(3) - 7 * math.pi) / 105
    + math.asinh(1) / 5
    + 2 * math.acosh(2) / 5
)


@pytest.mark.parametrize(
    ("d", "mean"), [(1, 1 / 3), (2, SQUARE), (3, ROBBINS), (10**6, math.sqrt(10**6 / 6 - 7 / 120))]
)
def test_the_mean_distance(d, mean):
    assert mean_distance(d) == pytest.approx(mean, rel=1e-11)
    assert f"distances are {mean:.2f} ±" in repr(CurseOfDimensionality(d=d))


def test_the_deviation_settles():
    assert distance_deviation(1) == pytest.approx(math.sqrt(1 / 18))
    assert distance_deviation(10**6) == pytest.approx(math.sqrt(7 / 120), rel=1e-4)


@pytest.mark.parametrize("d", [2, 77, 1000])
def test_the_neighbors_are_those_of_the_sample(d):
    X = np.random.default_rng(1).random((d, 100)).T
    distances = cdist(X[:1], X[1:])[0]
    demo = CurseOfDimensionality(d=d)
    np.testing.assert_allclose(demo.survey().neighbors, distances)
    assert f"is {distances.min() / distances.max():.0%} as far" in repr(demo)
