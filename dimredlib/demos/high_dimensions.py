"""What the demos of Section 3.8 and Appendix B share: their points and their dimensions."""

from typing import Any

import numpy as np

from dimredlib.demos.sources import as_table, drawn_rows
from dimredlib.i18n import _
from dimredlib.methods.inputs import Matrix
from dimredlib.table import Table

MOST_POINTS = 200
MOST_COLUMNS = 10_000

_DECADE = (10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30, 33, 36, 40, 45, 50, 55, 60, 65, 70,
           80, 90)  # fmt: skip
ROUND_DIMENSIONS = (*range(1, 10), *(m * 10**p for p in range(3) for m in _DECADE))


def distinct_points(data: Any) -> Table:
    """The caller's rows without repeats, thinned evenly to the most that a demo compares."""
    table = as_table(data)
    if (d := table.values.shape[1]) > MOST_COLUMNS:
        sentence = _("This demo takes at most {most} columns, but the data have {d}.")
        raise ValueError(sentence.format(most=MOST_COLUMNS, d=d))
    rows = np.sort(np.unique(table.values, axis=0, return_index=True)[1])
    if len(rows) < 2:
        raise ValueError(_("All the rows are the same, so there is no distance to keep."))
    rows = rows[drawn_rows(len(rows), MOST_POINTS)]
    return Table(table.values[rows], table.columns, tuple(table.labels[i] for i in rows))


def near_the_origin(X: Matrix) -> Matrix:
    """X shifted and rescaled, which changes no ratio of distances and keeps squares in range."""
    shifted = X - X[0]
    scaled: Matrix = shifted / np.abs(shifted).max()
    return scaled
