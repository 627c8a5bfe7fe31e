"""What the demos in the plane have in common."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from dimredlib.i18n import _
from dimredlib.live import Axes, Demo, fixed, shorten
from dimredlib.live.marks import Point
from dimredlib.methods.inputs import Matrix, Vector


def direction(degrees: Any) -> Matrix:
    """The unit vector at an angle, or a row for each of many angles."""
    radians = np.radians(degrees)
    return np.array([np.cos(radians), np.sin(radians)]).T


def rotation(degrees: float) -> Matrix:
    """The matrix that turns the plane counterclockwise."""
    return direction([degrees, degrees + 90]).T


def signed_angle(vector: Point) -> float:
    """The angle of a vector, from −180° to 180°."""
    return round(math.degrees(math.atan2(vector[1], vector[0])), 9)


def vector_angle(vector: Point) -> float:
    """The angle of a vector, from 0° up to 360°."""
    return signed_angle(vector) % 360


def line_angle(vector: Point) -> float:
    """The angle of the line along a vector, from 0° up to 180°, whichever sign the vector has."""
    return vector_angle(vector) % 180


def line_turn(start: Any, end: Any) -> Any:
    """The shortest turn that takes a line at one angle to a line at another, from −90° to 90°."""
    return (end - start + 90) % 180 - 90


def in_degrees(angle: float) -> str:
    """An angle as a reader sees it."""
    return fixed(angle, 1) + "°"


def name_axes(axes: Axes, columns: Sequence[str]) -> None:
    """Write two columns' names inside the axes, where they take no room from the picture."""
    xlabel, ylabel = (shorten(name, 150) for name in columns)
    axes.panel.text((axes.x.start + 5, axes.y.end + 9), ylabel, "muted", "start")
    axes.panel.text((axes.x.end - 2, axes.y.start - 10), xlabel, "muted", "end")


def line_ends(axes: Axes, point: Vector, w: Vector) -> tuple[Vector, Vector]:
    """Where the line through a point leaves the axes, backward and forward along w."""
    return point - axes.room(point, -w) * w, point + axes.room(point, w) * w


def drag_points(
    demo: Demo, axes: Axes, field: str = "points", color: str = "point", snap: float = 0.1
) -> None:
    """Give each row of a `Points` field a handle."""

    def move(index: int, x: float, y: float) -> None:
        points = getattr(demo, field).copy()
        points[index] = x, y
        demo.set(field, points)

    for index, point in enumerate(getattr(demo, field)):
        label = _("Point {number}").format(number=index + 1)
        axes.handle(f"{field}-{index}", point, partial(move, index), label, color, 5, snap=snap)
