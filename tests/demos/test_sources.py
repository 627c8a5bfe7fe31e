import pandas as pd
import pytest

from dimredlib.demos.sources import as_table


def test_a_data_frame_keeps_its_names_and_its_words():
    table = as_table(pd.DataFrame({"x": [1, 2], "kind": ["a", "b"], "y": [3.5, 4]}, ["p", "q"]))
    assert table.values.tolist() == [[1, 3.5], [2, 4]]
    assert (table.columns, table.labels) == (("x", "y"), ("p", "q"))
    assert table.text == {"kind": ("a", "b")}


def test_numbers_with_a_stray_word_are_not_set_aside():
    with pytest.raises(ValueError, match="'oops' at row 1, column 2"):
        as_table(pd.DataFrame({"x": [1, 2], "y": [3, 4], "z": [5, "oops"]}))
