"""A slider that is also dragged in a picture, along an axis that shows its values."""

from collections.abc import Sequence

from dimredlib.i18n import _
from dimredlib.live import Axes, Demo, Slider
from dimredlib.live.marks import Point

SIZE = 5  # at the edge of the axes, a larger handle would cover a tick's label


def drag_slider(
    demo: Demo, axes: Axes, slider: str, at: Point, color: str = "ink", name: str = ""
) -> None:
    """A handle that takes the slider so named to its step or stop that is nearest to x."""
    control = demo.controls[slider]
    assert isinstance(control, Slider)

    def move(x: float, y: float) -> None:
        if control.stops:
            demo.set(slider, nearest(control.positions(demo), x))
        else:
            demo.set(slider, control.fit(control.step * round(x / control.step), demo))

    label = _(control.label)
    axes.handle(name or slider, at, move, label, color, SIZE, slider=slider, anywhere=True)


def nearest(stops: Sequence[float], value: float) -> float:
    """The stop that is nearest to a value on a log scale."""
    return min(stops, key=lambda stop: max(stop / value, value / stop))
