"""Whether a file's commas and points mark decimals or thousands."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from dimredlib.i18n import _
from dimredlib.tables.columns import Body
from dimredlib.tables.grid import Grid
from dimredlib.tables.numbers import Stored, is_number, parse

CELLS_EXAMINED = 200  # In each column, for each of the two marks.
FULL_WIDTH = {".": "．", ",": "，"}
PADDED = re.compile(r"0\d")  # 1,05 is no pair of numbers.


def rejoined(grid: Grid, decimal: str | None) -> Grid:
    """A single column has no separator, so its 1,5 has been cut in two. Undo that."""
    if grid.delimiter != "," or decimal == ".":
        return grid
    cut = []
    for i, row in enumerate(grid.rows):
        if len(row) > 1 and any(map(is_number, row)):
            if is_number(",".join(row)):
                cut.append(i)
            elif i or is_number(row[0]):  # The first line may be a title: "Heights, 2024".
                return grid
    above = grid.rows[cut[0] - 1] if cut and cut[0] else []
    if not cut or len(above) > 1:
        return grid
    named = any(above) and not above[0].startswith("#")
    if decimal or named or any(PADDED.match(grid.rows[i][-1]) for i in cut):
        return replace(grid, rows=[[",".join(row)] for row in grid.rows], delimiter="\t")
    return grid


def decimal_mark(body: Body, delimiter: str | None) -> tuple[str, list[str]]:
    """The file's decimal mark and notes on it. 1,5 and 1,234.5 settle it; 1,234 does not."""
    sure: dict[str, dict[str, str]] = {}
    unsure: dict[str, dict[str, str]] = {}
    for mark in FULL_WIDTH:
        for i, j in cells_with(mark, body):
            point, comma = (parse(body.rows[i][j], decimal) for decimal in ".,")
            if point and comma and point.value != comma.value:
                unsure.setdefault(mark, body.example(i, j))
            elif bool(point) != bool(comma):
                sure.setdefault("." if point else ",", body.example(i, j))
                break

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
    beside_small_integers = any(mixes_grouped_and_small(body, j) for j in body.numeric)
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


def cells_with(mark: str, body: Body) -> Iterator[tuple[int, int]]:
    """Where the first few cells of each numeric column are that were typed with a mark."""
    wide = FULL_WIDTH[mark]
    if any(mark in block or wide in block for block in body.blocks):
        for j in body.numeric:
            cells = enumerate(row[j] for row in body.rows)
            marked = (i for i, c in cells if (mark in c or wide in c) and type(c) is not Stored)
            yield from ((i, j) for i in islice(marked, CELLS_EXAMINED))


def mixes_grouped_and_small(body: Body, j: int) -> bool:
    """Whether 987 stands beside 1,234 in a column, as when the mark separates thousands."""
    cells = [row[j] for row in body.rows[:CELLS_EXAMINED]]
    grouped = any(type(cell) is not Stored and {*".,．，"} & {*cell} for cell in cells)
    return grouped and any(len(cell) == 3 and cell.isdigit() for cell in map(str.strip, cells))
