"""The step-by-step k-means demo shows the textbook's numbers, and true cells and rings."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

from dimredlib.demos.clusters import _steady
from dimredlib.demos.kmeans_steps_demo import KmeansSteps
from dimredlib.live.session import Session
from dimredlib.methods.voronoi import voronoi_cells

SQUARE = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])


def play(demo):
    for press in range(100):
        if not demo.play(press == 0):
            return [state.objective for state in demo.moment().past]
    raise AssertionError("Play never stopped")


def test_example_3_20_is_stuck_until_a_center_is_dragged_sideways():
    demo = KmeansSteps(dataset="example")
    assert play(demo) == [32, 16]
    assert "stops at J = 16" in repr(demo) and "J = 1 is possible" in repr(demo)
    assert [s.objective for s in demo.splits()] == pytest.approx([17, 16, *[34 / 3] * 4, 1])
    assert "this run stops here" in demo.draw().panels[2].body()
    demo.put_center(1, 4, 1)
    assert play(demo)[-1] == 1
    assert "J = 1, the best known" in repr(demo)


def test_problem_3_4():
    demo = KmeansSteps(scene="problem")
    assert play(demo) == [26, 17]
    assert demo.moment().now.centers[:, 0].tolist() == [2.5, 8, 9]
    assert "J = 1.5 is possible" in repr(demo)


@pytest.mark.parametrize("seed", range(5))
def test_rings_mark_the_points_with_a_nearer_center_and_the_end_is_sklearns(seed):
    demo = KmeansSteps(seed=seed)
    X, start = demo.points(), demo.moment().now.centers
    while demo.moment().coming:
        demo.step()
        now = demo.moment().now
        nearer = np.flatnonzero(cdist(X, now.centers).argmin(axis=1) != now.labels)
        assert demo.moment().switching.tolist() == nearer.tolist()
        assert (f"{len(nearer)} of the 120 points (ringed)" in repr(demo)) == bool(len(nearer))
    assert now.objective == pytest.approx(KMeans(4, init=start, tol=0).fit(X).inertia_)


def test_back_undoes_step_and_leaves_the_end():
    demo = KmeansSteps()
    opening = repr(demo)
    demo.step()
    assert repr(demo) != opening
    demo.back()
    assert repr(demo) == opening
    demo = KmeansSteps(scene="stripes")
    demo.back()
    assert "Assign" in repr(demo)


def test_the_scenes_do_what_their_captions_say():
    session = Session(KmeansSteps(scene="predict"))
    session.respond({"events": [{"type": "reveal"}]})
    assert "Stuck" in repr(session.demo)

    demo = KmeansSteps(scene="challenge")
    assert play(demo)[-1] == pytest.approx(
        KMeans(4, n_init=10, random_state=0).fit(demo.points()).inertia_
    )
    demo.put_center(0, *demo.moment().now.centers[1] + 0.5)
    play(demo)
    assert "Stuck" in repr(demo)

    demo = KmeansSteps(scene="stripes")
    assert "the best known" in repr(demo)
    assert abs(np.corrcoef(demo.moment().now.labels, demo.points()[:, 1] > 0)[0, 1]) < 0.1


def test_a_point_can_be_added_and_moved_with_the_keyboard():
    session = Session(KmeansSteps(dataset="example"))
    session.respond({"events": [{"type": "action", "name": "add_point"}]})
    before = session.demo.points()[-1]
    session.respond({"events": [{"type": "nudge", "handle": "added-0", "dx": 1, "dy": 0}]})
    X, now = session.demo.points(), session.demo.moment().now
    assert len(X) == 5 and X[-1, 0] > before[0]
    assert now.objective == pytest.approx(cdist(X, now.centers, "sqeuclidean").min(axis=1).sum())


def test_a_drag_computes_only_the_next_half_step():
    demo = KmeansSteps()
    demo.put_center(0, 0, 0)
    demo.draw()
    assert len(demo.run().states) == 2


def test_a_center_lands_where_it_is_dropped_among_a_callers_large_numbers():
    demo = KmeansSteps(1e9 + 1e6 * np.random.default_rng(0).random((20, 2)))
    demo.put_center(0, 1e9 + 5, 1e9 + 7)
    assert demo.moment().now.centers[0] - 1e9 == pytest.approx([5, 7], abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_the_cells_tile_the_plane_by_nearest_center_and_keep_their_shape_for_gliding(seed):
    centers = np.random.default_rng(seed).random((6, 2))
    cells = voronoi_cells(centers, SQUARE)
    assert sum(ConvexHull(cell).volume for cell in cells) == pytest.approx(1)
    padded = [_steady(cell, centers - center) for cell, center in zip(cells, centers, strict=True)]
    assert len({len(corners) for corners in padded}) == 1
    for j, cell in enumerate(cells):
        distances = cdist(cell, centers)
        assert distances[:, j] == pytest.approx(distances.min(axis=1))
        assert ConvexHull(padded[j]).volume == pytest.approx(ConvexHull(cell).volume)


def test_of_two_centers_on_one_spot_the_first_takes_the_cell():
    first, second = voronoi_cells(np.full((2, 2), 0.5), SQUARE)
    assert first.tolist() == SQUARE.tolist() and not len(second)
