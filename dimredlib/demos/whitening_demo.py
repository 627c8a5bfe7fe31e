"""Section 3.5: rotate, rescale and rotate again, until a cloud is round."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from dimredlib.demos.plane import (
    direction,
    in_degrees,
    line_angle,
    line_turn,
    rotation,
    signed_angle,
)
from dimredlib.demos.sliders import drag_slider
from dimredlib.demos.sources import (
    EXAMPLE_3_6,
    as_table,
    bills_and_flippers,
    dataset_menu,
    drawn_rows,
    round_cloud,
)
from dimredlib.demos.written_matrix import write_matrix
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Demo,
    Frame,
    Panel,
    Play,
    Scene,
    Slider,
    derived,
    fill,
    fixed,
    number,
    tint,
)
from dimredlib.methods.centering import center, covariance
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.pca import pca
from dimredlib.methods.whitening import whitening
from dimredlib.table import Table

RAW, ROTATED, PCA, DONE = range(4)
REACH = 3.5
EPSILONS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


def stage_name(stage: float) -> str:
    if stage == RAW:
        return _("raw data")
    if stage <= ROTATED:
        return _("1. rotate")
    return _("2. rescale") if stage <= PCA else _("3. rotate back")


@dataclass(frozen=True)
class Cloud:
    """Centered data, with v₁ at `angle` (between −90° and 90°)."""

    X: Matrix
    S: Matrix
    variances: Vector
    angle: float

    def movement(self, W: Matrix) -> float:
        """The mean of ‖Wx − x‖² over the points."""
        shift = W - np.eye(2)
        return float(np.sum(shift @ self.S * shift))


class Whitening(Demo):
    """Whiten two columns step by step; every Q whitens, and ZCA moves the points least."""

    title = N_("Making a cloud round")

    dataset = dataset_menu(
        {"penguins": N_("Penguins"), "example": N_("Example 3.6"), "thin": N_("A line plus noise")}
    )
    stage = Slider(N_("Stage"), 3.0, RAW, DONE, step=0.05, show=stage_name)
    turn = Slider(N_("Rotation Q"), 0.0, -180, 180, step=0.5, show=in_degrees)
    eps = Slider("ε", 0.0, 0, 1, stops=EPSILONS)

    scenes = (
        Scene(
            "predict",
            N_("Turn the whitened cloud. Does it stay white? When are the orange trails shortest?"),
            turn=110,
            predicting=True,
        ),
        Scene(
            "steps", N_("Press Play: rotate, rescale, rotate back. Watch the covariance."), stage=0
        ),
        Scene(
            "pca",
            N_("PCA whitening stops after rescaling. The cloud is white, but it has been turned."),
            stage=PCA,
        ),
        Scene("zca", N_("ZCA turns it back. Turn Q either way, and the mean squared move grows.")),
        Scene(
            "noise",
            N_("This cloud’s width is pure noise. Whitening stretches it 20 times."),
            dataset="thin",
        ),
        Scene(
            "eps",
            N_("With ε = 0.1 the noise stays small, but the covariance is no longer I."),
            dataset="thin",
            eps=0.1,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, columns=2, least=(3, 2))
        high, low = np.linalg.svdvals(center(table.values))
        if low <= 1e-4 * high:
            raise ValueError(
                _("The points lie too nearly on one line for this demo to whiten them.")
            )
        return table

    def changed(self, name: str) -> None:
        if name == "turn":
            self.stage = DONE

    @Play(N_("Play"), interval=70)
    def play(self, first: bool) -> bool:
        self.stage = RAW if first and self.stage == DONE else min(round(self.stage + 0.05, 2), DONE)
        return bool(self.stage < DONE)

    def points(self) -> Matrix:
        """The data, in a unit that lets them share a picture with the unit circle."""
        if self.dataset == "own":
            X = center(self.data.values)
            return X / float(X.std())
        if self.dataset == "example":
            return center(EXAMPLE_3_6)
        if self.dataset == "penguins":
            return center(bills_and_flippers().values / 10)
        return round_cloud(100, 2) @ np.diag([1.3, 0.05]) @ rotation(30).T

    @derived("dataset")
    def cloud(self) -> Cloud:
        X = self.points()
        fit = pca(X)
        return Cloud(X, covariance(X), fit.variances, line_turn(0, line_angle(fit.components[0])))

    @derived("dataset", "eps")
    def zca(self) -> Matrix:
        return whitening(self.cloud().X, eps=self.eps).matrix

    def progress_of(self, step: int) -> float:
        """How much of a step has been done, from 0 to 1."""
        return min(max(self.stage - step + 1, 0), 1)

    def angle(self) -> float:
        """The rotation so far: on to the principal axes, then back and on to Q."""
        back = self.progress_of(DONE)
        return back * self.turn - (self.progress_of(ROTATED) - back) * self.cloud().angle

    def matrix(self) -> Matrix:
        """The map so far: a rotation after a stretch that grows from I to the ZCA matrix."""
        share = self.progress_of(PCA)
        return rotation(self.angle()) @ ((1 - share) * np.eye(2) + share * self.zca())

    def draw(self) -> Frame:
        cloud, W = self.cloud(), self.matrix()
        linked = [self.curve(cloud), self.stretches(cloud, W)]
        return Frame([self.scatter(cloud, W), linked], self.sentence(cloud, W), hero=True)

    def sentence(self, cloud: Cloud, W: Matrix) -> str:
        if self.stage == RAW:
            sentence = _("The raw cloud has variances {high} and {low} along v₁ and v₂.")
        elif self.stage <= ROTATED:
            sentence = _(
                "Rotating puts v₁ and v₂ on the axes. Their variances stay {high} and {low}."
            )
        elif self.stage < PCA or self.eps:
            sentence = _(
                "The variances {high} and {low} have become {first} and {second}. Noise along "
                "v₂ is multiplied by {gain}."
            )
        elif self.stage == PCA:
            sentence = _(
                "PCA whitening is ZCA turned by {angle}. The covariance is I, and the mean squared "
                "move is {moved}, against ZCA’s {least}."
            )
        elif self.angle() == 0:
            sentence = _(
                "ZCA makes the covariance I with a mean squared move of {moved}, the least of any "
                "whitening. Noise along v₂ is multiplied by {gain}."
            )
        else:
            sentence = _(
                "This whitening is ZCA turned by {angle}. The covariance is still I, but the mean "
                "squared move is {moved}, against ZCA’s {least}."
            )
        gains = self.gains(cloud, W)
        first, second = gains**2 * cloud.variances
        return fill(
            sentence,
            high=number(cloud.variances[0]),
            low=number(cloud.variances[1]),
            first=number(first),
            second=number(second),
            gain=number(gains[1]),
            angle=in_degrees(self.angle()),
            moved=tint(fixed(cloud.movement(W)), "lost"),
            least=fixed(cloud.movement(self.zca())),
        )

    def gains(self, cloud: Cloud, W: Matrix) -> Vector:
        """The factors by which W stretches v₁ and v₂."""
        return np.asarray(np.linalg.norm(W @ rotation(cloud.angle), axis=0))

    def scatter(self, cloud: Cloud, W: Matrix) -> Panel:
        """Each point before and after, with the trail between."""
        panel = Panel(_("The points before and after whitening"), 244)
        axes = panel.axes((-REACH, REACH), (-REACH, REACH), (0, 18, 226, 244), bare=True)
        panel.legend([(_("before"), "point", "circle"), (_("after"), "kept", "circle")])
        unit = {
            "penguins": _("bill and flipper length, cm"),
            "own": _("scaled to total variance 2"),
        }
        panel.text((318, 8), unit.get(self.dataset, ""), "muted", "end")
        axes.hline(0, "grid")
        axes.vline(0, "grid")
        before = cloud.X[drawn_rows(len(cloud.X), 100)]
        after, few = before @ W.T, len(before) < 20
        axes.segments(before, after, "lost", width=1.5 if few else 0.8, opacity=1 if few else 0.45)
        axes.dots(before, "point", 3.5 if few else 1.7)
        axes.dots(after, "kept", 4 if few else 2.3)
        V = rotation(cloud.angle)
        spread = W @ V * np.sqrt(cloud.variances)
        axes.ellipse((0, 0), spread, "ink", width=1.5)
        axes.arrows((0, 0), spread.T, "ink")
        for name, tip in zip(("v₁", "v₂"), spread.T, strict=True):
            outward = tip / np.hypot(*tip)
            axes.segments(tip, 2.5 * outward, "ink", width=0.8, dash="2 2")
            axes.text(2.75 * outward, name, size=13, bold=True)

        def aim(x: float, y: float) -> None:
            self.set("turn", round(signed_angle((x, y))))

        ring = 0.89 * REACH
        axes.ellipse((0, 0), ring * np.eye(2), "grid", dash="3 3")
        axes.handle("turn", ring * direction(self.angle()), aim, _("Rotation Q"), slider="turn")
        decimals = max(0, 3 - len(str(int(np.abs(W).max()))))
        write_matrix(panel, (274, 84), "W", W, column=41, write=partial(fixed, decimals=decimals))
        if not self.predicting:
            write_matrix(panel, (274, 184), _("Covariance"), W @ cloud.S @ W.T, "kept", 41)
        return panel

    def curve(self, cloud: Cloud) -> Panel:
        """The movement of Q·ZCA for every rotation Q."""
        panel = Panel(_("The mean squared move for each rotation of ZCA"), 130)
        least, most = cloud.movement(self.zca()), cloud.movement(-self.zca())

        def moved(angle: Any) -> Any:
            """‖QWx − x‖² is linear in Q, and so a cosine in its angle."""
            return least + (most - least) * (1 - np.cos(np.radians(angle))) / 2

        ticks = {angle: fixed(angle, 0) + "°" for angle in range(-180, 181, 90)}
        axes = panel.axes((-180, 180), (0, 12), (26, 22, 300, 112), xticks=ticks, yticks=(0, 6, 12))
        panel.text((2, 9), _("Mean squared move against the angle of Q"), "muted", "start")
        if self.predicting:
            axes.text((0, 6), "?", "muted", size=24)
            return panel
        angles = np.linspace(-180, 180, 49)
        axes.line(np.column_stack([angles, moved(angles)]), "lost", width=2)
        at, color = (self.angle(), "lost") if self.stage >= PCA else (self.turn, "point")
        drag_slider(self, axes, "turn", (at, moved(at)), color, name="angle")
        for name, angle, color, dy in (
            ("ZCA", 0, "best", -19),
            ("PCA", -cloud.angle, "rival", -33),
        ):
            axes.segments((angle, 0), (angle, moved(angle)), color, dash="2 2")
            axes.dots((angle, moved(angle)), color, 4, "diamond")
            lift = dy if abs(cloud.angle) < 40 else -19
            axes.text((angle, moved(angle)), name, color, dy=lift, bold=True)
        return panel

    def stretches(self, cloud: Cloud, W: Matrix) -> Panel:
        """What becomes of each principal direction."""
        panel = Panel(_("The stretch and the variance along each principal direction"), 64)
        if self.predicting:
            return panel
        columns = {90: _("Variance before"), 190: _("Stretch"), 272: _("Variance after")}
        for x, heading in columns.items():
            panel.text((x, 14), heading, "muted")
        rows = zip((34, 53), ("v₁", "v₂"), cloud.variances, self.gains(cloud, W), strict=True)
        for y, name, variance, gain in rows:
            panel.text((20, y), name, bold=True)
            panel.text((90, y), number(variance))
            panel.text((190, y), "× " + number(gain), "lost" if gain > 5 else "ink", bold=gain > 5)
            panel.text((272, y), number(variance * gain**2), "kept", bold=True)
        return panel
