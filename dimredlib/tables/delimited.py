"""CSV and TSV files: bytes to rows of text."""

import csv
import io
import re

import chardet

from dimredlib.i18n import _
from dimredlib.tables.grid import Grid, Progress, check_cells
from dimredlib.tables.numbers import is_number

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932", "cp1252"]
DELIMITERS = "\t;,|"
SAMPLE_LENGTH = 2**15
ROWS_PER_REPORT = 1000
DECLARED_DELIMITER = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_delimited(data: bytes, progress: Progress) -> Grid:
    """Split a text file into cells."""
    text = decode(data)
    if declared := DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = best_delimiter(text[:SAMPLE_LENGTH])
    return Grid(split(text, delimiter, progress), delimiter)


def decode(data: bytes) -> str:
    """Bytes to text."""
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data))["encoding"]
    try:
        return data.decode(encoding or "")
    except (LookupError, UnicodeDecodeError):
        raise ValueError(
            _("This is not a CSV, TSV or xlsx file. Save the table as CSV (UTF-8) or xlsx.")
        ) from None


def best_delimiter(sample: str) -> str:
    """The delimiter that leaves most of the text in cells that are numbers; failing all, spaces."""

    def score(delimiter: str) -> int:
        rows = csv.reader(
            io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        return sum(len(cell) for row in rows for cell in row if is_number(cell))

    scores = {delimiter: score(delimiter) for delimiter in DELIMITERS if delimiter in sample}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return " " if score(" ") > score(",") else next(iter(scores), ",")


def split(text: str, delimiter: str, progress: Progress) -> list[list[str]]:
    """The rows of a text. A quoted cell may hold delimiters and line breaks."""
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    cells = start = lines = 0
    try:
        for row in reader:
            end = file.tell()
            if reader.line_num > lines + 1:  # A stray quote would swallow rows, so be strict.
                record = io.StringIO(text[start:end], newline="")
                list(csv.reader(record, reader.dialect, strict=True))
            rows.append(row)
            start, lines = end, reader.line_num
            cells += len(row) or 1
            check_cells(cells)
            if len(rows) % ROWS_PER_REPORT == 0:
                progress(end / len(text))
    except csv.Error:
        message = _("Row {row} has a quotation mark that is not closed, or a cell far too long.")
        raise ValueError(message.format(row=len(rows) + 1)) from None
    return rows
