"""The missing-ratings demo's numbers, against the textbook and SciPy."""

import json

import numpy as np
import pytest
from scipy.optimize import least_squares

from dimredlib.demos import from_spec
from dimredlib.demos.missing_ratings_demo import MissingRatings
from dimredlib.live import markup


def test_the_textbooks_completions():
    assert "predicts 1.08, mean fill 3.77 and ALS" in repr(MissingRatings())
    assert repr(MissingRatings()).endswith("3.00.")
    assert "Zero fill turns it into 0.37" in repr(MissingRatings(scene="dragged"))
    problem = repr(MissingRatings(dataset="problem"))
    assert "predicts 1.47" in problem and problem.endswith("6.00.")


def test_als_finds_the_least_squares_fit_of_an_edited_matrix():
    R = np.array([[1, 2, np.nan], [2, 4, 6], [3, 6, 3]])
    x = least_squares(lambda x: (R - np.outer(x[:3], x[3:]))[~np.isnan(R)], np.ones(6)).x
    fitted = MissingRatings(scene="edited").completions().fits[2]
    np.testing.assert_allclose(fitted, np.outer(x[:3], x[3:]), atol=2e-3)


def test_five_linked_ratings_determine_all_nine_and_four_do_not():
    demo = MissingRatings(scene="sparse")
    np.testing.assert_allclose(demo.completions().fits[2], np.outer(*[[1, 2, 3]] * 2), atol=1e-6)
    for cell in np.argwhere(np.isfinite(demo.observed())).tolist():
        fewer = MissingRatings(hidden=[*demo.hidden, cell], user=cell[0], item=cell[1])
        assert "No chain of ratings" in repr(fewer)


def test_a_fit_that_has_not_settled_says_so():
    demo = MissingRatings(ratings=[[1, 10], [10, 1]], hidden=[[1, 1]], user=1, item=1)
    assert abs(demo.completions().fits[2][1, 1] - 100) > 1e-4
    assert "still moving" in repr(demo)


def test_hiding_everything_leaves_a_way_back():
    demo = MissingRatings(dataset="problem", hidden=[[0, 0], [0, 1], [1, 0], [1, 1]])
    assert "Every rating is hidden" in repr(demo)
    demo.hide()
    assert "gave item 2 the rating 6" in repr(demo)


def test_a_callers_gaps_are_completed_and_can_be_rated():
    true = np.outer([1, 2, 3, 4, 5, 6], [0.5, 1, 2, 3, 4])
    R = true.copy()
    R[[1, 3, 5], [2, 0, 4]] = np.nan
    demo = from_spec(json.loads(json.dumps(MissingRatings(R).spec(), allow_nan=False)))
    np.testing.assert_allclose(demo.completions().fits[2], true, atol=1e-6)
    assert "For user 2 and item 3" in repr(demo) and repr(demo).endswith("4.00.")
    assert "true rating" not in markup.figure(demo)
    demo.higher()
    assert "User 2 gave item 3 the rating 1." in repr(demo)
    demo.set("dataset", "problem")
    demo.reset()
    np.testing.assert_array_equal(demo.observed(), R)


@pytest.mark.parametrize("R", [np.ones((7, 2)), np.ones((2, 6)), np.eye(2), [[np.nan] * 2] * 2])
def test_a_callers_matrix_must_be_small_and_positive(R):
    with pytest.raises(ValueError, match="up to 6 users × 5 items"):
        MissingRatings(R)


@pytest.mark.parametrize("ratings", [[[1, 2]], [[1, 0], [1, 1]], [[1, np.nan], [1, 1]], [["a"]]])
def test_unusable_ratings_are_refused(ratings):
    with pytest.raises(ValueError, match="ratings cannot be"):
        MissingRatings(ratings=ratings)
