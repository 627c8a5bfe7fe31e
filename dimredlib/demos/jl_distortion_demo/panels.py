"""The three pictures: the ratios at one k, their range at every k, and the union bound."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from dimredlib.demos.jl_distortion_demo.trials import LEAST_K, MOST_K, STOPS, Ratios, Trial
from dimredlib.demos.sliders import drag_slider
from dimredlib.i18n import _
from dimredlib.live import Axes, Demo, Panel, fixed, number, text_width
from dimredlib.live.scales import Scale
from dimredlib.methods.chi_squared import exact_tails, ratio_density, tail_bound

DEVIATIONS = np.linspace(-4, 5, 55)  # where the χ² curve is drawn, in standard deviations


@dataclass(frozen=True)
class Reading:
    """A trial at one k and ε."""

    trial: Trial
    k: int
    eps: float
    ratios: Ratios
    offenders: Ratios
    promised: int  # the theorem's k
    many_maps: bool


def histogram(demo: Demo, now: Reading) -> Panel:
    """The ratios against the band and the χ² curve, with a tick for each one outside."""
    panel = Panel(_("A histogram of the ratios of squared distances, after over before"), 208)
    _shrinkage(panel, now)
    bins = 80 if len(now.ratios) > 4000 else 40 if len(now.ratios) > 300 else 20
    edges = np.linspace(0, 2, bins + 1)
    heights = _counts(now.ratios, bins) * (bins / 2 / len(now.ratios))
    along = np.maximum(1 + math.sqrt(2 / now.k) * DEVIATIONS, 0.001)
    curve = ratio_density(now.k, along)
    top = max(curve.max(), heights.max())
    axes = panel.axes(
        (0, 2),
        (-0.1, 1.3),
        (10, 36, 310, 176),
        _("Squared distance after ÷ before"),
        xticks=(0, 0.5, 1, 1.5, 2),
        yticks=(),
    )
    low, high = 1 - now.eps, 1 + now.eps
    axes.bars(low, high, -0.1, 1.3, "kept", opacity=0.1)
    axes.segments([(low, -0.1), (high, -0.1)], [(low, 1.3), (high, 1.3)], "kept", width=1)
    _band_handles(demo, axes, now.eps)
    if demo.predicting:
        axes.text((1, 0.55), "?", "muted", size=40, bold=True)
        return panel

    spots = _counts(now.offenders, 160)
    tainted = spots.reshape(bins, -1).any(axis=1)
    left, right, shares = edges[:-1], edges[1:], heights / top
    axes.bars(left[tainted], right[tainted], 0, shares[tainted], "lost", hatched=True)
    inside = (right > low) & (left < high) & (shares > 0)
    axes.bars(
        np.maximum(left[inside] + 0.001, low),
        np.minimum(right[inside] - 0.001, high),
        0,
        shares[inside],
        "kept",
    )
    axes.hline(0, "point", width=0.8)
    axes.line(np.column_stack([along, curve / top]), "ink", width=1.5)
    ticks = (np.flatnonzero(spots) + 0.5) / 80
    axes.bars(ticks - 0.004, ticks + 0.004, -0.085, -0.015, "lost")

    _extreme(axes, now, float(now.ratios.min()), -1)
    _extreme(axes, now, float(now.ratios.max()), 1)
    shoulders = np.flatnonzero(curve >= 0.75 * curve.max())
    on_left = edges[heights.argmax()] > 1.05  # away from a histogram that has shifted
    shoulder = shoulders[0 if on_left else -1]
    at = along[shoulder], max(curve[shoulder] / top, 0.37)  # above the extremes' labels
    anchor: Literal["start", "end"] = "end" if on_left else "start"
    axes.text(at, _("χ² curve"), "ink", anchor, -7 if on_left else 7, -6)
    return panel


def _counts(ratios: Ratios, bins: int) -> NDArray[np.intp]:
    """How many ratios fall in each of so many equal bins from 0 to 2."""
    index = (np.minimum(ratios, 3) * (bins / 2)).astype(np.intp)
    return np.bincount(index, minlength=bins)[:bins]


def _shrinkage(panel: Panel, now: Reading) -> None:
    """A bar of d coordinates, of which k remain."""
    d = now.trial.d
    panel.text((10, 8), _("{n} points").format(n=now.trial.n), "ink", "start", bold=True)
    words = _("{d} dimensions → {k}").format(d=number(d), k=number(now.k))
    panel.text((310, 8), words, "ink", "end", bold=True)
    panel.bars(10, 310, 19, 26, "grid")
    panel.bars(10, 10 + max(1, 300 * min(now.k / d, 1)), 19, 26, "kept")


def _band_handles(demo: Demo, axes: Axes, eps: float) -> None:
    def widen(x: float, y: float) -> None:
        demo.set("eps", min(max(round(abs(x - 1), 2), 0.05), 0.9))

    axes.handle("eps", (1 + eps, 1.19), widen, _("Tolerance ε"), "kept", 5, slider="eps")
    roomy = eps > 0.7
    for sign, words in ((-1, "1 − ε"), (1, "1 + ε")):
        side = -sign if roomy else sign
        gap = 12 if sign > 0 else 5
        at = 1 + sign * eps, 1.19
        axes.text(at, words, "kept", "start" if side > 0 else "end", dx=side * gap, bold=True)


def _extreme(axes: Axes, now: Reading, ratio: float, side: int) -> None:
    """Point at the least (side −1) or greatest (side 1) ratio, and count the offenders there."""
    beyond = int(np.count_nonzero(side * (now.offenders - 1) > 0))
    color, x = "lost" if beyond else "kept", min(ratio, 2)
    axes.segments((x, -0.1), (x, 0.2), color, width=1.5)
    anchor: Literal["start", "end"] = "start" if side > 0 else "end"
    words = fixed(ratio) + (" →" if ratio > 2 else "")
    axes.text((x, 0.27), words, color, anchor, dx=-4 * side, bold=True)
    if beyond:
        sentence = _("{count} too long") if side > 0 else _("{count} too short")
        words = sentence.format(count=number(beyond))
        axes.text((1 + side, 1.03), words, color, "end" if side > 0 else "start", dx=-3 * side)


def funnel(demo: Demo, now: Reading) -> Panel:
    """The least and greatest ratio against k, flagged where the band is reached."""
    panel = Panel(_("Least and greatest ratio at each k"), 154)
    ks, area = (LEAST_K, MOST_K), (22, 24, 310, 136)
    ticks = {10: "k = 10", 30: "30", 100: "100", 300: "300", 1000: "1,000"}
    back = panel.axes(ks, (0, 2), area, xticks=ticks, yticks=(0, 1, 2), xlog=True)
    panel.text((22, 13), panel.label, "muted", "start")
    trial, low, high = now.trial, 1 - now.eps, 1 + now.eps
    # The funnel is drawn twice: all of it in orange, then the part within the band in blue.
    band = panel.axes(ks, (low, high), (22, back.y(high), 310, back.y(low)), xlog=True, bare=True)
    band.bars(*ks, low, high, "paper")
    if not demo.predicting:
        rim = np.concatenate([trial.lows, np.minimum(trial.highs[::-1], 4)])
        outline = np.column_stack([STOPS + STOPS[::-1], rim])
        back.polygon(outline, "lost", opacity=0.6)
        band.polygon(outline, "kept", opacity=0.6)
    front = panel.axes(ks, (0, 2), area, xlog=True, bare=True)
    front.bars(*ks, low, high, "kept", opacity=0.1)
    front.bars(min(max(trial.d, LEAST_K), MOST_K), MOST_K, 0, 2, "point", opacity=0.15)
    front.segments([(ks[0], low), (ks[0], high)], [(ks[1], low), (ks[1], high)], "kept", width=1)
    drag_slider(demo, front, "k", (now.k, 1))
    if not demo.predicting:
        least, most = float(now.ratios.min()), float(now.ratios.max())
        front.segments((now.k, least), (now.k, min(most, 4)), width=2.5)
        _flags(front, now)
    return panel


def _flags(axes: Axes, now: Reading) -> None:
    if not now.many_maps:
        _flag(axes, now.promised, 1.85, _("theorem: {k}").format(k=number(now.promised)), "best")
        if enough := now.trial.suffices_from(now.eps):
            _flag(axes, enough, 0.15, _("this map: {k}").format(k=number(enough)), "rival")
    if now.trial.d < MOST_K / 2:
        dy = 9 if now.eps < 0.65 else -9  # beside the band's lower edge
        axes.text((MOST_K, 1 - now.eps), "k > d", "muted", "end", dx=-3, dy=dy, dodge=True)


def _flag(axes: Axes, k: int, height: float, words: str, color: str) -> None:
    """A pole from the middle line with a label at its tip; an arrow if k is off the axis."""
    if k > MOST_K:
        axes.text((MOST_K, height), words + " →", color, "end", bold=True)
        return
    axes.segments((k, 1), (k, height), color, width=2)
    axes.dots((k, height), color, 3.5, "diamond")
    fits = axes.x(k) + text_width(words) < 310
    axes.text((k, height), words, color, "start" if fits else "end", 7 if fits else -7, bold=True)


def union_bound(demo: Demo, now: Reading) -> Panel:
    """The proof's last step in numbers, beside what the exact χ² tails would give."""
    panel = Panel(_("The union bound on the chance that some pair is outside"), 78)
    if demo.predicting:
        return panel
    pairs = math.comb(now.trial.n, 2)
    scale = Scale(1e-5, 1e5, 4, 310, log=True)
    panel.text((4, 11), _("Union bound: pairs × tail"), "muted", "start")
    panel.text((310, 11), _("useful if below 1"), "muted", "end")
    for y, name, tail in (
        (29, _("Proof's tail"), tail_bound(now.k, now.eps)),
        (57, _("Exact tail"), exact_tails(now.k, now.eps)),
    ):
        bound = pairs * tail
        color = "kept" if bound < 1 else "lost"
        panel.text((4, y), name, "ink", "start")
        panel.text((250, y), f"{number(pairs)} × {number(tail, 2)} ≈", "ink", "end")
        rough = float(f"{bound:.2g}")  # no more digits than the tail is shown with
        result = f"{number(100 * rough, 2)}%" if 0.001 <= rough < 1 else number(rough, 2)
        panel.text((255, y), result, color, "start", bold=True)
        panel.bars(4, 310, y + 10, y + 15, "grid")
        panel.bars(4, scale(max(bound, 1.1 * scale.low)), y + 10, y + 15, color)
    one = scale(1)
    panel.segments([(one, 38), (one, 66)], [(one, 46), (one, 74)], "ink", width=2)
    return panel
