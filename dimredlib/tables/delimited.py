"""CSV and TSV files: bytes to rows of text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, tee

import chardet

from dimredlib.i18n import _
from dimredlib.tables.grid import MAX_CELLS, Grid, Progress, check_cells
from dimredlib.tables.numbers import is_number

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"]
DELIMITERS = "\t;,|"
SAMPLE_LENGTH = 2**14
ROWS_PER_REPORT = 1000
DECLARED_DELIMITER = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_delimited(data: bytes, encoding: str | None, progress: Progress) -> Grid:
    """Split a text file into cells."""
    text, notes = decode(data, encoding)
    if declared := DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = best_delimiter(text[:SAMPLE_LENGTH])
    return Grid(split(text, delimiter, progress), delimiter, notes=notes)


def decode(data: bytes, given: str | None) -> tuple[str, tuple[str, ...]]:
    """Bytes to text, with a note if the encoding is a guess: only Unicode identifies itself."""
    found = (
        given or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    )
    try:
        text = data.decode(found or "").removeprefix("\ufeff")
    except (LookupError, UnicodeDecodeError):
        if given:
            message = _("The file cannot be read as {encoding}. Choose another encoding.")
        else:
            message = _(
                "This is not a CSV, TSV or xlsx file. Save the table as CSV (UTF-8) or xlsx."
            )
        raise ValueError(message.format(encoding=repr(given))) from None
    if given or text.isascii() or str(found).lower().startswith("utf"):
        return text, ()
    message = _(
        "The file does not state its encoding and was read as {encoding}. "
        "If names look garbled, set the encoding."
    )
    return text, (message.format(encoding=found),)


def best_delimiter(sample: str) -> str:
    """The delimiter that leaves most of the text in cells that are numbers; failing all, spaces."""

    def score(delimiter: str) -> int:
        rows = csv.reader(
            io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        return sum(len(cell) for row in rows if len(row) > 1 for cell in row if is_number(cell))

    scores = {delimiter: score(delimiter) for delimiter in DELIMITERS if delimiter in sample}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    one_column = sum(len(line) for line in sample.splitlines() if is_number(line))
    return " " if score(" ") > one_column else next(iter(scores), ",")


def split(text: str, delimiter: str, progress: Progress) -> list[list[str]]:
    """The rows of a text. A line without quotation marks is split directly, which is faster."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_cells(text.count("\n"))
    lines = iter(text.split("\n"))
    rows: list[list[str]] = []
    cells = done = 0
    for line in lines:
        if '"' in line or delimiter == " ":
            row = quoted_row(line, lines, delimiter, len(rows) + 1)
        else:
            row = line.split(delimiter, MAX_CELLS + 1)
        rows.append(row)
        cells, done = cells + len(row), done + len(line)
        check_cells(cells - 1)  # The last line is usually empty.
        if len(rows) % ROWS_PER_REPORT == 0:
            progress(done / len(text))
    return rows


def quoted_row(first: str, rest: Iterator[str], delimiter: str, number: int) -> list[str]:
    """The row that starts on a line. A quoted cell may hold delimiters and go on in `rest`."""
    lines, again = tee(line + "\n" for line in chain([first], rest, [""]))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        row = next(reader)
        if reader.line_num > 1:  # A stray quotation mark would swallow rows, so be strict.
            next(csv.reader(again, reader.dialect, strict=True))
    except csv.Error:
        message = _("Row {row} has a quotation mark that is not closed, or a cell far too long.")
        raise ValueError(message.format(row=number)) from None
    return row
