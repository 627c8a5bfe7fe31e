"""Fields that the reader sets through a labeled native element."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from dimredlib.i18n import _
from dimredlib.live.fields import Field, Given, N, Number, Options, given
from dimredlib.live.text import Html, number, tag

if TYPE_CHECKING:
    from dimredlib.live.demo import Demo


class Slider(Number[N]):
    """A number on a slider, which moves by `step` or, for a log scale, through `stops`.

    `show` writes the value beside the label.
    """

    def __init__(
        self,
        label: str,
        default: N,
        low: Given[float],
        high: Given[float],
        step: float = 1,
        stops: Sequence[float] | None = None,
        show: Callable[[Any], str] = number,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(default, low, high, **options)
        self.label, self.bar = label, options.get("bar", True)
        self.step, self.stops, self.show = step, stops, show

    def positions(self, demo: "Demo") -> list[float]:
        """The stops that lie within the limits, and the limits themselves."""
        low, high = self.limits(demo)
        return sorted({low, high, *(stop for stop in self.stops or () if low < stop < high)})

    def stepped(self, demo: "Demo", steps: int) -> N:
        """The value so many steps from the present one."""
        value = demo.values[self.name]
        if self.stops is None:
            return self.fit(round(value + steps * self.step, 10), demo)
        ahead = [
            p for p in self.positions(demo)[:: 1 if steps > 0 else -1] if (p - value) * steps > 0
        ]
        return self.fit(ahead[: abs(steps)][-1] if ahead else value, demo)

    def parse(self, event: Mapping[str, Any], demo: "Demo") -> Any:
        value: Any = float(event["value"])
        if self.stops is not None:
            positions = self.positions(demo)
            value = positions[min(int(value), len(positions) - 1)]
        return self.fit(value, demo)

    def html(self, demo: "Demo") -> Html:
        value = demo.values[self.name]
        (low, high), step, position = self.limits(demo), self.step, value
        if self.stops is not None:
            positions = self.positions(demo)
            low, high, step = 0, len(positions) - 1, 1
            position = min(range(len(positions)), key=lambda i: abs(positions[i] - value))
        shown = self.show(value)
        return tag(
            "label",
            tag("span", _(self.label), " ", tag("b", shown, aria_hidden="true")),
            tag(
                "input",
                type="range",
                name=self.name,
                min=low,
                max=high,
                step=step,
                value=position,
                aria_valuetext=shown,
            ),
            class_="dimred-slider",
        )


class Choice(Field[str]):
    """A menu from untranslated ids to labels. The first is the default unless one is named.

    Declared labels are marked with `N_`; a function of the demo returns them translated.
    """

    def __init__(
        self,
        label: str,
        choices: Given[Mapping[str, str]],
        default: str = "",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(default, label, **options)
        self.choices = choices

    def menu(self, demo: "Demo") -> Mapping[str, str]:
        """The ids that may be chosen now, with their translated labels."""
        choices = given(self.choices, demo)
        return choices if callable(self.choices) else {k: _(v) for k, v in choices.items()}

    def check(self, value: Any, demo: "Demo") -> str:
        menu = self.menu(demo)
        key = str(value) if type(value) is int else value  # n=200 for the choice "200"
        if isinstance(key, str) and key in menu:
            return key
        sentence = _("{name} must be one of {choices}, not {value}.")
        raise self.refuse(sentence, value, choices=", ".join(map(repr, list(menu)[:12])))

    def fit(self, value: str, demo: "Demo") -> str:
        menu = given(self.choices, demo)
        return value if value in menu else next(iter(menu), "")

    def html(self, demo: "Demo") -> Html:
        chosen = demo.values[self.name]
        options = (
            tag("option", label, value=key, selected=key == chosen)
            for key, label in self.menu(demo).items()
        )
        menu = tag("select", options, name=self.name)
        return tag("label", tag("span", _(self.label)), menu, class_="dimred-choice")


class Toggle(Field[bool]):
    """A checkbox."""

    def __init__(self, label: str, default: bool = False, **options: Unpack[Options]) -> None:
        super().__init__(default, label, **options)

    def check(self, value: Any, demo: "Demo") -> bool:
        if isinstance(value, bool | np.bool_):
            return bool(value)
        raise self.refuse(_("{name} must be True or False, not {value}."), value)

    def html(self, demo: "Demo") -> Html:
        box = tag("input", type="checkbox", name=self.name, checked=demo.values[self.name])
        return tag("label", box, tag("span", _(self.label)), class_="dimred-toggle")
