"""What the demos of Section 3.4 have in common: their tables, and words for their components."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from dimredlib import datasets
from dimredlib.demos.sources import as_table
from dimredlib.i18n import _, language
from dimredlib.live import percent
from dimredlib.methods.centering import centered_columns
from dimredlib.methods.inputs import Indices, Vector
from dimredlib.table import Table

NOISE = 1e-20  # a smaller share of the variance is only rounding


def chosen_table(dataset: str, own: Table) -> Table:
    """The table that a menu names. Spending is on a log scale."""
    return own if dataset == "own" else _bundled(dataset, language())


@cache
def _bundled(dataset: str, language: str) -> Table:
    table: Table = getattr(datasets, dataset)()
    return replace(table, values=np.log1p(table.values)) if dataset == "groceries" else table


def varying_table(data: Any) -> Table:
    """A caller's table, which must have some variance to explain."""
    table = as_table(data)
    mean, Xc, norms = centered_columns(table.values)
    if not norms.any():
        raise ValueError(_("The data have no variance: all rows are the same, up to rounding."))
    return table


def largest(values: Vector, count: int) -> Indices:
    """Where the entries of greatest size are, greatest first. Near ties keep their order."""
    size = np.abs(values)
    return np.argsort(-np.round(size / (size.max() or 1), 9), kind="stable")[:count]


def component_name(index: int) -> str:
    """PC1 for index 0."""
    return f"PC{index + 1}"


def careful_percent(share: float, rest: float | None = None) -> str:
    """A share that reads 0% or 100% only if it is. `rest` is 1 − share, if known more exactly."""
    nearest = min(share, 1 - share if rest is None else rest)
    if nearest <= NOISE:
        return percent(round(share), 0)
    if nearest < 5e-5:
        return "<0.01%" if share < 0.5 else ">99.99%"
    return percent(share, 2 if nearest < 1e-3 else 1)
