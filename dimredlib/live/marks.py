"""What can be drawn on a pair of axes. A whole series becomes one `<path>`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dimredlib.live.palette import paint
from dimredlib.live.paths import command, commands, is_plain, marker, side_by_side
from dimredlib.live.png import png
from dimredlib.live.scales import Scale
from dimredlib.live.text import safe, shorten, text_width

WIDTH = 320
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
        data = np.asarray(points, dtype=float).reshape(-1, 2)
        placed = np.empty(data.shape)
        placed[:, 0], placed[:, 1] = self.x(data[:, 0]), self.y(data[:, 1])
        return placed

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
            self.path(self._at_each("M%s %sh.01", points), color, None, **style)
        else:
            d = self._at_each("M%s %s" + marker(shape, size), points)
            self.path(d, color if hollow else None, None if hollow else color, **style)

    def line(self, points: ArrayLike, color: str = "ink", **style: Unpack[Style]) -> None:
        """Join the points in order."""
        self.path(self._polyline(points), color, None, **style)

    def segments(
        self, starts: ArrayLike, ends: ArrayLike, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """Join each start to its end; either may be a single point."""
        if is_plain(starts) and is_plain(ends):
            d = self._at_each("M%s %s", starts) + self._at_each("L%s %s", ends)
        else:
            d = commands("M%s %sL%s %s", side_by_side(self.place(starts), self.place(ends)))
        self.path(d, color, None, **style)

    def hline(self, y: float, color: str = "muted", **style: Unpack[Style]) -> None:
        """A level line across the axes."""
        self.line([(self.x.low, y), (self.x.high, y)], color, **style)

    def vline(self, x: float, color: str = "muted", **style: Unpack[Style]) -> None:
        """An upright line across the axes."""
        self.line([(x, self.y.low), (x, self.y.high)], color, **style)

    def through(
        self, point: Point, direction: Point, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """The endless line through a point; nothing if the direction is zero."""
        x, y = self.position(point)
        dx = direction[0] * (self.x.end - self.x.start) / (self.x.high - self.x.low)
        dy = direction[1] * (self.y.end - self.y.start) / (self.y.high - self.y.low)
        reach = (2 * WIDTH + math.hypot(x, y)) / (math.hypot(dx, dy) or math.inf)
        ends = np.array([[x - reach * dx, y - reach * dy, x + reach * dx, y + reach * dy]])
        self.path(commands("M%s %sL%s %s", ends), color, None, **style)

    def polygon(self, points: ArrayLike, color: str, **style: Unpack[Style]) -> None:
        """Fill the outline through the points."""
        self.path(self._polyline(points), None, color, **style)

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, **style: Unpack[Style]
    ) -> None:
        """Fill between two curves, or between a curve and a level."""
        rows = side_by_side(*(np.reshape(values, (-1, 1)) for values in (x, low, x, high)))
        self.polygon(np.concatenate([rows[:, :2], rows[::-1, 2:]]), color, **style)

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
        if is_plain((left, low, right, high)) and not hatched:
            x0, y0, x1, y1 = self.x(left), self.y(low), self.x(right), self.y(high)
            self.path(command("M%s %sH%sV%sH%sz", x0, y0, x1, y1, x0), None, color, **style)
            return
        edges = (self.x, left), (self.y, low), (self.x, right), (self.y, high)
        rows = side_by_side(*(scale(np.asarray(e, float).reshape(-1, 1)) for scale, e in edges))
        outline = commands("M%s %sH%sV%sH%sz", rows[:, [0, 1, 2, 3, 0]])
        if not hatched:
            self.path(outline, None, color, **style)
            return
        self.path(outline, None, color, opacity=0.3)
        spines = np.column_stack([(rows[:, 0] + rows[:, 2]) / 2, rows[:, 1], rows[:, 3]])
        width = round(float(np.abs(rows[:, 2] - rows[:, 0]).max(initial=0)), 1)
        self.path(commands("M%s %sV%s", spines), color, None, width=width, dash="1.6 1.6")

    def arrows(
        self, starts: ArrayLike, ends: ArrayLike, color: str = "ink", **style: Unpack[Style]
    ) -> None:
        """An arrow from each start to its end; either may be a single point."""
        tails, tips = np.broadcast_arrays(self.place(starts), self.place(ends))
        length = np.hypot(*(tips - tails).T)[:, None]
        back = (tails - tips) * np.minimum(0.5, 8 / np.maximum(length, 1e-9))
        side = 0.4 * back[:, ::-1] * (1, -1)
        rows = np.hstack([tails, tips + back, tips, tips + back + side, tips + back - side])
        d = commands("M%s %sL%s %sM%s %sL%s %s %s %sz", rows)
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
        d = commands("%s %s ", origin + np.array([u, u + v, v]))
        self.path("M" + d if lengths.min() > 9 else "", color, None, width=1)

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
        weight = size * 1.08 if bold else size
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

    def _at_each(self, template: str, points: ArrayLike) -> str:
        few: list[Any] = points if isinstance(points, list) else [points]
        if len(few) <= 4 and all(is_plain(point) and len(point) == 2 for point in few):
            return "".join([command(template, self.x(x), self.y(y)) for x, y in few])
        return commands(template, self.place(points))

    def _polyline(self, points: ArrayLike) -> str:
        d = self._at_each("%s %s ", points)
        return "M" + d if d else ""


def _overlap(a: Sequence[float], b: Sequence[float]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
