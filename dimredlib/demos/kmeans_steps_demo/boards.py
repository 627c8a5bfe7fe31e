"""The data sets on which the reader runs Lloyd's algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dimredlib.demos.clusters import blobs, extent, k_menu
from dimredlib.demos.plane import direction
from dimredlib.demos.sources import drawn_rows, penguin_columns
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.methods.kmeans import lloyd_steps
from dimredlib.table import Table

MOST_CLUSTERS = 6


@dataclass(frozen=True)
class Board:
    """Points, with the k and the starting centers that go with them.

    A state holds a place p as (p − origin) / unit, so that its limits suit data of any size.
    """

    X: Matrix
    k: int
    start: Sequence[Sequence[float]] = ()
    columns: Sequence[str] = ()
    origin: Sequence[float] = (0, 0)
    unit: float = 1

    @property
    def by_hand(self) -> bool:
        """Whether this is one of the textbook's small examples."""
        return bool(self.start)

    @cached_property
    def menu(self) -> dict[str, str]:
        return k_menu(self.X, MOST_CLUSTERS)

    @cached_property
    def ranges(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return extent(self.X, 0.13 if self.by_hand else 0.04)

    @cached_property
    def total(self) -> float:
        """The least J for a single cluster."""
        return float(len(self.X) * (self.X - self.X[0]).var(axis=0).sum())

    @cached_property
    def usual(self) -> float:
        """About as much J as a start on these points has."""
        return next(lloyd_steps(self.X, self.start)).objective if self.by_hand else 0.6 * self.total

    @cached_property
    def drawn(self) -> Indices:
        return drawn_rows(len(self.X), 400)

    def stored(self, places: Matrix) -> Matrix:
        return (places - self.origin) / self.unit

    def placed(self, stored: Matrix) -> Matrix:
        return stored * self.unit + self.origin


def own_board(table: Table) -> Board:
    """The caller's data."""
    X = table.values
    unit = max(high - low for low, high in extent(X))
    return Board(X, 4, columns=table.columns, origin=X[0].tolist(), unit=unit)


def book_board(name: str) -> Board:
    """One of the book's sets. The blobs, stripes and rings are synthetic."""
    if name == "example":
        return Board(np.array([(0.0, 0), (0, 1), (4, 0), (4, 1)]), 2, [(0, 0), (0, 1)])
    if name == "problem":
        return Board(np.outer([0, 1, 4, 5, 8, 9], (1.0, 0)), 3, [(4, 0), (8, 0), (9, 0)])
    if name == "penguins":
        birds = penguin_columns(2, 0)
        return Board(birds.values, 3, columns=birds.columns)
    if name == "stripes":
        along = np.tile(np.linspace(-5, 5, 60), 2)
        return Board(blobs(np.column_stack([along, np.repeat([-1.3, 1.3], 60)]), 1, 0.25), 2)
    if name == "rings":
        inner, outer = direction(np.arange(0, 360, 9)), direction(np.arange(0, 360, 4))
        return Board(blobs(np.vstack([inner, 3 * outer]), 1, 0.14), 2)
    return Board(blobs([(-3.6, 1.9), (-2.4, -2), (1.5, 2.1), (3.9, -1.5)], 30, 0.72), 4)
