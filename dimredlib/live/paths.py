"""SVG path data from arrays, quickly enough for every frame of a drag."""

import math
from functools import cache, lru_cache
from typing import TypeGuard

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


def commands(template: str, rows: NDArray[np.float64]) -> str:
    """Repeat a path template, with a %s for each column, over the rows of an array."""
    return _commands(template * len(rows), np.asarray(rows, np.float64).tobytes())


@lru_cache(maxsize=128)  # most series are where they were in the last frame
def _commands(template: str, numbers: bytes) -> str:
    flat = np.frombuffer(numbers)
    if not np.vdot(flat, flat) < FAR**2:
        if not np.isfinite(flat).all():
            raise ValueError("A mark has a coordinate that is not a finite number.")
        flat = flat.clip(-FAR, FAR)
    return template % tuple(map(_written, np.rint(flat * 10).astype(np.int32).tolist()))


def command(template: str, *numbers: float) -> str:
    """The same for one row of plain numbers, where NumPy's overhead would be most of the work."""
    if not math.hypot(*numbers) < FAR:
        return commands(template, np.array([numbers], float))
    return template % tuple([_written(round(value * 10)) for value in numbers])


def is_plain(values: object) -> TypeGuard[tuple[float, ...]]:
    """Whether this is a tuple of numbers, such as one point, with no array in it."""
    return isinstance(values, tuple) and all(isinstance(value, (float, int)) for value in values)


def side_by_side(*blocks: NDArray[np.float64]) -> NDArray[np.float64]:
    """Join blocks of equal width; one of a single row is repeated to the height of the others."""
    height = next((len(block) for block in blocks if len(block) != 1), 1)
    width = blocks[0].shape[1]
    rows = np.empty((height, width * len(blocks)))
    for index, block in enumerate(blocks):
        rows[:, index * width : (index + 1) * width] = block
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
