"""Seeded random tables, saved in random styles or damaged at random."""

import csv
import io

import numpy as np
import pytest

from dimredlib import read_table

FULL_WIDTH = str.maketrans("0123456789.,-", "０１２３４５６７８９．，－")
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 20))]


def saved(rng):
    """A random matrix, and a file that holds it."""
    n, d = rng.integers(3, 9), rng.integers(2, 6)
    values = (rng.standard_normal((n, d)) * 10.0 ** rng.integers(0, 7, d)).round(2)
    values[rng.integers(n), rng.integers(d)] = np.nan
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"])
    japanese = encoding != "cp1252"
    decimal, thousands = rng.choice([(".", ""), (".", ","), (",", ""), (",", "."), (",", " ")])
    negative = rng.choice(["-{}", "({})", "{}-"] + ["▲{}", "△ {}", "−{}"] * japanese)
    missing, suffix = rng.choice(["", "NA", "-", "n/a", "..."]), rng.choice(["", "", "%"])
    wide = FULL_WIDTH if japanese and rng.random() < 0.2 else {}

    def cell(value):
        if np.isnan(value):
            return missing
        digits = f"{abs(value):,.2f}".translate({ord(","): thousands, ord("."): decimal}) + suffix
        return (negative.format(digits) if value < 0 else digits).translate(wide)

    name = "北海道の町" if japanese else "Zürich, Süd"
    rows = [[f"{name} {i}", *map(cell, row)] for i, row in enumerate(values)]
    header = [["name", *(f"size {j}" for j in range(d))], ["", *["kg"] * d]][: rng.integers(3)]
    titles = [["Table 1; sizes, by town"], []][: rng.integers(3)]
    notes = [[], ["Source: a survey, 2024"]][rng.integers(3) :]
    writer = csv.writer(
        file := io.StringIO(),
        delimiter=str(rng.choice(list(",;\t"))),
        lineterminator=str(rng.choice(["\n", "\r\n", "\r"])),
        quoting=int(rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
    )
    writer.writerows(titles + header + rows + notes)
    return values, file.getvalue().encode(encoding)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_style_gives_the_same_numbers(seed):
    rng = np.random.default_rng(seed)
    for _file in range(300):
        values, data = saved(rng)
        np.testing.assert_array_equal(read_table(data).values, values, err_msg=repr(data))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_file_gives_a_sound_table_or_a_sentence(seed):
    rng = np.random.default_rng(seed)
    for _file in range(300):
        data = bytearray(saved(rng)[1])
        for _edit in range(rng.integers(1, 12)):
            at = rng.integers(len(data) + 1)
            data[at : at + rng.integers(30)] = rng.choice(list(b'\n,;\t" 1.-a\x00\x81'), 2).tolist()
        try:
            table = read_table(data, header=[None, None, 0, 1, 2][rng.integers(5)])
        except ValueError as refusal:
            assert str(refusal)[0].isupper() and str(refusal).endswith("."), data
            continue
        assert table.values.size and not np.isinf(table.values).any()
        assert len({*table.columns, *table.text}) == len(table.columns) + len(table.text)
        assert len(set(table.labels)) == len(table)
