import re

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from sklearn.decomposition import PCA

import dimredlib as dr
from dimredlib.demos.plane_fit_demo import PlaneFit


def kept_and_lost(demo):
    return [float(text) for text in re.findall(r">([\d.]+)</b>", demo.draw().finding)]


@pytest.mark.parametrize(("hinge", "tilt"), [(0, 45), (90, 45), (30, -20), (140, 90)])
def test_the_glasses_and_the_loss_follow_from_the_normal(hinge, tilt):
    axis = np.array([np.cos(np.radians(hinge)), np.sin(np.radians(hinge)), 0])
    normal = Rotation.from_rotvec(tilt * axis, degrees=True).apply([0, 0, 1])
    lost = normal**2 @ (16, 8, 1)
    demo = PlaneFit(hinge=hinge, tilt=tilt)
    assert kept_and_lost(demo) == pytest.approx([25 - lost, lost], abs=0.006)
    levels = re.findall(r">(\d\.\d\d)<", demo.draw().panels[1].body())
    assert list(map(float, levels)) == pytest.approx(1 - normal**2, abs=0.0051)


def test_the_best_plane_of_the_penguins_agrees_with_scikit_learn():
    X = dr.datasets.penguins().values[:, :3]
    variances = PCA().fit(X).explained_variance_ * (1 - 1 / len(X))
    demo = PlaneFit(dataset="penguins")
    demo.best()
    assert kept_and_lost(demo) == pytest.approx([variances[:2].sum(), variances[2]], abs=0.05)
    assert "No plane does better" in repr(demo)


def test_a_cigar_has_many_best_planes():
    assert "No plane does better" in repr(PlaneFit(scene="tie"))
    assert "No plane does better" not in repr(PlaneFit(scene="second"))


@pytest.mark.parametrize("tilt", [-70, 0, 55])
def test_dragging_the_edge_to_where_a_tilt_puts_it_gives_that_tilt(tilt):
    target = PlaneFit(tilt=tilt).draw().panels[0].handles["tilt"].at
    demo = PlaneFit()
    demo.draw().panels[0].handles["tilt"].move(*target)
    assert demo.tilt == tilt


def test_orbiting_changes_the_picture_but_no_number():
    demo = PlaneFit()
    before = demo.draw()
    before.panels[0].handles["orbit"].move(100, -40)
    assert demo.draw().panels[0].body() != before.panels[0].body()
    assert demo.draw().finding == before.finding


def test_kept_and_lost_add_up_as_they_are_written():
    kept, lost = map(float, re.findall(r">([\d.]+)</b>", PlaneFit().draw().finding))
    assert kept + lost == pytest.approx(16 + 8 + 1, abs=1e-9)
