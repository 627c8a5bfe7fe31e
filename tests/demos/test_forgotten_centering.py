import numpy as np
import pytest
from sklearn.decomposition import PCA, TruncatedSVD

from dimredlib.demos.forgotten_centering_demo import ForgottenCentering


def angle(v):
    return f"{np.degrees(np.arctan(v[1] / v[0])) % 180:.1f}°"


def test_example_3_8():
    assert repr(ForgottenCentering()).endswith(
        "lies at 57.9°, which is 12.9° away from v₁ at 45.0°. The mean lies along 59.0°."
    )


@pytest.mark.parametrize("mean", [(4, 1), (-3, 0.5), (0.2, -6)])
def test_a_moved_cloud_agrees_with_scikit_learn(mean):
    X = np.random.default_rng(0).normal(2, 1, (30, 2)) @ [[2, 1], [0, 1]]
    demo = ForgottenCentering(X)
    demo.move(*mean)
    moved = X - X.mean(axis=0) + mean
    uncentered = TruncatedSVD(1, algorithm="arpack", random_state=0).fit(moved)
    assert f"lies at {angle(uncentered.components_[0])}" in repr(demo)
    assert f"v₁ at {angle(PCA().fit(X).components_[0])}" in repr(demo)


def test_centering_makes_the_lines_agree():
    demo = ForgottenCentering(dataset="penguins")
    demo.center()
    assert "both lines lie along v₁" in repr(demo)
    assert "both lines lie along v₁, at 45.0°" in repr(ForgottenCentering(scene="centered"))


def test_a_mean_along_v2_ties_when_its_square_is_the_eigenvalue_gap():
    demo = ForgottenCentering()
    demo.move(*np.sqrt(3.6 - 0.4) * np.array([1, -1]) / np.sqrt(2))
    assert "every direction ties" in repr(demo)


def test_the_distance_handle_keeps_its_ray_through_zero():
    demo = ForgottenCentering(scene="across")
    before = demo.mean()
    for distance in (0, np.hypot(*before)):
        demo.draw().panels[1].handles["distance"].move(distance, 0)
    assert demo.mean() == pytest.approx(before)
