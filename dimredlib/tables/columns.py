"""The samples' text as columns of numbers: in bulk where it is plain, else cell by cell."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from dimredlib.tables.grid import Progress, cell_name, shorten
from dimredlib.tables.numbers import MISSING_MARKS, is_missing, parse

CELLS_PER_BLOCK = 5000


@dataclass(frozen=True)
class Body:
    """The samples as rows of equal length, their places in the grid, and the numeric columns."""

    rows: list[list[str]]
    places: list[int]
    numeric: list[int]

    def column(self, j: int) -> list[str]:
        """The cells of a column."""
        return [row[j] for row in self.rows]

    def example(self, i: int, j: int) -> dict[str, str]:
        """A cell's name and text, for a message."""
        return {"cell": cell_name(self.places[i], j), "text": shorten(self.rows[i][j], 24)}

    @cached_property
    def blocks(self) -> list[str]:
        """The numeric columns, a few rows to a text, with a semicolon on both sides of each cell.

        Going through memory row by row is several times faster than column by column.
        """
        wanted = np.isin(np.arange(len(self.rows[0])), self.numeric).tolist()
        lines = [
            ";".join(row if len(self.numeric) == len(row) else compress(row, wanted))
            for row in self.rows
        ]
        step = max(CELLS_PER_BLOCK // len(wanted), 1)
        return [f";{';'.join(lines[i : i + step])};" for i in range(0, len(lines), step)]


@dataclass
class Column:
    """A column's numbers; the positions of its other text; where each mark is first used."""

    values: NDArray[np.float64]
    strays: list[int] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)

    @property
    def numbers(self) -> int:
        """How many cells are numbers."""
        return int(np.isfinite(self.values).sum())


def read_columns(body: Body, decimal: str, progress: Progress) -> Iterator[Column]:
    """Every column, text ones included."""
    plain = dict(zip(body.numeric, plain_matrix(body, decimal).T, strict=True))
    width = len(body.rows[0])
    for j in range(width):
        column = Column(plain[j] if j in plain else np.full(len(body.rows), np.nan))
        for i in np.flatnonzero(~np.isfinite(column.values)).tolist():
            cell = body.rows[i][j]
            number = None if cell in MISSING_MARKS else parse(cell, decimal)
            column.values[i] = number.value if number else np.nan
            if number:
                for mark in number.marks:
                    column.marks.setdefault(mark, i)
            elif not is_missing(cell):
                column.strays.append(i)
        progress((j + 1) / width)
        yield column


def plain_matrix(body: Body, decimal: str) -> NDArray[np.float64]:
    """The numeric columns' plainly written numbers, and NaN for their other cells."""
    shape = len(body.rows), len(body.numeric)
    values = np.concatenate([plain_values(block, decimal) for block in body.blocks])
    if len(values) != shape[0] * shape[1]:
        return np.full(shape, np.nan)  # Some cell has a semicolon of its own.
    return np.asfortranarray(values.reshape(shape))


def plain_values(block: str, decimal: str) -> NDArray[np.float64]:
    """The same for one block."""
    if decimal == ",":
        block = block.replace(".", "?").replace(",", ".")
    if len(pieces := block.split(";;")) > 1:
        block = ";nan;".join(pieces).replace("nan;;", "nan;nan;")  # Runs of empty cells overlap.
    line = block[1:-1]
    if line.strip():
        with suppress(ValueError):
            return np.loadtxt([line], delimiter=";", comments=None, ndmin=1)
    return np.array([float_or_nan(cell) for cell in line.replace("_", "?").split(";")])


def float_or_nan(cell: str) -> float:
    """`float` without its error."""
    try:
        return float(cell)
    except ValueError:
        return np.nan
