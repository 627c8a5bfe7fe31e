"""When a typed value counts as equal to a true one."""

import numpy as np
from numpy.typing import NDArray

from dimredlib.problems.parser import Array, Typed

NEAR = 0.01


def noise(truth: Array) -> Array:
    """Floating-point error in the true value and in the reader's exact expression."""
    zero = 1e-12 * (float(np.abs(truth).max()) or 1.0)
    return np.asarray(1e-11 * np.abs(truth) + zero)


def is_integer(truth: Array) -> NDArray[np.bool_]:
    return np.asarray(np.abs(truth - np.round(truth)) <= noise(truth))


def agrees(typed: Typed, truth: Array) -> NDArray[np.bool_]:
    """For each entry: is it the true value, exactly or rounded? An integer must be exact."""
    rounding = np.where(is_integer(truth), 0.0, typed.allowance)
    return np.asarray(np.abs(typed.value - truth) <= rounding + noise(truth))


def equal(typed: Typed, truth: Array) -> bool:
    return typed.value.shape == truth.shape and bool(agrees(typed, truth).all())


def nearly_equal(typed: Typed, truth: Array) -> bool:
    """Whether only precision is lacking: too few digits, or a slip in the last one."""
    error = np.abs(typed.value - truth)
    one_digit = (error <= typed.slack) & (typed.slack < np.abs(typed.value))
    whole = (np.abs(typed.value) >= 10) & is_integer(typed.value) & (error <= 0.5)
    near = one_digit | whole | (error <= NEAR * np.abs(truth))
    return bool((agrees(typed, truth) | (near & ~is_integer(truth))).all())


def parallel(typed: Typed, truth: Array) -> bool:
    """Whether the typed vector is a nonzero multiple of the true one."""
    largest = int(np.abs(truth).argmax())
    shape = truth / truth[largest]
    multiple = typed.value[largest] * shape
    rounding = typed.allowance + typed.allowance[largest] * np.abs(shape)
    close = np.abs(typed.value - multiple) <= rounding + noise(multiple)
    return bool(typed.value[largest] != 0 and close.all())


def pair_off(fits: list[list[bool]]) -> bool:
    """Whether each row can be given a column of its own that it fits."""

    def extend(row: int, free: frozenset[int]) -> bool:
        if row == len(fits):
            return not free
        return any(fits[row][column] and extend(row + 1, free - {column}) for column in free)

    return all(map(any, fits)) and extend(0, frozenset(range(len(fits[0]))))


def equal_in_any_order(typed: Typed, truth: Array) -> bool:
    """Whether the entries, or the rows of a matrix, are the true ones in some order."""
    if typed.value.shape != truth.shape:
        return False
    return pair_off([[equal(typed[i], row) for row in truth] for i in range(len(truth))])
