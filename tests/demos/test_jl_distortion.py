"""The random projection demo shows the ratios of a real map, and the right tails."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist

import dimredlib as dr
from dimredlib.demos.jl_distortion_demo import JlDistortion
from dimredlib.demos.jl_distortion_demo.trials import STOPS
from dimredlib.methods.chi_squared import exact_tails, ratio_density, tail_bound


def labels(demo):
    return "".join(word for panel in demo.draw().panels for word in panel.words)


@pytest.fixture(scope="module")
def direct():
    """The ratios at any k for 50 points in 256 dimensions, without the library."""
    rng = np.random.default_rng(0)
    X, G = rng.standard_normal((50, 256)), rng.standard_normal((STOPS[-1], 256))
    return lambda k: pdist(X @ G[:k].T / np.sqrt(k), "sqeuclidean") / pdist(X, "sqeuclidean")


@pytest.mark.parametrize("k", [5, 40, 77, 1300])
def test_ratios_and_offenders_are_those_of_the_first_k_rows(direct, k):
    demo = JlDistortion(n=50, d=256, seed=0, k=k, eps=0.1)
    np.testing.assert_allclose(demo.ratios(), direct(k), rtol=1e-6)
    assert f" {np.sum(np.abs(direct(k) - 1) > 0.1):,} of 1,225 pairs" in repr(demo)


def test_the_flag_stands_just_past_the_last_k_that_fails(direct):
    last = max(k for k in STOPS if np.abs(direct(k) - 1).max() > 0.5)
    following = STOPS[STOPS.index(last) + 1]
    assert f"this map: {following}<" in labels(JlDistortion(n=50, d=256, seed=0))


def test_the_preset_reproduces_the_first_line_of_the_experiment():
    ratios = JlDistortion(scene="experiment").ratios()
    assert (ratios.min(), ratios.max()) == pytest.approx((0.40642883, 1.87235778))


def test_the_union_bound_at_the_theorems_k():
    demo = JlDistortion()
    demo.theorem()
    assert demo.k == 255
    assert ">97%<" in labels(demo) and ">0.78%<" in labels(demo)
    demo.set("eps", 0.2)
    assert "k = 1,223, which is no reduction from d = 1,024" in repr(demo)


def test_patches_leave_the_curve_and_one_pair_returns_to_it():
    law = stats.chi2(40, scale=1 / 40).cdf
    assert stats.kstest(JlDistortion(scene="patches").ratios(), law).statistic > 0.2
    assert stats.kstest(JlDistortion(scene="one-pair").ratios(), law).pvalue > 0.01


def test_a_callers_points_lose_their_repeats_and_not_their_small_distances():
    X = np.random.default_rng(0).standard_normal((6, 300))
    X[5] = X[4] + 1e-7 * X[3]
    Y = X @ dr.gaussian_map(50, 300).T
    demo = JlDistortion(np.vstack([X, X[:2]]), k=50, seed=0)
    np.testing.assert_allclose(demo.ratios(), (pdist(Y) / pdist(X)) ** 2, rtol=1e-5)


@pytest.mark.parametrize("k", [1, 2, 5, 40, 255, 1300])
@pytest.mark.parametrize("eps", [0.05, 0.5, 0.9])
def test_the_law_agrees_with_scipy_and_obeys_the_proofs_bound(k, eps):
    law, x = stats.chi2(k, scale=1 / k), np.linspace(0.5, 1.5, 7)
    tails = law.cdf(1 - eps) + law.sf(1 + eps)
    assert exact_tails(k, eps) == pytest.approx(tails, rel=1e-9, abs=0)
    assert tails < tail_bound(k, eps)
    np.testing.assert_allclose(ratio_density(k, x), law.pdf(x), rtol=1e-9)
