import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

import dimredlib as dr
from dimredlib.demos.rotating_projection_demo import RotatingProjection


def test_the_penguins_peak_where_scikit_learn_says():
    oracle = PCA(svd_solver="full").fit(dr.datasets.penguins().values[:, [0, 2]])
    x, y = oracle.components_[0]
    demo = RotatingProjection()
    demo.best()
    assert demo.angle == pytest.approx(np.degrees(np.arctan(y / x)))
    assert f"({oracle.explained_variance_ratio_[0]:.1%})" in repr(demo)
    assert "74.5°" in repr(demo) and "93.0%" in repr(demo)


@pytest.mark.parametrize("angle", [0, 17.5, 90, 135, 180])
def test_kept_is_the_variance_of_the_shadows_and_the_rest_is_lost(angle):
    demo = RotatingProjection(dataset="example", angle=angle)
    kept, lost = map(float, re.findall(r">([\d.]+)</b>", demo.draw().finding))
    shadows = demo.points @ (np.cos(np.radians(angle)), np.sin(np.radians(angle)))
    assert kept == pytest.approx(shadows.var(), abs=5e-4)
    assert kept + lost == pytest.approx(4, abs=1e-3)


def test_the_round_cloud_has_no_best_direction():
    assert "no direction is best" in repr(RotatingProjection(dataset="round", angle=70))


def test_points_on_one_spot_have_no_variance():
    assert "no variance" in repr(RotatingProjection(dataset="example", points=[(0.1, 0.7)] * 5))


def test_a_guess_uncovers_only_the_angles_passed_even_across_180():
    demo = RotatingProjection(scene="predict")
    for angle in (170, 10, 160):
        demo.set("angle", angle)
    assert demo.swept == [150, 160, 190]
    assert "λ" not in "".join(panel.body() for panel in demo.draw().panels)


def test_the_handle_of_w_turns_on_past_180_without_jumping():
    demo = RotatingProjection(scene="worst")
    tips = []
    for _step in range(30):
        demo.play(False)
        tips.append(demo.draw().panels[0].handles["direction"].at)
    assert demo.angle == 14.5
    assert np.hypot(*np.diff(tips, axis=0).T).max() < 1
