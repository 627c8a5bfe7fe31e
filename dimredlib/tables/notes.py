"""The sentences that say what was left out of a table or reinterpreted, and why."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from dimredlib.i18n import N_, _
from dimredlib.tables.columns import Body, Column
from dimredlib.tables.grid import Grid, shorten
from dimredlib.tables.layout import Layout, first_text, is_total, kinds

LISTED = 12
PLACEHOLDERS = (-999, -9999, -99999)
WHOLES = frozenset(["world", "all", "overall", "全国", "全体", "世界"])
MARK_NOTES = {
    "▲△": N_("A triangle was read as a minus sign, as in {cell} ({text})."),
    "(": N_("Parentheses were read as a minus sign, as in {cell} ({text})."),
    "%": N_("Percent signs were dropped, so that 12% is 12, as in {cell} ({text})."),
    ",": N_("Thousands separators were dropped, as in {cell} ({text})."),
    "$€£¥￥円\\": N_("Currency signs were dropped, as in {cell} ({text})."),
}


def listed(items: Sequence[str], most: int = LISTED) -> str:
    """The first few items, and how many more there are."""
    shown = ", ".join(map(shorten, items[:most]))
    if len(items) <= most:
        return shown
    return _("{names} and {count} more").format(names=shown, count=len(items) - most)


def row_notes(grid: Grid, layout: Layout) -> Iterator[str]:
    """What became of the rows that are not plain samples."""

    def quoted(positions: Sequence[int]) -> str:
        return listed([f"{i + 1} ({shorten(first_text(grid.rows[i]), 28)})" for i in positions], 5)

    if layout.titles:
        yield _("Rows left out as titles: {rows}.").format(rows=quoted(layout.titles))
    if not layout.header:
        yield _("No row of column names was found, so the columns are named by letter.")
    elif len(layout.header) > 1:
        message = _("Rows {first} to {last} were read as the header.")
        yield message.format(first=layout.header[0] + 1, last=layout.header[-1] + 1)
    elif kinds(grid.rows[layout.header[0]], layout.numeric)["number"]:
        message = _("Row {row} holds numbers, but was read as the column names.")
        yield message.format(row=layout.header[0] + 1)
    if layout.remarks:
        message = _("Rows left out as notes or repeated headers: {rows}.")
        yield message.format(rows=quoted(layout.remarks))
    if layout.totals:
        yield _("Rows left out as totals or averages: {rows}.").format(rows=quoted(layout.totals))
    if layout.second_table is not None:
        message = _("Another table seems to start at row {row}; everything from there is left out.")
        yield message.format(row=layout.second_table + 1)
    if totals := [i for i in layout.samples if may_be_total(grid.rows[i])]:
        message = _("Rows that were kept, but look like totals or averages: {rows}.")
        yield message.format(rows=quoted(totals))
    if short := [i for i in layout.samples if len(grid.rows[i]) <= layout.numeric[-1]]:
        message = _("Rows that end early, and whose last cells count as missing: {rows}.")
        yield message.format(rows=quoted(short))


def may_be_total(row: Sequence[str]) -> bool:
    """Whether a sample is named like a total, or like the whole that the others are parts of."""
    return is_total(row) or any(cell.lower() in WHOLES for cell in row[:2])


def cell_notes(columns: Mapping[int, Column], body: Body) -> Iterator[str]:
    """What became of the cells of the numeric columns that are not plain numbers."""
    example = body.example
    first_use: dict[str, dict[str, str]] = {}
    for j, column in columns.items():
        for mark, i in column.marks.items():
            first_use.setdefault(mark, example(i, j))
    if "▲" in first_use and "△" in first_use:
        message = _(
            "Cell {black} has ▲ and cell {white} has △. Where both occur, one may mean plus, "
            "so replace the one that means minus with a minus sign, and remove any that means plus."
        )
        raise ValueError(message.format(black=first_use["▲"]["cell"], white=first_use["△"]["cell"]))
    for marks, message in MARK_NOTES.items():
        if used := [first_use[mark] for mark in marks if mark in first_use]:
            yield _(message).format(**used[0])

    if strays := sorted((i, j) for j, column in columns.items() for i in column.strays):
        quoted = ["{cell} ({text})".format(**example(i, j)) for i, j in strays]
        yield _("Cells that are not numbers, and count as missing: {cells}.").format(
            cells=listed(quoted, 5)
        )
    unmarked, placeholders = [], []
    for j, column in columns.items():
        if "%" in column.marks:
            present = np.flatnonzero(np.nan_to_num(column.values)).tolist()
            unmarked += [(i, j) for i in present if not {"%", "％"} & set(body.rows[i][j])][:1]
        if np.nanmin(column.values) in PLACEHOLDERS:
            placeholders.append((int(np.nanargmin(column.values)), j))
    if unmarked:
        message = _("Cell {cell} ({text}) is among percentages but has no percent sign; check it.")
        yield message.format(**example(*unmarked[0]))
    if placeholders:
        message = _("Cell {cell} ({text}) was read as a number, but may stand for a missing value.")
        yield message.format(**example(*placeholders[0]))

    if len(body.rows) > 3 and all(ends_in_sum(column.values) for column in columns.values()):
        message = _("Row {row} was kept, but it is the sum of the rows above it.")
        yield message.format(row=body.places[-1] + 1)

    missing = np.array([np.isnan(column.values) for column in columns.values()]).T
    if missing.any():
        i, position = divmod(int(missing.argmax()), len(columns))
        message = _("Missing cells: {count}, the first at {cell}. Rows that have one: {rows}.")
        yield message.format(
            count=int(missing.sum()),
            cell=example(i, list(columns)[position])["cell"],
            rows=int(missing.any(axis=1).sum()),
        )


def ends_in_sum(values: NDArray[np.float64]) -> bool:
    """Whether a column's last number adds up the others, as below a spreadsheet's AutoSum."""
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-9, atol=0))
