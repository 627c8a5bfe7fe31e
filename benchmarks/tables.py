"""`read_table` against `pandas.read_csv` on 10,000 × 100: `python -m benchmarks.tables`."""

import io
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from benchmarks.timing import best_times, milliseconds, print_header, print_row, verdict
from dimredlib.tables import read_table

TARGET = 8
ROWS, COLUMNS = 10_000, 100

# Title: the share of empty cells, the start of each name, and how the file is written and read.
CASES: dict[str, tuple[float, str, dict[str, Any]]] = {
    "Plain": (0, "x", {}),
    "1% of the cells empty": (0.01, "x", {}),
    "Semicolons and decimal commas": (0, "x", {"sep": ";", "decimal": ","}),
    "Japanese names in Shift_JIS": (0, "品目", {"encoding": "cp932"}),
}


def main() -> None:
    pandas = import_module("pandas")
    rng = np.random.default_rng(0)
    columns = ["Case", "read_table", "pandas.read_csv", "Ratio", f"Within {TARGET}×"]
    print_header("Reading 10,000 × 100", columns)
    for title, (empty, name, options) in CASES.items():
        values = rng.normal(50, 20, (ROWS, COLUMNS)).round(4)
        values[rng.random(values.shape) < empty] = np.nan
        file = io.BytesIO()
        frame = pandas.DataFrame(values, columns=[f"{name}{j}" for j in range(COLUMNS)])
        frame.to_csv(file, index=False, **options)
        data = file.getvalue()
        if not np.array_equal(read_table(data).values, values, equal_nan=True):
            raise SystemExit(f"{title}: the numbers were misread.")

        def rival(data: bytes = data, options: dict[str, Any] = options) -> object:
            return pandas.read_csv(io.BytesIO(data), **options)

        ours, theirs = best_times(partial(read_table, data), rival, budget=3, rounds=3)
        times = milliseconds(ours), milliseconds(theirs)
        print_row(title, *times, f"{ours / theirs:.1f}×", verdict(ours <= TARGET * theirs))


if __name__ == "__main__":
    main()
