"""The parts of a demo's state. Reading one on a demo gives its value; setting one checks it."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Self,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

import numpy as np
from numpy.typing import NDArray

from dimredlib.i18n import _
from dimredlib.live.text import Html, shorten

if TYPE_CHECKING:
    from dimredlib.live.demo import Demo

T = TypeVar("T")
N = TypeVar("N", bound=float)
Given: TypeAlias = T | Callable[[Any], T]  # a value, or a function of the demo that gives it


class Options(TypedDict, total=False):
    """`when` says when a control applies; `bar=False` leaves its placing to `Demo.control`.

    A field that is not `shared` stays out of links.
    """

    when: Callable[[Any], object]
    bar: bool
    shared: bool


def given(value: Given[T], demo: "Demo") -> T:
    """The value of something that may depend on the demo."""
    return value(demo) if callable(value) else value


class Control:
    """Something declared on a demo class, known by its attribute's name."""

    def __init__(self, label: str = "", **options: Unpack[Options]) -> None:
        self.label = label
        self.when = options.get("when", lambda demo: True)
        self.bar = options.get("bar", True) and bool(label)
        self.shared = options.get("shared", True)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def html(self, demo: "Demo") -> Html:
        """The native element that the reader operates, if there is one."""
        return Html()


class Field(Control, Generic[T]):
    """One entry of the state. Values are replaced, never changed in place."""

    def __init__(self, default: T, label: str = "", **options: Unpack[Options]) -> None:
        super().__init__(label, **options)
        self.default = default

    @overload
    def __get__(self, demo: None, owner: type) -> Self: ...
    @overload
    def __get__(self, demo: "Demo", owner: type) -> T: ...
    def __get__(self, demo: "Demo | None", owner: type) -> Any:
        return self if demo is None else demo.values[self.name]

    def __set__(self, demo: "Demo", value: Any) -> None:
        demo.values[self.name] = self.check(value, demo)

    def check(self, value: Any, demo: "Demo") -> T:
        """The value as it is stored, or a ValueError that says what is allowed."""
        raise NotImplementedError

    def fit(self, value: T, demo: "Demo") -> T:
        """The nearest allowed value, after another field has moved this one's limits."""
        return value

    def parse(self, event: Mapping[str, Any], demo: "Demo") -> Any:
        """The value that an input element's event stands for."""
        return event["value"]

    def dump(self, value: T) -> Any:
        """The value as JSON."""
        return value

    def refuse(self, sentence: str, value: Any, **limits: object) -> ValueError:
        """The error for a value that is not allowed."""
        return ValueError(
            sentence.format(name=self.name, value=shorten(repr(value), 300), **limits)
        )


class Number(Field[N]):
    """A number within limits, whole if the default is an int. It has no element of its own."""

    def __init__(
        self, default: N, low: Given[float], high: Given[float], **options: Unpack[Options]
    ) -> None:
        super().__init__(default, **options)
        self.low, self.high = low, high
        self.whole = isinstance(default, int)

    def limits(self, demo: "Demo") -> tuple[float, float]:
        """The least and the greatest allowed value."""
        return given(self.low, demo), given(self.high, demo)

    def check(self, value: Any, demo: "Demo") -> N:
        low, high = self.limits(demo)
        amount: Any = value if type(value) is not bool and isinstance(value, Real) else math.nan
        if low <= amount <= high and (not self.whole or amount == int(amount)):
            return type(self.default)(amount)
        if self.whole:
            sentence = _("{name} must be a whole number from {low} to {high}, not {value}.")
        else:
            sentence = _("{name} must be a number from {low} to {high}, not {value}.")
        raise self.refuse(sentence, value, low=low, high=high)

    def fit(self, value: float, demo: "Demo") -> N:
        low, high = self.limits(demo)
        return type(self.default)(min(max(value, low), high))


class Points(Field[NDArray[np.float64]]):
    """Points in the plane, read as a read-only m×2 array. By default, as many as at first."""

    def __init__(
        self,
        default: Sequence[Sequence[float]],
        count: tuple[int, int] | None = None,
        limit: float = 1e6,
        **options: Unpack[Options],
    ) -> None:
        points = np.array(default, dtype=float).reshape(-1, 2)
        points.flags.writeable = False
        super().__init__(points, **options)
        self.count, self.limit = count or (len(points), len(points)), limit

    def check(self, value: Any, demo: "Demo") -> NDArray[np.float64]:
        try:
            points = np.array(value, dtype=float)
        except (TypeError, ValueError, OverflowError):
            points = np.array(np.nan)
        if points.shape == (0,):
            points = points.reshape(0, 2)
        low, high = self.count
        if points.shape[1:] != (2,) or not low <= len(points) <= high:
            sentence = _("{name} must be {low} to {high} points (x, y), not {value}.")
            raise self.refuse(sentence, value, low=low, high=high)
        if not (np.abs(points) <= self.limit).all():
            sentence = _("The coordinates of {name} must be numbers within ±{limit:g}.")
            raise self.refuse(sentence, value, limit=self.limit)
        points.flags.writeable = False
        return points

    def dump(self, value: NDArray[np.float64]) -> Any:
        return value.tolist()


class Value(Field[T]):
    """Any JSON value that `valid(demo, value)` accepts, such as a list of hidden cells."""

    def __init__(
        self, default: T, valid: Callable[[Any, Any], object], **options: Unpack[Options]
    ) -> None:
        super().__init__(default, **options)
        self.valid = valid

    def check(self, value: Any, demo: "Demo") -> T:
        try:
            if isinstance(value, type(self.default)) and self.valid(demo, value):
                return value
        except (TypeError, ValueError, LookupError, OverflowError):
            pass
        raise self.refuse(_("{name} cannot be {value}."), value)


class Entries(Field[dict[str, Any]]):
    """What the reader put in any number of inputs: `<input name="FIELD" data-key="KEY">`.

    A checkbox gives a bool and every other input its text.
    """

    LONGEST = 2000

    def __init__(self, **options: Unpack[Options]) -> None:
        super().__init__({}, **options)

    def check(self, value: Any, demo: "Demo") -> dict[str, Any]:
        if isinstance(value, dict) and all(
            isinstance(key, str)
            and isinstance(entry, str | bool)
            and len(str(entry)) <= self.LONGEST
            for key, entry in value.items()
        ):
            return dict(value)
        sentence = _("{name} takes texts of at most {longest} characters, not {value}.")
        raise self.refuse(sentence, value, longest=self.LONGEST)

    def parse(self, event: Mapping[str, Any], demo: "Demo") -> Any:
        return demo.values[self.name] | {event["key"]: event["value"]}
