"""The demo's accuracies, against scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestCentroid

from dimredlib.demos.small_variance_matters_demo import SmallVarianceMatters, run_trial


def test_only_training_rows_are_fitted_and_only_the_others_are_scored():
    rng = np.random.default_rng(0)
    labels = np.arange(200) % 2
    X = rng.normal(size=(200, 2)) * (2, 1) + labels[:, None]
    X[120:] += (0.7, -0.4)  # a fit that saw these rows would differ
    Z = PCA().fit(X[:120]).transform(X)
    expected = [
        NearestCentroid().fit(Z[:120, [j]], labels[:120]).score(Z[120:, [j]], labels[120:])
        for j in (0, 1)
    ]
    np.testing.assert_allclose(run_trial(X, labels, np.arange(120)).accuracy, expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_one_percent_carries_the_class(seed):
    trial = SmallVarianceMatters(seed=seed).trial()
    assert trial.model.variance_ratio[1] == pytest.approx(0.01, abs=0.004)
    assert abs(trial.accuracy[0] - 0.5) < 0.12 and trial.accuracy[1] > 0.98


def test_a_third_column_gives_the_class():
    X = np.column_stack([np.arange(40.0) % 20, np.repeat([0, 1], 20), np.repeat([3, 7], 20)])
    assert list(SmallVarianceMatters(X).class_rows()) == ["3", "7"]
    with pytest.raises(ValueError, match="two classes"):
        SmallVarianceMatters(X[:, :2])
