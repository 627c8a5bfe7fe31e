"""The scree demo's numbers, against scikit-learn and the textbook."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from dimredlib import datasets
from dimredlib.demos.components import careful_percent
from dimredlib.demos.scree_demo import Scree
from dimredlib.live import markup
from dimredlib.live.session import Session


def picture(demo):
    return "".join(panel.body() for panel in demo.draw().panels)


@pytest.mark.parametrize("k", [1, 8, 30])
def test_digits_are_rebuilt_as_by_scikit_learn(k):
    X, demo = datasets.digits().values, Scree(k=k)
    reference = PCA(k, svd_solver="full").fit(X)
    rows, scores = demo.shown()
    expected = reference.inverse_transform(reference.transform(X[rows]))
    np.testing.assert_allclose(demo.fit().rebuild(scores, k), expected, atol=1e-9)
    assert [datasets.digits().labels[row] for row in rows] == list("0123456789")
    share = reference.explained_variance_ratio_.sum()
    assert f"keeps {share:.1%} of the variance and loses {1 - share:.1%}" in repr(demo)


def test_the_four_rules_disagree_on_standardized_digits():
    drawn = picture(Scree(standardize=True))
    assert all(f">{flag}<" in drawn for flag in ("Elbow: 9", "Kaiser: 17", "80%: 21", "90%: 31"))


def test_kaiser_is_not_applied_to_a_covariance_matrix():
    assert "Kaiser" not in picture(Scree(dataset="wine"))


def test_example_3_6_rebuilds_its_first_point():
    demo = Scree(dataset="example")
    assert "keeps 90.0%" in repr(demo)
    assert ">1.5<" in picture(demo) and ">3.5<" in picture(demo)


def test_the_captions_figures():
    assert "keeps 99.8%" in repr(Scree(scene="units"))
    assert ">80%: 94<" in picture(Scree(scene="groceries"))
    assert "PC4: +Diapers" in picture(Scree(scene="groceries"))


def test_the_question_shows_no_share_but_the_axis():
    demo = Scree(scene="predict")
    assert "14.9%" not in markup.figure(demo) and "Elbow" not in picture(demo)


def test_dragging_on_the_plot_sets_k():
    session = Session(Scree())
    x = session.frame.panels[1].handles["k"].axes.x(40)
    session.respond({"events": [{"type": "drag", "handle": "k", "x": x, "y": 50}]})
    assert session.demo.k == 40


@pytest.mark.parametrize("shape", [(2, 2), (5, 400), (3000, 3), (320, 300)])
def test_a_table_of_any_shape_opens_with_something_left_to_lose(shape):
    X = np.random.default_rng(0).normal(size=shape)
    demo = Scree(X)
    assert demo.dataset == "own" and demo.k < min(shape)
    share = PCA(svd_solver="full").fit(X).explained_variance_ratio_[: demo.k].sum()
    assert demo.fit().kept[demo.k] == pytest.approx(share)
    demo.set("k", min(shape))
    assert "keeps 100% of the variance and loses 0%" in repr(demo)


def test_a_data_frames_names_stay_text():
    frame = pd.DataFrame({"<b>a</b>": [1, 2, 4], "b": [0, 5, 1]}, index=["x&y", "p", "q"])
    drawn = picture(Scree(frame))
    assert "&lt;b&gt;a" in drawn and "x&amp;y" in drawn and "<b>" not in drawn


@pytest.mark.parametrize(
    ("share", "text"),
    [(0.9, "90.0%"), (0.99989, "99.99%"), (1 - 1e-9, ">99.99%"), (1e-9, "<0.01%"), (1, "100%")],
)
def test_only_everything_reads_100_percent(share, text):
    assert careful_percent(share) == text
