"""Labels keep clear of lines and of each other, wherever the lines run."""

from itertools import combinations

import numpy as np
import pytest

from dimredlib.demos.biplot_demo import Biplot
from dimredlib.demos.biplot_demo.view import featured
from dimredlib.demos.labels import place_labels
from dimredlib.demos.pca_vs_regression_demo import PcaVsRegression
from dimredlib.live import Panel


def crosses(box, start, end):
    """Whether a segment meets a box: no axis, nor the segment's normal, separates them."""
    low, high = np.reshape(box, (2, 2))
    if (np.maximum(start, end) < low).any() or (np.minimum(start, end) > high).any():
        return False
    normal = (end - start)[::-1] * (1, -1)
    return abs(normal @ ((low + high) / 2 - start)) <= np.abs(normal) @ (high - low) / 2


@pytest.mark.parametrize("seed", range(10))
def test_boxes_are_inside_the_axes_and_meet_nothing(seed):
    panel = Panel("", 240)
    axes = panel.axes((-1, 1), (-1, 1), (30, 20, 300, 220))
    panel.text((160, 120), "Earlier words")
    lines = np.random.default_rng(seed).uniform(-1, 1, (5, 2, 2))
    boxes = place_labels(axes, lines[:, 0], [20, 30, 40, 50, 60], lines)
    for box in boxes:
        assert 30 <= box[0] < box[2] <= 300 and 20 <= box[1] < box[3] <= 220
        assert not any(crosses(box, *axes.place(line)) for line in lines)
    for a, b in combinations([*boxes, *panel.taken], 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_label_with_no_room_is_left_out():
    assert place_labels(Panel("", 100), [(160, 50)], [400]) == [None]


@pytest.mark.parametrize("scene", ["shadow", "weights", "wine", "name"])
def test_no_arrow_of_the_biplot_runs_through_text(scene):
    demo = Biplot(scene=scene)
    panel, view = demo.draw().panels[0], demo.view()
    origin = panel.plots[0].place((0, 0))[0]
    for j in featured(view, int(demo.feature)):
        tip = panel.plots[0].place(view.arrows[j])[0]
        assert not any(crosses(box, origin, tip) for box in panel.taken)
        assert view.table.columns[j] in panel.body() or np.hypot(*view.arrows[j]) < 0.1


@pytest.mark.parametrize("seed", range(20))
def test_the_three_best_lines_are_named_beside_them(seed):
    demo = PcaVsRegression(points=np.random.default_rng(seed).uniform((0, 2), (7, 8), (5, 2)))
    panel, mean, lines = demo.draw().panels[0], demo.points.mean(axis=0), demo.fit()[-1]
    assert all(f">{name}<" in panel.body() for name in ("PCA", "y on x", "x on y"))
    for w in lines.values():
        ends = panel.plots[0].place([mean - 20 * w, mean + 20 * w])
        assert not any(crosses(box, *ends) for box in panel.taken[-3:])
