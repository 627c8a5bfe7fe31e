"""The whitening demo's matrices and numbers, against SciPy and the definitions."""

import numpy as np
import pytest
from scipy.linalg import sqrtm

from dimredlib.demos.whitening_demo import Whitening

DATASETS = ["penguins", "example", "thin"]


def after(demo):
    return np.cov(demo.matrix() @ demo.points().T, ddof=0)


@pytest.mark.parametrize("dataset", DATASETS)
def test_the_stages_are_raw_scores_pca_and_zca(dataset):
    raw, rotated, pca, zca = (Whitening(dataset=dataset, stage=stage) for stage in range(4))
    S = np.cov(raw.points().T, ddof=0)
    values, V = np.linalg.eigh(S)
    np.testing.assert_allclose(raw.matrix(), np.eye(2), atol=1e-12)
    np.testing.assert_allclose(after(rotated), np.diag(values[::-1]), atol=1e-9)
    np.testing.assert_allclose(abs(pca.matrix()), abs(V / np.sqrt(values)).T[::-1], atol=1e-8)
    np.testing.assert_allclose(zca.matrix(), np.linalg.inv(sqrtm(S)), atol=1e-9)


@pytest.mark.parametrize("dataset", DATASETS)
def test_every_turn_whitens_and_moves_the_points_more_than_zca(dataset):
    moves = {}
    for turn in (-180, -40, 0, 1, 110):
        demo = Whitening(dataset=dataset, turn=turn)
        X = demo.points()
        moves[turn] = np.sum((X @ demo.matrix().T - X) ** 2) / len(X)
        np.testing.assert_allclose(after(demo), np.eye(2), atol=1e-9)
        assert f" {moves[turn]:.2f}," in repr(demo)
    assert min(moves, key=moves.get) == 0


def test_eps_tames_the_noise():
    assert "multiplied by 20." in repr(Whitening(scene="noise"))
    values = np.array([0.05, 1.3]) ** 2
    damped = np.linalg.eigvalsh(after(Whitening(scene="eps")))
    np.testing.assert_allclose(damped, values / (values + 0.1))


def test_points_on_a_line_are_refused():
    with pytest.raises(ValueError, match="one line"):
        Whitening([[0, 0], [1, 2], [2, 4]])
