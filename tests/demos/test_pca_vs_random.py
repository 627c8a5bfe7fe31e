"""The contest's scores agree with scikit-learn's PCA and SciPy's distances."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA

import dimredlib as dr
from dimredlib.demos.pca_vs_random_demo import PcaVsRandom
from dimredlib.methods.inputs import generator


@pytest.mark.parametrize("k", [50, 73])
def test_the_scores_are_those_of_the_three_maps(k):
    X, rng = dr.datasets.patches(200, 32), generator(0)
    images = (
        PCA(k, svd_solver="full").fit_transform(X),
        X @ rng.standard_normal((200, 1024))[:k].T / np.sqrt(k),
        X[:, rng.permutation(1024)[:k]] * np.sqrt(1024 / k),
    )
    for score, Y in zip(PcaVsRandom(k=k).scores(), images, strict=True):
        ratios = (pdist(Y) / pdist(X)) ** 2
        factors = np.maximum(ratios, 1 / ratios)
        assert score.error == pytest.approx(np.abs(ratios - 1).mean())
        assert score.factor == pytest.approx(factors.max())
        assert squareform(factors)[score.pair] == factors.max()
        assert score.counts.sum() == 19_900


def test_on_large_patches_pca_wins_on_average_and_loses_at_worst():
    fitted, random, kept = PcaVsRandom(scene="large").scores()
    assert fitted.error == pytest.approx(0.05, abs=0.01)
    assert fitted.error < min(random.error, kept.error)
    assert random.factor < 2.5 and fitted.factor > 14


def test_pca_is_exact_from_one_less_than_the_number_of_points():
    demo = PcaVsRandom(dataset="noise", k=198)
    assert not demo.scores()[0].exact
    demo.set("k", 199)
    assert [score.exact for score in demo.scores()] == [True, False, False]


def test_on_noise_pca_loses_on_both_counts():
    fitted, random, _kept = PcaVsRandom(scene="noise").scores()
    assert fitted.error > random.error and fitted.factor > random.factor


def test_kept_coordinates_collapse_bright_pixels():
    _fitted, random, kept = PcaVsRandom(scene="spikes").scores()
    assert kept.factor == math.inf and random.factor < 2.5
