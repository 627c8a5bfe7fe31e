"""Titles, headers, notes and totals, in small files shaped like those of statistics offices."""

import numpy as np
import pytest

from dimredlib import read_table

HEADER = "city,rain,sun,wind\n"
BODY = "Oslo,7.5,12,3\nLima,0.5,40,-2\nKobe,9.25,31,8\n"
VALUES = [[7.5, 12, 3], [0.5, 40, -2], [9.25, 31, 8]]


def read(text, **options):
    return read_table(text.encode(), **options)


def noted(table, words):
    return any(words in note for note in table.notes)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Weather\n\n" + HEADER + BODY, "titles: 1 (Weather)"),
        ("Weather,,,\n,,,\n" + HEADER + BODY, "titles: 1"),
        ("Weather in three cities, 2024\n" + HEADER + BODY, "Rows 1 to 2"),
        ("# rain, sun, wind\n# made in May\n" + HEADER + BODY, "titles: 1"),
        ("Year,2024\nStations,3\n\n" + HEADER + BODY, "titles: 1 (Year), 2"),
        ("ID,A01,A02,A03\n" + HEADER + BODY, "Rows 1 to 2"),
        (HEADER + ",-,-,-\n" + BODY, "Rows 1 to 2"),
        (HEADER + "\n" + BODY.replace("\n", "\n\n"), "city"),
        (HEADER + BODY + "\nSource: the weather office\n", "6 (Source"),
        (HEADER + BODY + "Source: the office, 2024\n", "5 (Source"),
        (
            HEADER + BODY + "Figures are rounded, provisional, and may change, sorry, all\n",
            "5 (Fig",
        ),
        (HEADER + BODY + "注）速報値,,,\n", "5 (注"),
        (HEADER + BODY + "\nStations,3,,\n", "6 (Stations"),
        (HEADER + BODY + "Total,17.25,83,9\nMean,5.75,27.7,3\n", "averages: 5 (Total), 6 (Mean)"),
        (HEADER + BODY + "合　計,17.25,83,9\n\n資料：気象台\n", "averages: 5"),
        (HEADER + BODY.replace("Lima", HEADER + "Lima"), "repeated headers: 3"),
        (HEADER + BODY.replace("Lima", "South America\nLima"), "3 (South America)"),
        (HEADER + BODY + "\nland,area,people\nPeru,12,34\n", "start at row 6"),
        ((HEADER + BODY).replace("\n", ",\n"), "city"),
        (HEADER + BODY.replace("\n", ",\n"), "city"),
        ("\n\n," + (HEADER + BODY).replace("\n", "\n,"), "city"),
        ("sep=|\n" + (HEADER + BODY).replace(",", "|"), "city"),
        ((HEADER + BODY).replace(",", "   "), "city"),
    ],
)
def test_what_surrounds_a_table_changes_nothing_and_is_noted(text, note):
    table = read(text)
    assert table.values.tolist() == VALUES
    assert (table.columns, table.labels) == (("rain", "sun", "wind"), ("Oslo", "Lima", "Kobe"))
    assert noted(table, note), table.notes


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Country,2019,2020,2021", ("2019", "2020", "2021")),
        ("Country,2020,2010,1995", ("2020", "2010", "1995")),
        ("Country,area,2019,2020", ("area", "2019", "2020")),
        (",400,450,700", ("400", "450", "700")),
        ("sample,400.5,401.7,403", ("400.5", "401.7", "403")),
        ("name,x,Na,y", ("x", "Na", "y")),
        ("name,a,a,", ("a", "a (C)", "Column D")),
        ("name,a,a,a (C)", ("a", "a (C)′", "a (C)")),
        ('name,"rain\nfall",sun,wind', ("rain fall", "sun", "wind")),
        ("city,rain,sun,wind\n,mm,h,m/s", ("rain mm", "sun h", "wind m/s")),
        ("city,Rain,,Sun\n,2019,2020,2020", ("Rain 2019", "Rain 2020", "Sun 2020")),
        (",Men,,Women\ncity,height,weight,height", ("Men height", "weight", "Women height")),
    ],
)
def test_column_names(header, columns):
    table = read(f"{header}\n{BODY}")
    assert (table.columns, table.values.tolist()) == (columns, VALUES)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (BODY, VALUES),
        ("Weather\n" + BODY, VALUES),
        ("1,2,3\n4,1,5\n2,7,9", [[1, 2, 3], [4, 1, 5], [2, 7, 9]]),
        ("1,NA,3\n4,1,5", [[1, np.nan, 3], [4, 1, 5]]),
        ("Ada,1815,1852\nEmmy,1882,1935", [[1815, 1852], [1882, 1935]]),
        ("1.0e+00 2.5e+00\n3.0e+00 4.0e+00", [[1, 2.5], [3, 4]]),
        ("1,5;2,5\n3,5;4,5", [[1.5, 2.5], [3.5, 4.5]]),
        ("5\n6\n8", [[5], [6], [8]]),
    ],
)
def test_without_a_header_the_first_row_is_a_sample(text, values):
    table = read(text)
    np.testing.assert_array_equal(table.values, values)
    assert noted(table, "No row of column names")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a,b\n2000,1900\n2500,3000\n7,8", [[2000, 1900], [2500, 3000], [7, 8]]),
        ("Country,2019,2020\nJapan,2001,1950\nPeru,1990,1903", [[2001, 1950], [1990, 1903]]),
        ("name,born\nAda,1815\nEmmy,1882\nCy,unknown\nAl,1912", [[1815], [1882], [np.nan], [1912]]),
        ("n,a,b\np,1,2\nq,no data,no data\nr,3,5", [[1, 2], [np.nan, np.nan], [3, 5]]),
        ("n,a,b\np,NA,NA\nq,1,2\nr,-,-", [[np.nan, np.nan], [1, 2], [np.nan, np.nan]]),
        ("n,a,b\np,1,2\nq,,\nr,3,5", [[1, 2], [np.nan, np.nan], [3, 5]]),
        ("n,a,b\np,1,2\nq,4\nr,3,5", [[1, 2], [4, np.nan], [3, 5]]),
        ("a,b\n1,2\n3,4\n5,", [[1, 2], [3, 4], [5, np.nan]]),
        ("a,b\n1,2\n,\n3,4", [[1, 2], [3, 4]]),
        ("n,a,b\n#1,1,2\n*p,3,4\nNote: q,5,7", [[1, 2], [3, 4], [5, 7]]),
        ("n,a\np,1\nq,2\nSource: a survey, 2024", [[1], [2]]),
        ("n,a\nGood,1\nAverage,2\nPoor,4", [[1], [2], [4]]),
        (",0,1\n0,5.5,6\n1,7,8.5\n2,1,0", [[5.5, 6], [7, 8.5], [1, 0]]),
        ("0,1,2\n5.5,6.1,1.5\n7.2,8.5,0.5", [[5.5, 6.1, 1.5], [7.2, 8.5, 0.5]]),
        ('"a"\t"b"\n"p"\t1\t2\n"q"\t3\t5', [[1, 2], [3, 5]]),
        ("code,a,b\n01100,1,2\n13101,3,5", [[1, 2], [3, 5]]),
        ("date,a\n20240105,1\n20240106,3", [[1], [3]]),
        ("a,b,tags\n1,2,x;y\n3,5,u;v", [[1, 2], [3, 5]]),
    ],
)
def test_samples_are_neither_lost_nor_invented(text, values):
    np.testing.assert_array_equal(read(text).values, values)


def test_a_column_that_is_nearly_empty_counts():
    rows = [f"{i},{i * i % 17},{'2.5' if i == 4321 else ''}" for i in range(6000)]
    table = read("a,b,c\n" + "\n".join(rows))
    assert table.columns == ("a", "b", "c") and np.nansum(table.values[:, 2]) == 2.5


@pytest.mark.parametrize(
    ("text", "cell"),
    [(HEADER + BODY.replace("Lima", "Lima, Peru"), "E3"), ("city,people\np,1,234\nq,2,345", "C2")],
)
def test_a_row_whose_numbers_are_shifted_is_refused(text, cell):
    with pytest.raises(ValueError, match=f"Cell {cell} lies beyond"):
        read(text)


def test_a_stray_quotation_mark_swallows_no_rows():
    for closing in ("Kobe", '"Kobe"'):
        with pytest.raises(ValueError, match="Row 3 has a quotation mark"):
            read(HEADER + BODY.replace("Lima", '"Lima').replace("Kobe", closing))


def test_the_header_can_be_set():
    text = "1,2\n3,4\n5,7\n"
    assert read(text, header=1).columns == ("1", "2")
    assert read(text, header=2).values.tolist() == [[5, 7]]
    assert read("a,2019,2020\nb,1,2", header=0).values.tolist() == [[2019, 2020], [1, 2]]
    for header in (9, -1, 1.5, True):
        with pytest.raises(ValueError, match="header"):
            read(text, header=header)


def test_codes_above_names():
    text = (
        "SURVEY-C,2021-2023年,City,LA03,LB01\r\n地域コード,都道府県,市,人員,01　穀類\r\n"
        "R00000,全国,全国,2.5,800\r\nR01100,北海道,札幌市,2.25,700\r\nR02201,青森県,青森市,3,650\r\n"
    )
    table = read_table(text.encode("cp932"))
    assert table.values.tolist() == [[2.5, 800], [2.25, 700], [3, 650]]
    assert (table.columns, table.labels) == (("人員", "01　穀類"), ("全国", "北海道", "青森県"))
    assert list(table.text) == ["地域コード", "都道府県", "市"]


def test_a_row_of_years_inside_the_header_is_no_sample():
    text = (
        "SURVEY-E,Prefecture,A1101,A4103\n,年度,2022,2021\n地域コード,都道府県,総人口,出生率\n"
        "R00000,全国,9000,1.30\nR01000,北海道,500,1.20\n"
    )
    table = read_table(text.encode("cp932"))
    assert (table.columns, table.values.tolist()) == (
        ("総人口", "出生率"),
        [[9000, 1.3], [500, 1.2]],
    )


def test_rows_that_two_columns_name_with_clock_times_and_repeated_names():
    text = (
        "SURVEY-D,Prefecture,MB07,MG20,MH01\n男女の別,都道府県,その他,その他,起床\n"
        "1_男,北海道,7.5,15,6:33\n1_男,青森県,4.5,12,6:17\n2_女,北海道,8.5,19,6:33\n"
    )
    table = read(text.replace(",", "\t"))
    assert table.labels == ("1_男 北海道", "1_男 青森県", "2_女 北海道")
    assert table.columns == ("MB07 その他", "MG20 その他") and noted(table, "起床")


def test_a_weather_download_with_four_header_rows():
    text = (
        "ダウンロードした時刻：2023/10/20 10:42:41\r\n\r\n,東京,東京,東京,東京,東京\r\n"
        "年月日,気温,気温,積雪,積雪,風速\r\n,,,,時分,風向\r\n,,品質情報,,,\r\n"
        "2013/10/20,15.5,8,0,,北\r\n2013/10/21,18.5,8,0,,東北東\r\n"
    )
    table = read_table(text.encode("cp932"))
    assert table.columns == ("気温", "気温 品質情報", "積雪")
    assert table.values.tolist() == [[15.5, 8, 0], [18.5, 8, 0]]
    assert table.labels == ("2013/10/20", "2013/10/21") and noted(table, "empty: 積雪 時分")


def test_runs_of_empty_cells_and_a_semicolon_in_a_cell_shift_nothing():
    gaps = read("a,b,c,d,e,f\n1,2,3,4,5,7\n,,,,,6\n8,,,,9,\n2,1,3,4,5,7").values
    np.testing.assert_array_equal(
        np.nan_to_num(gaps[1:3]), [[0, 0, 0, 0, 0, 6], [8, 0, 0, 0, 9, 0]]
    )
    np.testing.assert_array_equal(
        read("a,b\n1,2\n3;4,5\n6,8").values, [[1, 2], [np.nan, 5], [6, 8]]
    )


def test_a_header_as_numpy_writes_it():
    assert read("# x y z\n1.0 2.0 3.5\n4.0 1.0 2.0\n").columns == ("x", "y", "z")


def test_a_last_row_of_sums_without_a_name_is_pointed_out():
    assert noted(read(HEADER + BODY + ",17.25,83,9\n"), "Row 5 was kept, but it is the sum")
    assert not noted(read(HEADER + BODY + ",17.25,83,8\n"), "sum")


@pytest.mark.parametrize(
    "cells",
    ["absent,absent,absent", "欠席,欠席,欠席", "<0.1,<0.1,>9", "1.5 p,: c,2.5*", "3[1],≤2,-"],
)
def test_a_first_or_last_sample_without_usable_numbers_stays_a_sample(cells):
    table = read(f"{HEADER}Rome,{cells}\n{BODY * 2}Bern,{cells}\n")
    assert table.columns == ("rain", "sun", "wind")
    np.testing.assert_array_equal(table.values, [[np.nan] * 3, *VALUES * 2, [np.nan] * 3])


@pytest.mark.parametrize(
    "names", ["Mean SD", "Average Min Max N", "平均点", "平均 標準偏差 最大 最小", "Total Variance"]
)
def test_statistics_below_the_samples_are_left_out(names):
    table = read(HEADER + BODY + "".join(f"{name},1,2,4\n" for name in names.split()))
    assert table.values.tolist() == VALUES and noted(table, "left out as totals")


@pytest.mark.parametrize("below", ["", "Mean,1,2,4\n"])
def test_a_student_called_max_is_a_sample(below):
    assert read(HEADER + BODY.replace("Kobe", "Max") + below).values.tolist() == VALUES


def test_the_whole_above_its_parts_is_pointed_out():
    assert noted(read(HEADER + "World,20,90,10\n" + BODY), "look like totals or averages: 2")


def test_numbered_columns_under_any_corner():
    assert read("wine,400,410,420\n" + BODY).values.tolist() == VALUES
    assert read("student,1,2,3,4\nAnn,5,3,4,4\nBob,2,3,1,5").labels == ("Ann", "Bob")
    assert read("Ann,2,3,4\nBob,2,3,1").labels == ("Ann", "Bob")
