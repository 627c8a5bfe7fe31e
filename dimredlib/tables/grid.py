"""A file as rows of text, before any meaning is given to them, and the limits on its size."""

from collections.abc import Callable
from dataclasses import dataclass

from dimredlib.i18n import _

MAX_BYTES = 25_000_000
MAX_CELLS = 5_000_000

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Grid:
    """`rows[i]` is what a spreadsheet shows as row i + 1. A workbook has no delimiter."""

    rows: list[list[str]]
    delimiter: str | None = None
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def column_letters(column: int) -> str:
    """A spreadsheet's name for a column: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def cell_name(row: int, column: int) -> str:
    """A spreadsheet's name for a cell: (4, 2) is C5."""
    return f"{column_letters(column)}{row + 1}"


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise ValueError(_("The file is larger than the limit of 25 MB."))


def check_cells(count: int) -> None:
    """Refuse a table that is too large."""
    if count > MAX_CELLS:
        raise ValueError(_("The table has more than the limit of 5 million cells."))


def shorten(text: str, length: int = 40) -> str:
    """One line of a cell's text, short enough to quote in a message."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"
