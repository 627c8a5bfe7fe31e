"""The two moves of the proof of Theorem 3.10, on the matrix of Problem 3.2 and on others."""

import numpy as np
import pytest
from scipy import linalg

from dimredlib.demos.beat_the_svd_demo import BeatTheSvd


def handles(demo):
    return demo.draw().panels[0].handles


def rival(demo):
    return np.array([handles(demo)[f"row-{i}"].at for i in range(2)])


def test_problem_3_2_goes_from_9_to_5():
    demo = BeatTheSvd()
    np.testing.assert_allclose(rival(demo), [[0, 0], [4, 5]], atol=1e-7)
    assert "is 9." in repr(demo)
    demo.drop()
    assert f"is {15**2 / 41:.2f}," in repr(demo)
    demo.turn()
    np.testing.assert_allclose(rival(demo), [[1.5, 1.5], [4.5, 4.5]])
    assert "truncated SVD" in repr(demo) and "σ₂² = 5," in repr(demo)


@pytest.mark.parametrize("angle", [0, 30, 111.5])
def test_every_line_ties_for_the_identity(angle):
    demo = BeatTheSvd(dataset="identity", angle=angle)
    assert np.sum((np.eye(2) - rival(demo)) ** 2) == pytest.approx(1)
    assert "not unique" in repr(demo)


@pytest.mark.parametrize("seed", range(5))
def test_any_rival_is_improved_to_the_truncated_svd(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(2, 2))
    demo = BeatTheSvd(A)
    for name in ("direction", "row-0", "row-1"):
        handles(demo)[name].move(*rng.normal(size=2))
    errors = []
    for move in (demo.drop, demo.turn):
        assert linalg.det(rival(demo)) == pytest.approx(0, abs=1e-9)
        errors.append(np.sum((A - rival(demo)) ** 2))
        move()
    U, s, Vt = linalg.svd(A)
    assert errors[0] > errors[1] > s[1] ** 2
    np.testing.assert_allclose(rival(demo), s[0] * np.outer(U[:, 0], Vt[0]), atol=1e-8)


def test_the_rival_does_not_jump_when_the_line_passes_180_degrees():
    demo = BeatTheSvd(angle=179.5, slip1=0.3)
    before = rival(demo)
    handles(demo)["direction"].move(-1, -0.01)
    assert demo.angle == 0.5
    np.testing.assert_allclose(rival(demo), before, atol=0.2)


def test_the_zero_matrix_is_drawn_and_a_larger_one_is_refused():
    assert "σ₂² = 0" in repr(BeatTheSvd(np.zeros((2, 2))))
    with pytest.raises(ValueError, match="2 × 2"):
        BeatTheSvd(np.ones((3, 2)))
