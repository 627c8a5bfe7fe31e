"""The figures in the prose of Section 3.8 and Appendix B, computed independently."""

import json
import math
from pathlib import Path

import numpy as np
from scipy import integrate, stats
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

import dimredlib as dr
from tests.book.prose import assert_quoted

SECTION, APPENDIX = "3-8-random-projection", "b-curse-of-dimensionality"
ROOT = Path(__file__).parents[2]


def bound(n, eps, delta=1):
    return math.log(n**4 / delta**2) / (eps**2 / 2 - eps**3 / 3)


def test_the_dimensions_and_the_union_bound():
    k, pairs = math.ceil(bound(200, 0.5)), math.comb(200, 2)
    exact = stats.chi2.cdf(k / 2, k) + stats.chi2.sf(1.5 * k, k)
    chances = f"{pairs * 2 * math.exp(-k / 24):.0%}", f"{pairs * exact:.1%}"
    assert_quoted(SECTION, k, math.ceil(bound(200, 0.5, 0.01)), *chances, under="jl-confidence")
    figures = f"{bound(200, 0.5):.1f}", k, math.ceil(bound(200, 0.2))
    assert_quoted(SECTION, *figures, under="jl-experiment")
    assert_quoted(SECTION, math.ceil(bound(10**6, 0.1)), under="rem-3-22")
    assert_quoted(SECTION, f"{0.5**0.5:.2f}", f"{1.5**0.5:.2f}", f"{1 / 200:.1%}", under="thm-3-21")


def test_the_experiment_is_printed_by_a_cell_and_quoted():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((200, 10_000))
    before = pdist(X, "sqeuclidean")
    notebook = json.loads((ROOT / f"chapters/{SECTION}.ipynb").read_text(encoding="utf-8"))
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", ())]
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    for k in (50, 200, 1000):
        ratios = pdist(X @ rng.standard_normal((k, 10_000)).T, "sqeuclidean") / (k * before)
        low, high = f"{ratios.min():.3f}", f"{ratios.max():.3f}"
        assert f"{k}: ratios from {low} to {high}" in printed
        assert_quoted(SECTION, low, high, under="jl-experiment")


def test_the_patches():
    X = dr.datasets.patches(200, 100)
    ratios = (pdist(X @ dr.gaussian_map(365, 10_000, seed=1).T) / pdist(X)) ** 2
    assert_quoted(SECTION, f"{ratios.min():.2f}", f"{ratios.max():.2f}", under="jl-patches")


def test_the_collapse_by_hand():
    fit = PCA(1).fit([(3, 0), (-3, 0), (0, 1), (0, -1)])
    np.testing.assert_allclose(fit.transform([(0, 1), (0, -1)]), 0, atol=1e-12)
    assert_quoted(SECTION, f"{fit.explained_variance_ratio_[0]:.0%}", under="rem-3-22")


def test_distances_in_the_cube():
    nodes, weights = np.polynomial.legendre.leggauss(40)
    gaps = np.meshgrid(*[(nodes + 1) / 2] * 3)
    density = math.prod(np.meshgrid(*[weights * (1 - nodes) / 2] * 3))
    mean = np.sum(density * np.linalg.norm(gaps, axis=0))
    second, fourth = (
        integrate.dblquad(lambda x, y, p=p: (x - y) ** p, 0, 1, 0, 1)[0] for p in (2, 4)
    )
    limit = (fourth - second**2) / (4 * second)
    figures = f"{mean:.6f}", f"{(3 * second) ** 0.5:.6f}", f"{(1e6 * second - limit) ** 0.5:.3f}"
    assert_quoted(APPENDIX, *figures, f"{limit**0.5:.2f}", under="cube-distances")


def test_nearest_neighbors_of_noisy_digits():
    digits = dr.datasets.digits()
    X, labels = digits.values[:500], np.array(digits.labels[:500])
    noisy = np.hstack([X, np.random.default_rng(0).normal(0, 4, (500, 500))])
    for data in (X, noisy, PCA(10, svd_solver="full").fit_transform(noisy)):
        nearest = NearestNeighbors(n_neighbors=1).fit(data).kneighbors()[1][:, 0]
        assert_quoted(APPENDIX, f"{np.mean(labels[nearest] == labels):.0%}", under="curse-digits")
