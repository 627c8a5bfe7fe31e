"""The kinds of problem, and the decorator that puts one into the bank."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dimredlib.i18n import _
from dimredlib.problems.dice import Dice
from dimredlib.problems.stages import Stage, Verdict


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """What every problem has. Each string is one paragraph, in the current language."""

    hints: Sequence[str]
    solution: Sequence[str]
    given: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Calculation(Sheet):
    """Questions that are checked one by one."""

    stages: Sequence[Stage]


@dataclass(frozen=True, kw_only=True)
class Written(Sheet):
    """A proof or a critique, which the reader compares with a model answer."""


@dataclass(frozen=True)
class Step:
    """A step of a proof, and the keys of the steps that it uses."""

    key: str
    text: str
    needs: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Ordering(Sheet):
    """Steps to put in order. They are declared in one valid order, which is the solution."""

    steps: Sequence[Step]
    solution: Sequence[str] = ()

    def shuffled(self) -> list[Step]:
        """The steps in a fixed order that is not a valid one."""
        dice = Dice(" ".join(step.key for step in self.steps))
        for _attempt in range(1000):
            steps = dice.shuffled(self.steps)
            if self.judge([step.key for step in steps]).status != "right":
                return steps
        raise ValueError("Some step must need another.")

    def judge(self, keys: Sequence[str]) -> Verdict:
        """Accept any order in which each step comes after all that it uses."""
        needs = {step.key: set(step.needs) for step in self.steps}
        for position, key in enumerate(keys):
            if not needs[key] <= set(keys[:position]):
                message = _("Step {i} uses something that has not been introduced or shown yet.")
                return Verdict("wrong", message.format(i=position + 1))
        if not keys:
            return Verdict("empty", _("Choose the first step."))
        if set(keys) != set(needs):
            return Verdict("close", _("Sound so far. Place the remaining steps."))
        return Verdict("right", _("Correct: every step follows from those before it."))


def same_values(result: Any, expected: Any) -> bool:
    """Equal, up to floating-point error."""
    size = np.abs(expected[np.isfinite(expected)]).max(initial=0.0) or 1.0
    return bool(np.allclose(result, expected, rtol=1e-6, atol=1e-9 * size, equal_nan=True))


def same_rows_up_to_sign(result: Any, expected: Any) -> bool:
    """Equal, except that a vector, or each row of a matrix, may be negated."""
    result, expected = np.atleast_2d(result), np.atleast_2d(expected)
    signs = np.where((result * expected).sum(axis=1, keepdims=True) < 0, -1, 1)
    return same_values(signs * result, expected)


def same_columns_up_to_sign(result: Any, expected: Any) -> bool:
    """Equal, except that each column may be negated."""
    return same_rows_up_to_sign(result.T, expected.T)


@dataclass(frozen=True, kw_only=True)
class Coding(Sheet):
    """A function to write. `case` draws its arguments; `mistakes` maps feedback to a wrong one."""

    model: Callable[..., Any]
    case: Callable[[np.random.Generator], tuple[Any, ...]]
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    same: Callable[[Any, Any], bool] = same_values
    solution: Sequence[str] = ()


Generator = Callable[[Dice], dict[str, Any]]


@dataclass(frozen=True)
class Problem:
    """An entry of the bank. Its sheet is built when it is shown, in the current language."""

    id: str
    build: Callable[..., Sheet]
    new_numbers: Generator | None = None

    def numbers(self, seed: int) -> dict[str, Any]:
        """The arguments of `build`. Seed 0 leaves its defaults, which are the book's numbers."""
        if seed == 0 or self.new_numbers is None:
            return {}
        return self.new_numbers(Dice(f"{self.id}/{seed}"))

    def sheet(self, seed: int = 0) -> Sheet:
        return self.build(**self.numbers(seed))


def problem(
    id: str, new_numbers: Generator | None = None
) -> Callable[[Callable[..., Sheet]], Problem]:
    """Declare a problem, from a function that returns its sheet."""
    return lambda build: Problem(id, build, new_numbers)
