"""Encodings, workbooks, limits and files that are not tables."""

import io
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pytest

from dimredlib import read_table

ROWS = [["city", "rain", "sun"], ["Oslo", 1.234, 12], ["Lima", 2.345, 40]]


def workbook(rows=ROWS, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def repacked(data, old, new):
    """A workbook with some of its XML replaced."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
        source = zipfile.ZipFile(io.BytesIO(data))
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        (encoding, ("都道府県", "髙橋①", "青森県"))
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp932")
    ]
    + [("cp1252", ("Größe", "Zürich", "Orléans"))],
)
def test_encodings(encoding, names, tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes("{},a,b\r\n{},1,2\r\n{},3,5\r\n".format(*names).encode(encoding))
    table = read_table(path)
    assert table.text == {names[0]: names[1:]} and table.values.tolist() == [[1, 2], [3, 5]]
    assert any("set the encoding" in note for note in table.notes) == encoding.startswith("cp")


def test_bytes_that_are_text_in_two_encodings_get_a_note_and_can_be_settled():
    data = "ﾅﾏｴ,ﾀｶｻ,ｵﾓｻ\nｱｷ,1,2\nｲﾄ,3,5\n".encode("cp932")
    assert "set the encoding" in read_table(data).notes[0]
    table = read_table(data, encoding="cp932")
    assert table.columns == ("ﾀｶｻ", "ｵﾓｻ") and table.labels == ("ｱｷ", "ｲﾄ")
    assert not any("encoding" in note for note in table.notes)
    assert read_table("a,b\n1,2".encode("utf-8-sig"), encoding="utf-8").columns == ("a", "b")
    for wrong in ("utf-8", "no such encoding"):
        with pytest.raises(ValueError, match=f"cannot be read as '{wrong}'"):
            read_table(data, encoding=wrong)


@pytest.mark.parametrize(
    ("text", "decimal", "values"),
    [
        ("x\n1,5\n2,25\n3,75\n", None, [[1.5], [2.25], [3.75]]),
        ("Heights, 2024\n\ncm\n-1,5\n2\nNA\n1.204,5\n", None, [[-1.5], [2], [np.nan], [1204.5]]),
        ("x\n12,5%\n7,25%\n", None, [[12.5], [7.25]]),
        ("x\n987\n1,234\n1,234,567\n", None, [[987], [1234], [1234567]]),
        ("1,05\n2,25\n", None, [[1.05], [2.25]]),
        ("1,5\n2,25\n", ",", [[1.5], [2.25]]),
        ("1,5\n2,25\n", None, [[1, 5], [2, 25]]),
        ("x,y\n1,5\n2,05\n", None, [[1, 5], [2, 5]]),
        ("# x y\n1,5\n2,25\n", None, [[1, 5], [2, 25]]),
        ("Title\n\n1,5\n2,25\n", None, [[1, 5], [2, 25]]),
        ("Title\n1,5\n2,25\n", ".", [[1, 5], [2, 25]]),
        ("Title\n1,5\n2,-25\n", None, [[1, 5], [2, -25]]),
    ],
)
def test_commas_in_a_single_column_are_not_separators(text, decimal, values):
    np.testing.assert_array_equal(read_table(text.encode(), decimal=decimal).values, values)


def test_a_space_in_one_cell_does_not_split_a_single_column():
    table = read_table(b"length\n2.25\nabout 1.5\n3.75\n10.5\n")
    np.testing.assert_array_equal(table.values, np.c_[[2.25, np.nan, 3.75, 10.5]])
    assert "A3 (about 1.5)" in table.notes[0]


def test_a_single_column_that_may_hold_thousands_is_ambiguous():
    with pytest.raises(ValueError, match="A2 holds 1,234"):
        read_table(b"x\n1,234\n2,345\n")


def test_a_workbooks_numbers_are_never_ambiguous():
    assert read_table(workbook()).values.tolist() == [[1.234, 12], [2.345, 40]]
    typed = [["a", "b"], [1.234, "0,5"], [2.5, "1.234"]]
    assert read_table(workbook(typed)).values.tolist() == [[1.234, 0.5], [2.5, 1234]]


def test_percent_formats_and_dates():
    def edit(sheet):
        sheet["B2"].number_format, sheet["B3"].number_format = "0%", "0.0%"
        sheet["C2"].number_format = sheet["C3"].number_format = '0"%"'

    rows = [["day", "share", "typed"], [date(2024, 1, 5), 0.07, 7], [datetime(2024, 1, 6, 9), 1, 8]]
    table = read_table(workbook(rows, edit))
    assert table.values.tolist() == [[7, 7], [100, 8]]
    assert table.labels == ("2024-01-05", "2024-01-06 09:00:00")


def test_merged_cells():
    def edit(sheet):
        for cells in ("A1:A2", "B1:C1", "D1:E1", "A3:A4"):
            sheet.merge_cells(cells)

    rows = [["land", "Men", None, "Women"], [None, "cm", "kg", "cm", "kg"]]
    rows += [["Peru", 1, 2, 3, 4], [None, 5, 6, 7, 9]]
    table = read_table(workbook(rows, edit))
    assert table.columns == ("Men cm", "Men kg", "Women cm", "Women kg")
    assert table.text == {"land": ("Peru", "Peru")}


def test_formulas_with_and_without_results():
    data = workbook([*ROWS, ["Kobe", 3.5, "=C2+C3"]])
    table = read_table(data)
    assert np.isnan(table.values[2, 1]) and "as in C4" in table.notes[0]
    table = read_table(repacked(repacked(data, b"<v></v>", b"<v />"), b"<v />", b"<v>52</v>"))
    assert table.values[2, 1] == 52 and not any("Formulas" in note for note in table.notes)


def test_sheets():
    def edit(sheet):
        sheet.title = "Weather"
        sheet.parent.create_sheet("Cover", 0).append(["Edition", 2024])
        other = sheet.parent.create_sheet("Other")
        for row in (["a", "b"], [5, 6], [7, 9]):
            other.append(row)

    data = workbook(edit=edit)
    assert "only “Weather”" in read_table(data).notes[0]
    assert (
        read_table(data, sheet="Other").columns == read_table(data, sheet=3).columns == ("a", "b")
    )
    with pytest.raises(ValueError, match="Cover, Weather, Other"):
        read_table(data, sheet=0)
    with pytest.raises(ValueError, match="sheets"):
        read_table(b"1,2", sheet="Other")


def test_a_wrong_declared_size_loses_nothing():
    assert read_table(repacked(workbook(), b'ref="A1:C3"', b'ref="A1:A1"')).shape == (2, 2)


def far_cells(sheet):
    for row in range(4, 400):
        sheet.cell(row, 16384, 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1" * 25_000_001, "25 MB"),
        (lambda: (b"1," * 999 + b"1\n") * 5001, "5 million"),
        (lambda: b"a," * 9999 + b"a\n" + b"1,2\n" * 600, "5 million"),
        (
            lambda: repacked(workbook(), b"<sheetData>", b"<sheetData>" + b" " * 26_000_000),
            "Unpacked",
        ),
        (lambda: workbook(edit=far_cells), "5 million"),
        (lambda: b"", "empty"),
        (lambda: b"\n \n", "No column of numbers"),
        (lambda: b"a,b\n", "No column of numbers"),
        (lambda: b"a,b\nc,d\n", "No column of numbers"),
        (lambda: workbook([]), "No column of numbers"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), r"old \.xls"),
        (lambda: workbook()[:900], "damaged"),
        (lambda: repacked(workbook(), b"</row>", b"</wor>"), "damaged"),
        (lambda: np.random.default_rng(0).bytes(5000), "not a CSV"),
        (lambda: "no-such-file.csv", "cannot be opened"),
        (lambda: [[1, 2]], "not from list"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(make())


def test_progress_rises_to_one():
    shares = []
    read_table(b"a,b,c\n" + b"1,2,4\n" * 3000, progress=shares.append)
    assert len(shares) > 4 and shares == sorted(shares) and shares[0] > 0 and shares[-1] == 1
