"""What the demos of Section 3.4 have in common: their tables, and words for their components."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from dimredlib import datasets
from dimredlib.demos.sources import EXAMPLE_3_6, as_table, drawn_rows, unnamed
from dimredlib.i18n import _, language
from dimredlib.live import Axes, Panel, group, number, percent, shorten
from dimredlib.methods.centering import centered_columns
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.table import Table

MOST_CLASSES = 5  # as many as a one-line legend holds
NOISE = 1e-20  # a smaller share of the variance is only rounding


def chosen_table(dataset: str, own: Table) -> Table:
    """The table that a menu names. Spending is on a log scale."""
    return own if dataset == "own" else _bundled(dataset, language())


@cache
def _bundled(dataset: str, language: str) -> Table:
    if dataset == "example":
        return unnamed(EXAMPLE_3_6)
    table: Table = getattr(datasets, dataset)()
    return replace(table, values=np.log1p(table.values)) if dataset == "groceries" else table


def varying_table(data: Any) -> Table:
    """A caller's table, which must have some variance to explain."""
    table = as_table(data)
    mean, Xc, norms = centered_columns(table.values)
    if not norms.any():
        raise ValueError(_("The data have no variance: all rows are the same, up to rounding."))
    return table


def classes(table: Table) -> dict[str, Indices]:
    """The rows of each class in the first text column; nothing if there are too many classes."""
    texts = np.array(next(iter(table.text.values()), ()))
    names = list(dict.fromkeys(texts.tolist()))
    if len(names) > MOST_CLASSES:
        return {}
    return {name: np.flatnonzero(texts == name) for name in names}


def class_dots(axes: Axes, points: Matrix, rows: Mapping[str, Indices], opacity: float) -> None:
    """The points, with a color and a shape for each class."""
    if not rows:
        axes.dots(points, "point", 2.2, opacity=opacity)
    for index, members in enumerate(rows.values()):
        color, shape = group(index)
        axes.dots(points[members], color, 2 if index else 2.3, shape, opacity=opacity)


def class_legend(panel: Panel, names: Collection[str]) -> None:
    """One line along the top of the panel."""
    room = 316 / max(len(names), 1) - 24
    panel.legend([(shorten(name, room), *group(index)) for index, name in enumerate(names)])


def drawn_table(table: Table, most: int = 400) -> Table:
    """The rows that a scatter plot shows."""
    rows = drawn_rows(len(table), most)
    text = {name: tuple(column[row] for row in rows) for name, column in table.text.items()}
    return Table(table.values[rows], table.columns, tuple(table.labels[row] for row in rows), text)


def largest(values: Vector, count: int) -> Indices:
    """Where the entries of greatest size are, greatest first. Near ties keep their order."""
    size = np.abs(values)
    return np.argsort(-np.round(size / (size.max() or 1), 9), kind="stable")[:count]


def component_name(index: int) -> str:
    """PC1 for index 0."""
    return f"PC{index + 1}"


def row_name(table: Table, row: int) -> str:
    """A row's label; a bare number becomes "Row 7"."""
    label = shorten(table.labels[row], 190)
    return _("Row {number}").format(number=label) if label.isdigit() else label


def measurement(value: float, spread: float) -> str:
    """A value in few digits, and none far below its feature's standard deviation."""
    decimals = max(1 - math.floor(math.log10(spread or 1) + 1e-9), 0)
    if 1e5 <= abs(value) < 1e7:  # too wide for a column when written out
        power = math.floor(math.log10(abs(value)))
        return f"{number(value / 10**power, 4)}e{power}"
    return number(round(value, decimals), 4)


def careful_percent(share: float, rest: float | None = None) -> str:
    """A share that reads 0% or 100% only if it is. `rest` is 1 − share, if known more exactly."""
    nearest = min(share, 1 - share if rest is None else rest)
    if nearest <= NOISE:
        return percent(round(share), 0)
    if nearest < 5e-5:
        return "<0.01%" if share < 0.5 else ">99.99%"
    return percent(share, 2 if nearest < 1e-3 else 1)
