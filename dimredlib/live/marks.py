"""What can be drawn on a pair of axes. A whole series becomes one `<path>`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.live.palette import paint
from dimredlib.live.paths import commands, marker, polyline, side_by_side
from dimredlib.live.png import png
from dimredlib.live.scales import Scale
from dimredlib.live.text import safe, shorten, text_width

WIDTH = 320
BOLD = 1.08  # how many times as wide bold text is
Point = Sequence[float] | NDArray[np.float64]
Move = Callable[[float, float], object]


class Style(TypedDict, total=False):
    """`width` and `dash` belong to strokes; with `glide`, a mark moves smoothly."""

    width: float
    dash: str
    opacity: float
    glide: bool


@dataclass(frozen=True)
class Handle:
    """Something to drag, at `at` in the data."""

    axes: "Axes"
    at: tuple[float, float]
    move: Move
    snap: float | None
    slider: str | None


class Axes:
    """A coordinate system in a panel. Marks are clipped to it; text and handles lie above them."""

    def __init__(self, x: Scale, y: Scale, panel: "Axes | None" = None) -> None:
        self.x, self.y = x, y
        self.panel = panel or self
        self.marks: list[str] = []
        self.words: list[str] = []
        self.grips: list[str] = []
        self.handles: dict[str, Handle] = {}
        self.tap: Move | None = None
        self.hover = False
        self.taken: list[tuple[float, float, float, float]] = []  # boxes that text occupies

    def place(self, points: ArrayLike) -> NDArray[np.float64]:
        """The panel coordinates (m×2) of one point or of m points."""
        return side_by_side(*self._columns(points))

    def position(self, point: Point) -> tuple[float, float]:
        """The panel coordinates of one point."""
        x, y = self.x(float(point[0])), self.y(float(point[1]))
        if not math.isfinite(x + y):
            raise ValueError("A mark has a coordinate that is not a finite number.")
        return x, y

    def room(self, point: Point, direction: Point) -> float:
        """The greatest t for which point + t·direction is still inside the axes."""
        steps = zip((self.x, self.y), point, direction, strict=True)
        walls = (((s.high if d > 0 else s.low) - p) / d for s, p, d in steps if abs(d) > 1e-12)
        return float(min(walls, default=0))

    def path(self, d: str, stroke: str | None, fill: str | None, **style: Unpack[Style]) -> None:
        """A path in panel coordinates. An empty one is kept, so that the others stay in place."""
        markup = f'<path d="{d}" fill="{paint(fill) if fill else "none"}"'
        if stroke:
            markup += f' stroke="{paint(stroke)}" stroke-width="{style.get("width", 1.5):g}"'
        if style.get("dash"):
            markup += f' stroke-dasharray="{style["dash"]}" stroke-linecap="butt"'
        if "opacity" in style:  # opacity of the whole element would cost the browser a layer
            name = "opacity" if stroke and fill else "stroke-opacity" if stroke else "fill-opacity"
            markup += f' {name}="{style["opacity"]:.2f}"'
        self.marks.append(markup + (' class="glide"/>' if style.get("glide") else "/>"))

    def dots(
        self,
        points: ArrayLike,
        color: str = "point",
        size: float = 3,
        shape: str = "circle",
        hollow: bool = False,
        **style: Unpack[Style],
    ) -> None:
        """A marker of radius `size` at each point."""
        if shape == "circle" and not hollow:  # a round cap is the cheapest dot to send and paint
            style["width"] = 2 * size
            self.path(commands("M%s %sh.01", *self._columns(points)), color, None, **style)
        else:
            d = commands("M%s %s" + marker(shape, size), *self._columns(points))
            self.path(d, color if hollow else None, None if hollow else color, **style)

    def line(self, points: ArrayLike, color: str = "ink", **style: Unpack[Style]) -> None:
        """Join the points in order."""
        self.path(polyline(self.place(points)), color, None, **style)

    def segments(
        self, starts: ArrayLike, ends: ArrayLike, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """Join each start to its end; either may be a single point."""
        d = commands("M%s %sL%s %s", *self._columns(starts), *self._columns(ends))
        self.path(d, color, None, **style)

    def hline(self, y: float, color: str = "muted", **style: Unpack[Style]) -> None:
        """A level line across the axes."""
        self.segments((self.x.low, y), (self.x.high, y), color, **style)

    def vline(self, x: float, color: str = "muted", **style: Unpack[Style]) -> None:
        """An upright line across the axes."""
        self.segments((x, self.y.low), (x, self.y.high), color, **style)

    def through(
        self, point: Point, direction: Point, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """The endless line through a point; nothing if the direction is zero."""
        x, y = self.position(point)
        dx = direction[0] * (self.x.end - self.x.start) / (self.x.high - self.x.low)
        dy = direction[1] * (self.y.end - self.y.start) / (self.y.high - self.y.low)
        reach = (2 * WIDTH + math.hypot(x, y)) / (math.hypot(dx, dy) or math.inf)
        ends = x - reach * dx, y - reach * dy, x + reach * dx, y + reach * dy
        self.path(commands("M%s %sL%s %s", *ends), color, None, **style)

    def polygon(self, points: ArrayLike, color: str, **style: Unpack[Style]) -> None:
        """Fill the outline through the points."""
        self.path(polyline(self.place(points)), None, color, **style)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, **style: Unpack[Style]
    ) -> None:
        """Fill between two curves, or between a curve and a level."""
        outline = np.concatenate([side_by_side(x, low), side_by_side(x, high)[::-1]])
        self.polygon(outline, color, **style)

    def bars(
        self,
        left: ArrayLike,
        right: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        color: str,
        hatched: bool = False,
        **style: Unpack[Style],
    ) -> None:
        """Rectangles, from numbers or arrays. Hatched ones must all have one width."""
        x0, x1 = self.x(_numbers(left)), self.x(_numbers(right))
        y0, y1 = self.y(_numbers(low)), self.y(_numbers(high))
        outline = commands("M%s %sH%sV%sH%sz", x0, y0, x1, y1, x0)
        if not hatched:
            self.path(outline, None, color, **style)
            return
        self.path(outline, None, color, opacity=0.3)
        spines = commands("M%s %sV%s", (x0 + x1) / 2, y0, y1)
        width = round(float(np.max(np.abs(x1 - x0), initial=0)), 1)
        self.path(spines, color, None, width=width, dash="1.6 1.6")

    def arrows(
        self, starts: ArrayLike, ends: ArrayLike, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """An arrow from each start to its end; either may be a single point."""
        (x0, y0), (x, y) = self._columns(starts), self._columns(ends)
        share = 8 / np.maximum(np.hypot(x - x0, y - y0), 16)  # of the arrow that its head takes
        dx, dy = share * (x0 - x), share * (y0 - y)
        barbs = x + dx + 0.4 * dy, y + dy - 0.4 * dx, x + dx - 0.4 * dy, y + dy + 0.4 * dx
        d = commands("M%s %sL%s %sM%s %sL%s %s %s %sz", x0, y0, x + dx, y + dy, x, y, *barbs)
        self.path(d, color, color, **style)

    def ellipse(
        self, center: Point, matrix: ArrayLike, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """The image of the unit circle under u ↦ center + matrix·u."""
        turns = np.linspace(0, 2 * np.pi, 65)
        circle = np.array([np.cos(turns), np.sin(turns)])
        self.line((np.asarray(matrix) @ circle).T + center, color, **style)

    def right_angle(self, corner: Point, a: Point, b: Point, color: str = "ink") -> None:
        """Mark the angle at `corner` between the rays to a and b, if both are long enough."""
        origin, *ends = self.place(np.array([corner, a, b]))
        legs = np.array(ends) - origin
        lengths = np.hypot(*legs.T)[:, None]
        u, v = 7 * legs / np.maximum(lengths, 9)
        d = polyline(origin + np.array([u, u + v, v]))
        self.path(d if lengths.min() > 9 else "", color, None, width=1)

    def image(
        self,
        pixels: ArrayLike,
        corner: Point,
        opposite: Point,
        smooth: bool = False,
        color: str | None = None,
    ) -> None:
        """A picture (0 black, 1 white or `color`; first row on top) between two corners."""
        (x0, y0), (x1, y1) = self.position(corner), self.position(opposite)
        self.marks.append(
            f'<image x="{min(x0, x1):.1f}" y="{min(y0, y1):.1f}" width="{abs(x1 - x0):.1f}" '
            f'height="{abs(y1 - y0):.1f}" preserveAspectRatio="none" '
            f'style="image-rendering:{"auto" if smooth else "pixelated"}" '
            f'href="{png(pixels, color)}"/>'
        )

    def text(
        self,
        at: Point,
        words: str,
        color: str = "ink",
        anchor: Literal["start", "middle", "end"] = "middle",
        dx: float = 0,
        dy: float = 0,
        size: float = 12,
        bold: bool = False,
        dodge: bool = False,
    ) -> None:
        """One line, centered on `at` in height, shifted by (dx, dy) and kept inside the panel.

        With `dodge`, it takes the nearest place that no earlier text has, or is left out.
        """
        x, y = self.position(at)
        weight = size * BOLD if bold else size
        words = shorten(words, WIDTH - 2, weight)
        width = text_width(words, weight)
        before = width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        floor = self.panel.y.end - 0.6 * size
        x = x + dx
        flipped = x - 2 * dx + 2 * before - width
        for column, rows in ((x, 0), (flipped, 0), (x, -1), (x, 1), (flipped, -1), (flipped, 1)):
            left = min(max(column - before, 1), WIDTH - 1 - width)
            middle = min(max(y + dy + rows * (size + 1), 0.6 * size), floor)
            box = left, middle - size / 2, left + width, middle + size / 2
            if not (dodge and any(_overlap(box, other) for other in self.panel.taken)):
                break
        else:
            return
        self.panel.taken.append(box)
        self.panel.words.append(
            f'<text x="{left + before:.1f}" y="{middle + 0.35 * size:.1f}" fill="{paint(color)}" '
            f'text-anchor="{anchor}"'
            + (f' font-size="{size:g}"' if size != 12 else "")
            + (' font-weight="bold"' if bold else "")
            + f">{safe(words)}</text>"
        )

    def handle(
        self,
        name: str,
        at: Point,
        move: Move,
        label: str,
        color: str = "ink",
        size: float = 7,
        shape: str = "circle",
        snap: float | None = None,
        slider: str | None = None,
        anywhere: bool = False,
        glide: bool = False,
    ) -> None:
        """A draggable mark: `move(x, y)` gets data coordinates inside the axes.

        They are multiples of `snap` if that is given. Arrow keys move the mark, or step the
        slider so named. With `anywhere`, a press elsewhere in the panel brings the mark there.
        """
        x, y = self.position(at)
        x, y = min(max(x, 4), WIDTH - 4), min(max(y, 4), self.panel.y.end - 4)
        self.panel.handles[name] = Handle(self, (float(at[0]), float(at[1])), move, snap, slider)
        self.panel.taken.append((x - size, y - size, x + size, y + size))
        self.panel.grips.append(
            f'<g data-handle="{safe(name)}" transform="translate({x:.1f} {y:.1f})" tabindex="0" '
            f'role="application" aria-label="{safe(label)}"'
            + (' data-anywhere=""' if anywhere else "")
            + (' class="glide">' if glide else ">")
            + f'<circle r="24" fill="none"/><circle r="{size + 5:g}" fill="{paint(color)}" '
            f'opacity=".18"/><path d="M0 0{marker(shape, size)}" fill="{paint(color)}" '
            f'stroke="{paint("paper")}" stroke-width="1.5"/></g>'
        )

    def on_tap(self, act: Move, hover: bool = False) -> None:
        """Call `act(x, y)` on a click or tap inside the axes; with `hover`, as a mouse passes."""
        self.tap, self.hover = act, hover

    def _columns(self, points: ArrayLike) -> tuple[Any, Any]:
        """The x and the y in the panel: numbers for one point, and vectors for a series."""
        data = np.asarray(points, dtype=float)
        x, y = data.tolist() if data.shape == (2,) else data.reshape(-1, 2).T
        return self.x(x), self.y(y)


def _numbers(values: ArrayLike) -> Any:
    return values if isinstance(values, (float, int)) else np.asarray(values, dtype=float)


def _overlap(a: Sequence[float], b: Sequence[float]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
