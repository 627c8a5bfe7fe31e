"""Places for many labels, so that none covers another label or a dot."""

import math

import numpy as np
from numpy.typing import NDArray

from dimredlib.methods.inputs import Matrix

CELL = 2  # the panel is a grid of squares of this side, each free or taken
HEIGHT = 14  # of a label
FARTHEST = 46  # from a dot to its label
Box = tuple[int, int, int, int]  # left, top, right, bottom


def place_labels(dots: Matrix, widths: list[float], size: tuple[int, int]) -> list[Box | None]:
    """For each dot in turn, the nearest free box of its width, or None if there is none near."""
    taken = np.zeros((size[1] // CELL, size[0] // CELL), dtype=bool)
    cells = np.round(dots / CELL).astype(int)
    for x, y in cells:
        taken[max(y - 2, 0) : y + 2, max(x - 2, 0) : x + 2] = True
    boxes: list[Box | None] = []
    for (x, y), width in zip(cells.tolist(), widths, strict=True):
        w, h = math.ceil(width / CELL) + 1, HEIGHT // CELL
        corner = nearest_free(taken, x, y, w, h)
        if corner is None:
            boxes.append(None)
            continue
        left, top = corner
        taken[top : top + h, left : left + w] = True
        boxes.append((CELL * left, CELL * top, CELL * (left + w), CELL * (top + h)))
    return boxes


def nearest_free(
    taken: NDArray[np.bool_], x: int, y: int, w: int, h: int
) -> tuple[int, int] | None:
    """The top left cell of the free w × h block nearest to (x, y), preferably level with it."""
    reach = FARTHEST // CELL
    left, top = max(x - reach - w, 0), max(y - reach - h, 0)
    window = taken[top : y + reach + h, left : x + reach + w]
    sums = np.zeros((window.shape[0] + 1, window.shape[1] + 1), dtype=int)
    sums[1:, 1:] = window.cumsum(axis=0).cumsum(axis=1)
    rows, columns = np.nonzero(sums[h:, w:] - sums[:-h, w:] - sums[h:, :-w] + sums[:-h, :-w] == 0)
    if not len(rows):
        return None
    rows, columns = rows + top, columns + left
    across = np.maximum(np.maximum(columns - x, x - columns - w), 0)
    best = np.argmin(across**2 + (rows + h / 2 - y) ** 2)
    return int(columns[best]), int(rows[best])
