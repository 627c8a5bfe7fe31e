"""`read_table`: file → grid of text → layout of rows → columns of numbers → Table."""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from dimredlib.i18n import _
from dimredlib.table import Table
from dimredlib.tables.columns import Body, Column, read_columns
from dimredlib.tables.decimals import decimal_mark, rejoined
from dimredlib.tables.grid import MAX_BYTES, Grid, Progress, cell_name, check_bytes, check_cells
from dimredlib.tables.layout import Layout, find_layout
from dimredlib.tables.names import column_names, made_distinct, row_labels, tidy
from dimredlib.tables.notes import cell_notes, listed, row_notes

Source = str | PathLike[str] | bytes | bytearray | memoryview

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
DATE_NAME = re.compile(r"date|datetime|datum|日付|日時|年月日", re.IGNORECASE)  # 45306 or 20240115
PADDED_CODE = re.compile(r"0\d+")


def read_table(
    path_or_bytes: Source,
    header: int | None = None,
    sheet: str | int | None = None,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file. The result's `notes` say what was left out, and why.

    header    the number of the last header row, as a spreadsheet shows it; 0 if there is none
    sheet     a sheet's name, or its position counting from 1
    decimal   the decimal mark, "." or ","
    encoding  that of a text file, such as "cp932"
    progress  called now and then with the share of the work that is done

    The first four are detected unless given. What is truly ambiguous raises a ValueError.
    """
    report = progress or (lambda done: None)
    grid = read_grid(file_contents(path_or_bytes), sheet, encoding, lambda done: report(done / 2))
    return interpret(grid, header, decimal, lambda done: report((1 + done) / 2))


def file_contents(source: Source) -> bytes:
    """The bytes of a file, but no more than it takes to see that there are too many."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | PathLike):
        message = _("A table is read from a file's path or its bytes, not from {kind}.")
        raise ValueError(message.format(kind=type(source).__name__))
    try:
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        message = _("The file {path} cannot be opened: {reason}.")
        raise ValueError(
            message.format(path=listed([str(source)]), reason=error.strerror)
        ) from None


def read_grid(
    data: bytes, sheet: str | int | None, encoding: str | None, progress: Progress
) -> Grid:
    """A file's cells. What it is follows from its contents, since names such as .csv mislead."""
    check_bytes(len(data))
    if not data:
        raise ValueError(_("The file is empty."))
    if data.startswith(OLD_EXCEL_SIGNATURE):
        raise ValueError(
            _("This is an old .xls file or has a password. Save it as xlsx or CSV, without one.")
        )
    if data.startswith(ZIP_SIGNATURE):
        from dimredlib.tables.workbook import read_workbook  # openpyxl is slow to load.

        return read_workbook(data, sheet, progress)
    if sheet is not None:
        raise ValueError(_("Only an xlsx workbook has sheets, and this file is not one."))
    from dimredlib.tables.delimited import read_delimited  # So is chardet.

    return read_delimited(data, encoding, progress)


def interpret(grid: Grid, header: int | None, decimal: str | None, progress: Progress) -> Table:
    """The table in a grid of text."""
    if header is not None and (type(header) is not int or header < 0):
        message = _("The header must be a row number from 1, or 0 for none, not {header}.")
        raise ValueError(message.format(header=repr(header)))
    if decimal not in (None, ".", ","):
        message = _('The decimal mark must be "." or ",", not {mark}.')
        raise ValueError(message.format(mark=repr(decimal)))
    grid = rejoined(grid, decimal)
    layout = find_layout(grid, header)
    if not layout.samples or not layout.numeric:
        raise no_numbers(grid)
    head, body = rectangle(grid, layout)
    notes = [*grid.notes, *row_notes(grid, layout)]
    if decimal is None:
        decimal, remarks = decimal_mark(body, grid.delimiter)
        notes += remarks

    given = column_names(head, len(body.rows[0]))
    numeric: dict[int, Column] = {}
    text: dict[int, tuple[str, ...]] = {}
    for j, column in enumerate(read_columns(body, decimal, progress)):
        names_rows = DATE_NAME.fullmatch(given[j]) or (
            not numeric and j < body.numeric[-1] and is_key(body.column(j), given[j], head)
        )
        if column.numbers >= max(len(column.strays), 1) and not names_rows:
            numeric[j] = column
        elif column.numbers or column.strays:
            text[j] = tuple(map(tidy, body.column(j)))
    if not numeric:
        raise no_numbers(grid)

    kept = {j: name for j, name in enumerate(given) if j in numeric or j in text}
    names = made_distinct(kept)
    if text:
        message = _("Columns kept as text, not as numbers: {names}.")
        notes.append(message.format(names=listed([names[j] for j in text], 30)))
    if empty := [name for j, name in enumerate(given) if name and j not in kept]:
        notes.append(_("Columns left out as empty: {names}.").format(names=listed(empty)))
    if renamed := [names[j] for j, name in kept.items() if name and name != names[j]]:
        message = _("Repeated names were given their column's letter: {names}.")
        notes.append(message.format(names=listed(renamed, 5)))
    return Table(
        np.array([column.values for column in numeric.values()]).T.copy(),
        tuple(names[j] for j in numeric),
        row_labels(list(text.values()), len(layout.samples)),
        {names[j]: column_text for j, column_text in text.items()},
        (*notes, *cell_notes(numeric, body)),
    )


def rectangle(grid: Grid, layout: Layout) -> tuple[list[list[str]], Body]:
    """The header's rows and the samples. A row that is too long has shifted numbers."""
    head = [grid.rows[i] for i in layout.header]
    body = [grid.rows[i] for i in layout.samples]
    usual = Counter(map(len, body)).most_common(1)[0][0]
    head = [row[1:] if row[0] == "#" and len(row) == usual + 1 else row for row in head]  # savetxt
    width = max(map(len, head), default=usual)
    if usual == width + 1 and grid.delimiter != "," and all(row[-1].strip() for row in body):
        head, width = [["", *row] for row in head], usual  # R leaves out the corner cell.
    check_cells(width * len(body))
    for i, row in zip(layout.samples, body, strict=True):
        if len(row) > width and (extra := [j for j in range(width, len(row)) if row[j].strip()]):
            message = _(
                "Cell {cell} lies beyond the table's {width} columns. Look in that row for a "
                "separator too many, as in a name or number with a comma but no quotation marks."
            )
            raise ValueError(message.format(cell=cell_name(i, extra[0]), width=width))
    even = [row if len(row) == width else (row + [""] * width)[:width] for row in body]
    if not (numeric := [j for j in layout.numeric if j < width]):
        raise no_numbers(grid)
    return head, Body(even, layout.samples, numeric)


def is_key(cells: Sequence[str], name: str, head: Sequence[Sequence[str]]) -> bool:
    """Whether whole numbers are names: codes such as 007, or an index under an empty corner."""
    if not all(map(str.isdigit, cells)):
        return False
    if head and not name and len(set(cells)) == len(cells):
        return True
    return len(set(map(len, cells))) == 1 and any(map(PADDED_CODE.fullmatch, cells))


def no_numbers(grid: Grid) -> ValueError:
    """The error for a file with nothing to analyze."""
    message = _("No column of numbers was found. Each sample should be a row, with numbers in it.")
    return ValueError(" ".join([message, *grid.notes]))
