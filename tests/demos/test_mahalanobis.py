"""The Mahalanobis demo's distances, against Example 3.15 and SciPy."""

import numpy as np
from scipy.spatial.distance import mahalanobis

from dimredlib import datasets
from dimredlib.demos.mahalanobis_demo import PENGUIN_PROBES, Mahalanobis


def test_example_3_15():
    finding = repr(Mahalanobis())
    assert "Euclidean distances 1.41 and 2.83" in finding
    assert "Mahalanobis distances 2.24 and 1.49. The order flips" in finding


def test_the_penguin_probes_are_real_birds():
    X = datasets.penguins().values[:, [0, 2]]
    precision = np.linalg.inv(np.cov(X.T, ddof=0))
    a, b = (mahalanobis(probe, X.mean(axis=0), precision) for probe in PENGUIN_PROBES)
    assert all(list(probe) in X.tolist() for probe in PENGUIN_PROBES)
    assert f"distances {a:.2f} and {b:.2f}. The order flips" in repr(Mahalanobis(scene="penguins"))


def test_verdicts():
    assert "agree" in repr(Mahalanobis(probes=[[1, 1], [2, 2]]))
    assert "tie" in repr(Mahalanobis(scene="same-circle"))
    assert "1.79 and 1.79" in repr(Mahalanobis(scene="same-ellipse"))  # 2.4√2/√3.6


def test_dragging_uses_the_datas_own_coordinates():
    X = np.random.default_rng(0).normal(500, (30, 10), size=(50, 2))
    demo = Mahalanobis(X)
    demo.draw().panels[0].handles["A"].move(540, 510)
    np.testing.assert_allclose(demo.draw().panels[0].handles["A"].at, (540, 510), atol=0.2)
