"""What the reader takes away: CSV files for Excel, and the Python that repeats the analysis."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from dimredlib.demos.own_data_demo.selection import Selection
from dimredlib.i18n import _

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not take a CSV file for UTF-8.
FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(head: Sequence[str], names: Sequence[str], rows: Iterable[Sequence[float]]) -> str:
    """A table whose rows each begin with a name."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(inert, head))
    writer.writerows([inert(name), *row] for name, row in zip(names, rows, strict=True))
    return BYTE_ORDER_MARK + file.getvalue()


def inert(name: str) -> str:
    """A name that a spreadsheet will not evaluate."""
    start = unicodedata.normalize("NFKC", name).lstrip()
    return "'" + name if start.startswith(FORMULA_STARTS) else name


def python_code(demo: Selection, k: int, standardize: bool, clusters: int, restarts: int) -> str:
    """A script that gives the page's numbers."""
    lines = ["import numpy as np", "", "import dimredlib as dr", "", *loading(demo)]
    for axis, positions in enumerate((demo.rows_out, demo.columns_out)):
        if positions:
            lines.append(f"X = np.delete(X, {index_expression(positions)}, axis={axis})")
    if len(demo.selected.incomplete_rows):
        complete = (
            ":, ~np.isnan(X).any(axis=0)" if demo.drop_columns else "~np.isnan(X).any(axis=1)"
        )
        lines.append(f"X = X[{complete}]")
    lines += [
        f"fit = dr.pca(X, k={k}, standardize={standardize})",
        "scores = fit.transform(X)",
        "loadings = fit.loadings.T",
        f"clusters = dr.kmeans(scores, {clusters}, restarts={restarts}).labels + 1",
        "distances = dr.mahalanobis(scores, scores)",
        "errors = np.linalg.norm((X - fit.inverse_transform(scores)) / fit.scale, axis=1)",
        "print(fit.variance_ratio.round(3))",
    ]
    return "\n".join(lines) + "\n"


def loading(demo: Selection) -> list[str]:
    """The lines that put the table's numbers in X."""
    if demo.source == "own":
        return ["# " + _("data is what you gave to own_data."), "X = np.asarray(data, float)"]
    if demo.source != "file" or demo.file is None:
        return [f"X = dr.datasets.{demo.source}().values"]
    options = demo.corrections()
    given = "".join(f", {name}={value!r}" for name, value in options.items() if value is not None)
    reminder = [] if demo.file.name else ["# " + _("First save the pasted cells as pasted.txt.")]
    return [*reminder, f"X = dr.read_table({demo.file.name or 'pasted.txt'!r}{given}).values"]


def index_expression(positions: Sequence[int]) -> str:
    """Positions as Python, with long runs as ranges: [0, 2, *range(5, 90)]."""
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(set(positions))), lambda p: p[1] - p[0]):
        run = [position for _index, position in pairs]
        parts += [f"*range({run[0]}, {run[-1] + 1})"] if len(run) > 4 else list(map(str, run))
    return f"[{', '.join(parts)}]"
