"""The cumulative ratio above the scree plot, with one cut at k running through both."""

import math

import numpy as np

from dimredlib.demos.scree_demo.fit import Fit
from dimredlib.i18n import N_, _
from dimredlib.live import Axes, Panel, text_width
from dimredlib.live.marks import WIDTH, Move
from dimredlib.methods.inputs import Indices

LEFT, RIGHT = 38, 308
UPPER, LOWER = (LEFT, 23, RIGHT, 99), (LEFT, 121, RIGHT, 222)
SINGLE_BARS = 64  # later components share a bar with their neighbors
SHARES = {0: "0", 0.4: "40%", 0.8: "80%", 1: "100%"}
FLAG_HEIGHT = 15
FLAGS = {
    "elbow": N_("Elbow: {k}"),
    "kaiser": N_("Kaiser: {k}"),
    "80": N_("80%: {k}"),
    "90": N_("90%: {k}"),
}


def spectrum_panel(fit: Fit, k: int, move: Move, hidden: bool) -> Panel:
    """Bar j spans j − 1 to j, so that the cut at k has exactly k bars on its left."""
    panel = Panel(_("The cumulative ratio and the scree plot, cut at k"), 240)
    count = fit.count
    upper = panel.axes((0, count), (0, 1.06), UPPER, xticks=(), yticks=() if hidden else SHARES)
    lower = panel.axes(
        (0, count),
        (0, ceiling(fit)),
        LOWER,
        xticks=range(count + 1) if count < 8 else None,
        yticks=() if hidden else None,
    )
    panel.text((LEFT, 11), _("Cumulative ratio"), "muted", "start")
    panel.text((LEFT, 111), _("Scree plot: the eigenvalues"), "muted", "start")
    panel.text((RIGHT, 111), f"k = {k}", anchor="end", bold=True)
    label = _("Number of components kept")
    level = 0.5 if hidden else fit.kept[k]
    upper.handle("k", (k, level), move, label, "kept", slider="k", anywhere=True)
    if hidden:
        for axes in (upper, lower):
            axes.vline(k, "ink", dash="3 3")
            axes.text((count / 2, axes.y.high / 2), "?", "muted", size=28, bold=True)
        return panel

    spaced = range(0, count, math.ceil(count / SINGLE_BARS))
    edges = np.array(sorted({*range(min(count, SINGLE_BARS)), *spaced, k, count}))
    draw_cumulative(upper, fit, k, edges)
    draw_bars(lower, fit, k, edges)
    plant_flags(panel, lower, fit, k)
    if "kaiser" in fit.rules:
        lower.text((count, 1), "λ = 1", "rival", "end", dy=-8, dodge=True)
    lower.handle("cut", (k, 0), move, label, "ink", 4, "triangle", slider="k")
    words = _("{share} kept").format(share=fit.kept_percent(k))
    panel.text((RIGHT, 11), words, "kept", "end", bold=True)
    return panel


def ceiling(fit: Fit) -> float:
    """The top of the scree plot: high enough for each flag to fly above the bar beside it."""
    variances, height = fit.model.variances, LOWER[3] - LOWER[1]
    needs = (
        variances[min(at, fit.count - 1)] / (1 - FLAG_HEIGHT * (row + 1.2) / height)
        for row, at in enumerate(sorted(fit.rules.values()))
    )
    return float(max(1.12 * variances[0], *needs))


def draw_cumulative(axes: Axes, fit: Fit, k: int, edges: Indices) -> None:
    """The curve, the two thresholds, and at k a column split into kept and lost."""
    before, share = edges[edges <= k], fit.kept[k]
    axes.band(before, 0, fit.kept[before], "kept", opacity=0.2)
    after = edges[edges >= k]
    axes.polygon([*np.column_stack([after, fit.kept[after]]), (k, 1)], "lost", opacity=0.25)
    for rule, level in (("80", 0.8), ("90", 0.9)):
        at = fit.rules[rule]
        axes.line([(0, level), (at, level), (at, 0)], "rival", width=0.8, dash="3 2")
    axes.line(np.column_stack([edges, fit.kept[edges]]), "ink")
    axes.segments((k, 0), (k, share), "kept", width=3)
    axes.segments((k, share), (k, 1), "lost", width=3)


def draw_bars(axes: Axes, fit: Fit, k: int, edges: Indices) -> None:
    """The eigenvalues. At the elbow, also the chord that defines it."""
    variances, gap = fit.model.variances, 0.09 * (fit.count <= 100)
    left, right = edges[:-1], edges[1:]
    for color, part in (("kept", right <= k), ("lost", right > k)):
        axes.bars(left[part] + gap, right[part] - gap, 0, variances[left[part]], color)
    chord = [(0.5, variances[0]), (fit.count - 0.5, variances[-1])]
    axes.line(chord if k == fit.rules["elbow"] else [], "muted", width=1, dash="4 3")
    if "kaiser" in fit.rules:
        axes.hline(1, "rival", width=0.8, dash="3 2")
    axes.vline(k, "ink", width=1.5)


def plant_flags(panel: Panel, axes: Axes, fit: Fit, k: int) -> None:
    """A flag for each rule. They descend to the right, so that no pole crosses a label."""
    for row, (rule, at) in enumerate(sorted(fit.rules.items(), key=lambda item: item[1])):
        words, x, y = _(FLAGS[rule]).format(k=at), axes.x(at), axes.y.end + 8 + FLAG_HEIGHT * row
        side = 1 if x + 14 + text_width(words, 13) < WIDTH else -1
        panel.line([(x, axes.y.start), (x, y - 5)], "rival", width=1)
        panel.polygon([(x, y - 5), (x + 9 * side, y), (x, y + 5)], "rival")
        panel.text((x + 12 * side, y), words, "rival", "start" if side > 0 else "end", bold=at == k)
