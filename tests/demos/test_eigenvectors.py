import numpy as np
import pytest
from scipy import linalg

from dimredlib.demos.eigenvectors_demo import MATRICES, Eigenvectors


def test_example_3_6_lines_up_only_at_its_four_unit_eigenvectors():
    findings = {angle: repr(Eigenvectors(angle=angle)) for angle in range(0, 360, 5)}
    aligned = {a: text.split()[-1] for a, text in findings.items() if "is an eigenvector" in text}
    assert aligned == {45: "3.6.", 135: "0.4.", 225: "3.6.", 315: "0.4."}
    assert "lies 1.60 off" in findings[0]


@pytest.mark.parametrize("matrix", ["indefinite", "singular", "problem"])
def test_a_drag_near_an_eigenvector_lands_on_it(matrix):
    values, vectors = linalg.eig(MATRICES[matrix])
    for value, (x, y) in zip(values.real, vectors.T, strict=True):
        demo = Eigenvectors(matrix=matrix)
        demo.draw().panels[0].handles["w"].move(x - 0.02 * y, y + 0.02 * x)
        assert repr(demo).endswith(f"with eigenvalue {round(value, 6) + 0.0:g}.".replace("-", "−"))


def test_every_direction_or_none():
    assert "every direction is an eigenvector" in repr(Eigenvectors(matrix="round"))
    assert "no real eigenvector" in repr(Eigenvectors(matrix="turn"))


@pytest.mark.parametrize("matrix", MATRICES)
def test_the_three_steps_are_an_svd(matrix):
    factors, A = Eigenvectors(matrix=matrix).factors(), np.array(MATRICES[matrix])
    start, turned, stretched, done = map(factors.partway, range(4))
    assert start == pytest.approx(np.eye(2))
    assert turned.T @ turned == pytest.approx(np.eye(2))
    assert stretched @ turned.T == pytest.approx(np.diag(linalg.svdvals(A)), abs=1e-9)
    assert done == pytest.approx(A, abs=1e-9)


def test_step_stops_at_each_stage_and_then_starts_over():
    demo, stops = Eigenvectors(scene="svd"), []
    for _press in range(4):
        going = demo.step(True)
        while going:
            going = demo.step(False)
        stops.append(demo.stage)
        if demo.stage == 2:
            assert f"σ₁ = {45**0.5:.2f} and σ₂ = {5**0.5:.2f}" in repr(demo)
    assert stops == [1, 2, 3, 0]
