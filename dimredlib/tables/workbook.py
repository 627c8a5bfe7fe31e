"""xlsx files: one sheet as rows of text. Only this module imports openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from dimredlib.i18n import _
from dimredlib.tables.grid import MAX_BYTES, Grid, Progress, cell_name, check_cells
from dimredlib.tables.numbers import Stored, is_number

FEWEST_NUMBERS = 4  # A sheet with fewer is a cover page.
ROWS_PER_REPORT = 100
FORMAT_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def read_workbook(data: bytes, sheet: str | int | None, progress: Progress) -> Grid:
    """The chosen sheet or, by default, the first visible one that holds a table."""
    with damage_reported():
        unpacked = sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unpacked > MAX_BYTES:
        raise ValueError(
            _("Unpacked, this workbook is larger than the limit of 25 MB. Save the sheet as CSV.")
        )
    with damage_reported():
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        names = tuple(page.title for page in book.worksheets)
        visible = [name for name in names if book[name].sheet_state == "visible"] or [names[0]]
    for name in visible if sheet is None else [sheet_name(sheet, names)]:
        with damage_reported():
            xml = book[name]._get_source().read()
        rows = sheet_rows(book[name], xml, progress)
        numbers = (cell for row in rows for cell in row if is_number(cell))
        if len(list(islice(numbers, FEWEST_NUMBERS))) == FEWEST_NUMBERS or len(visible) == 1:
            break
    else:
        if sheet is None:
            return read_workbook(data, visible[0], progress)
    notes = []
    if len(names) > 1:
        message = _("The workbook has {count} sheets; only “{sheet}” was read.")
        notes.append(message.format(count=len(names), sheet=name))
    if FORMULA.search(xml) and (cell := first_uncomputed(data, book[name])):
        message = _(
            "Formulas that were saved without their results, as in {cell}, count as missing. "
            "Open the file in a spreadsheet and save it again."
        )
        notes.append(message.format(cell=cell))
    repeat_merged_text(rows, xml)
    return Grid(rows, None, name, names, tuple(notes))


@contextmanager
def damage_reported() -> Iterator[None]:
    """Turn the many errors of zip and XML parsers into one sentence."""
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            yield
    except Exception as error:
        raise ValueError(
            _("This file is damaged, or is not an xlsx workbook. Save the table as CSV or xlsx.")
        ) from error


def sheet_name(sheet: str | int, names: tuple[str, ...]) -> str:
    """The name of a sheet that is given by name or by position, counting from 1."""
    if isinstance(sheet, str) and sheet in names:
        return sheet
    if isinstance(sheet, int) and 1 <= sheet <= len(names):
        return names[sheet - 1]
    message = _("The workbook has no sheet {sheet}. Its sheets, counting from 1, are: {names}.")
    raise ValueError(message.format(sheet=repr(sheet), names=", ".join(names)))


def sheet_rows(page: Any, xml: bytes, progress: Progress) -> list[list[str]]:
    """The cells of a sheet as text, in rows of equal length."""
    page.reset_dimensions()  # The size that a sheet declares is often wrong.
    expected, source = max(xml.count(b"row>"), 1), page.iter_rows()
    rows: list[list[str]] = []
    cells = width = 0
    while True:
        with damage_reported():
            batch = [list(map(cell_text, row)) for row in islice(source, ROWS_PER_REPORT)]
        if not batch:
            break
        for row in batch:
            cells += len(row) or 1
            while row and not row[-1]:
                row.pop()
            width = max(width, len(row))
        rows += batch
        check_cells(cells)
        progress(min(len(rows) / expected, 1))
    check_cells(width * sum(map(bool, rows)))
    return [row + [""] * (width - len(row)) if row else row for row in rows]


def cell_text(cell: Any) -> str:
    """What a cell holds: a date as a date, and a percentage as the sheet shows it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in cell.number_format and "%" in FORMAT_LITERALS.sub("", cell.number_format):
        return Stored(f"{Decimal(repr(value)).scaleb(2):f}%")
    return Stored(value)


def first_uncomputed(data: bytes, results: Any) -> str | None:
    """The first cell whose formula has no saved result."""
    with damage_reported():
        formulas: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[results.title]
        formulas.reset_dimensions()
        for i, pair in enumerate(zip(formulas.iter_rows(), results.iter_rows(), strict=True)):
            for j, (formula, result) in enumerate(zip(*pair, strict=True)):
                if formula.data_type == "f" and result.value is None and result.data_type == "n":
                    return cell_name(i, j)
    return None


def repeat_merged_text(rows: list[list[str]], xml: bytes) -> None:
    """Give a name that is merged down over several rows to each of them."""
    covered = 0
    for reference in MERGED_RANGE.findall(xml):
        left, top, _right, bottom = (bound or 1 for bound in range_boundaries(reference.decode()))
        merged = [row for row in rows[top - 1 : bottom] if len(row) >= left]
        covered += max(min(bottom, len(rows)) - top, 0)
        check_cells(covered)
        if merged and not is_number(text := merged[0][left - 1]):
            for row in merged:
                row[left - 1] = text
