"""Things in a table that would spoil its PCA, each with a remedy one press away."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from dimredlib.demos.own_data_demo.selection import Chosen, button
from dimredlib.i18n import _
from dimredlib.live import Html, percent, tag
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.tables.grid import shorten
from dimredlib.tables.notes import listed

FEWEST_ROWS = 5  # In fewer, patterns are chance.
ROWS_COMPARED, MOST_COLUMNS = 24, 1000
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|no\.?|code|index|zip)|番号|コード|^#|^number)$|[a-z]I[dD]$|[^\x00-\x7f]ID$"
)
WHOLE = re.compile(r"全国|全体|[合総]計|(grand )?total|all|world|national", re.IGNORECASE)


def advice(
    chosen: Chosen, columns: Sequence[str], rows: Sequence[str], standardized: bool
) -> Iterator[Html]:
    """The warnings that apply. `columns` and `rows` name those of the chosen matrix."""
    X = chosen.X

    def leave_out(sentence: str, axis: str, found: list[int], link: Html) -> Html:
        names, places = (rows, chosen.rows) if axis == "rows" else (columns, chosen.columns)
        remedy = button(_("Leave out"), "leave_out", axis, *places[found])
        return box(sentence.format(names=listed([names[i] for i in found], 15)), link, remedy)

    units = section("3-4-choosing-the-dimension", "rem-3-12", _("Section 3.4, Remark 3.12"))
    if found := [j for j, name in enumerate(columns) if looks_like_id(name, X[:, j])]:
        sentence = _(
            "Like an ID, not a measurement: {names}. PCA takes any spread for information."
        )
        yield leave_out(sentence, "columns", found, units)
    if found := total_columns(X):
        sentence = _("Sums of neighboring columns, which count their variance twice: {names}.")
        link = section("d-time-windows", "app-d", _("Appendix D"))
        yield leave_out(sentence, "columns", found, link)
    sums = np.isclose(2 * X, X.sum(axis=0), rtol=1e-3, atol=0).all(axis=1) & (len(X) > 3)
    if found := [i for i, name in enumerate(rows) if sums[i] or WHOLE.fullmatch(name)]:
        sentence = _("Like a summary of the other rows, not a sample: {names}.")
        yield leave_out(sentence, "rows", found, Html())
    variances = X.var(axis=0)
    share = float(variances.max() / (variances.sum() or 1))
    if not standardized and share > (0.9 if len(columns) < 4 else 0.6):
        sentence = _(
            "{name} alone has {share} of the variance, so PC1 is mostly that column. "
            "If the columns have different units, standardize them."
        ).format(name=shorten(columns[int(variances.argmax())]), share=percent(share, 2))
        yield box(sentence, units, button(_("Standardize"), "use_standardized"))


def box(sentence: str, link: Html, remedy: Html) -> Html:
    return tag("div", tag("p", sentence, " ", link), remedy, class_="own-advice")


def section(page: str, label: str, words: str) -> Html:
    """A link into the book. It opens a new tab, since leaving this page would lose the file."""
    return tag("a", words, href=f"{page}.html#{label}", target="_blank", class_="own-section")


def looks_like_id(name: str, values: Vector) -> bool:
    """Whether a column of whole numbers is called an ID, or just counts the rows."""
    if (values != np.round(values)).any() or values.min() == values.max():
        return False
    steps = np.diff(values)
    counts = len(values) >= FEWEST_ROWS and (steps > 0).all() and (steps == 1).mean() > 0.7
    return bool(counts or ID_NAME.search(name))


def total_columns(X: Matrix) -> list[int]:
    """The columns that are sums of a run of their neighbors, up to the rounding of the figures."""
    if len(X) < FEWEST_ROWS or X.shape[1] > MOST_COLUMNS:
        return []
    sample = X[:: max(len(X) // ROWS_COMPARED, 1)]
    forward = list(range(X.shape[1]))
    return sorted({*sums_of_earlier(sample, forward), *sums_of_earlier(sample, forward[::-1])})


def sums_of_earlier(X: Matrix, order: list[int]) -> Iterator[int]:
    """Those columns that add up the last few in `order` that are not themselves sums."""
    parts: list[int] = []
    for j in order:
        column = X[:, [j]]
        errors = np.abs(X[:, parts].cumsum(axis=1) - column).max(axis=0)
        tolerance = min(0.02 * column.std(), 0.002 * np.abs(column).max())
        if (errors[1:] < tolerance).any() and errors[0] >= tolerance:
            yield j
        else:
            parts.insert(0, j)
