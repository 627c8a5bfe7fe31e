"""The SVD view: a circle is rotated, stretched and rotated again."""

import math

import numpy as np

from dimredlib.demos.eigenvectors_demo.factors import CIRCLE, Factors, plane
from dimredlib.demos.plane import in_degrees, rotation
from dimredlib.i18n import _
from dimredlib.live import Axes, Panel, fill, number, tint
from dimredlib.methods.inputs import Matrix


def stage_sentence(factors: Factors, stage: float) -> str:
    sentences = (
        _("{name} = UDVᵀ acts in three steps. Follow v₁ and v₂, which are at right angles."),
        _("Step 1: Vᵀ rotates by {back}, which lays v₁ and v₂ along the axes."),
        _("Step 2: D stretches the axes by σ₁ = {high} and σ₂ = {low}."),
        _("Step 3: U reflects, and rotates by {turn}. The semi-axes are {high} and {low}.")
        if factors.reflects
        else _("Step 3: U rotates by {turn}. The semi-axes are {high} and {low}."),
    )
    return fill(
        sentences[math.ceil(stage)],
        name=factors.letter,
        back=in_degrees(-factors.v_angle),
        turn=in_degrees(factors.u_angle),
        high=tint(number(factors.sigma[0]), "kept"),
        low=tint(number(factors.sigma[1]), "lost"),
    )


def moving_circle(factors: Factors, stage: float) -> Panel:
    """The unit circle and its two right singular vectors, partway through the three steps."""
    description = _("The unit circle as the three factors act on it")
    panel, axes = plane(factors, description, 1.12 * factors.sigma[0])
    axes.ellipse((0, 0), factors.A, "point", width=1, dash="4 4")
    tips = draw_disk(axes, factors, stage, width=2.5)
    names = "" if stage % 1 else ("v{j}", "e{j}", "σ{j}e{j}", "σ{j}u{j}")[int(stage)]
    for tip, j, color in zip(tips, "₁₂", ("kept", "lost"), strict=True):
        x, y = tip / length if (length := np.hypot(*tip)) > 1e-9 else (-0.7, 0.7)
        words = names.format(j=j)
        axes.text(tip, words, color, dx=20 * x, dy=-13 * y, size=14, bold=True, dodge=True)
    return panel


def storyboard(factors: Factors, current: int) -> Panel:
    """All four stages, side by side, with the unit circle for scale."""
    panel = Panel(_("The circle before and after each step"), 144)
    last = _("Reflect") if factors.reflects else _("Rotate")
    titles = _("Circle"), _("Rotate"), _("Stretch"), last
    for done, product in enumerate(("I", "Vᵀ", "DVᵀ", "UDVᵀ")):
        left, now = 80 * done + 2, done == current
        reach = 1.05 * factors.sigma[0] if done > 1 else 1.5
        axes = panel.axes((-reach, reach), (-reach, reach), (left, 32, left + 76, 108), bare=True)
        axes.bars(-reach, reach, -reach, reach, "wash")
        axes.line(CIRCLE, "point", width=0.8)
        draw_disk(axes, factors, done, width=1.2)
        panel.text((left + 38, 20), titles[done], "ink" if now else "muted", bold=now)
        panel.text((left + 38, 120), product, "ink" if now else "muted", bold=now)
        panel.line([(left + 2, 133), (left + 74, 133)], "ink" if now else "grid", width=3)
    return panel


def draw_disk(axes: Axes, factors: Factors, stage: float, width: float) -> Matrix:
    """The image of the unit disk at a stage. Returns the images of v₁ and v₂, as rows."""
    moved = factors.partway(stage) @ rotation(factors.v_angle)
    outline = CIRCLE @ moved.T
    axes.polygon(outline, "rival", opacity=0.15)
    axes.line(outline, "rival", width=0.6 * width)
    for tip, color in zip(moved.T, ("kept", "lost"), strict=True):
        axes.arrows((0, 0), tip, color, width=width)
    return moved.T
