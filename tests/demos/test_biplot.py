"""The biplot's geometry, against scikit-learn and NumPy's correlations."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from dimredlib import datasets
from dimredlib.demos.biplot_demo import Biplot

X = datasets.penguins().values


def test_loadings_are_correlations_and_weights_are_eigenvectors():
    reference = PCA(2).fit(X)
    correlations = np.corrcoef(X.T, reference.transform(X).T)[:4, 4:]
    np.testing.assert_allclose(Biplot(standardize=False).view().arrows, correlations, atol=1e-8)
    weights = Biplot(standardize=False, arrows="weights").view().arrows
    np.testing.assert_allclose(weights, reference.components_.T, atol=1e-8)


@pytest.mark.parametrize("arrows", ["loadings", "weights"])
def test_shadows_on_the_arrows_are_the_rank_2_reconstruction(arrows):
    standardized = (X - X.mean(axis=0)) / X.std(axis=0)
    reference = PCA(2).fit(standardized)
    rebuilt = reference.inverse_transform(reference.transform(standardized))
    demo = Biplot(arrows=arrows, feature="3", sample=5)
    products = demo.view().points @ demo.view().arrows.T
    np.testing.assert_allclose(products / products.max(), rebuilt / rebuilt.max(), atol=1e-9)
    assert f"gives {X[:, 3].mean() + X[:, 3].std() * rebuilt[5, 3]:,.0f}." in repr(demo)


def test_pointing_picks_an_arrow_a_sample_or_nothing():
    demo = Biplot()
    demo.point_at(*demo.view().arrows[1])
    demo.point_at(*demo.view().points[20])
    assert (demo.feature, demo.sample) == ("1", 20)
    demo.point_at(-1, -1)
    assert (demo.feature, demo.sample) == ("1", -1)
