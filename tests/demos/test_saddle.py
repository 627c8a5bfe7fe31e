"""The saddle demo's route and sentences, against formulas worked by hand."""

import numpy as np

from dimredlib.demos.saddle_demo import Saddle


def test_the_chord_lies_below_the_saddle():
    finding = repr(Saddle(start=[(2, 1)]))
    assert "is 0 at the start and at its mirror image, but 4 halfway" in finding
    assert "not convex" not in repr(Saddle(scene="across"))


def test_without_a_penalty_one_half_step_reaches_the_valley():
    np.testing.assert_allclose(Saddle(start=[(-1, 0.8)]).route()[1:], [(2.5, 0.8)] * 12)


def test_from_zero_als_stays_on_the_saddle():
    demo = Saddle(scene="stuck", ridge=0.5)
    assert not demo.route()[1:].any()
    assert "the objective is 4, and the minimum is 1.75" in repr(demo)  # 2λr − λ²


def test_with_a_penalty_the_route_descends_to_a_minimizer():
    demo = Saddle(start=[(3, -2)], ridge=1)
    route = demo.route()
    np.testing.assert_allclose(route[1], (2 * -2 / (4 + 1), -2))
    assert (np.diff(demo.objective(*route.T)) < 1e-12).all()
    np.testing.assert_allclose(route[-1], (-1, -1), atol=1e-6)  # p = q = −√(r − λ)
