"""Every way of writing a number gives that number, and nothing else becomes one."""

import numpy as np
import pytest

from dimredlib import read_table


def column(*cells, delimiter="\t", **options):
    """Read some cells as the last column of a small table."""
    rows = [["name", "count", "value"]] + [[f"r{i}", str(7 * i), c] for i, c in enumerate(cells)]
    text = "\n".join(delimiter.join(f'"{cell}"' for cell in row) for row in rows)
    return read_table(text.encode(), **options)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 234,5", 1234.5), ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5), ("1,234,567", 1234567), ("1.234.567", 1234567), ("0,125", 0.125),
        ("12,34,567", 1234567), ("1,5", 1.5), (".5", 0.5), ("5.", 5), ("+5", 5), (" 5 ", 5),
        ("1.5E-3", 0.0015), ("1,5e3", 1500), ("12%", 12), ("12,5 %", 12.5), ("１２％", 12),
        ("１，２３４．５", 1234.5), ("－１２", -12), ("−3.5", -3.5), ("–3.5", -3.5), ("ー3", -3),
        ("▲3.5", -3.5), ("△ 1,234.5", -1234.5), ("(3.5)", -3.5), ("（３）", -3), ("3.5-", -3.5),
        ("$1,234.50", 1234.5), ("-$5", -5), ("$(5)", -5), ("($5)", -5), ("5,50 €", 5.5),
        ("500円", 500), ("(2.5%)", -2.5), ("'12", 12),
    ],
)  # fmt: skip
def test_spellings_of_a_number(cell, value):
    assert column("1", cell, "3").values[:, 1].tolist() == [1, value, 3]


@pytest.mark.parametrize(
    "cell",
    ["10²", "①", "1_000", "inf", "1e999", "<0.1", "12a", "1-2", "--5", "(5", "1,2,3", "12 34"]
    + ["2024-01-05", "6:38", "1/2", "0x10", "▲-3", "about 5"],
)
def test_other_text_is_missing_and_its_cell_is_named(cell):
    table = column("1", cell, "3")
    np.testing.assert_array_equal(table.values[:, 1], [1, np.nan, 3])
    assert any(f"C3 ({cell})" in note for note in table.notes)


@pytest.mark.parametrize("row", [0, 1, 2])
@pytest.mark.parametrize("mark", ["", " ", "NA", "n/a", "NaN", "-", "－", "…", "..", "x", "#N/A"])
def test_marks_for_a_missing_value(mark, row):
    cells, expected = ["1", "2", "3"], [1.0, 2.0, 3.0]
    cells[row], expected[row] = mark, np.nan
    table = column(*cells)
    np.testing.assert_array_equal(table.values[:, 1], expected)
    assert f"the first at C{row + 2}" in table.notes[-1]
    assert not any("not numbers" in note for note in table.notes)


@pytest.mark.parametrize(
    ("cell", "word"),
    [("▲3", "triangle"), ("(3)", "Parentheses"), ("3%", "Percent"), ("$3", "Currency")]
    + [("1,234,567", "Thousands"), ("3,5", "decimal"), ("-9999", "missing value")],
)
def test_a_reinterpretation_is_noted(cell, word):
    assert any(word in note and f"C3 ({cell})" in note for note in column("1", cell, "5").notes)


def test_a_bare_number_among_percentages_is_pointed_out():
    assert any("C3 (0.5)" in note for note in column("12%", "0.5", "7%").notes)


@pytest.mark.parametrize(
    ("delimiter", "cells"),
    [("\t", ["1,234", "2,345"]), (";", ["1,234", "2,345"]), (";", ["1.234", "2.345"])]
    + [("\t", ["1.234", "987"]), (";", ["1,234", "987"])],
)
def test_a_mark_that_could_be_either_is_asked_about(delimiter, cells):
    with pytest.raises(ValueError, match=f"Cell C2 holds {cells[0]}.*decimal mark"):
        column(*cells, delimiter=delimiter)
    mark = cells[0][1]
    other = ".,".replace(mark, "")
    assert column(*cells, delimiter=delimiter, decimal=mark).values[0, 1] == 1.234
    assert column(*cells, delimiter=delimiter, decimal=other).values[0, 1] == 1234


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a;b\n1,234;0,5\n2,345;1", 1.234),
        ("a;b\n1.234;0,5\n2.345;1", 1234),
        ("a;b\n1,234;0.5\n2,345;1", 1234),
        ('a,b\n"1,234",5\n"2,345",1', 1234),
        ("a\tb\n1,234\t5\n987\t1", 1234),
        ("a\tb\n1.234\t5\n2.345\t1", 1.234),
    ],
)
def test_the_rest_of_the_file_settles_the_mark(text, first):
    assert read_table(text.encode()).values[0, 0] == first


def test_late_evidence_still_settles_the_mark():
    assert column(*["1.234"] * 900, "2,5").values[0, 1] == 1234


def test_contradictions_name_both_cells():
    with pytest.raises(ValueError, match="C3.*C2"):
        column("1.5", "2,5")
    with pytest.raises(ValueError, match="C2 has ▲.*C3 has △"):
        column("▲1", "△2")
