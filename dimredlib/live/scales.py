"""From data to a panel's coordinates and back, and where an axis has its ticks."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.live.text import number

Range = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """Maps `low`…`high` in the data to `start`…`end` in the panel."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __post_init__(self) -> None:
        if not 0 < abs(self.high - self.low) < math.inf:
            raise ValueError(f"An axis cannot run from {self.low} to {self.high}.")

    def __call__(self, value: Any) -> Any:
        """The position of a number or of an array."""
        if self.log:
            offset, length = np.log(value / self.low), math.log(self.high / self.low)
        else:
            offset, length = value - self.low, self.high - self.low
        # The offset keeps round data off the ties of rounding, which machines settle differently.
        return offset * ((self.end - self.start) / length) + (self.start + 1e-5)

    def invert(self, position: float) -> float:
        """The value at a position, kept within the axis."""
        share = min(max((position - self.start) / (self.end - self.start), 0.0), 1.0)
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def ticks(self, spacing: float) -> dict[float, str]:
        """Round values with their labels, at least `spacing` apart in the panel."""
        low, high = sorted((self.low, self.high))
        room = max(abs(self.end - self.start) / spacing, 2)
        if self.log:
            powers = range(
                math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1
            )
            return {
                10.0**p: number(10.0**p)
                for p in powers[:: math.ceil(len(powers) / (room + 1)) or 1]
            }
        least = (high - low) / room
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(unit * m for m in (1, 2, 5, 10) if unit * m >= least * (1 - 1e-9))
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        digits = len(str(max(abs(multiples.start), abs(multiples.stop)))) + 1
        return {m * step: number(m * step, digits) for m in multiples}


def span(values: ArrayLike, margin: float = 0.08) -> Range:
    """Limits that hold the values with a margin; never empty, even if all values are equal."""
    array = np.asarray(values)
    low, high = float(array.min()), float(array.max())
    size = max(abs(low), abs(high))
    pad = margin * (high - low) if high - low > 1e-13 * size else 0.5 * size or 1.0
    return low - pad, high + pad
