"""Each method's ratios and worst pair at one k, and both measures at every k."""

import math
from collections.abc import Sequence

import numpy as np

from dimredlib.demos.pca_vs_random_demo.contest import EDGES, Score
from dimredlib.demos.sliders import drag_slider
from dimredlib.i18n import N_, _
from dimredlib.live import Demo, Panel, number, shorten
from dimredlib.methods.inputs import Matrix

METHODS = (
    (N_("PCA"), "kept", ""),
    (N_("Gaussian map"), "rival", "5 2"),
    (N_("k coordinates"), "muted", "1.5 2"),
)
ROW, SIDE = 70, 48
THUMBNAIL = 34  # pixels a side, at most


def times(score: Score) -> str:
    """The worst pair's factor."""
    return number(score.factor, 2) + "×" * math.isfinite(score.factor)


def mean_error(score: Score) -> str:
    return "0" if score.exact else number(score.error, 2)


def ratios(demo: Demo, scores: Sequence[Score], X: Matrix, labels: Sequence[str]) -> Panel:
    """A row for each method. Points with `labels` are named, and the others shown as pictures."""
    panel = Panel(_("Each method's ratios of squared distances, and its worst pair"), 3 * ROW + 34)
    panel.text((4, 8), _("Squared distance after ÷ before"), "muted", "start")
    panel.text((268, 8), _("Worst pair"), "muted")
    ticks = {1 / 16: "1/16", 1 / 4: "1/4", 1: "1", 4: "4"}
    for row, ((name, color, dash), score) in enumerate(zip(METHODS, scores, strict=True)):
        top = 18 + ROW * row
        axes = panel.axes(
            (EDGES[0], EDGES[-1]),
            (0, 1),
            (4, top + 18, 210, top + 18 + SIDE),
            xticks=ticks if row == 2 else dict.fromkeys(ticks, ""),
            yticks=(),
            xlog=True,
        )
        panel.line([(4, top + 9), (20, top + 9)], color, width=2, dash=dash)
        panel.text((25, top + 9), _(name), color, "start", bold=True)
        if demo.predicting:
            panel.text((268, top + 40), "?", "muted", size=24, bold=True)
            continue
        filled = np.flatnonzero(score.counts)
        heights = np.maximum(score.counts[filled] / score.counts.max(), 0.04)
        axes.bars(EDGES[filled], EDGES[filled + 1], 0, heights, color)
        words = _("error {error}").format(error=mean_error(score))
        panel.text((210, top + 9), words, color, "end")
        if score.exact:
            panel.text((268, top + 40), _("All exact"), color, bold=True)
            continue
        spot = min(max(score.ratio, 1.12 * EDGES[0]), EDGES[-1] / 1.12)
        axes.dots((spot, 0.27), "lost", 4, "wedge")
        words = _("{factor} smaller") if score.ratio < 1 else _("{factor} larger")
        words = words.format(factor=times(score)) if score.factor < math.inf else _("Collapsed")
        panel.text((268, top + 9), words, "lost", bold=True)
        if labels:
            for line, i in enumerate(score.pair):
                panel.text((268, top + 32 + 16 * line), shorten(labels[i], 96))
        else:
            _thumbnails(panel, X[list(score.pair)], top + 18)
    return panel


def _thumbnails(panel: Panel, pair: Matrix, top: float) -> None:
    """Two square pictures, with their common contrast stretched so that a difference shows."""
    side = math.isqrt(pair.shape[1])
    step = math.ceil(side / THUMBNAIL)
    pictures = pair.reshape(2, side, side)[:, ::step, ::step]
    pictures = (pictures - pictures.min()) / (np.ptp(pictures) or 1)
    for left, picture in zip((219, 270), pictures, strict=True):
        panel.bars(left - 1, left + SIDE + 1, top - 1, top + SIDE + 1, "point")
        panel.image(picture, (left, top), (left + SIDE, top + SIDE))


def curves(demo: Demo, stops: Sequence[int], table: Sequence[Sequence[Score]], k: int) -> Panel:
    """Mean error above and the worst factor below, against k."""
    panel = Panel(_("The mean error and the worst pair at each k"), 196)
    ks = 1, stops[-1]
    ticks = {stop: str(stop) for stop in (3, 10, 30, 100) if stop <= stops[-1]} | {1: "k = 1"}
    errors = panel.axes(
        ks,
        (0.01, 2),
        (36, 20, 310, 84),
        xticks=dict.fromkeys(ticks, ""),
        yticks=(0.01, 0.1, 1),
        xlog=True,
        ylog=True,
    )
    factors = panel.axes(
        ks,
        (0.9, 1000),
        (36, 106, 310, 178),
        xticks=ticks,
        yticks={y: f"{y}×" for y in (1, 10, 100)},
        xlog=True,
        ylog=True,
    )
    panel.text((36, 10), _("Mean error: average of |ratio − 1|"), "muted", "start")
    panel.text((36, 96), _("Worst pair: max(ratio, 1/ratio)"), "muted", "start")
    if not demo.predicting:
        for (_name, color, dash), scores in zip(METHODS[::-1], table[::-1], strict=True):
            for axes, heights in (
                (errors, [min(max(score.error, 1e-3), 9) for score in scores]),
                (factors, [min(score.factor, 1e4) for score in scores]),
            ):
                axes.line(np.column_stack([stops, heights]), color, width=2, dash=dash)
    errors.vline(k, "ink", width=1)
    factors.vline(k, "ink", width=1)
    drag_slider(demo, errors, "k", (k, 1.1))
    return panel
