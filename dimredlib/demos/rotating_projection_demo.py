"""Section 3.2: turn a line through the mean, and watch the variance that it keeps."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from dimredlib.demos.plane import (
    direction,
    drag_points,
    in_degrees,
    line_angle,
    line_turn,
    name_axes,
)
from dimredlib.demos.sliders import drag_slider
from dimredlib.demos.sources import (
    EXAMPLE_3_6,
    as_table,
    dataset_menu,
    drawn_rows,
    round_cloud,
    two_columns,
    unnamed,
)
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Demo,
    Frame,
    Panel,
    Play,
    Points,
    Scene,
    Slider,
    Value,
    derived,
    fill,
    fixed,
    number,
    percent,
    tint,
)
from dimredlib.methods.centering import center, covariance
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.table import Table

CLOUD_COVARIANCE = ((4.0, 1.2), (1.2, 1.0))


@dataclass(frozen=True)
class Cloud:
    """All that does not depend on the direction."""

    table: Table
    mean: Vector
    S: Matrix
    low: float  # λ₂
    high: float  # λ₁
    best: float  # the angle of v₁
    shown: Matrix  # the centered points that are drawn
    reach: float

    @property
    def total(self) -> float:
        return self.low + self.high

    @property
    def is_round(self) -> bool:
        return self.high - self.low <= 1e-9 * self.total


class RotatingProjection(Demo):
    """Project two columns onto a line that you turn; the variance peaks at v₁ (Theorem 3.4)."""

    title = N_("Which direction keeps the most variance?")

    dataset = dataset_menu(
        {
            "penguins": N_("Penguins"),
            "example": N_("Example 3.6"),
            "cloud": N_("Tilted cloud"),
            "round": N_("Round cloud"),
        }
    )
    points = Points(EXAMPLE_3_6, limit=20)
    angle = Slider(N_("Direction"), 35.0, 0, 180, step=0.5, show=in_degrees)
    flatten = Slider(N_("Flatten"), 0.0, 0, 1, step=0.02, show=partial(percent, decimals=0))
    # The least, present and greatest angle of a guess, counted on past 0° and 180°.
    swept = Value([35.0] * 3, lambda demo, a: len(a) == 3 and -1e6 < a[0] <= a[1] <= a[2] < 1e6)

    scenes = (
        Scene(
            "predict",
            N_("Turn the line until the blue shadows spread as widely as they can. Where is that?"),
            dataset="penguins",
            angle=150,
            swept=[150, 150, 150],
            predicting=True,
        ),
        Scene(
            "worst",
            N_(
                "At right angles to the best line, the shadows bunch up and the residuals are long."
            ),
            dataset="penguins",
            angle=164.5,
            swept=[164.5] * 3,
        ),
        Scene(
            "flatten",
            N_(
                "Slide Flatten back and forth: one number per penguin replaces two, at little loss."
            ),
            dataset="penguins",
            angle=74.5,
            flatten=0.7,
        ),
        Scene(
            "example",
            N_("Example 3.6 peaks at 45°. Drag one point far away and watch the peak follow it."),
            dataset="example",
            angle=45,
        ),
        Scene(
            "round",
            N_("Press Play on a round cloud. Is any direction better than another?"),
            dataset="round",
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    def changed(self, name: str) -> None:
        if name == "angle":
            low, previous, high = self.swept
            now = previous + line_turn(previous, self.angle)
            guess = [min(low, now), now, max(high, now)]
            self.swept = guess if self.predicting else [now % 360] * 3
        elif name in ("dataset", "predicting"):
            self.swept = [self.angle] * 3

    @Play(N_("Play"), interval=30)
    def play(self, first: bool) -> bool:
        self.set("angle", (self.angle + 1) % 180)
        return True

    @Action(N_("Go to v₁"), when=lambda self: not (self.predicting or self.cloud().is_round))
    def best(self) -> None:
        self.set("angle", self.cloud().best)

    def table(self) -> Table:
        if self.dataset not in ("cloud", "round"):
            return two_columns(self.dataset, self.data, self.points)
        stretch = np.eye(2) if self.dataset == "round" else np.linalg.cholesky(CLOUD_COVARIANCE)
        return unnamed(round_cloud(150, 2) @ stretch.T)

    @derived("dataset", "points")
    def cloud(self) -> Cloud:
        table = self.table()
        X, S = table.values, covariance(table.values)
        (low, high), V = np.linalg.eigh(S)
        best = line_angle(V[:, 1])
        shown = center(X)[drawn_rows(len(X))]
        reach = float(np.hypot(*shown.T).max()) or 1.0
        return Cloud(table, X.mean(axis=0), S, low * (low > 1e-14 * high), high, best, shown, reach)

    def draw(self) -> Frame:
        cloud, w = self.cloud(), direction(self.angle)
        w *= np.copysign(1, w @ direction(self.swept[1]))  # so that w turns on past 180°
        kept = min(max(float(w @ cloud.S @ w), cloud.low), cloud.high)
        linked = [self.curve(cloud, kept), self.beam(cloud, kept)]
        return Frame([self.scatter(cloud, w), linked], self.sentence(cloud, kept), hero=True)

    def sentence(self, cloud: Cloud, kept: float) -> str:
        if not cloud.total:
            return _("All the points lie on one spot, so there is no variance to keep.")
        lost = cloud.total - kept
        if cloud.is_round:
            sentence = _(
                "At {angle} the line keeps {kept} and loses {lost}, as at every other angle: "
                "λ₁ = λ₂, so no direction is best."
            )
        elif abs(line_turn(cloud.best, self.angle)) <= 0.25:
            sentence = _(
                "At {angle} the line lies along v₁: it keeps λ₁ = {kept} ({share}) and loses "
                "only λ₂ = {lost}. No direction does better."
            )
        else:
            sentence = _(
                "At {angle} the line keeps {kept} ({share}) and loses {lost} of the total "
                "{total}. The most it can keep is λ₁ = {high}, at {best}."
            )
        decimals = max(0, 3 - int(np.floor(np.log10(cloud.total) + 1e-9)))  # so the parts add up
        write = partial(fixed, decimals=decimals) if 1e-3 < cloud.total < 1e7 else number
        return fill(
            sentence,
            angle=in_degrees(self.angle),
            kept=tint(write(kept), "kept"),
            share=percent(kept / cloud.total),
            lost=tint(write(lost), "lost"),
            total=write(cloud.total),
            high=write(cloud.high),
            best=in_degrees(cloud.best),
        )

    def scatter(self, cloud: Cloud, w: Vector) -> Panel:
        """The points, their shadows on the line, and the residuals between them."""
        panel = Panel(_("The points and their shadows on a line through the mean"), 238)
        few, mean = self.dataset == "example", cloud.mean
        middle, reach = (np.mean(EXAMPLE_3_6, axis=0), 3.9) if few else (mean, 1.04 * cloud.reach)
        x, y = ((c - reach, c + reach) for c in middle)
        axes = panel.axes(x, y, (34, 2, 314, 220), equal=True)
        name_axes(axes, cloud.table.columns)

        along = np.outer(cloud.shown @ w, w)
        shadows, points = mean + along, mean + along + (1 - self.flatten) * (cloud.shown - along)
        axes.segments(
            points, shadows, "lost", width=1.5 if few else 0.55, opacity=1 if few else 0.5
        )
        axes.through(mean, w, "kept", width=1)
        axes.dots(points, "point", 1.9, opacity=0.9)
        axes.dots(shadows, "kept", 4 if few else 2.3, opacity=1 if few else 0.75)

        # One point's right triangle: its distance² from the mean is kept² + lost², at any angle.
        bold = 0 if few else int(np.argmax(np.abs(cloud.shown[:, 0] * cloud.shown[:, 1])))
        axes.segments(mean, points[bold], "ink", width=1.5, dash="4 3")
        axes.segments(mean, shadows[bold], "kept", width=3.5)
        axes.segments(shadows[bold], points[bold], "lost", width=3.5)
        axes.right_angle(shadows[bold], mean, points[bold])
        axes.dots([mean, points[bold]], "ink", 3.2)

        def aim(x: float, y: float) -> None:
            self.set("angle", round(2 * line_angle((x, y) - mean)) / 2)

        if few and not self.flatten:
            drag_points(self, axes)
        for name, sign in (("opposite", -1), ("direction", 1)):
            knob = mean + sign * w * min(0.95 * reach, axes.room(mean, sign * w))
            label = _("Direction of the line")
            axes.handle(
                name, knob, aim, label, "kept", slider="angle", anywhere=not few and sign > 0
            )
        axes.text(knob, "w", "kept", dx=19 * w[1], dy=19 * w[0], size=14, bold=True)
        return panel

    def curve(self, cloud: Cloud, kept: float) -> Panel:
        """Kept and lost against the angle, as shares of the total, so that the axes hold still."""
        panel = Panel(_("The variance kept and lost at each angle"), 134)
        if not cloud.total:
            panel.note(_("With no variance there is no curve."))
            return panel
        axes = panel.axes(
            (0, 180),
            (0, 1),
            (36, 24, 304, 116),
            xticks={angle: f"{angle}°" for angle in range(0, 181, 45)},
            yticks={0: "0", 1: number(cloud.total)},
        )
        low, now, high = self.swept if self.predicting else (0, 0, 180)
        start, length = low % 180, min(high - low, 180)
        for shift in (0, 180) if self.predicting else (0,):  # a sweep may wrap around
            angles = np.linspace(start, start + length, 61) - shift
            W = direction(angles)
            shares = np.sum(W @ cloud.S * W, axis=1) / cloud.total
            axes.band(angles, 0, shares, "kept", opacity=0.2)
            axes.band(angles, shares, 1, "lost", opacity=0.2)
            axes.line(np.column_stack([angles, shares]), "ink", width=1.5)
        share = kept / cloud.total
        axes.hline(1, "ink", width=1.5)
        axes.segments((self.angle, 0), (self.angle, share), "kept", width=4)
        axes.segments((self.angle, share), (self.angle, 1), "lost", width=4)
        drag_slider(self, axes, "angle", (self.angle, share))
        if not (self.predicting or cloud.is_round):
            peak = cloud.best, cloud.high / cloud.total
            trough = (cloud.best + 90) % 180, cloud.low / cloud.total
            axes.dots([peak, trough], "ink", 3, "diamond")
            for at, name, dy in ((peak, "λ₁", 15), (trough, "λ₂", -15)):
                crowded = at[0] <= 20 or 2 < at[0] - self.angle < 18  # by the axis or the handle
                axes.text(at, name, dx=13 if crowded else -13, dy=dy, bold=True)
        panel.text((36, 10), _("Variance: kept + lost = total"), "muted", "start")
        panel.text((304, 10), percent(share), "kept", "end", bold=True)
        return panel

    def beam(self, cloud: Cloud, kept: float) -> Panel:
        """Theorem 3.4's proof: the variance is an average of λ₂ and λ₁ with weights c₂², c₁²."""
        panel = Panel(_("A beam from λ₂ to λ₁ that balances at the variance kept"), 68)
        if self.predicting or not cloud.total:
            return panel
        if cloud.is_round:
            panel.note(_("λ₁ = λ₂, so every average of the two is the same."))
            return panel
        weight = float(direction(self.angle) @ direction(cloud.best)) ** 2  # c₁²
        left, right, level = 58, 262, 38
        for x, share, j, value, inward in (
            (left, 1 - weight, "₂", cloud.low, 1),
            (right, weight, "₁", cloud.high, -1),
        ):
            side = 30 * max(share, 0) ** 0.5
            panel.bars(x - side / 2, x + side / 2, level - side, level, "point")
            words = f"c{j}² = {fixed(share)}"
            panel.text(
                (x + 20 * inward, level - 11), words, "muted", "start" if inward > 0 else "end"
            )
            panel.text((x - 37 * inward, level - 8), f"λ{j}", bold=True)
            panel.text((x - 37 * inward, level + 7), number(value))
        pivot = left + weight * (right - left)
        panel.line([(left, level), (right, level)], "ink", width=3)
        panel.polygon(
            [(pivot, level + 1), (pivot - 7, level + 13), (pivot + 7, level + 13)], "kept"
        )
        panel.text((pivot, level + 22), _("balances at {kept}").format(kept=number(kept)), "kept")
        return panel
