"""A small matrix, written out in a panel."""

from collections.abc import Callable

import numpy as np

from dimredlib.live import Panel, fixed
from dimredlib.methods.inputs import Matrix


def write_matrix(
    panel: Panel,
    middle: tuple[float, float],
    name: str,
    matrix: Matrix,
    color: str = "ink",
    column: float = 44,
    write: Callable[[float], str] = fixed,
) -> None:
    """A 2×2 matrix in brackets, under its name. Each column is `column` units wide."""
    x, y = middle
    panel.text((x, y - 29), name, color, size=13, bold=True)
    for (i, j), entry in np.ndenumerate(matrix):
        panel.text((x + (j - 0.5) * column, y - 9 + 18 * i), write(entry), color)
    for side in (-1, 1):
        edge, tip = x + side * (column + 2), x + side * (column - 2)
        panel.line([(tip, y - 18), (edge, y - 18), (edge, y + 18), (tip, y + 18)], color, width=1)
