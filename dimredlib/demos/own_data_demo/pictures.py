"""The page's three linked pictures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dimredlib.demos.own_data_demo.analysis import MOST_COMPONENTS, Analysis, farthest
from dimredlib.demos.sources import drawn_rows
from dimredlib.i18n import _
from dimredlib.live import Axes, Panel, group, percent, shorten, span, text_width
from dimredlib.live.marks import BOLD
from dimredlib.methods.inputs import Indices, Matrix, Vector

MOST_POINTS = 1500
ARROWS = 6
ARROW_GAP = np.radians(35)
NAME_WIDTH = 110


@dataclass(frozen=True)
class Cloud:
    """What the scatter plots share: names, groups, the picked row, and a way to pick another."""

    names: Sequence[str]
    groups: Indices
    legend: Sequence[str]
    picked: int | None
    pick: Callable[[int], object]

    def draw(self, axes: Axes, points: Matrix, named: Sequence[int]) -> None:
        """Draw a sample of the points, always with those `named`, and let a tap pick one."""
        shown = np.union1d(drawn_rows(len(points), MOST_POINTS), named).astype(np.intp)
        size = 3 if len(shown) < 200 else 2.2 if len(shown) < 800 else 1.6
        for g in range(len(self.legend) or 1):
            color, shape = group(g) if self.legend else ("point", "circle")
            axes.dots(points[shown[self.groups[shown] == g]], color, size, shape, opacity=0.75)
        if self.picked is not None:
            axes.dots(points[self.picked], "ink", 7, hollow=True, width=2)
            name = shorten(self.names[self.picked], 2 * NAME_WIDTH)
            beside(axes, points[self.picked], name, 9, bold=True)

        def pick_nearest(x: float, y: float) -> None:
            offsets = axes.place(points[shown]) - axes.place((x, y))
            self.pick(int(shown[np.hypot(*offsets.T).argmin()]))

        axes.on_tap(pick_nearest)

    def label(self, axes: Axes, points: Matrix, named: Sequence[int]) -> None:
        """Name the points, in this order, where there is room."""
        for i in named:
            if i != self.picked:
                beside(axes, points[i], shorten(self.names[i], NAME_WIDTH), 5)


def scree(analysis: Analysis, k: int, move: Callable[[float, float], object]) -> Panel:
    """Each component's share as a bar, the running total as a line, and k as a handle."""
    spectrum = analysis.fit.spectrum
    count = min(len(spectrum), MOST_COMPONENTS)
    j, shares = np.arange(1, count + 1), spectrum[:count]
    panel = Panel(_("Each component's share of the variance, and the cumulative share"), 190)
    axes = panel.axes(
        (0.4, count + 0.6),
        (0, 1.08),
        xlabel=_("Component"),
        ylabel=_("Share of the variance, and its running total"),
        xticks=j.tolist() if count <= 13 else [1, *range(5, count + 1, 5)],
        yticks={share: percent(share, 0) for share in (0, 0.2, 0.4, 0.6, 0.8, 1)},
    )
    axes.bars(j[:k] - 0.4, j[:k] + 0.4, 0, shares[:k], "kept")
    axes.bars(j[k:] - 0.4, j[k:] + 0.4, 0, shares[k:], "lost", hatched=True)
    running = np.column_stack([j, shares.cumsum()])
    axes.line(running, "ink")
    axes.dots(running, "ink", 2 if count <= 25 else 1.2)
    axes.handle("k", running[k - 1], move, _("Components kept"), "kept", slider="k", anywhere=True)
    axes.text(running[k - 1], percent(running[k - 1, 1]), "kept", "start", 10, 15, bold=True)
    return panel


def biplot(analysis: Analysis, pair: list[int], columns: Sequence[str], cloud: Cloud) -> Panel:
    """Two scores of each row, and as arrows the columns with the largest weights in them."""
    real = np.array(pair) < analysis.rank
    points = analysis.scores[:, pair] * real
    weights = analysis.fit.components[pair].T * real
    legend = [(shorten(name, 130), *group(g)) for g, name in enumerate(cloud.legend)]
    panel = Panel(_("Biplot: the rows as points, and the weightiest columns as arrows"), 390)
    top = 26 + panel.legend(legend) if legend else 19
    longest = telling_arrows(weights)
    radii = np.hypot(*points.T)
    tips = weights[longest] * (0.75 * radii.max() / (np.hypot(*weights.T).max() or 1))
    everything = np.vstack([points, tips])
    xlabel, ylabel = (f"PC{j + 1} ({percent(analysis.fit.spectrum[j])})" for j in pair)
    axes = panel.axes(
        span(everything[:, 0]),
        span(everything[:, 1]),
        (44, top, 310, 352),
        xlabel,
        ylabel,
        equal=True,
    )
    named = farthest(radii, 16 if len(points) <= 60 else 4)
    cloud.draw(axes, points, named)
    axes.arrows((0, 0), tips.reshape(-1, 2), "kept", width=1.2)
    for j, tip in zip(longest, tips, strict=True):
        name, dy = shorten(columns[j], NAME_WIDTH + 20), -8 if tip[1] >= 0 else 9
        axes.text(tip, name, "kept", dy=dy, bold=True, dodge=True)
    cloud.label(axes, points, named)
    return panel


def telling_arrows(weights: Matrix) -> list[int]:
    """All columns if they are few, or else the longest arrows that point different ways."""
    lengths = np.hypot(*weights.T)
    order = farthest(lengths, len(weights))
    if len(order) <= ARROWS:
        return order
    chosen: list[int] = []
    while order and len(chosen) < ARROWS and lengths[order[0]] >= lengths.max() / 4:
        chosen.append(j := order[0])
        alike = weights @ weights[j] >= np.cos(ARROW_GAP) * lengths * lengths[j]
        order = [i for i in order[1:] if not alike[i]]
    return chosen


def beside(axes: Axes, point: Vector, name: str, gap: float, bold: bool = False) -> None:
    """Write a name to the right of its point or, near the edge, to the left."""
    fits = axes.position(point)[0] + gap + BOLD * text_width(name) < 320
    anchor: Literal["start", "end"] = "start" if fits else "end"
    axes.text(point, name, "ink", anchor, gap if fits else -gap, bold=bold, dodge=True)


def outlier_map(within: Vector, outside: Vector, cloud: Cloud) -> Panel:
    """How far out each row is, within the kept components and outside them."""
    points = np.column_stack([within, outside])
    panel = Panel(_("Each row's Mahalanobis distance against its reconstruction error"), 200)
    x, y = (1.1 * float(distances.max()) or 1.0 for distances in (within, outside))
    axes = panel.axes(
        (0, x),
        (-0.05 * y, y),
        (36, 29, 310, 162),
        xlabel=_("Mahalanobis distance within the kept components"),
        ylabel=_("Reconstruction error"),
    )
    named = list(dict.fromkeys(farthest(within, 2) + farthest(outside, 2)))
    cloud.draw(axes, points, named)
    cloud.label(axes, points, named)
    return panel
