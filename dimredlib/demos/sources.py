"""Where a demo's data come from: the book's sets, the textbook's examples, or the caller."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dimredlib import datasets
from dimredlib.i18n import N_, _
from dimredlib.live import Choice, Demo
from dimredlib.live.text import subscript
from dimredlib.methods.inputs import Indices, Matrix, as_matrix, require_squares
from dimredlib.methods.whitening import whitening
from dimredlib.table import Table

EXAMPLE_3_6 = ((1, 4), (2, 3), (3, 5), (4, 7), (5, 6))


def dataset_menu(choices: Mapping[str, str], bar: bool = True) -> Choice:
    """A menu of data sets. The caller's data, if any, come first, under the id "own"."""

    def menu(demo: Demo) -> dict[str, str]:
        own = {} if demo.data is None else {"own": _("Your data")}
        return own | {key: _(label) for key, label in choices.items()}

    return Choice(N_("Data"), menu, bar=bar)


def penguin_columns(*indices: int) -> Table:
    """Some of the penguins' bill length (0), bill depth (1), flipper length (2) and mass (3)."""
    birds = datasets.penguins()
    return Table(birds.values[:, indices], tuple(birds.columns[j] for j in indices), birds.labels)


def bills_and_flippers() -> Table:
    """The penguins' bill length and flipper length: a tilted cloud with one unit."""
    return penguin_columns(0, 2)


def two_columns(dataset: str, own: Table, example: Any = EXAMPLE_3_6) -> Table:
    """The table that a menu names: the caller's, the penguins' or the example's points."""
    if dataset == "own":
        return own
    return bills_and_flippers() if dataset == "penguins" else unnamed(example)


def round_cloud(n: int, d: int) -> Matrix:
    """Gaussian points, whitened so that their covariance matrix is exactly the identity."""
    noise = np.random.default_rng(5).standard_normal((n, d))
    return whitening(noise).transform(noise)


def as_table(
    data: Any, columns: int | None = None, least: tuple[int, int] = (2, 2), missing: bool = False
) -> Table:
    """A checked copy of an array, data frame or Table, with names for its rows and columns.

    It must have exactly `columns` columns if that is given, and at `least` (rows, columns).
    """
    text: dict[str, tuple[str, ...]] = {}
    if hasattr(data, "select_dtypes"):  # a pandas frame, whose words (species, say) are not data
        for name, column in data.select_dtypes(exclude=["number", "bool"]).items():
            if not column.astype(str).str.fullmatch(r"[-+\d.,e ]*\d").any():
                text[str(name)], data = tuple(map(str, column)), data.drop(columns=name)
    values = as_matrix(data, "data", missing=missing).copy()
    require_squares(np.nan_to_num(values), "data")
    n, d = values.shape
    if columns is not None and d != columns:
        sentence = _("This demo shows {columns} columns, but the data have {d}. Choose {columns}.")
        raise ValueError(sentence.format(columns=columns, d=d))
    if n < least[0] or d < least[1]:
        sentence = _("This demo needs at least {rows} × {columns} numbers; the data are {n} × {d}.")
        raise ValueError(sentence.format(rows=least[0], columns=least[1], n=n, d=d))
    if isinstance(data, Table):
        return Table(values, data.columns, data.labels, data.text, data.notes)
    if hasattr(data, "columns") and hasattr(data, "index"):
        return Table(values, tuple(map(str, data.columns)), tuple(map(str, data.index)), text)
    return unnamed(values)


def unnamed(values: Any) -> Table:
    """A table with columns x₁, x₂, … and numbered rows."""
    n, d = np.shape(values)
    columns = tuple("x" + subscript(j) for j in range(1, d + 1))
    return Table(np.asarray(values, float), columns, tuple(map(str, range(1, n + 1))))


def drawn_rows(n: int, most: int = 600) -> Indices:
    """Which of n rows to draw: all, or an even sample. Computations still use every row."""
    return np.linspace(0, n - 1, min(n, most)).astype(np.intp)
