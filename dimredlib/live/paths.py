"""SVG path data from arrays, quickly enough for every frame of a drag."""

import math
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

FAR = 1e7  # so far outside a panel that nothing is lost by stopping there

# A marker's outline: (corners, angle of the first in degrees, radii in turn).
OUTLINES = {
    "circle": (0, 0, (1.0,)),
    "square": (4, 45, (1.25,)),
    "triangle": (3, -90, (1.45,)),
    "wedge": (3, 90, (1.45,)),
    "diamond": (4, 0, (1.35,)),
    "hexagon": (6, 0, (1.15,)),
    "star": (10, -90, (1.6, 0.7)),
    "plus": (12, -15, (1.4, 1.4, 0.52)),
    "cross": (12, 30, (1.4, 1.4, 0.52)),
}


class Tenths(dict[int, str]):
    """1234 → "123.4". Looking a coordinate up is several times quicker than formatting it."""

    def __missing__(self, tenths: int) -> str:
        text = f"{tenths / 10:.1f}"
        if abs(tenths) < 6000:
            self[tenths] = text
        return text


_written = Tenths().__getitem__


def commands(template: str, *columns: Any) -> str:
    """Repeat a path template, with a %s for each column. A column is an array or one number."""
    if np.ndarray not in map(type, columns) and math.hypot(*columns) < FAR:
        # For a single mark, NumPy's overhead would be most of the work.
        return template % tuple([_written(round(value * 10)) for value in columns])
    rows = side_by_side(*columns)
    return _commands(template * len(rows), rows.tobytes())


def polyline(corners: NDArray[np.float64]) -> str:
    """The path through the rows of an m×2 array, in order."""
    return _commands("M" + "%s %s " * len(corners), corners.tobytes()) if len(corners) else ""


@lru_cache(maxsize=128)  # most series are where they were in the last frame
def _commands(template: str, numbers: bytes) -> str:
    flat = np.frombuffer(numbers)
    if not np.vdot(flat, flat) < FAR**2:
        if not np.isfinite(flat).all():
            raise ValueError("A mark has a coordinate that is not a finite number.")
        flat = flat.clip(-FAR, FAR)
    return template % tuple(map(_written, np.rint(flat * 10).astype(np.int32).tolist()))


def side_by_side(*columns: Any) -> NDArray[np.float64]:
    """The columns as a matrix. One that is a single number is repeated."""
    rows = np.empty((np.broadcast(*columns).size, len(columns)))
    for index, column in enumerate(columns):
        rows[:, index] = column
    return rows


@cache
def marker(shape: str, size: float) -> str:
    """Path commands that draw a marker around the current point."""
    corners, first, radii = OUTLINES[shape]
    if not corners:
        arc = f"a{size:g} {size:g} 0 1 0"
        return f"m{-size:g} 0{arc} {2 * size:g} 0{arc} {-2 * size:g} 0z"
    turns = np.radians(first + 360 * np.arange(corners) / corners)
    outline = size * np.resize(radii, corners) * np.array([np.cos(turns), np.sin(turns)])
    steps = np.diff(outline.round(1), prepend=0).T
    return "m" + " ".join(f"{dx:z.1f} {dy:z.1f}" for dx, dy in steps) + "z"
