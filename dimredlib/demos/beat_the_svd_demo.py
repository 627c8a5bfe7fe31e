"""Section 3.3: try to beat the truncated SVD of a 2×2 matrix; failing is Theorem 3.10."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from dimredlib.demos.plane import direction, in_degrees, line_angle
from dimredlib.demos.sliders import drag_slider
from dimredlib.demos.sources import as_table, dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Demo,
    Frame,
    Number,
    Panel,
    Scene,
    Slider,
    derived,
    fill,
    number,
    span,
    tint,
)
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.svd import principal_axes
from dimredlib.table import Table

MATRICES = {
    "problem": ((3, 0), (4, 5)),
    "identity": ((1, 0), (0, 1)),
    "singular": ((-1, 1), (-3, 3)),
}


@dataclass(frozen=True)
class Target:
    """The matrix to approximate."""

    A: Matrix
    size: float  # ‖A‖_F, or 1 for the zero matrix
    floor: float  # σ₂²
    best: float | None  # the angle of v₁, unless σ₁ = σ₂

    def least_error(self, angles: Any) -> Vector:
        """‖A − Awwᵀ‖_F² for the line at each angle."""
        return np.asarray(np.sum((direction(angles + 90) @ self.A.T) ** 2, axis=-1))

    def denoised(self, square: Any) -> float:
        """A squared length, or 0 if rounding could explain it."""
        return float(square) if square > 1e-13 * self.size**2 else 0.0

    def write(self, square: float) -> str:
        """A squared error, to a fixed place so that the parts add up; never a false 0."""
        place = 3 - int(np.floor(2 * np.log10(self.size) + 1e-9))
        return number(round(square, place), 6) if square > 10.0**-place else number(square, 1)


class BeatTheSvd(Demo):
    """Move a rank-1 rival of a 2×2 matrix; its squared error never gets below σ₂²."""

    title = N_("Can you beat the SVD?")

    dataset = dataset_menu(
        {"problem": N_("Problem 3.2"), "identity": N_("Identity matrix"), "singular": N_("Rank 1")}
    )
    angle = Slider(N_("Direction"), 0.0, 0, 180, step=0.5, show=in_degrees)
    # How far along the line each row of B is from the foot of its perpendicular, in units of ‖A‖_F.
    slip1 = Number(0.0, -5, 5)
    slip2 = Number(0.0, -5, 5)

    scenes = (
        Scene(
            "predict",
            N_("Slide b₁ and b₂ and turn their line. How far below 9 can you push the error?"),
            dataset="problem",
            predicting=True,
        ),
        Scene(
            "drop",
            N_("Step 1: on any line, the feet of the perpendiculars are best. 9 falls to 5.49."),
            dataset="problem",
            slip1=0,
        ),
        Scene(
            "turn",
            N_("Step 2: the best line runs along v₁. The error is σ₂² = 5, and B is A₁."),
            dataset="problem",
            angle=45,
            slip1=0,
        ),
        Scene(
            "identity",
            N_("Turn the line for the identity matrix. With σ₁ = σ₂, every line ties."),
            dataset="identity",
            angle=30,
        ),
        Scene(
            "singular",
            N_("These rows already share a line through the origin. Can you reach an error of 0?"),
            dataset="singular",
            angle=100,
            slip1=0,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data)
        if table.values.shape != (2, 2):
            sentence = _("This demo needs a 2 × 2 matrix, but the data are {n} × {d}.")
            raise ValueError(sentence.format(n=len(table.values), d=len(table.columns)))
        return table

    def load(self, state: Mapping[str, Any]) -> None:
        super().load({"dataset": "problem" if self.data is None else "own", **state})

    def changed(self, name: str) -> None:
        if name == "dataset":  # start from the rival that zeroes row 1 and keeps row 2
            target = self.target()
            self.angle = line_angle(target.A[1])
            slip = -target.A[0] @ direction(self.angle) / target.size
            self.slip1, self.slip2 = round(float(slip), 9) + 0.0, 0

    @Action(N_("1. Drop perpendiculars"), when=lambda self: not self.predicting)
    def drop(self) -> None:
        self.slip1 = self.slip2 = 0

    @Action(
        N_("2. Turn to v₁"),
        when=lambda self: not self.predicting and self.target().best is not None,
    )
    def turn(self) -> None:
        self.set("angle", self.target().best)

    @derived("dataset")
    def target(self) -> Target:
        A = self.data.values if self.dataset == "own" else np.array(MATRICES[self.dataset], float)
        (first, second), Vt, UtA = principal_axes(A, 1)
        best = line_angle(Vt[0]) if first - second > 1e-9 * first else None
        return Target(A, float(np.linalg.norm(A)) or 1.0, float(second**2), best)

    def draw(self) -> Frame:
        target, w = self.target(), direction(self.angle)
        feet = np.outer(target.A @ w, w)
        B = feet + target.size * np.outer([self.slip1, self.slip2], w)
        error = target.denoised(np.sum((target.A - B) ** 2))
        sliding = target.denoised(np.sum((feet - B) ** 2))
        turning = target.denoised(target.least_error(self.angle) - target.floor)
        linked = [self.curve(target, error), self.ledger(target, error, turning, sliding)]
        finding = self.sentence(target, error, turning, sliding)
        return Frame([self.plane(target, feet, B), linked], finding, hero=True)

    def sentence(self, target: Target, error: float, turning: float, sliding: float) -> str:
        if sliding:
            sentence = _(
                "The squared error is {error}. Dropping perpendiculars onto this line would lower "
                "it to {dropped}, and no line gets below σ₂² = {floor}."
            )
        elif target.best is None:
            sentence = _(
                "The squared error is σ₂² = {floor}, as on every other line: σ₁ = σ₂, so the best "
                "rank-1 approximation is not unique."
            )
        elif turning:
            sentence = _(
                "The squared error is {error}, the least on this line. Turning the line to v₁ "
                "would lower it to σ₂² = {floor}."
            )
        else:
            sentence = _(
                "B is now the truncated SVD A₁. Its squared error is σ₂² = {floor}, and no matrix "
                "of rank 1 does better."
            )
        return fill(
            sentence,
            error=tint(target.write(error), "lost"),
            dropped=target.write(target.floor + turning),
            floor=tint(target.write(target.floor), "best"),
        )

    def plane(self, target: Target, feet: Matrix, B: Matrix) -> Panel:
        """The rows of A, and the rows of B on their line."""
        panel = Panel(_("The rows of A, and the rows of B on a line through the origin"), 236)
        A, w = target.A, direction(self.angle)
        # As the line turns, each foot runs round the circle whose diameter joins 0 to its row.
        radii = np.linalg.norm(A, axis=1, keepdims=True) / 2
        x, y = (span(values, 0.12) for values in np.vstack([A / 2 - radii, A / 2 + radii]).T)
        axes = panel.axes(x, y, (34, 2, 314, 218), equal=True)
        axes.hline(0, "point", width=0.8)
        axes.vline(0, "point", width=0.8)
        if target.best is not None and not self.predicting:
            axes.through((0, 0), direction(target.best), "best", width=1, dash="5 4")
        axes.through((0, 0), w, "kept", width=1.5)
        if not self.predicting:
            axes.segments(A, feet, "muted", width=1, dash="3 3")
            axes.segments(feet, B, "rival", width=4)
            for row, foot in zip(A, feet, strict=True):
                axes.right_angle(foot, row, foot - target.size * w, "muted")
        axes.segments(A, B, "lost", width=3)
        axes.dots(A, "ink", 3)
        axes.dots(A, "ink", 9, hollow=True)  # still seen when a row of B lies on top

        def aim(x: float, y: float) -> None:
            self.set("angle", round(2 * line_angle((x, y))) / 2)
            if direction(self.angle) @ w < 0:  # w has jumped from 180° to 0°; B must not
                self.slip1, self.slip2 = -self.slip1, -self.slip2

        def slide(i: int, x: float, y: float) -> None:
            slip = float(((x, y) - feet[i]) @ w / target.size)
            self.set(f"slip{i + 1}", min(max(slip, -5), 5))

        outward = max(w, -w, key=lambda way: axes.room((0, 0), way))
        knob = 0.95 * axes.room((0, 0), outward) * outward
        axes.handle("direction", knob, aim, _("Direction of the line"), "kept", 6, slider="angle")
        for i, index in enumerate("₁₂"):
            label = _("Row {number} of B").format(number=i + 1)
            axes.handle(f"row-{i}", B[i], partial(slide, i), label, "rival", 6, "diamond")
            # Each label goes on the side of the line that the residual leaves free.
            above = A[i] @ (-w[1], w[0]) > 1e-6 * target.size
            dx, dy = (-21 if above else 21) * w[::-1]
            axes.text(A[i], f"a{index}", dx=dx, dy=dy, size=13, bold=True)
            axes.text(B[i], f"b{index}", "rival", dx=-dx, dy=-dy, size=13, bold=True, dodge=True)
        if target.best is not None and not self.predicting:
            v = direction(target.best)
            v = max(v, -v, key=lambda way: axes.room((0, 0), way))
            tip = 0.93 * axes.room((0, 0), v) * v
            axes.text(tip, "v₁", "best", "start", dx=14, dy=6, bold=True, dodge=True)
        return panel

    def curve(self, target: Target, error: float) -> Panel:
        """The least error on each line, above the floor σ₂², and the rival's own error."""
        panel = Panel(_("The least squared error on the line at each angle"), 122)
        top = target.size**2
        axes = panel.axes(
            (0, 180),
            (0, top),
            (36, 20, 304, 104),
            xticks={angle: f"{angle}°" for angle in range(0, 181, 45)},
            yticks=[0, top / 2, top],
        )
        panel.text((36, 8), _("Squared error of B"), "muted", "start")
        at = self.angle, min(error, top)
        drag_slider(self, axes, "angle", at, "lost")
        if not self.predicting:
            angles = np.linspace(0, 180, 61)
            least = target.least_error(angles)
            axes.band(angles, 0, least, "point", opacity=0.2)
            axes.line(np.column_stack([angles, least]), "ink")
            axes.hline(target.floor, "best", dash="5 4")
            axes.segments((self.angle, float(target.least_error(self.angle))), at, "rival", width=3)
            axes.text((180, target.floor), "σ₂²", "best", "end", dy=-9, bold=True, dodge=True)
            if least.max() > 0.4 * top:
                peak = 135 if target.best is None else min(max((target.best + 90) % 180, 35), 145)
                height = float(target.least_error(peak))
                axes.text((peak, height / 2), _("impossible"), "muted", dodge=True)
        return panel

    def ledger(self, target: Target, error: float, turning: float, sliding: float) -> Panel:
        """The error as the sum of the floor and of what each step of the proof removes."""
        panel = Panel(_("The squared error, split into three parts"), 82)
        total = _("Squared error: {error}").format(error=target.write(error))
        if self.predicting:
            panel.text((160, 30), total, "lost", size=16, bold=True)
            return panel
        panel.text((8, 11), total, "lost", "start", bold=True)
        unit, left = 304 / max(error, target.floor + 0.14 * target.size**2), 8.0
        for value, color, words, x in (
            (target.floor, "best", _("unavoidable"), 50),
            (turning, "muted", _("wrong line"), 160),
            (sliding, "rival", _("wrong places"), 270),
        ):
            panel.bars(left, left + unit * value, 22, 38, color)
            left += unit * value
            panel.text((x, 53), target.write(value), color, size=13, bold=True)
            panel.text((x, 70), words, color)
        for x in (105, 215):
            panel.text((x, 53), "+")
        return panel
