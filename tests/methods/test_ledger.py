"""Running sums give the means that exact arithmetic gives, and runs side by side do not mix."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import dimredlib as dr
from dimredlib.methods.distances import Cloud
from dimredlib.methods.kmeans import endings
from dimredlib.methods.ledger import Ledger


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def exact_mean(rows):
    return [float(sum(map(Fraction, column)) / len(rows)) for column in rows.T.tolist()]


@pytest.mark.parametrize("offset", [0, 1e10])
def test_far_points_that_pass_through_a_cluster_leave_no_error(rng, offset):
    X = rng.standard_normal((40, 2))
    X[rng.choice(40, 4, replace=False)] *= np.c_[[1e4, 1e9, 1e20, 1e100]]
    X += offset
    centers, labels = X[:12].reshape(2, 6, 2), rng.integers(6, size=(2, 40))
    ledger = Ledger(X, centers)
    for _ in range(150):
        labels = np.where(rng.random((2, 40)) < 0.1, rng.integers(6, size=(2, 40)), labels)
        before, centers = centers, ledger.means(labels)
        for run, j in np.ndindex(2, 6):
            if len(members := X[labels[run] == j]):
                error = np.abs(centers[run, j] - exact_mean(members)).max()
                assert error <= 32 * np.spacing(np.abs(members).max())
            else:
                assert_array_equal(centers[run, j], before[run, j])


def test_equal_points_are_exactly_their_own_mean_once_the_others_have_left(rng):
    X = rng.permutation(np.r_[np.full(7, 0.1), rng.random(5)])[:, None]
    ledger = Ledger(X, np.zeros((1, 2, 1)))
    ledger.means(np.zeros((1, 12), np.intp))
    assert ledger.means((X.T != 0.1).astype(np.intp))[0, 0, 0] == 0.1


def test_runs_side_by_side_end_where_plain_lloyd_ends(rng):
    X = rng.standard_normal((200, 3))
    starts = np.array([rng.permutation(X)[:4] for _ in range(5)])
    for centers, ending in zip(starts, endings(Cloud(X), [starts]), strict=True):
        for _ in range(100):
            labels = np.sum((X[:, None] - centers) ** 2, axis=2).argmin(axis=1)
            centers = np.array([X[labels == j].mean(axis=0) for j in range(4)])
        assert_array_equal(ending.labels, labels)
        assert_allclose(ending.centers, centers, rtol=0, atol=1e-14)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_lattice_full_of_ties_does_not_cycle(rng, offset):
    for _ in range(20):
        X = offset + rng.integers(6, size=(30, rng.integers(1, 4))) / 10
        assert len(list(islice(dr.lloyd_steps(X, X[: rng.integers(2, 9)]), 200))) < 200


def test_of_equally_good_runs_the_first_is_kept(rng):
    X = np.repeat(100 * np.eye(3), 50, axis=0) + rng.standard_normal((150, 3))
    assert_array_equal(dr.kmeans(X, 3, restarts=30).labels, dr.kmeans(X, 3, restarts=1).labels)
