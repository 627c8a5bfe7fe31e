"""Turn what a caller passes into checked arrays and numbers, or say what is wrong with it."""

import math
import numbers
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.i18n import _

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Seed: TypeAlias = "int | np.random.Generator"

NUMBER: tuple[type[Any], ...] = (float, int, np.bool_, numbers.Number)
COMPLEX = (complex, np.complexfloating)

EPSILON = 2.0**-52  # the relative spacing of float64 numbers
LARGEST = 1e300  # leaves room to add up entries without overflow
SALT = 0x9E3779B9  # keeps our random numbers apart from those of `default_rng(seed)`


def as_matrix(X: ArrayLike, name: str = "X", *, missing: bool = False) -> Matrix:
    """X as a finite float64 matrix, which may be X itself. With `missing`, gaps become NaN."""
    return _matrix(_array(X, name), name, missing)


def as_points(
    X: ArrayLike, width: int, name: str = "X", columns: tuple[object, ...] = ()
) -> Matrix:
    """Points of the given width, as a matrix (m, width) or a single vector (width,).

    If X names its features, and they are the fitted data's `columns`, their order must agree.
    """
    if columns and (given := column_names(X)) != columns and set(given) == set(columns):
        message = _("The columns of {name} must be in the order of the fitted data: {columns}.")
        raise ValueError(message.format(name=name, columns=", ".join(map(str, columns))))
    array = _array(X, name)
    points = _matrix(array[np.newaxis] if array.ndim == 1 else array, name, missing=False)
    require_width(points, width, name)
    return points[0] if array.ndim == 1 else points


def column_names(X: Any) -> tuple[object, ...]:
    """The features' names in a table, a data frame or one row of it; otherwise none."""
    return tuple(getattr(X, "columns", X.index if hasattr(X, "iloc") else ()))


def as_shaped(X: ArrayLike, name: str, rows: int | None, width: int) -> Matrix:
    """A copy of a starting matrix that must have this shape (any height, if `rows` is None)."""
    matrix = as_matrix(X, name).copy()
    require_width(matrix, width, name)
    if rows is not None and len(matrix) != rows:
        message = _("{name} must have {rows} rows, but it has {found}.")
        raise ValueError(message.format(name=name, rows=rows, found=len(matrix)))
    if np.abs(matrix).max() > 1:
        require_squares(matrix, name)
    return matrix


def require_width(X: Matrix, width: int, name: str) -> None:
    """Refuse a matrix that does not have `width` columns."""
    if X.shape[1] != width:
        message = _("{name} must have {width} numbers per row, but it has {found}.")
        raise ValueError(message.format(name=name, width=width, found=X.shape[1]))


def require_squares(X: Matrix, name: str = "X") -> None:
    """Refuse numbers whose sum of squares float64 cannot hold."""
    if not 1e-306 < float(np.vdot(X, X)) < 1e307 and X.any():
        message = _("The numbers in {name} are too large or too small to square. Rescale them.")
        raise ValueError(message.format(name=name))


def precision(X: ArrayLike) -> Vector:
    """The relative spacing of the numbers in X as it was stored: one value, or one per column."""
    coarse = {"float16": 2.0**-10, "float32": 2.0**-23}
    if hasattr(X, "dtypes") and not hasattr(X, "dtype"):  # a data frame
        return np.array([coarse.get(str(kind).lower(), EPSILON) for kind in X.dtypes])
    return np.array([coarse.get(np.asarray(X).dtype.type.__name__, EPSILON)])


def as_integer(value: object, name: str, low: int, high: int | None = None) -> int:
    """A whole number from `low` to `high`. True and 2.0 are refused, as likely slips."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        if low <= value and (high is None or value <= high):
            return int(value)
        value = int(value)
    if high is None:
        message = _("{name} must be an integer of at least {low}, not {value}.")
    else:
        message = _("{name} must be an integer from {low} to {high}, not {value}.")
    raise ValueError(message.format(name=name, low=low, high=high, value=repr(value)))


def as_nonnegative(value: object, name: str) -> float:
    """A finite number that is zero or more."""
    if not 0 <= (number := _real(value)) < math.inf:
        message = _("{name} must be a finite number of at least 0, not {value}.")
        raise ValueError(message.format(name=name, value=repr(value)))
    return number


def as_fraction(value: object, name: str, *, allow_one: bool = False) -> float:
    """A number strictly between 0 and 1, or 1 itself if that is allowed."""
    if 0 < (number := _real(value)) < 1 or (allow_one and number == 1):
        return number
    if allow_one:
        message = _("{name} must be greater than 0 and at most 1, not {value}.")
    else:
        message = _("{name} must be greater than 0 and less than 1, not {value}.")
    raise ValueError(message.format(name=name, value=repr(value)))


def as_choice(value: object, name: str, choices: tuple[str, ...]) -> str:
    """One of the choices."""
    if not isinstance(value, str) or value not in choices:
        message = _("{name} must be one of {choices}, not {value}.")
        listed = ", ".join(map(repr, choices))
        raise ValueError(message.format(name=name, choices=listed, value=repr(value)))
    return value


def generator(seed: Seed) -> "np.random.Generator":
    """A Generator as given, or a salted one, which cannot replay data drawn with the same seed."""
    if isinstance(seed, np.random.Generator):
        return seed
    entropy = as_integer(seed, "seed", 0)
    return np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=(SALT,)))


def _real(value: object) -> float:
    """A real number as a float, and anything else as NaN, which fails every comparison."""
    if isinstance(value, bool):
        return math.nan
    return float(value) if isinstance(value, numbers.Real) else math.nan


def _array(X: Any, name: str) -> NDArray[Any]:
    """X as an array of any shape and type, with masked entries as gaps."""
    if type(X) is np.ndarray:
        return X
    if hasattr(X, "tocoo"):
        message = _("{name} is a sparse matrix. Pass {name}.toarray() instead.")
        raise ValueError(message.format(name=name))
    try:
        array = np.asarray(X)
    except ValueError:
        raise ValueError(_ragged(X, name)) from None
    if array.ndim == 0 and not isinstance(X, NUMBER):
        message = _("{name} must be a 2-D array, a list of rows or a data frame, not {kind}.")
        raise ValueError(message.format(name=name, kind=type(X).__name__))
    if array.dtype.kind in "US":  # one text cell turns the others to text: see the originals
        array = np.asarray(X, dtype=object)
    if isinstance(X, np.ndarray) and np.ma.is_masked(X):
        array = np.where(np.ma.getmaskarray(X), np.nan, array)
    return array


def _ragged(rows: Any, name: str) -> str:
    """Say why nested sequences do not form a table."""
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for row, length in enumerate(lengths):
        if length != lengths[0]:
            return _(
                "The rows of {name} differ in length: row 0 has {first} entries "
                "and row {row} has {length}."
            ).format(name=name, first=lengths[0], row=row, length=length)
    return _("Each cell of {name} must be a single number.").format(name=name)


def _matrix(array: NDArray[Any], name: str, missing: bool) -> Matrix:
    """Check an array's shape, then its cells."""
    if array.size == 0:
        message = _("{name} is empty: its shape is {shape}.")
        raise ValueError(message.format(name=name, shape=array.shape))
    if array.ndim == 1:
        message = _("{name} is 1-D, but must be 2-D. For one column, use np.c_[{name}].")
        raise ValueError(message.format(name=name))
    if array.ndim != 2:
        message = _("{name} must be a 2-D table of numbers, but its shape is {shape}.")
        raise ValueError(message.format(name=name, shape=array.shape))
    if array.dtype.kind in "mM":
        raise ValueError(_("{name} holds dates or times, not numbers.").format(name=name))
    if array.dtype.kind == "c":
        row, column = divmod(int(np.argmax(array.imag != 0)), array.shape[1])
        raise ValueError(bad_cell(complex(array[row, column]), name, row, column))
    if array.dtype.kind not in "biuf":
        array = _numbers(array.astype(object), name)
    matrix = array.astype(np.float64, copy=False)
    if not math.isfinite(np.vdot(flat := matrix.ravel(order="K"), flat)):  # one quick pass
        bad = np.abs(matrix) > LARGEST if missing else ~(np.abs(matrix) <= LARGEST)
        if bad.any():
            row, column = np.argwhere(bad)[0].tolist()
            raise ValueError(bad_cell(matrix[row, column].item(), name, row, column))
    return matrix


def _numbers(cells: NDArray[Any], name: str) -> Matrix:
    """Convert Python objects one by one. None and the NA of pandas are gaps."""
    matrix = np.empty(cells.shape)
    for (row, column), cell in np.ndenumerate(cells):
        if isinstance(cell, NUMBER) and not isinstance(cell, COMPLEX):
            try:
                matrix[row, column] = cell
            except OverflowError:
                raise ValueError(bad_cell(math.inf, name, row, column)) from None
        elif cell is None or type(cell).__name__ == "NAType":
            matrix[row, column] = np.nan
        else:
            raise ValueError(bad_cell(cell, name, row, column))
    return matrix


def bad_cell(cell: object, name: str, row: int, column: int) -> str:
    """Say what is wrong with a cell and where it is."""
    if isinstance(cell, float) and math.isnan(cell):
        message = _("{name} has a missing value (NaN) at row {row}, column {column} (from 0).")
    elif isinstance(cell, float):
        message = _(
            "{name} has {value} at row {row}, column {column} (from 0), which is too large."
        )
    elif isinstance(cell, COMPLEX):
        message = _("{name} has the complex number {value} at row {row}, column {column} (from 0).")
    elif isinstance(cell, str | bytes):
        message = _("{name} has the text {value} at row {row}, column {column} (from 0).")
    else:
        message = _("{name} has {value} at row {row}, column {column} (from 0), not a number.")
    return message.format(name=name, value=repr(cell)[:40], row=row, column=column)
