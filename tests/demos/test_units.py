"""The units demo's numbers, against the textbook and scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from dimredlib import datasets
from dimredlib.demos.units_demo import Units


def test_kilograms_hand_the_first_component_to_the_flipper():
    reference = PCA().fit(datasets.penguins().values * [1, 1, 1, 0.001])
    demo = Units(factor=0.001)
    np.testing.assert_allclose(demo.fit(0.001).components[0], reference.components_[0], atol=1e-9)
    share = reference.explained_variance_ratio_[0]
    assert f"led by Flipper length (mm) and explains {share:.1%}" in repr(demo)
    assert "led by Body mass (g) and explained 99.99%" in repr(demo)


def test_problem_3_3():
    finding = repr(Units(scene="problem"))
    assert "lies at 85.4°" in finding and "from 45.0° to 51.2°" in finding


def test_standardized_scores_do_not_move():
    pictures = {Units(standardize=True, factor=f).draw().panels[0].body() for f in (0.001, 1, 1000)}
    assert len(pictures) == 1


@pytest.mark.parametrize("feature", "0123")
def test_no_direction_flips_between_neighboring_stops(feature):
    sweep = Units(feature=feature).sweep()
    assert np.sum(sweep[1:] * sweep[:-1], axis=2).min() > 0
