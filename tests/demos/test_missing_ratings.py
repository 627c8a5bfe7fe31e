"""The missing-ratings demo's numbers, against the textbook and SciPy."""

import numpy as np
import pytest
from scipy.optimize import least_squares

from dimredlib.demos.missing_ratings_demo import MissingRatings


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


@pytest.mark.parametrize("ratings", [[[1, 2]], [[1, 0], [1, 1]], [[1, np.nan], [1, 1]], [["a"]]])
def test_unusable_ratings_are_refused(ratings):
    with pytest.raises(ValueError, match="ratings cannot be"):
        MissingRatings(ratings=ratings)
