"""Section 3.2: tilt a plane in a cloud, and watch the weights of Theorem 3.5's proof."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimredlib.demos.plane import direction
from dimredlib.demos.sources import as_table, dataset_menu, drawn_rows, penguin_columns, round_cloud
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
    fixed,
    number,
    percent,
    tint,
)
from dimredlib.methods.centering import covariance
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.pca import pca
from dimredlib.table import Table

VARIANCES = {"cloud": (16, 8, 1), "cigar": (16, 1, 1)}
SUBSCRIPTS = "₁₂₃"
HALF = 0.72  # half the side of the square that stands for the plane; the farthest point is at 1
CORNERS = HALF * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


@dataclass(frozen=True)
class Cloud:
    """A cloud in the coordinates v₁, v₂, v₃, scaled to fit the unit ball."""

    variances: Vector
    points: Matrix

    def split(self, weights: Vector) -> tuple[float, float]:
        """The variance that a plane with these weights keeps, and what it loses."""
        return float(self.variances @ weights), float(self.variances @ (1 - weights))

    def write(self, variance: float) -> str:
        """A part of the total variance, to the total's fourth digit, so that the parts add up."""
        total = self.variances.sum()
        whole, part = np.floor(np.log10([total, variance or total]) + 1e-9)
        return number(variance, max(2, 4 - int(whole - part)))


def whole_degrees(angle: float) -> str:
    return fixed(angle, 0) + "°"


def plane(hinge: float, tilt: Any) -> tuple[Vector, Matrix]:
    """An orthonormal basis of a plane: its hinge in span(v₁, v₂), and the direction that rises.

    Many tilts give a rising direction each, as rows.
    """
    c, s = direction(hinge)
    return np.array([c, s, 0]), direction(tilt) @ np.array([(-s, c, 0), (0, 0, 1)])


def camera(azimuth: float, elevation: float) -> Matrix:
    """The directions to the right, upward and toward the viewer, as columns."""
    right, up = plane(azimuth, 90 - elevation)
    return np.column_stack([right, up, np.cross(right, up)])


class PlaneFit(Demo):
    """Project three columns onto a plane that you tilt; none beats λ₁ + λ₂ (Theorem 3.5)."""

    title = N_("Which plane keeps the most variance?")

    dataset = dataset_menu(
        {"cloud": N_("Flat cloud"), "cigar": N_("Cigar"), "penguins": N_("Penguins")}
    )
    tilt = Slider(N_("Tilt"), 30.0, -90, 90, show=whole_degrees)
    hinge = Slider(N_("Hinge, from v₁"), 15.0, 0, 180, show=whole_degrees)
    azimuth = Slider(N_("View"), -33.0, -180, 180, step=3, show=whole_degrees)
    elevation = Number(20.0, -90, 90)

    scenes = (
        Scene(
            "predict",
            N_("Tilt the plane by 45°. Does it lose less hinged on v₁ (0°) or on v₂ (90°)?"),
            dataset="cloud",
            tilt=0,
            hinge=0,
            predicting=True,
        ),
        Scene(
            "second",
            N_("Hinged on v₁, tilting pours from glass 2 into glass 3, where it is worth less."),
            dataset="cloud",
            tilt=45,
            hinge=0,
            azimuth=-60,
        ),
        Scene(
            "first",
            N_("Hinged on v₂, the same tilt drains the most valuable glass."),
            dataset="cloud",
            tilt=45,
            hinge=90,
            azimuth=-42,
        ),
        Scene(
            "best",
            N_("Seen edge on, the best plane has the shortest residuals. Try to beat it."),
            dataset="cloud",
            tilt=0,
            hinge=0,
            elevation=3,
        ),
        Scene(
            "tie",
            N_("In a cigar, λ₂ = λ₃. Tilt the plane about v₁: pouring now costs nothing."),
            dataset="cigar",
            tilt=45,
            hinge=0,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, columns=3, least=(3, 3))
        pca(table.values)  # refuses data without variance
        return table

    @Action(N_("Best plane"), when=lambda self: self.tilt and not self.predicting)
    def best(self) -> None:
        self.set("tilt", 0)

    @derived("dataset")
    def cloud(self) -> Cloud:
        if self.dataset in VARIANCES:
            Z = round_cloud(90, 3) * np.sqrt(VARIANCES[self.dataset])
        else:
            X = (self.data if self.dataset == "own" else penguin_columns(0, 1, 2)).values
            Z = pca(X).transform(X)
        variances, shown = np.diag(covariance(Z)), Z[drawn_rows(len(Z), 120)]
        reach = np.linalg.norm(Z, axis=1).max()
        return Cloud(variances * (variances > 1e-14 * variances[0]), shown / reach)

    def draw(self) -> Frame:
        cloud, W = self.cloud(), np.column_stack(plane(self.hinge, self.tilt))
        weights = np.sum(W**2, axis=1).round(14)  # ‖Wᵀv_l‖², as v_l is the l-th axis here
        linked = [self.glasses(cloud, W, weights), self.bar(cloud, weights)]
        return Frame([self.space(cloud, W), linked], self.sentence(cloud, weights), hero=True)

    def sentence(self, cloud: Cloud, weights: Vector) -> str:
        kept, lost = cloud.split(weights)
        most = cloud.variances[:2].sum()
        if most - kept <= 1e-9 * most:
            sentence = _(
                "This plane keeps λ₁ + λ₂ = {kept} ({share}) and loses only λ₃ = {lost}. "
                "No plane does better."
            )
        else:
            sentence = _(
                "This plane keeps {kept} ({share}) and loses {lost}. No plane keeps more than "
                "λ₁ + λ₂ = {most}."
            )
        return fill(
            sentence,
            kept=tint(cloud.write(kept), "kept"),
            lost=tint(cloud.write(lost), "lost"),
            share=percent(kept / (kept + lost)),
            most=cloud.write(most),
        )

    def space(self, cloud: Cloud, W: Matrix) -> Panel:
        """The cloud and the plane, drawn from back to front."""
        panel = Panel(_("A cloud in three dimensions, and its shadow on a plane"), 232)
        axes = panel.axes((-1.1, 1.1), (-0.86, 0.86), equal=True, bare=True)
        view = camera(self.azimuth, self.elevation)
        screen, normal = view[:, :2], np.cross(*W.T)
        points, shadows = cloud.points @ screen, cloud.points @ W @ W.T @ screen
        in_front = (cloud.points @ normal) * (normal @ view[:, 2]).round(12) >= 0

        def scatter(rows: Any, opacity: float) -> None:
            axes.segments(points[rows], shadows[rows], "lost", width=0.9, opacity=0.7 * opacity)
            axes.dots(points[rows], "point", 2.2, opacity=opacity)

        on_plane = W.T @ screen
        scatter(~in_front, 0.55)
        axes.polygon(CORNERS @ on_plane, "kept", opacity=0.13)
        axes.line(CORNERS @ on_plane, "kept", width=1)
        axes.segments(-HALF * on_plane[0], HALF * on_plane[0], "kept", width=2, dash="5 3")
        axes.dots(shadows, "kept", 1.8, opacity=0.8)
        scatter(in_front, 1)
        tips = screen * np.array([[1.1], [1.1], [0.75]])
        tips = np.array([tip * min(1, 0.9 * axes.room((0, 0), tip)) for tip in tips])
        axes.arrows((0, 0), tips, "ink", width=1.2)

        def lift(x: float, y: float) -> None:
            tilts = np.arange(-90, 91)
            edge = HALF * plane(self.hinge, tilts)[1] @ screen
            # Where the edge crosses its own path on the screen, stay on the present branch.
            cost = np.hypot(*(edge - (x, y)).T) + 2e-4 * np.abs(tilts - self.tilt)
            self.set("tilt", tilts[np.argmin(cost)])

        axes.handle("tilt", HALF * on_plane[1], lift, _("Tilt"), "kept", slider="tilt")
        self.orbit_pad(panel)
        for tip, j in zip(tips, SUBSCRIPTS, strict=True):
            dx, dy = 11 * tip / max(np.hypot(*tip), 0.1)
            axes.text(tip, f"v{j}", dx=dx, dy=-dy, size=14, bold=True, dodge=True)
        return panel

    def orbit_pad(self, panel: Panel) -> None:
        """A small map of viewpoints: sideways goes around the cloud, and upward above it."""
        pad = panel.axes((-180, 180), (-90, 90), (10, 184, 82, 222), bare=True)
        pad.bars(-180, 180, -90, 90, "grid", opacity=0.6)
        pad.hline(0, "point", width=0.6)

        def orbit(x: float, y: float) -> None:
            self.set("azimuth", round(x))
            self.set("elevation", round(y))

        pad.handle("orbit", (self.azimuth, self.elevation), orbit, _("View"), "muted", 5)
        panel.text((10, 175), _("View"), "muted", "start")

    def glasses(self, cloud: Cloud, W: Matrix, weights: Vector) -> Panel:
        """The weights as water in three glasses, beside the shadow seen face on."""
        panel = Panel(_("Three glasses that hold the weights, and the shadow seen face on"), 142)
        top, bottom = 40, 108
        panel.text((98, 10), _("Always two glassfuls"), "muted")
        for index, (weight, variance) in enumerate(zip(weights, cloud.variances, strict=True)):
            x, j = 32 + 66 * index, SUBSCRIPTS[index]
            left, right = x - 21, x + 21
            if not self.predicting:
                level = bottom - weight * (bottom - top)
                panel.bars(left, right, level, bottom, "kept", opacity=0.75)
            panel.line([(left, top), (left, bottom), (right, bottom), (right, top)], "ink", width=2)
            panel.text((x, top - 11), "?" if self.predicting else fixed(weight), "kept", bold=True)
            panel.text((x, bottom + 11), f"× λ{j}", "muted")
            panel.text((x, bottom + 26), cloud.write(variance), bold=True)

        self.face_on(panel, cloud, W)
        return panel

    def face_on(self, panel: Panel, cloud: Cloud, W: Matrix) -> None:
        """The shadows of the points and of v₁, v₂, v₃, whose squared lengths are the weights."""
        face = panel.axes((-1.03, 1.03), (-1.03, 1.03), (202, 23, 318, 139), bare=True)
        panel.text((260, 10), _("Shadow, face on"), "muted")
        c, s = direction(self.hinge)  # turning back by the hinge's angle keeps v₁ to the right
        shadows = W @ np.array([(c, s), (-s, c)])
        face.dots((0, 0), "kept", face.x(1) - face.x(0), opacity=0.1)  # the unit disk
        face.dots(cloud.points @ shadows, "kept", 1.5, opacity=0.55)
        if self.predicting:
            return
        face.arrows((0, 0), shadows, "ink", width=1.2)
        for tip, j in zip(shadows, SUBSCRIPTS, strict=True):
            if tip @ tip > 0.005:
                dx, dy = (-4, 12) if j == "₁" else (-12, 3)
                face.text(tip, f"v{j}", dx=dx, dy=dy, bold=True, dodge=True)

    def bar(self, cloud: Cloud, weights: Vector) -> Panel:
        """The total variance, split into what the three glasses keep and what is lost."""
        panel = Panel(_("The variance kept and lost, against the bound λ₁ + λ₂"), 64)
        if self.predicting:
            return panel
        total = cloud.variances.sum()
        axes = panel.axes((0, 1), (0, 1), (10, 20, 310, 46), bare=True)
        kept, lost = cloud.split(weights)
        edges = np.cumsum(cloud.variances * weights) / total
        axes.bars(0, edges[2], 0.1, 0.9, "kept", opacity=0.75)
        axes.bars(edges[2], 1, 0.1, 0.9, "lost", opacity=0.75)
        for edge in edges[:2]:
            axes.vline(edge, "paper", width=1)
        most = cloud.variances[:2].sum()
        flag = axes.position((most / total, 0))[0]
        panel.line([(flag, 5), (flag, 48)], "best", width=2)
        panel.text((flag - 5, 10), f"λ₁ + λ₂ = {cloud.write(most)}", "best", "end", bold=True)
        panel.text((10, 56), _("kept {kept}").format(kept=cloud.write(kept)), "kept", "start")
        panel.text((310, 56), _("lost {lost}").format(lost=cloud.write(lost)), "lost", "end")
        return panel
