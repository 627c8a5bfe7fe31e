"""Columns of text to columns of numbers, under one decimal mark for the whole file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from dimredlib.i18n import _
from dimredlib.tables.grid import cell_name, shorten
from dimredlib.tables.numbers import MISSING_MARKS, Stored, is_missing, parse

CELLS_EXAMINED = 200  # In each column, for each of the two marks.
AS_NAN = {form: "nan" for mark in MISSING_MARKS for form in (mark, mark.upper())}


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


def read_column(cells: Sequence[str], decimal: str) -> Column:
    """Parse a column: all at once where it is plain, and cell by cell where it is not."""
    column = Column(plain_values(cells, decimal))
    for i in np.flatnonzero(~np.isfinite(column.values)).tolist():
        number = parse(cells[i], decimal) if cells[i] not in AS_NAN else None
        column.values[i] = number.value if number else np.nan
        if number:
            for mark in number.marks:
                column.marks.setdefault(mark, i)
        elif not is_missing(cells[i]):
            column.strays.append(i)
    return column


def plain_values(cells: Sequence[str], decimal: str) -> NDArray[np.float64]:
    """The cells that `float` reads correctly, and NaN for the rest."""
    joined = "".join(cells)
    if "_" in joined or (decimal == "," and "." in joined):
        return np.full(len(cells), np.nan)
    if decimal == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        return np.fromiter(map(float, map(AS_NAN.get, cells, cells)), float, len(cells))
    except ValueError:
        return np.fromiter(map(float_or_nan, cells), float, len(cells))


def float_or_nan(cell: str) -> float:
    """`float` without its error."""
    try:
        return float(cell)
    except ValueError:
        return np.nan


def decimal_mark(
    columns: Mapping[int, Sequence[str]], rows: Sequence[int], delimiter: str | None
) -> tuple[str, list[str]]:
    """The file's decimal mark and notes on it. 1,5 and 1,234.5 settle it; 1,234 does not."""
    sure: dict[str, dict[str, str]] = {}
    unsure: dict[str, dict[str, str]] = {}
    beside_small_integers = False
    for j, cells in columns.items():
        joined = "".join(cells)
        for forms in (".．", ",，"):
            if forms[0] not in joined and forms[1] not in joined:
                continue
            marked = (i for i, cell in enumerate(cells) if forms[0] in cell or forms[1] in cell)
            for i in islice(marked, CELLS_EXAMINED):
                point, comma = parse(cells[i], "."), parse(cells[i], ",")
                if point == comma or isinstance(cells[i], Stored):
                    continue
                example = {"cell": cell_name(rows[i], j), "text": shorten(cells[i])}
                if not (point and comma):
                    sure.setdefault("." if point else ",", example)
                    break
                unsure.setdefault(forms[0], example)
            else:
                beside_small_integers |= mixes_grouped_and_small(cells[:CELLS_EXAMINED], forms[0])

    if len(sure) == 2:
        message = _(
            "Cell {cell} has a decimal comma ({text}), but {other} has a decimal point ({point}). "
            "Correct one of them, or set the decimal mark."
        )
        raise ValueError(
            message.format(**sure[","], other=sure["."]["cell"], point=sure["."]["text"])
        )
    if "," in sure:
        message = _("Commas were read as decimal marks, as in {cell} ({text}).")
        return ",", [message.format(**sure[","])]
    if sure or not unsure or delimiter == ",":
        return ".", []
    if delimiter != ";" and set(unsure) == {"."} and not beside_small_integers:
        message = _("Points were read as decimal marks, as in {cell} ({text}).")
        return ".", [message.format(**unsure["."])]
    if delimiter != ";" and set(unsure) == {","} and beside_small_integers:
        return ".", []
    message = _(
        "Cell {cell} holds {text}, and nothing in the file tells whether that mark separates "
        "decimals or thousands. Set the decimal mark."
    )
    raise ValueError(message.format(**unsure.get(",") or unsure["."]))


def mixes_grouped_and_small(cells: Sequence[str], mark: str) -> bool:
    """Whether 987 stands beside 1,234, as happens when the mark separates thousands."""
    return any(mark in cell and not isinstance(cell, Stored) for cell in cells) and any(
        cell.strip().isdigit() and len(cell.strip()) == 3 for cell in cells
    )
