"""A panel: one SVG picture, 320 units wide, with any number of axes on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from dimredlib.live.marks import WIDTH, Axes
from dimredlib.live.palette import paint
from dimredlib.live.scales import Range, Scale
from dimredlib.live.text import Html, number, safe, text_width, wrap

Ticks = Mapping[float, str] | Mapping[int, str] | Sequence[float] | None
Area = tuple[float, float, float, float]


class Panel(Axes):
    """A picture with a description for screen readers.

    It is itself a pair of axes, with (0, 0) at the top left and (320, height) at the bottom right.
    """

    def __init__(self, label: str, height: int = 220) -> None:
        super().__init__(Scale(0, WIDTH, 0, WIDTH), Scale(0, height, 0, height))
        self.label, self.height = label, height
        self.plots: list[Axes] = []
        self._backdrop: list[str] = []

    def axes(
        self,
        x: Range,
        y: Range,
        area: Area | None = None,
        xlabel: str = "",
        ylabel: str = "",
        xticks: Ticks = None,
        yticks: Ticks = None,
        equal: bool = False,
        xlog: bool = False,
        ylog: bool = False,
        bare: bool = False,
    ) -> Axes:
        """Axes over `area` (left, top, right, bottom); by default the panel less its margins.

        Ticks are values, or values with labels; they need 34 units on the left and 16 below.
        The x label needs 15 more below, and the y label, written level, 18 above.
        `equal` widens one range so that angles are true. `bare` draws no grid or ticks.
        """
        if area is None and bare:
            area = 0, 18 if ylabel else 0, WIDTH, self.height - (16 if xlabel else 0)
        left, top, right, bottom = area or (
            36,
            19 if ylabel else 7,
            WIDTH - 10,
            self.height - (32 if xlabel else 18),
        )
        if equal:
            unit = max((x[1] - x[0]) / (right - left), (y[1] - y[0]) / (bottom - top))
            x, y = _around(x, unit * (right - left)), _around(y, unit * (bottom - top))
        axes = Axes(
            Scale(float(x[0]), float(x[1]), left, right, xlog),
            Scale(float(y[0]), float(y[1]), bottom, top, ylog),
            self,
        )
        self.plots.append(axes)
        if not bare:
            self._backdrop.append(_grid(axes.x, axes.y, _pairs(xticks), _pairs(yticks)))
        if xlabel:
            self.text(((left + right) / 2, bottom + (9 if bare else 24)), xlabel, "muted")
        if ylabel:
            self.text((left - (0 if bare else 34), top - 11), ylabel, "muted", "start")
        return axes

    def legend(self, entries: Sequence[tuple[str, str, str]], y: float = 8, x: float = 2) -> float:
        """A row of (words, color, symbol), which wraps. A symbol is a shape, "line" or "dash".

        Gives the y of its last line.
        """
        first = x
        for words, color, symbol in entries:
            width = 16 + text_width(words)
            if x > first and x + width > WIDTH:
                x, y = first, y + 15
            if symbol in ("line", "dash"):
                self.line([(x, y), (x + 12, y)], color, width=2, dash="3 2" * (symbol == "dash"))
            else:
                self.dots((x + 6, y), color, 4, symbol)
            self.text((x + 16, y), words, color if color != "point" else "muted", "start")
            x += width + 8
        return y

    def note(self, sentence: str, y: float | None = None, color: str = "muted") -> None:
        """A wrapped, centered sentence, such as why there is no picture."""
        lines = wrap(sentence, WIDTH - 30)
        top = (self.height / 2 if y is None else y) - 8 * (len(lines) - 1)
        for row, line in enumerate(lines):
            self.text((WIDTH / 2, top + 16 * row), line, color)

    def body(self) -> str:
        """The SVG elements of the picture."""
        layers = "".join(self._backdrop)
        for plot in self.plots:
            x, y = plot.x.start, plot.y.end
            width, height = plot.x.end - x, plot.y.start - y
            layers += (
                f'<svg x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
                f'viewBox="{x:g} {y:g} {width:g} {height:g}">{"".join(plot.marks)}</svg>'
            )
        return (
            '<g font-size="12" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">'
            f"{layers}<g>{''.join(self.marks)}</g><g>{''.join(self.words)}</g></g>"
            f"<g>{''.join(self.grips)}</g>"
        )

    def svg(self, index: int, style: str) -> Html:
        """The picture as an element of the page."""
        listening = [axes for axes in (*self.plots, self) if axes.tap]
        pointer = "hover" if any(axes.hover for axes in listening) else "tap" if listening else ""
        return Html(
            f'<svg viewBox="0 0 {WIDTH} {self.height}" role="group" data-panel="{index}" '
            f'aria-label="{safe(self.label)}" data-pointer="{pointer}" style="{style}">'
            f"{self.body()}</svg>"
        )


Pairs = tuple[tuple[float, str], ...] | None


def _pairs(ticks: Ticks) -> Pairs:
    if ticks is None:
        return None
    if isinstance(ticks, Mapping):
        return tuple(ticks.items())
    return tuple((value, number(value)) for value in ticks)


def _around(limits: Range, length: float) -> Range:
    middle = (limits[0] + limits[1]) / 2
    return middle - length / 2, middle + length / 2


def _compact(ticks: Pairs, room: float) -> Pairs:
    """Write labels as 1.5e6 if any is too wide for the margin."""
    if not ticks or all(text_width(label) <= room for value, label in ticks):
        return ticks
    parts = ((value, f"{value:.2e}".split("e")) for value, label in ticks)
    short = tuple(
        (value, f"{float(m):g}e{int(e)}".replace("-", "−") if value else "0")
        for value, (m, e) in parts
    )
    return short if len({label for value, label in short}) == len(short) else ticks


@lru_cache(maxsize=64)
def _grid(x: Scale, y: Scale, xticks: Pairs, yticks: Pairs) -> str:
    """The grid and its tick labels, which seldom change from frame to frame."""
    if xticks is None:
        widest = max(map(text_width, x.ticks(40).values()), default=0)
        xticks = tuple(x.ticks(max(40, widest + 14)).items())
    if yticks is None:
        yticks = _compact(tuple(y.ticks(26).items()), x.start - 2)
    lines = labels = ""
    for value, label in xticks:
        lines += f"M{x(value):.1f} {y.start:g}V{y.end:g}"
        middle = min(x(value), WIDTH - text_width(label) / 2)
        labels += (
            f'<text x="{middle:.1f}" y="{y.start + 14:g}" text-anchor="middle">{safe(label)}</text>'
        )
    for value, label in yticks or ():
        lines += f"M{x.start:g} {y(value):.1f}H{x.end:g}"
        right = max(x.start - 4, text_width(label))
        labels += (
            f'<text x="{right:.1f}" y="{y(value) + 4:.1f}" text-anchor="end">{safe(label)}</text>'
        )
    return (
        f'<path d="{lines}" fill="none" stroke="{paint("grid")}" stroke-width=".6"/>'
        f'<path d="M{x.start:g} {y.end:g}V{y.start:g}H{x.end:g}" fill="none" '
        f'stroke="{paint("point")}" stroke-width=".8"/><g fill="{paint("muted")}">{labels}</g>'
    )
