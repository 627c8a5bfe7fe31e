"""The stages of a hand calculation. Each kind knows how to judge what a reader typed."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import _
from dimredlib.problems import matching
from dimredlib.problems.dice import Dice
from dimredlib.problems.mistakes import NOT_NORMALIZED
from dimredlib.problems.parser import Array, Typed, parse_array, parse_groups, parse_number, stack
from dimredlib.problems.spelling import Unreadable


@dataclass(frozen=True)
class Verdict:
    """How an answer fared. `sign` is −1 for a right answer that is the book's, negated."""

    status: Literal["right", "close", "wrong", "unreadable", "empty"]
    message: str
    sign: int = 1


def floats(value: ArrayLike) -> Array:
    return np.asarray(value, dtype=np.float64)


def right(sign: int = 1) -> Verdict:
    return Verdict("right", _("Correct."), sign)


def wrong() -> Verdict:
    return Verdict("wrong", _("Not right yet. Check your working, or take a hint."))


def close() -> Verdict:
    message = _("Close. Give the exact value, or a correctly rounded one with more decimals.")
    return Verdict("close", message)


@dataclass(frozen=True)
class Stage:
    """One question. `key` names its saved answer; `mistakes` maps feedback to a wrong value."""

    key: str
    label: str
    answer: Any
    _: KW_ONLY
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    sign_of: str | None = None

    @property
    def boxes(self) -> int:
        return 1

    def judge(self, texts: Sequence[str], sign: int | None = None) -> Verdict:
        """Judge the text of each box. `sign` is the reader's choice in the stage `sign_of`."""
        if not any(text.strip() for text in texts):
            return Verdict("empty", _("Type an answer first."))
        try:
            typed = self.read(texts)
        except Unreadable as error:
            return Verdict("unreadable", str(error))
        for own in self.signs():
            if self.matches(typed, self.answer, own):
                if sign in (None, own):
                    return right(own)
                message = _("The sign does not fit the direction that you chose above.")
                return Verdict("wrong", message)
        for message, value in self.mistakes.items():
            if any(self.matches(typed, value, own) for own in self.signs()):
                return Verdict("wrong", _(message))
        return self.diagnose(typed, sign)

    def signs(self) -> tuple[int, ...]:
        return (1, -1) if self.sign_of else (1,)

    def read(self, texts: Sequence[str]) -> Any:
        return parse_number(texts[0])

    def matches(self, typed: Any, value: Any, sign: int) -> bool:
        return matching.equal(typed, sign * floats(value))

    def diagnose(self, typed: Any, sign: int | None) -> Verdict:
        """Say what can be said about a wrong answer that is no declared mistake."""
        truth = floats(self.answer)
        if any(matching.nearly_equal(typed, own * truth) for own in self.signs()):
            return close()
        if matching.equal(typed, -truth):
            return Verdict("wrong", _("The size is right, but check the sign."))
        if (np.abs(truth) < 1).all() and matching.equal(typed.times(0.01), truth):
            return Verdict("close", _("If you mean a percentage, add the % sign."))
        return wrong()


class Number(Stage):
    """One number."""


@dataclass(frozen=True)
class Angle(Stage):
    """An angle in degrees; radians are accepted too. A line's angle has `period` 180."""

    period: float = 180

    def readings(self, typed: Typed) -> list[Typed]:
        from_radians = typed.times(180 / np.pi)
        could_be_radians = abs(typed.value) <= 2 * np.pi
        if typed.has_angle_unit:
            return [from_radians]
        return [typed, from_radians] if could_be_radians else [typed]

    def nearest(self, reading: Typed, value: float) -> Array:
        turns = np.clip(np.round((reading.value - value) / self.period), -2, 2)
        return floats(value + self.period * turns)

    def matches(self, typed: Typed, value: float, sign: int) -> bool:
        # A radian value is too coarse to tell angles apart unless it is good to half a degree.
        for reading in self.readings(typed):
            rounding = reading.allowance if reading.slack <= 0.51 else 0.0
            if abs(reading.value - self.nearest(reading, value)) <= rounding + 1e-9:
                return True
        return False

    def diagnose(self, typed: Typed, sign: int | None) -> Verdict:
        readings = self.readings(typed)
        near = (matching.nearly_equal(one, self.nearest(one, self.answer)) for one in readings)
        if any(near):
            return Verdict("close", _("Close. Give the angle in degrees, to one decimal place."))
        return wrong()


class Vector(Stage):
    """Numbers in order, in one box. With `sign_of`, they follow the sign of that direction."""

    def read(self, texts: Sequence[str]) -> Typed:
        typed = parse_array(texts[0])
        if typed.value.shape != np.shape(self.answer):
            message = _("Type {n} numbers, separated by commas.")
            raise Unreadable(message.format(n=len(self.answer)))
        return typed

    def diagnose(self, typed: Typed, sign: int | None) -> Verdict:
        verdict = super().diagnose(typed, sign)
        good = matching.agrees(typed, (sign or 1) * floats(self.answer))
        if verdict != wrong() or not good.any():
            return verdict
        first = np.argwhere(~good)[0] + 1
        if good.ndim == 1:
            message = _("Partly right. Look again at entry {i}.").format(i=first[0])
        else:
            message = _("Partly right. Look again at row {i}, column {j}.")
            message = message.format(i=first[0], j=first[1])
        return Verdict("wrong", message)


class Matrix(Vector):
    """A grid of boxes. The whole matrix may also be typed into the first one."""

    @property
    def boxes(self) -> int:
        return int(np.size(self.answer))

    def read(self, texts: Sequence[str]) -> Typed:
        shape = np.shape(self.answer)
        if all(text.strip() for text in texts):
            entries = stack([parse_number(text) for text in texts])
            return Typed(entries.value.reshape(shape), entries.slack.reshape(shape))
        if not any(text.strip() for text in texts[1:]):
            whole = parse_array(texts[0])
            if whole.value.shape == shape:
                return whole
        raise Unreadable(_("Fill in every box."))


@dataclass(frozen=True)
class Direction(Vector):
    """A unit vector of either sign; `answer` may have any length. `unit=False` takes multiples."""

    unit: bool = True

    def signs(self) -> tuple[int, ...]:
        return (1, -1)

    def matches(self, typed: Typed, value: ArrayLike, sign: int) -> bool:
        truth = sign * floats(value) / np.linalg.norm(floats(value))
        if self.unit:
            return matching.equal(typed, truth)
        return matching.parallel(typed, truth) and bool(typed.value @ truth > 0)

    def diagnose(self, typed: Typed, sign: int | None) -> Verdict:
        truth = floats(self.answer) / np.linalg.norm(self.answer)
        if any(matching.nearly_equal(typed, own * truth) for own in self.signs()):
            return close()
        if matching.parallel(typed, truth):
            return Verdict("wrong", _(NOT_NORMALIZED))
        for message, value in self.mistakes.items():
            if matching.parallel(typed, floats(value)):
                return Verdict("wrong", _(message))
        return wrong()


class Unordered(Stage):
    """Numbers, or points (the rows of `answer`), in any order."""

    def read(self, texts: Sequence[str]) -> Typed:
        typed = parse_array(texts[0])
        if typed.value.shape == np.shape(self.answer):
            return typed
        if np.ndim(self.answer) == 1:
            message = _("Type {n} numbers, separated by commas.")
        else:
            message = _("Type {n} points, each in brackets, separated by commas.")
        raise Unreadable(message.format(n=len(self.answer)))

    def matches(self, typed: Typed, value: ArrayLike, sign: int) -> bool:
        return matching.equal_in_any_order(typed, floats(value))

    def diagnose(self, typed: Typed, sign: int | None) -> Verdict:
        rows = range(len(typed.value))
        fits = [[matching.nearly_equal(typed[i], row) for row in floats(self.answer)] for i in rows]
        return close() if matching.pair_off(fits) else wrong()


class Partition(Stage):
    """Groups of numbers. Neither the groups nor their members have an order."""

    def read(self, texts: Sequence[str]) -> list[Typed]:
        groups = parse_groups(texts[0])
        members = floats([member for group in self.answer for member in group])
        if all(group.value.ndim == 1 for group in groups):
            typed = stack([group[i] for group in groups for i in range(len(group.value))])
            if matching.equal_in_any_order(typed, members):
                return groups
        raise Unreadable(_("Put every point into exactly one group, with each group in brackets."))

    def matches(self, typed: list[Typed], value: Sequence[ArrayLike], sign: int) -> bool:
        same = matching.equal_in_any_order
        return matching.pair_off([[same(own, floats(group)) for group in value] for own in typed])

    def diagnose(self, typed: list[Typed], sign: int | None) -> Verdict:
        return wrong()


class Choice(Stage):
    """Multiple choice: `answer` is the right option; `mistakes` maps feedback to a wrong one."""

    def options(self) -> list[str]:
        """All options, shuffled in the same way in every language."""
        return Dice(self.key).shuffled([self.answer, *self.mistakes.values()])

    def read(self, texts: Sequence[str]) -> str:
        options = {str(i): option for i, option in enumerate(self.options())}
        if texts[0] not in options:
            raise Unreadable(_("Choose one of the options."))
        return options[texts[0]]

    def matches(self, typed: str, value: str, sign: int) -> bool:
        return typed == value


def judge_all(stages: Sequence[Stage], texts: Mapping[str, Sequence[str]]) -> dict[str, Verdict]:
    """Judge every stage, holding the reader to the sign of each direction that they got right."""
    verdicts: dict[str, Verdict] = {}
    for stage in stages:
        leader = verdicts[stage.sign_of] if stage.sign_of else None
        sign = leader.sign if leader and leader.status == "right" else None
        verdicts[stage.key] = stage.judge(texts.get(stage.key, ()), sign)
    return verdicts
