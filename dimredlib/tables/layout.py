"""Which rows of a file are titles, header, samples and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from dimredlib.i18n import _
from dimredlib.tables.grid import Grid
from dimredlib.tables.numbers import is_missing, is_number, parse, plain

EARLY_ROWS = 100  # The header is among these.
CELLS_SAMPLED = 2500
YEAR = re.compile(r"(18|19|20)\d\d|2100")
CORNER = re.compile(r"name|id|sample|item|label|subject|country|名前|氏名|試料名?|項目", re.I)
YEAR_STEPS = (1, -1, 5, 10)
NOTE = re.compile(
    r"#(\s|[a-z]{3})|※|\*|\(?(sources?|notes?|quelle|注\d*|資料|出典|出所|備考)\s*[:)]", re.I
)
TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|(class )?(mean|average)|avg\.?|median|mittelwert"
    r"|(std?\.? ?dev|standard deviation)\.?|variance|minimum|maximum"
    r"|[合総小]?\s*計|総数|(合計|平均|最高|最低)[値点]?|最[大小]値?|中央値|標準偏差|分散):?",
    re.I,
)
STATISTIC = re.compile(r"(min|max|s\.?[de]|std|var|n|count|range|mode)[.:]?", re.I)  # Or a name.
# <0.1, 1.5*, 3[1] or 2.5 p: no number to compute with, but not a column's name either.
QUALIFIED = re.compile(r"[<>≤≥] ?[\d.,]+|-?[\d.,]+(\*+|†|\[\w+])|(-?\d+[.,]\d+|:) [a-z]{1,2}")

Row = Sequence[str]


@dataclass(frozen=True)
class Layout:
    """Positions in the grid. Blank rows are in none of the lists."""

    titles: list[int]
    header: list[int]
    samples: list[int]
    remarks: list[int]
    totals: list[int]
    second_table: int | None
    numeric: list[int]


def find_layout(grid: Grid, header: int | None) -> Layout:
    """Sort the rows. `header` is the number of the last header row, 0 for none, None to detect."""
    rows = grid.rows
    used = [i for i, row in enumerate(rows) if any(map(str.strip, row))]
    if header and header - 1 not in used:
        message = _("Row {row} cannot be the header, because it is empty or beyond the end.")
        raise ValueError(message.format(row=header))
    numeric = numeric_columns([rows[i] for i in used if i >= (header or 0)])
    if header is None:
        early = [i for i in used[:EARLY_ROWS] if not is_title(rows[i], numeric)]
        count = count_header_rows([rows[i] for i in early], numeric)
        header = early[count - 1] + 1 if count else 0
    above = [i for i in used if i < header]
    first = max(len(above) - 1, 0)
    while first and above[first - 1] == above[first] - 1:
        if is_title(rows[above[first - 1]], numeric):
            break
        first -= 1
    names = [rows[i] for i in above[first:]]
    samples, remarks, second_table = sort_body(rows, used[len(above) :], names, numeric)
    end = start_of_totals(rows, samples)
    samples, totals = samples[:end], samples[end:]
    return Layout(above[:first], above[first:], samples, remarks, totals, second_table, numeric)


@lru_cache(maxsize=CELLS_SAMPLED)
def kind(cell: str) -> str:
    """One of "blank", "missing", "number" and "word"."""
    if is_missing(cell):
        return "missing" if cell.strip() else "blank"
    if is_number(cell):
        return "number"
    return "missing" if QUALIFIED.fullmatch(plain(cell)) else "word"


def within(row: Row, columns: Sequence[int]) -> list[str]:
    """A row's cells in some columns, as far as the row reaches."""
    return [row[j] for j in columns if j < len(row)] if len(row) > 1 or columns[:1] == [0] else []


def kinds(row: Row, columns: Sequence[int]) -> Counter[str]:
    """How many cells of each kind a row has in some columns."""
    return Counter(map(kind, within(row, columns)))


def first_text(row: Row) -> str:
    """The first cell that is not blank."""
    return next(filter(str.strip, row), "").strip()


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that are mostly numbers, judged on rows from all over the file."""
    with_numbers = [row for row in spread(rows) if "number" in map(kind, row)]
    votes: Counter[int] = Counter()
    for row in with_numbers:
        for j, cell in enumerate(row):
            votes[j] += {"number": 3, "word": -2}.get(kind(cell), 0)
    return sorted(j for j, vote in votes.items() if vote > 0)


def spread(rows: Sequence[Row]) -> Sequence[Row]:
    """Evenly spaced rows, and enough of them to outvote titles and notes."""
    wanted = max(CELLS_SAMPLED // max(map(len, rows), default=1), 25)
    return rows[:: max(len(rows) // wanted, 1)]


def is_title(row: Row, numeric: Sequence[int]) -> bool:
    """Whether a row is one piece of text at the left of a wider table, or a comment."""
    filled = [j for j, cell in enumerate(row) if cell.strip()]
    if len(filled) > 1:
        return bool(NOTE.match(plain(first_text(row)))) and len(filled) <= len(
            numeric
        ) / 2 + 1 < len(numeric)
    if kind(row[filled[0]]) != "word" and len(row) > 1:
        return False
    return bool(numeric) and (filled[0] < numeric[0] or filled[0] == numeric[0] < numeric[-1])


def count_header_rows(rows: Sequence[Row], numeric: Sequence[int]) -> int:
    """The header runs through the last row of names that no sample precedes."""
    count, named = 0, False
    for i, row in enumerate(rows):
        found = kinds(row, numeric)
        numbers, words = found["number"], found["word"]
        if not (named or numbers):
            words += found["missing"]  # A column may be called x or Na.
        if words > numbers:
            count, named = i + 1, named or words > len(numeric) / 2
        elif not numbers:
            if count == i and {plain(cell) for cell in row} - {""} == {"-"}:
                count += 1  # A row of units, none of which applies.
        elif not named and numbers_are_names(row, rows[i + 1 :], numeric):
            count, named = i + 1, numbers + words > len(numeric) / 2
        elif named and is_years(row, numeric) and not mostly_years(rows[i + 1 :], numeric):
            if has_gaps(rows[count - 1], numeric) or lacks_label(row, rows[i + 1 :], numeric):
                count = i + 1
        elif named or (
            numbers > len(numeric) / 2 and not names_follow(row, rows[i + 1 :], numeric)
        ):
            break
    return count


def numbers_are_names(row: Row, below: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Whether a first row with numbers in it is a header: Country,2019,2020 or ,0,1,2."""
    if not below:
        return False
    if numeric[0] > 0 and CORNER.fullmatch(row[0].strip()):
        return True
    cells, stride = within(row, numeric), step(row, numeric)
    unlike_next = stride is not None and stride != step(below[0], numeric)
    if is_years(row, numeric):
        return not mostly_years(below, numeric) or (unlike_next and stride in YEAR_STEPS)
    counts_up = "." not in "".join(cells) and (
        "." in "".join(within(below[0], numeric)) or cells[:4] == ["1", "2", "3", "4"]
    )
    if unlike_next and len(cells) >= (3 if numeric[0] > 0 and counts_up else 5):
        return True
    positions = [str(j) for j in range(len(numeric))]
    if not row[0].strip() and cells[1:] == positions[:-1]:  # As pandas writes an array.
        return below[0][0] == "0"
    if cells == positions:
        return "." in "".join(within(below[0], numeric))
    if has_gaps(row, numeric[1:]):
        return False
    if kinds(row, numeric)["word"]:
        return not any(kinds(other, numeric)["word"] for other in below[:5])
    return lacks_label(row, below, numeric)


def names_follow(row: Row, below: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Whether a row such as `Sample size,150` stands above a full row of distinct names."""
    for other in below[:3]:
        cells = [cell for cell in other if cell.strip()]
        if len(set(cells)) == len(cells) >= max(len(row), 3) and all(
            kind(c) == "word" for c in cells
        ):
            return bool(numeric)
    return False


def is_years(row: Row, numeric: Sequence[int]) -> bool:
    """Whether all of a row's numbers are years."""
    numbers = [plain(cell) for cell in within(row, numeric) if kind(cell) == "number"]
    return bool(numbers) and all(map(YEAR.fullmatch, numbers))


def mostly_years(rows: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Whether years are the data."""
    votes = [is_years(row, numeric) for row in rows[:10] if kinds(row, numeric)["number"]]
    return sum(votes) >= len(votes) / 2


def step(row: Row, columns: Sequence[int]) -> float | None:
    """The step between a row's numbers, if it is always the same and not zero."""
    values = [number.value for cell in within(row, columns) if (number := parse(cell, "."))]
    steps = {round(second - first, 9) for first, second in pairwise(values)}
    return (steps.pop() or None) if len(steps) == 1 else None


def has_gaps(row: Row, columns: Sequence[int]) -> bool:
    """Whether a row leaves some of these columns blank."""
    return sum(bool(cell.strip()) for cell in within(row, columns)) < len(columns)


def lacks_label(row: Row, below: Sequence[Row], numeric: Sequence[int]) -> bool:
    """Whether a row is blank to the left of the numbers, where the next rows have names."""
    left = range(numeric[0])
    return not "".join(within(row, left)).strip() and all(
        "".join(within(other, left)).strip() for other in below[:5]
    )


def is_total(row: Row) -> bool:
    """Whether a row calls itself a total or an average."""
    return not row[0][-1:].isdigit() and bool(TOTAL.fullmatch(first_text(row)))


def start_of_totals(rows: Sequence[Row], samples: Sequence[int]) -> int:
    """Where the closing statistics begin. Max or SD counts as one only below a total or mean."""
    start = len(samples)
    for k in range(len(samples) - 1, 1, -1):
        if is_total(rows[samples[k]]):
            start = k
        elif not STATISTIC.fullmatch(first_text(rows[samples[k]])):
            break
    return start


def sort_body(
    rows: Sequence[Row], body: Sequence[int], header: Sequence[Row], numeric: Sequence[int]
) -> tuple[list[int], list[int], int | None]:
    """The samples, the remarks among and below them, and where a second table starts."""
    samples: list[int] = []
    remarks: list[int] = []
    second_table = None
    for i in body:
        row = rows[i]
        if row in header:
            remarks.append(i)
        elif numeric and len(row) > numeric[-1] and is_number(row[numeric[-1]]):
            samples.append(i)
        elif samples and samples[-1] < i - 1 and starts_table(rows, i, numeric):
            second_table = i
            break
        elif is_note(row, numeric) or (len(row) == 1 and numeric != [0]):
            remarks.append(i)
        else:
            samples.append(i)
    while samples and is_footer(rows[samples[-1]], numeric):
        remarks.append(samples.pop())
    gap = max((k for k in range(1, len(samples)) if samples[k] > samples[k - 1] + 1), default=0)
    if gap > len(samples) / 2 and all(is_sparse(rows[i], numeric) for i in samples[gap:]):
        samples, remarks = samples[:gap], remarks + samples[gap:]
    return samples, sorted(remarks), second_table


def is_note(row: Row, numeric: Sequence[int]) -> bool:
    """Whether a row begins as notes do, and is not full of numbers."""
    return bool(NOTE.match(plain(first_text(row)))) and is_sparse(row, numeric)


def is_sparse(row: Row, numeric: Sequence[int]) -> bool:
    """Whether at most half of a row's numeric columns hold a number or a missing-value mark."""
    found = kinds(row, numeric)
    return found["number"] + found["missing"] <= len(numeric) / 2


def is_footer(row: Row, numeric: Sequence[int]) -> bool:
    """Whether a last row is no sample: it has no values, or it is a sentence cut at its commas."""
    found = kinds(row, numeric)
    values = found["number"] + found["missing"]
    if not values or (values == 1 and NOTE.match(plain(first_text(row)))):
        return True
    return len(row) <= numeric[-1] and is_sparse(row, numeric) and " " in first_text(row)


def starts_table(rows: Sequence[Row], i: int, numeric: Sequence[int]) -> bool:
    """Whether row i, after a gap, is another header: names, with numbers right below."""
    found = Counter(map(kind, rows[i]))
    below = rows[i + 1] if i + 1 < len(rows) else []
    is_names = found["word"] > 1 and not found["number"] and kinds(rows[i], numeric)["word"] > 0
    return is_names and "number" in map(kind, below) and not NOTE.match(plain(first_text(rows[i])))
