"""Numbers with names: what `read_table` and the data sets give."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dimredlib.i18n import _

NAMES_SHOWN = 6


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """An n × d matrix with names. Pass it wherever the library takes an array.

    values   the numbers, one sample per row, NaN where one is missing
    columns  d names
    labels   n names, one per row
    text     the columns that are not numbers: name → n strings
    notes    what was left out or reinterpreted, and why
    """

    values: NDArray[np.float64]
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    text: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        heights = {len(self.labels), *map(len, self.text.values())}
        if len(heights) > 1 or self.values.shape != (len(self.labels), len(self.columns)):
            raise ValueError(
                _("A table needs a name for each column, and a label and texts for each row.")
            )

    @property
    def shape(self) -> tuple[int, int]:
        """(n, d)."""
        return len(self.labels), len(self.columns)

    def __len__(self) -> int:
        return len(self.labels)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        n, d = self.shape
        lines = [
            _("Table of {n} rows × {d} columns").format(n=n, d=d),
            f"  columns: {_first_few(self.columns)}",
            f"  labels:  {_first_few(self.labels)}",
        ]
        if self.text:
            lines.append(f"  text:    {_first_few(tuple(self.text))}")
        lines += [f"  note:    {note}" for note in self.notes]
        return "\n".join(lines)


def _first_few(names: tuple[str, ...]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + (", …" if len(names) > NAMES_SHOWN else "")
