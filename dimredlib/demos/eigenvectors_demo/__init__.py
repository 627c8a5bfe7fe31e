"""Warm-up: find a matrix's eigenvectors by turning a vector, and step through its SVD."""

import math

import numpy as np

from dimredlib.demos.eigenvectors_demo.factors import Factors, factorize, plane
from dimredlib.demos.eigenvectors_demo.steps import moving_circle, stage_sentence, storyboard
from dimredlib.demos.plane import direction, in_degrees, line_turn, vector_angle
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Choice,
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
from dimredlib.methods.inputs import Vector

MATRICES = {
    "covariance": ((2, 1.6), (1.6, 2)),
    "indefinite": ((1, 2), (2, -2)),
    "singular": ((2, 1), (1, 0.5)),
    "round": ((2, 0), (0, 2)),
    "problem": ((3, 0), (4, 5)),
    "turn": ((0, -2), (2, 0)),
}


class Eigenvectors(Demo):
    """Turn w until Sw lines up with it, or watch a matrix rotate, stretch and rotate a circle."""

    title = N_("What does a matrix do to a circle?")

    view = Choice(N_("Show"), {"eigen": N_("Eigenvectors"), "svd": N_("SVD")})
    matrix = Choice(
        N_("Matrix"),
        {
            "covariance": N_("Example 3.6"),
            "indefinite": N_("Negative eigenvalue"),
            "singular": N_("Rank 1"),
            "round": N_("Equal eigenvalues"),
            "problem": N_("Problem 3.2"),
            "turn": N_("Quarter turn"),
        },
    )
    angle = Slider(
        N_("Direction"), 100.0, 0, 360, 0.5, show=in_degrees, when=lambda self: self.view == "eigen"
    )
    stage = Slider(N_("Steps done"), 0.0, 0, 3, 0.05, when=lambda self: self.view == "svd")

    scenes = (
        Scene(
            "predict",
            N_("Drag w once around the circle. How many times will Sw line up with it?"),
            predicting=True,
        ),
        Scene("aligned", N_("At 45° the matrix only stretches w. Find the other three."), angle=45),
        Scene(
            "negative",
            N_("A negative eigenvalue reverses its eigenvector, which still stays on its line."),
            matrix="indefinite",
            angle=116.5,
        ),
        Scene(
            "unsymmetric",
            N_("This matrix is not symmetric, and its eigenvectors are not at right angles."),
            matrix="problem",
            angle=90,
        ),
        Scene(
            "svd",
            N_("Press Step three times: the same matrix rotates, stretches and rotates."),
            view="svd",
            matrix="problem",
        ),
        Scene(
            "flat",
            N_("A matrix of rank 1 has σ₂ = 0, and flattens the circle onto a line."),
            view="svd",
            matrix="singular",
            stage=3,
        ),
    )

    @Play(N_("Step"), interval=30, when=lambda self: self.view == "svd")
    def step(self, first: bool) -> bool:
        if first and self.stage == 3:
            self.set("stage", 0)
            return False
        self.set("stage", min(round(self.stage * 20 + 1) / 20, 3))
        return bool(self.stage % 1)

    @derived("matrix")
    def factors(self) -> Factors:
        return factorize(np.array(MATRICES[self.matrix], dtype=float))

    @property
    def current_step(self) -> int:
        return math.ceil(self.stage)

    @derived("matrix", "current_step")
    def strip(self) -> Panel:
        return storyboard(self.factors(), self.current_step)

    def draw(self) -> Frame:
        factors = self.factors()
        if self.view == "svd":
            panels = [moving_circle(factors, self.stage), self.strip()]
            return Frame(panels, stage_sentence(factors, self.stage), hero=True)
        w = direction(self.snapped(self.angle, within=0.25))
        panels = [self.image(factors, w), self.sideways(factors, w)]
        return Frame(panels, self.sentence(factors, w), hero=True)

    def snapped(self, angle: float, within: float) -> float:
        """The angle of a nearby eigenvector, if there is one, so that a finger can land on it."""
        for line in self.factors().eigenlines:
            if abs(gap := float(line_turn(line, angle))) <= within:
                return (angle - gap) % 360
        return angle

    def sentence(self, factors: Factors, w: Vector) -> str:
        image = factors.A @ w
        across = w[0] * image[1] - w[1] * image[0]
        if factors.is_scalar:
            sentence = _("{image} = {value}w at every angle: every direction is an eigenvector.")
        elif abs(across) < 1e-6:
            sentence = _("At {angle}, {image} = λw: w is an eigenvector, with eigenvalue {value}.")
        elif factors.eigenlines:
            sentence = _("At {angle}, {image} lies {gap} off the line of w: no eigenvector here.")
        else:
            sentence = _("{image} always lies {gap} off the line of w: no real eigenvector exists.")
        return fill(
            sentence,
            angle=in_degrees(self.angle),
            image=tint(factors.letter + "w", "rival"),
            value=number(round(float(w @ image), 6)),
            gap=tint(fixed(abs(across)), "lost"),
        )

    def image(self, factors: Factors, w: Vector) -> Panel:
        """The vector w, its image, and how far that lies from the line of w."""
        reach = 1.15 * float(np.hypot(*factors.A.T).max())
        panel, axes = plane(factors, _("A unit vector and its image under the matrix"), reach)
        image = factors.A @ w
        foot = (w @ image) * w
        if not self.predicting:
            axes.ellipse((0, 0), factors.A, "rival", width=1.2, opacity=0.5)
            for v in direction(factors.eigenlines):
                axes.through((0, 0), v, "best", width=1.2, dash="6 4")
        axes.through((0, 0), w, "ink", width=0.7, opacity=0.6)
        axes.segments(foot, image, "lost", width=3)
        axes.right_angle(foot, foot - np.copysign(1, round(float(w @ image), 9) + 0.0) * w, image)
        axes.arrows((0, 0), image, "rival", width=3)
        axes.arrows((0, 0), w, "ink", width=2)

        def aim(x: float, y: float) -> None:
            self.turn_to(vector_angle((x, y)))

        axes.handle("w", w, aim, _("Direction of w"), size=5, slider="angle", anywhere=True)
        axes.text(w, "w", dx=-17 * w[1], dy=-17 * w[0], size=14, bold=True)
        axes.text(image, factors.letter + "w", "rival", dx=19, dy=9, size=14, bold=True, dodge=True)
        lines = [] if self.predicting else factors.eigenlines
        for line, other, j in zip(lines, lines[::-1], "₁₂", strict=False):
            v = direction(line)
            words = f"λ{j} = {number(round(float(v @ factors.A @ v), 9))}"
            end = -0.68 * axes.room((0, 0), -v) * v
            dx, dy = 36 * v[1], 19 * v[0]
            if 0 < line_turn(line, other) < 80:  # the other line runs close by on this side
                dx, dy = -dx, -dy
            axes.text(end, words, "best", dx=dx, dy=dy, bold=True, dodge=True)
        return panel

    def turn_to(self, angle: float) -> None:
        self.set("angle", self.snapped(round(2 * angle) / 2, within=2))

    def sideways(self, factors: Factors, w: Vector) -> Panel:
        """The signed distance of the image from the line of w, which is 0 at an eigenvector."""
        panel = Panel(_("The distance of the image from the line of w, at each angle"), 144)
        if self.predicting:
            return panel
        angles = np.append(np.linspace(0, 360, 73), self.angle)
        gaps = np.sum(direction(angles) @ factors.A.T * direction(angles + 90), axis=1).round(9)
        top = 1.25 * max(float(np.abs(gaps[:-1]).max()), 1)
        axes = panel.axes(
            (0, 360),
            (-top, top),
            (36, 19, 304, 126),
            ylabel=_("Sideways part of {image}").format(image=factors.letter + "w"),
            xticks={angle: f"{angle}°" for angle in range(0, 361, 90)},
        )
        axes.hline(0, "ink", width=1)
        axes.line(np.column_stack([angles, gaps])[:-1], "lost", width=2)
        axes.segments((self.angle, 0), (self.angle, gaps[-1]), "lost", width=3)
        at, label = (self.angle, gaps[-1]), _("Direction of w")
        axes.handle(
            "angle", at, lambda x, y: self.turn_to(x), label, size=4, slider="angle", anywhere=True
        )
        for line, j, side in zip(factors.eigenlines, "₁₂", (1, -1), strict=False):
            for angle, sign in ((line, ""), (line + 180, "−")):
                axes.dots((angle, 0), "best", 4.5, "diamond")
                axes.text((angle, side * top), f"{sign}v{j}", "best", dy=9 * side, bold=True)
        return panel
