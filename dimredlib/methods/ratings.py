"""The observed entries of a ratings matrix, stored so that the gaps cost nothing (Section 3.6)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dimredlib.i18n import _
from dimredlib.methods.inputs import Indices, Matrix, Vector, as_matrix, bad_cell, require_squares
from dimredlib.methods.linalg import blocks


@dataclass(frozen=True, eq=False)
class Ratings:
    """The set Ω: user `users[t]` gave item `items[t]` the rating `values[t]`."""

    users: Indices
    items: Indices
    values: Vector
    shape: tuple[int, int]

    @cached_property
    def T(self) -> "Ratings":
        """The same ratings with users and items exchanged."""
        return Ratings(self.items, self.users, self.values, self.shape[::-1])

    @cached_property
    def counts(self) -> Indices:
        """How many ratings each user gave."""
        return np.bincount(self.users, minlength=self.shape[0])

    @cached_property
    def batches(self) -> list[tuple[Indices, Indices, Matrix]]:
        """Users (b,) with similar counts, and their items (b, w) and ratings (b, w).

        Each batch is solved by one NumPy call. Short rows are padded with item −1, rated 0.
        """
        order = np.argsort(self.users, kind="stable")
        items, values = np.append(self.items[order], -1), np.append(self.values[order], 0.0)
        starts = np.cumsum(self.counts) - self.counts
        digits = np.frexp(self.counts)[1]  # counts within a factor of two share a batch
        batches = []
        for size in sorted(set(digits.tolist()) - {0}):
            group = np.flatnonzero(digits == size)
            slots = np.arange(self.counts[group].max())
            for part in blocks(len(group), 8 * len(slots)):
                users = group[part, np.newaxis]
                entries = np.where(slots < self.counts[users], starts[users] + slots, -1)
                batches.append((group[part], items[entries], values[entries]))
        return batches

    def __matmul__(self, Q: Matrix) -> Matrix:
        """The product with Q of the matrix that has zeros in the gaps."""
        sums = [np.bincount(self.users, self.values * q[self.items], self.shape[0]) for q in Q.T]
        return np.column_stack(sums).astype(np.float64, copy=False)


def as_ratings(R: Any) -> Ratings:
    """The entries of R that are not NaN; of a SciPy sparse matrix, only the stored ones."""
    if hasattr(R, "tocoo"):
        if R.ndim != 2:
            message = _("{name} must be a 2-D table of numbers, but its shape is {shape}.")
            raise ValueError(message.format(name="R", shape=R.shape))
        stored = R.tocoo(copy=True)
        stored.data = stored.data * np.float64(1)  # sums of small integers would wrap around
        stored.sum_duplicates()
        users, items, values, shape = stored.row, stored.col, stored.data, stored.shape
        bad = np.isinf(values) | (values.imag != 0)
        if bad.any():
            t = bad.argmax()
            raise ValueError(bad_cell(values[t].item(), "R", users[t], items[t]))
        seen = ~np.isnan(values)
        users, items, values = users[seen], items[seen], values[seen].real.astype(np.float64)
    else:
        R = as_matrix(R, "R", missing=True)
        users, items = np.nonzero(~np.isnan(R))
        values, shape = R[users, items], R.shape
    if len(values) == 0:
        raise ValueError(_("R has no ratings: every entry is missing."))
    require_squares(values, "R")
    return Ratings(users.astype(np.intp), items.astype(np.intp), values, shape)
