"""Places for labels, so that none covers a dot, a line, a handle or other text."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.live import Axes, text_width
from dimredlib.live.marks import BOLD, WIDTH, Point
from dimredlib.live.paths import commands

CELL = 2  # the panel is a grid of squares of this side, each free or taken
ROWS = 7  # of cells in a label
FARTHEST = 30.0  # in cells, from a dot to its label
# From a dot's row to a label's middle and to its top row, the nearest first.
SHIFTS = sorted((abs(shift + ROWS / 2), shift) for shift in range(-33, 27))
ALONG = np.linspace(0, 1, 150)  # the places on a line that take the four cells around them
AROUND = np.array([[0], [1], [WIDTH // CELL], [WIDTH // CELL + 1]])
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Label(NamedTuple):
    """Words about the point `at` in the data."""

    at: Point
    words: str
    color: str = "ink"
    bold: bool = False


def write_labels(axes: Axes, labels: Sequence[Label], lines: ArrayLike) -> None:
    """Write each label near its point and clear of the lines, which are pairs of ends."""
    widths = [text_width(label.words) * (BOLD if label.bold else 1) for label in labels]
    points = np.array([label.at for label in labels])
    draw_labels(axes, labels, place_labels(axes, points, widths, lines))


def draw_labels(axes: Axes, labels: Sequence[Label], boxes: Sequence[Box | None]) -> None:
    """The labels that have a box, each with a thin line from its point."""
    leaders: defaultdict[str, str] = defaultdict(str)
    for (at, words, color, bold), box in zip(labels, boxes, strict=True):
        if box:
            (x, y), (left, top, right, bottom) = axes.position(at), box
            edge = min(max(x, left), right), min(max(y, top + 3), bottom - 3)
            leaders[color] += commands("M%s %sL%s %s", x, y, *edge)
            axes.panel.text(((left + right) / 2, (top + bottom) / 2), words, color, bold=bold)
    for color, d in leaders.items():
        axes.panel.path(d, color, None, width=0.7, opacity=0.7)


def place_labels(
    axes: Axes, points: ArrayLike, widths: Sequence[float], lines: ArrayLike = ()
) -> list[Box | None]:
    """For each point in turn, the nearest free box of its width, or None if there is none near."""
    taken, dots = taken_cells(axes, lines), axes.place(points)
    for x, y in dots.tolist():
        taken[cells(x - 4, y - 4, x + 4, y + 4)] = True
    # Row i of this is the strip of a label's height from row i down: free only where all of it is.
    strips = np.any([taken[i : len(taken) - ROWS + 1 + i] for i in range(ROWS)], axis=0)
    boxes: list[Box | None] = []
    for (x, y), width in zip(np.rint(dots / CELL).astype(int).tolist(), widths, strict=True):
        w = math.ceil(width / CELL) + 1
        corner = nearest_free(strips, x, y, w)
        if corner is None:
            boxes.append(None)
            continue
        left, top = corner
        strips[max(top - ROWS + 1, 0) : top + ROWS, left : left + w] = True
        boxes.append((CELL * left, CELL * top, CELL * (left + w), CELL * (top + ROWS)))
    return boxes


def cells(left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
    """The rows and columns of the grid that a box covers."""
    x0, y0, x1, y1 = (max(round(edge / CELL), 0) for edge in (left, top, right, bottom))
    return slice(y0, y1), slice(x0, x1)


def taken_cells(axes: Axes, lines: ArrayLike) -> NDArray[np.bool_]:
    """Whether each cell is outside the axes, on a line, or under the panel's text or handles."""
    taken = np.ones((int(axes.panel.y.end) // CELL, WIDTH // CELL), dtype=bool)
    taken[cells(axes.x.start, axes.y.end, axes.x.end, axes.y.start)] = False
    for box in axes.panel.taken:
        taken[cells(*box)] = True
    for x0, y0, x1, y1 in (axes.place(lines) / CELL).reshape(-1, 4).tolist():
        along = np.rint(y0 + (y1 - y0) * ALONG) * WIDTH / CELL + np.rint(x0 + (x1 - x0) * ALONG)
        taken.put(along.astype(int) - AROUND, True, mode="clip")
    return taken


def nearest_free(strips: NDArray[np.bool_], x: int, y: int, w: int) -> tuple[int, int] | None:
    """The first cell of the run of w free ones whose label is nearest to the cell (x, y)."""
    least, corner = FARTHEST, None
    gap, centered = bytes(w), max(x - w // 2, 0)
    for rise, shift in SHIFTS:
        if rise >= least:
            break
        if 0 <= y + shift < len(strips):
            strip = strips[y + shift].tobytes()
            for left in (strip.find(gap, centered), strip.rfind(gap, 0, centered + w)):
                aside = abs(left - centered) / 5  # a long label had better be above or below
                distance = math.hypot(max(left - x, x - left - w, 0), rise, aside)
                if left >= 0 and distance < least:
                    least, corner = distance, (left, y + shift)
    return corner
