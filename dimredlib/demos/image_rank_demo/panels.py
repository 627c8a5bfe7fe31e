"""The panels of the demo: the layers, the truncation, the singular values and the two errors."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from dimredlib.demos.image_rank_demo.pictures import SIDE, Picture, shrink
from dimredlib.i18n import _
from dimredlib.live import Panel, fixed, number, percent
from dimredlib.live.text import subscript
from dimredlib.methods.inputs import Matrix

GAIN = 4  # the residual is faint, so it is drawn this many times brighter


def hang(
    panel: Panel, pixels: Matrix, x: float, y: float, side: float, color: str | None = None
) -> None:
    """Fit a picture into the square whose top left corner is (x, y)."""
    half = np.maximum(np.array(pixels.shape[::-1]) * side / max(pixels.shape), 8) / 2
    middle = np.array([x, y]) + side / 2
    panel.image(pixels, middle - half, middle + half, max(pixels.shape) > 40, color)


def layers(picture: Picture) -> Panel:
    """A = σ₁u₁v₁ᵀ + σ₂u₂v₂ᵀ + …, which does not depend on k."""
    panel = Panel(_("The picture as a sum of layers of rank 1"), 82)
    side, pitch, count = 62, 78, min(3, len(picture.sigma))
    hang(panel, picture.gray(picture.A), 0, 17, side)
    panel.text((side / 2, 8), "A", bold=True)
    for j in range(count):
        layer, left = shrink(picture.layer(j), SIDE // 2), pitch * (j + 1)
        hang(panel, 0.5 + layer / picture.span if j else picture.gray(layer), left, 17, side)
        panel.text((left + side / 2, 8), "σ{0}u{0}v{0}ᵀ".format(subscript(j + 1)), "muted")
        panel.text((left - 8, 48), "+" if j else "=")
    if len(picture.sigma) > count:
        panel.text((319, 48), "+…", anchor="end")
    return panel


def stored(picture: Picture, k: int) -> int:
    """How many numbers k singular values and their vectors take."""
    return k * (sum(picture.A.shape) + 1)


def truncation(picture: Picture, k: int, hidden: bool) -> Panel:
    """A_k, the size of its residual, and what it costs to store."""
    panel = Panel(_("The truncated picture, its residual and its storage cost"), 196)
    name, left, right = "A" + subscript(k), 194, 320
    panel.text((0, 10), _("Kept: {matrix}").format(matrix=name), "kept", "start", bold=True)
    panel.text((left, 10), _("Lost: A − {matrix}").format(matrix=name), "lost", "start", bold=True)
    if hidden:
        panel.bars([0, left], [174, right], 20, [194, 146], "wash")
        panel.text((87, 107), "?", "muted", size=40)
    else:
        hang(panel, picture.truncation(k).gray, 0, 20, 174)
        hang(panel, GAIN * picture.truncation(k).residual, left, 20, right - left, "lost")
    share = stored(picture, k) / picture.A.size
    panel.text((left, 158), _("Storage: {share}").format(share=percent(share, 0)), anchor="start")
    panel.bars(left, right, 168, 177, "grid")
    panel.bars(left, left + min(share, 1) * (right - left), 168, 177, "kept")
    counts = f"{stored(picture, k):,} / {picture.A.size:,}"
    panel.text((left, 187), counts, "muted", "start")
    return panel


def spectrum(picture: Picture, k: int, choose: Callable[[float, float], None]) -> Panel:
    """The singular values on log axes, cut at k. The measured operator norm is a level line."""
    panel = Panel(_("The singular values, kept and dropped"), 110)
    sigma, count = picture.sigma, len(picture.sigma)
    top = float(sigma[0]) or 1.0
    floor = top / 3000
    axes = panel.axes(
        (0.85, count + 1.5),
        (floor, 1.6 * top),
        (40, 8, 312, 92),
        xticks=[j for j in (1, 2, 5, 10, 20, 50, 100) if j <= count],
        xlog=True,
        ylog=True,
    )
    tips = np.column_stack([np.arange(1, count + 1), np.maximum(sigma, floor)])
    feet = np.column_stack([tips[:, 0], np.full(count, floor)])
    for part, color in ((slice(k), "kept"), (slice(k, None), "lost")):
        axes.segments(feet[part], tips[part], color, width=2.2)
    level = picture.truncation(k).operator
    axes.hline(max(level, floor), "lost", width=1, dash="4 3", opacity=float(level > floor))
    axes.vline(k + 0.5, "ink", width=1)
    label = _("Rank k")
    axes.handle("k", (k + 0.5, 0.8 * top), choose, label, size=5, slider="k", anywhere=True)
    side: Literal["start", "end"] = "end" if k <= 16 else "start"  # away from the handle
    x = count if side == "end" else 1.08
    axes.text((x, top), _("Singular values"), "muted", side, dy=-3, dodge=True)
    if level > floor:
        words = f"‖A − A{subscript(k)}‖"
        axes.text((x, level), words, "lost", side, dy=-8, bold=True, dodge=True)
    return panel


def errors(picture: Picture, k: int) -> Panel:
    """Both norms of the residual, measured, beside what the dropped singular values predict."""
    panel = Panel(_("The errors, measured and predicted"), 52)
    measured = picture.truncation(k)
    frobenius, operator = picture.predicted(k)
    next_one = "σ" + subscript(k + 1)
    panel.text((160, 9), _("Measured"), "muted", "end")
    panel.text((319, 9), _("Theorem 3.10"), "muted", "end")
    panel.line([(0, 18), (320, 18)], "grid", width=1)
    for y, name, value, formula, prediction in (
        (28, _("Frobenius"), measured.frobenius, f"√({next_one}² + …)", frobenius),
        (44, _("Operator"), measured.operator, next_one, operator),
    ):
        panel.text((0, y), name, anchor="start")
        panel.text((160, y), norm_text(value), "lost", "end", bold=True)
        panel.text((319, y), f"{formula} = {norm_text(prediction)}", anchor="end")
    return panel


def norm_text(norm: float) -> str:
    """A norm with enough digits for an agreement to be striking."""
    return fixed(norm, 3) if 0.01 <= norm < 1000 else number(norm, 4)
