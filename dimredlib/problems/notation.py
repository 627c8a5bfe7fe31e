"""Write numbers as a textbook does, in a form that a reader could also type."""

import math
import re
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def fill(sentence: str, **values: Any) -> str:
    """Fill a translated sentence's placeholders, writing numbers and arrays with `show`."""
    shown = {name: item if isinstance(item, str) else show(item) for name, item in values.items()}
    return sentence.format(**shown)


def plain_text(text: str) -> str:
    """A sentence without the marks around its formulas and code."""
    return re.sub("[$`]", "", text)


def show(value: ArrayLike) -> str:
    """`6/7`, `1.5`, `3√5`, `(2, 1)/√5` or `[[5, 2], [2, 2]]`; failing that, four digits."""
    array = np.asarray(value, dtype=np.float64)
    array = np.where(np.abs(array) < 1e-12 * np.abs(array).max(), 0.0, array)
    if array.ndim == 0:
        return exact(float(array)) or rounded(float(array))
    if array.ndim == 2:
        return "[" + ", ".join(f"[{listed(row)}]" for row in array) + "]"
    if not all(as_fraction(entry) is not None for entry in array):
        squares = [as_fraction(entry**2) for entry in array]
        if all(square is not None for square in squares):
            below = math.lcm(*(square.denominator for square in squares if square))
            above = array * math.sqrt(below)
            if np.allclose(above, above.round(), rtol=1e-12, atol=0):
                return f"({listed(above.round())})/√{below}"
    return f"({listed(array)})"


def listed(values: ArrayLike) -> str:
    """Numbers, or the points in the rows of a matrix, separated by commas."""
    return ", ".join(show(entry) for entry in np.asarray(values))


def groups(partition: list[list[float]] | list[list[int]]) -> str:
    """`{0, 1}, {4, 5}`."""
    return ", ".join("{" + listed(group) + "}" for group in partition)


def rounded(value: float, digits: int = 4) -> str:
    """A decimal with this many significant digits, and at least one after the point."""
    places = max(1, digits - 1 - math.floor(math.log10(abs(value)))) if value else 1
    return f"{value:.{places}f}".replace("-", "−")


def as_fraction(value: float) -> Fraction | None:
    """The simple fraction that equals the value, if there is one."""
    fraction = Fraction(value).limit_denominator(10_000)
    simple = fraction.denominator == 1 or abs(fraction.numerator) * fraction.denominator < 10**8
    return fraction if simple and math.isclose(fraction, value, rel_tol=1e-12) else None


def exact(value: float) -> str | None:
    """The value as an integer, a short decimal, a fraction or a root, if it is one."""
    sign, size = "−" if value < 0 else "", abs(value)
    if (fraction := as_fraction(size)) is not None:
        is_decimal = fraction.denominator > 1 and 1000 % fraction.denominator == 0
        return sign + (str(float(fraction)) if is_decimal else str(fraction))
    square = as_fraction(size**2)
    if square is None or square.numerator > 10**6:
        return None
    (a, p), (b, q) = split_square(square.numerator), split_square(square.denominator)
    if p == 1 and b == 1:
        return f"{sign}{a}/√{q}"
    factor = Fraction(a, b * q)
    above = "" if factor.numerator == 1 else str(factor.numerator)
    below = "" if factor.denominator == 1 else f"/{factor.denominator}"
    return f"{sign}{above}√{p * q}{below}"


def split_square(n: int) -> tuple[int, int]:
    """The a and b with √n = a√b and b as small as possible."""
    a = max(k for k in range(1, math.isqrt(n) + 1) if n % (k * k) == 0)
    return a, n // (a * a)
