import numpy as np
import pandas as pd
import pytest

from dimredlib.demos.sources import as_table, penguin_columns, round_cloud


def test_a_data_frame_keeps_its_names_and_its_words():
    table = as_table(pd.DataFrame({"x": [1, 2], "kind": ["a", "b"], "y": [3.5, 4]}, ["p", "q"]))
    assert table.values.tolist() == [[1, 3.5], [2, 4]]
    assert (table.columns, table.labels) == (("x", "y"), ("p", "q"))
    assert table.text == {"kind": ("a", "b")}


def test_numbers_with_a_stray_word_are_not_set_aside():
    with pytest.raises(ValueError, match="'oops' at row 1, column 2"):
        as_table(pd.DataFrame({"x": [1, 2], "y": [3, 4], "z": [5, "oops"]}))


def test_penguin_columns_keep_their_names_in_the_order_asked():
    table = penguin_columns(3, 0)
    assert table.columns == ("Body mass (g)", "Bill length (mm)")
    assert table.values[0].tolist() == [3750, 39.1]


def test_a_round_cloud_is_exactly_round():
    assert np.cov(round_cloud(20, 3).T, ddof=0) == pytest.approx(np.eye(3))
