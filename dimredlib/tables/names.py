"""One distinct name for each column, and one for each row."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from dimredlib.i18n import _
from dimredlib.tables.grid import column_letters
from dimredlib.tables.numbers import is_number, plain

CODE = re.compile(r"[A-Za-z]{0,3}\d+")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f]+")
LABEL_CANDIDATES = 4


def tidy(cell: str) -> str:
    """A name on one line, without padding or control characters."""
    return CONTROL_CHARACTERS.sub(" ", cell).strip()


def column_names(header: Sequence[Sequence[str]], width: int) -> list[str]:
    """Names from the most telling header row, with the rows below it (such as units) appended.

    The rows above it (groups, codes) are used only to tell equal names apart.
    """
    if not header:
        return [""] * width
    rows = [[*map(tidy, row[:width]), *[""] * (width - len(row))] for row in header]
    main = max(range(len(rows)), key=lambda i: informativeness(rows[i]))
    for upper, lower in zip(rows[: main + 1], rows[1:], strict=False):
        for j in range(1, width):  # A merged cell is saved as its text, then blanks.
            if lower[j] and lower[j - 1] and not upper[j]:
                upper[j] = upper[j - 1]
    for row in rows[main + 1 :]:
        row[:] = ["" if plain(cell) == "-" else cell for cell in row]
    names = [join(parts) for parts in zip(*rows[main:], strict=True)]
    for row in reversed(rows[:main]):
        variety = Counter(name for name, _above in set(zip(names, row, strict=True)))
        names = [
            join([above, name]) if variety[name] > 1 or not name else name
            for name, above in zip(names, row, strict=True)
        ]
    return names


def informativeness(row: Sequence[str]) -> tuple[int, int]:
    """Many distinct words beat codes and years; then long beats short."""
    words = {cell for cell in row if cell and not CODE.fullmatch(cell) and not is_number(cell)}
    return len(words), sum(map(len, words))


def join(parts: Iterable[str]) -> str:
    """The distinct, non-empty parts of a name."""
    return " ".join(dict.fromkeys(filter(None, parts)))


def made_distinct(names: dict[int, str]) -> dict[int, str]:
    """Add the column's letter to a name that is empty or already taken."""
    distinct: dict[int, str] = {}
    given, taken = set(names.values()), set()
    for j, name in names.items():
        if not name or name in taken:
            letters = column_letters(j)
            name = f"{name} ({letters})" if name else _("Column {letter}").format(letter=letters)
            while name in given or name in taken:
                name += "′"
        taken.add(name)
        distinct[j] = name
    return distinct


def row_labels(text: Sequence[Sequence[str]], count: int) -> tuple[str, ...]:
    """The first text column that tells the rows apart, or else two of them, or else numbers."""
    candidates = sorted(text[:LABEL_CANDIDATES], key=lambda cells: all(map(CODE.fullmatch, cells)))
    for size in (1, 2):
        for columns in combinations(candidates, size):
            labels = tuple(map(join, zip(*columns, strict=True)))
            if len(set(labels) - {""}) == count:
                return labels
    numbers = tuple(map(str, range(1, count + 1)))
    if not candidates:
        return numbers
    repeats = Counter(candidates[0])
    labels = tuple(
        name if name and repeats[name] == 1 else join([name, number])
        for number, name in zip(numbers, candidates[0], strict=True)
    )
    return labels if len(set(labels)) == count else numbers
