import numpy as np
import pytest

from dimredlib.demos.best_center_demo import BestCenter

X = np.random.default_rng(0).normal(5, 2, (30, 2))


@pytest.mark.parametrize("c", [(0, 0), (4, 7), (9.5, 3)])
def test_the_parts_add_up_to_the_directly_measured_distance(c):
    squares = np.sum((X - c) ** 2)
    demo = BestCenter(X)
    demo.move(*c)
    assert f"is {squares / 30:.2f}: the total variance {X.var(axis=0).sum():.2f}" in repr(demo)
    demo.set("divide", "n-1")
    assert f"give {squares / 29:.2f}: the trace {np.trace(np.cov(X.T)):.2f}" in repr(demo)


def test_the_mean_leaves_only_the_total_variance():
    demo = BestCenter(scene="predict")
    demo.best()
    demo.predicting = False
    assert f"only the total variance {demo.points.var(axis=0).sum():.2f}" in repr(demo)


def test_the_ellipse_reaches_one_standard_deviation_in_every_direction():
    root = BestCenter(X).cloud().root
    for w in np.array([(1, 0), (0.6, 0.8), (-0.8, 0.6)]):
        assert np.linalg.norm(w @ root) == pytest.approx((X @ w).std())


def test_the_matrix_follows_the_points():
    assert ">−1.60<" in BestCenter(scene="negative").draw().panels[1].body()
    assert ">2.50<" in BestCenter(scene="divisor").draw().panels[1].body()


def test_no_choice_of_c_resizes_the_trace_in_the_bar():
    demo, lengths = BestCenter(), set()
    for c in [(3, 5), (7.5, 9), (-20, 20)]:
        demo.move(*c)
        lengths.add(demo.draw().panels[1].plots[0].x(4))
    assert len(lengths) == 1
