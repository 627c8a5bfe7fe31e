"""The static figures show the right numbers, in either language."""

import io
import warnings

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

import dimredlib as dr

X = np.array([[1.0, 4], [2, 3], [3, 5], [4, 7], [5, 6]])


@pytest.fixture(autouse=True)
def clean_slate():
    plt.switch_backend("agg")
    with mpl.rc_context():
        yield
    plt.close("all")
    dr.set_language("en")


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def render(ax):
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is only a warning
        ax.figure.savefig(io.BytesIO(), format="png", dpi=30)


def test_scree_marks_what_is_kept_and_lost():
    ax = dr.plots.scree(dr.pca(X, 1))
    assert_allclose([bar.get_height() for bar in ax.patches], [0.9, 0.1])
    assert [to_hex(bar.get_facecolor()) for bar in ax.patches] == ["#0072b2", "#d55e00"]
    assert_allclose(ax.lines[0].get_ydata(), [0.9, 1])
    assert legend(dr.plots.scree(X, k=1))[1:] == ["Kept: 90.0%", "Lost: 10.0%"]


def test_biplot_draws_scores_and_states_its_scaling():
    ax = dr.plots.biplot(X)
    scores = np.array([[-3, -3, 0, 3, 3], [-1, 1, 0, -1, 1]]).T / np.sqrt(2)
    assert_allclose(ax.collections[0].get_offsets(), scores, atol=1e-12)
    factor = float(legend(ax)[0].split("×")[1])
    tips = sorted((text.xy for text in ax.texts if hasattr(text, "xy")), key=lambda tip: tip[1])
    assert_allclose(tips, factor * np.sqrt([1.8, 0.2]) * [[1, -1], [1, 1]])
    assert ax.get_aspect() == 1


def test_biplot_says_when_it_leaves_arrows_out():
    ax = dr.plots.biplot(np.random.default_rng(0).random((9, 30)))
    assert ax.get_legend().get_title().get_text() == "The 12 longest of 30 arrows"


@pytest.mark.parametrize("d", [1, 2, 4])
def test_clusters_keeps_distances(d):
    points = np.pad([[0], [1], [6], [7]], ((0, 0), (0, d - 1)))
    ax = dr.plots.clusters(points, dr.kmeans(points, 2))
    *groups, centers = (collection.get_offsets() for collection in ax.collections)
    assert_allclose([group.mean(axis=0) for group in groups], centers)
    assert np.linalg.norm(centers[0] - centers[1]) == pytest.approx(6)
    assert ax.get_aspect() == 1 and ax.get_legend().get_title().get_text() == "J = 1"


def test_distortion_counts_the_pairs_outside_the_band():
    from_points = dr.plots.distortion([[0], [1], [2]], [[0], [1], [4]], eps=0.5)
    for ax in from_points, dr.plots.distortion([1, 4, 9], eps=0.5):
        assert {"Inside: 1", "Outside: 2"} < set(legend(ax))
        assert sum(bar.get_height() for bars in ax.containers for bar in bars) == 3


def test_names_stay_text():
    ax = dr.plots.biplot(X, names=[r"$\oops$", "体重"], groups=["_a", "_a", "$^$", "$^$", "_a"])
    render(ax)
    assert legend(ax)[0].strip() == "_a"


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: dr.plots.scree(X, 1, ax=ax),
        lambda ax: dr.plots.biplot(X, ax=ax),
        lambda ax: dr.plots.clusters(X, dr.kmeans(X, 2), ax=ax),
        lambda ax: dr.plots.distortion(X, X, 0.1, ax=ax),
    ],
)
def test_japanese_on_the_callers_axes_changes_no_setting(draw):
    dr.set_language("ja")
    ax, before = plt.subplots()[1], dict(mpl.rcParams)
    assert draw(ax) is ax
    render(ax)
    assert any("\u3040" < letter < "\ua000" for letter in "".join(legend(ax)))
    assert dict(mpl.rcParams) == before


def test_use_style_gives_any_figure_the_font_and_colors():
    dr.plots.use_style()
    (line,) = plt.plot([-1, 1])
    plt.title("寄与率 λ₁")
    render(line.axes)
    assert line.get_color() == "#0072B2"


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: dr.plots.scree(X, k=3), "from 1 to 2"),
        (lambda: dr.plots.biplot(X, dr.pca(X, 1)), "components must"),
        (lambda: dr.plots.biplot(X, components=(1, 1)), "two different"),
        (lambda: dr.plots.biplot(X, groups="ab"), "5 entries"),
        (lambda: dr.plots.clusters(X[:3], dr.kmeans(X, 2)), "3 entries"),
        (lambda: dr.plots.distortion(X), "images"),
    ],
)
def test_bad_arguments_leave_no_figure(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()
    assert not plt.get_fignums()


def test_arguments_in_the_wrong_order_are_named():
    points = np.random.default_rng(0).standard_normal((9, 3))
    with pytest.raises(ValueError, match=r"data first, then the result of dr\.pca"):
        dr.plots.biplot(dr.pca(points), points)
    with pytest.raises(ValueError, match=r"data first, then the result of dr\.kmeans"):
        dr.plots.clusters(points, dr.kmeans(points, 2).labels)
