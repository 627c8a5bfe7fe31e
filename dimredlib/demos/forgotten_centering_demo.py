"""Section 3.2: move a cloud away from the origin, and watch the uncentered direction follow it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimredlib.demos.labels import Label, write_labels
from dimredlib.demos.plane import direction, in_degrees, line_angle, line_ends, line_turn, name_axes
from dimredlib.demos.sources import (
    EXAMPLE_3_6,
    as_table,
    dataset_menu,
    drawn_rows,
    penguin_columns,
    unnamed,
)
from dimredlib.i18n import N_, _
from dimredlib.live import Action, Demo, Frame, Panel, Points, Scene, derived, fill, tint
from dimredlib.methods.centering import covariance, mean_and_centered
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.table import Table


@dataclass(frozen=True)
class Cloud:
    """All that does not depend on where the cloud has been dragged."""

    columns: tuple[str, ...]
    mean: Vector
    S: Matrix
    shown: Matrix  # the centered points that are drawn
    low: Vector  # the corners of a box around the points and the origin
    high: Vector

    @property
    def size(self) -> float:
        return float(np.max(self.high - self.low)) or 1.0


def top_angles(moments: Matrix) -> Vector:
    """The angle of the top eigenvector of each 2×2 matrix, or NaN where the eigenvalues tie."""
    values, vectors = np.linalg.eigh(moments.reshape(-1, 2, 2))
    distinct = values[:, 1] - values[:, 0] > 1e-9 * values[:, 1]
    return np.where(distinct, [line_angle(v) for v in vectors[:, :, 1].tolist()], np.nan)


class ForgottenCentering(Demo):
    """Drag a cloud of two columns; without centering, PCA points at its mean (Example 3.8)."""

    title = N_("What if we forget to center?")

    dataset = dataset_menu({"example": N_("Example 3.6"), "penguins": N_("Penguins")})
    shift = Points([(0, 0)], limit=5)  # of the whole cloud, in units of `Cloud.size`

    scenes = (
        Scene(
            "predict",
            N_("The points stretch along v₁. Which line will PCA find if we forget to center?"),
            dataset="example",
            predicting=True,
        ),
        Scene(
            "example",
            N_("Drag the mean around. The cloud keeps its shape, yet the purple line follows it."),
            dataset="example",
        ),
        Scene(
            "across",
            N_("Move the cloud sideways, and the uncentered line runs almost across it."),
            dataset="example",
            shift=[(-6.5 / 7, -2 / 7)],
        ),
        Scene(
            "centered",
            N_("With the mean at the origin, the two lines agree. This is all centering does."),
            dataset="example",
            shift=[(-3 / 7, -5 / 7)],
        ),
        Scene(
            "penguins",
            N_("Overall, longer bills are shallower. The uncentered line says the opposite."),
            dataset="penguins",
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    def changed(self, name: str) -> None:
        if name == "dataset":
            self.shift = [(0, 0)]

    @Action(N_("Subtract the mean"), when=lambda self: self.mean().any())
    def center(self) -> None:
        self.move(0, 0)

    def move(self, x: float, y: float) -> None:
        """Put the mean of the cloud at (x, y)."""
        cloud = self.cloud()
        self.set("shift", [np.clip(((x, y) - cloud.mean) / cloud.size, -5, 5)])

    def mean(self) -> Vector:
        """Where the mean is now, without the rounding error of moving it to an axis."""
        cloud = self.cloud()
        mean = cloud.mean + cloud.size * self.shift[0]
        return np.where(np.abs(mean) > 1e-12 * cloud.size, mean, 0.0)

    @derived("dataset")
    def cloud(self) -> Cloud:
        table = self.data if self.dataset == "own" else unnamed(EXAMPLE_3_6)
        if self.dataset == "penguins":
            table = penguin_columns(0, 1)
        X = table.values
        mean, Xc = mean_and_centered(X)
        low, high = np.minimum(X.min(axis=0), 0), np.maximum(X.max(axis=0), 0)
        return Cloud(table.columns, mean, covariance(X), Xc[drawn_rows(len(X))], low, high)

    def draw(self) -> Frame:
        cloud, mean = self.cloud(), self.mean()
        true, found = top_angles(np.array([cloud.S, cloud.S + np.outer(mean, mean)]))
        panels = [self.scatter(cloud, mean, true, found), self.curve(cloud, mean, true, found)]
        return Frame(panels, self.sentence(mean, true, found), hero=True)

    def sentence(self, mean: Vector, true: float, found: float) -> str:
        if np.isnan(true):
            return _("These points have no direction of greatest variance to compare with.")
        if np.isnan(found):
            return _("Here the pull of the mean just cancels the cloud's: every direction ties.")
        if mean.any():
            sentence = _(
                "Without centering the line lies at {found}, which is {error} away from v₁ at "
                "{true}. The mean lies along {bearing}."
            )
        else:
            sentence = _("The mean is at the origin, so both lines lie along v₁, at {true}.")
        return fill(
            sentence,
            found=tint(in_degrees(found), "rival"),
            true=tint(in_degrees(true), "kept"),
            error=in_degrees(abs(line_turn(true, found))),
            bearing=in_degrees(line_angle(mean)),
        )

    def scatter(self, cloud: Cloud, mean: Vector, true: float, found: float) -> Panel:
        """The cloud, its best line, and the best line through the origin."""
        panel = Panel(_("The points, with the lines found with and without centering"), 270)
        few = len(cloud.shown) <= 12
        below = 0.62 if few else 0.26  # room to drag the cloud past the origin
        x, y = zip(cloud.low - below * cloud.size, cloud.high + 0.1 * cloud.size, strict=True)
        axes = panel.axes(x, y, (34, 20, 314, 252), equal=True)
        axes.hline(0, "point", width=1)
        axes.vline(0, "point", width=1)
        axes.dots(mean + cloud.shown, "point", 4.5 if few else 1.7)
        legend = [(_("Centered: v₁"), "kept", "line")]
        lines = [line_ends(axes, np.zeros(2), axis) for axis in np.eye(2)]
        if not np.isnan(true):
            axes.through(mean, direction(true), "kept", width=2.5)
            lines.append(line_ends(axes, mean, direction(true)))
        if not (self.predicting or np.isnan(found)):
            axes.through((0, 0), direction(found), "rival", width=2.5, dash="8 4")
            lines.append(line_ends(axes, np.zeros(2), direction(found)))
            axes.segments((0, 0), mean, "ink", width=1, dash="2 3")
            legend.append((_("Not centered"), "rival", "dash"))
        panel.legend(legend, x=34)
        axes.dots((0, 0), "ink", 4, "square")
        snap = 0.1 if self.dataset == "example" else None
        axes.handle("mean", mean, self.move, _("Mean of the cloud"), snap=snap)
        name_axes(axes, cloud.columns)
        write_labels(axes, [Label(mean, _("mean"), bold=True), Label((0, 0), _("origin"))], lines)
        return panel

    def curve(self, cloud: Cloud, mean: Vector, true: float, found: float) -> Panel:
        """The error as the cloud travels out from the origin, along the ray through its mean."""
        panel = Panel(_("The error in the direction against the distance from the origin"), 164)
        if self.predicting:
            return panel
        if np.isnan(true):
            panel.note(_("With no v₁ there is no angle to measure."))
            return panel
        distance, farthest = float(np.hypot(*mean)), 1.5 * cloud.size
        ray = mean / distance if distance else direction(line_angle(cloud.mean))
        axes = panel.axes(
            (0, farthest),
            (-4, 94),
            xlabel=_("Distance of the mean from the origin"),
            ylabel=_("Angle away from v₁"),
            yticks={angle: f"{angle}°" for angle in (0, 30, 60, 90)},
        )
        distances = farthest * np.linspace(0, 1, 61) ** 2  # the line turns soonest near the origin
        moments = cloud.S + np.multiply.outer(distances**2, np.outer(ray, ray))
        errors = abs(line_turn(true, top_angles(moments)))
        limit = abs(line_turn(true, line_angle(ray)))
        axes.hline(0, "kept", width=2)
        axes.hline(limit, "ink", width=1, dash="2 3")
        axes.line(np.column_stack([distances, errors])[~np.isnan(errors)], "rival", width=2.5)
        words, side = _("direction of the mean"), 19 if limit > 70 else -17
        axes.text((farthest, limit), words, anchor="end", dy=side)

        def travel(x: float, y: float) -> None:
            self.move(*(max(x, 0.004 * farthest) * ray))  # at 0 the ray would be forgotten

        at = min(distance, farthest), np.nan_to_num(abs(line_turn(true, found)))
        label = _("Distance of the mean from the origin")
        axes.handle("distance", at, travel, label, "rival", 4, anywhere=True)
        return panel
