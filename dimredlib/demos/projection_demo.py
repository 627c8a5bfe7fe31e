"""Appendix A: drag a vector and a line, and watch P and I − P split the vector in two."""

import math

import numpy as np

from dimredlib.demos.plane import direction, in_degrees, vector_angle
from dimredlib.demos.written_matrix import write_matrix
from dimredlib.i18n import N_, _
from dimredlib.live import Action, Demo, Frame, Panel, Points, Scene, Slider, fill, fixed, tint
from dimredlib.methods.inputs import Matrix

REACH = 5.4


class Projection(Demo):
    """Project a vector onto a line, at right angles (P = eeᵀ) or along a slant."""

    title = N_("A vector, its shadow and what is left")

    vector = Points([(3, 4)], limit=20)
    angle = Slider(N_("Direction"), math.degrees(math.atan(1 / 2)), 0, 360, 0.5, show=in_degrees)
    slant = Slider(N_("Slant of the light"), 0.0, -45, 45, step=5, show=in_degrees)

    scenes = (
        Scene(
            "predict",
            N_("P drops x onto the blue line. Which vectors does it send to 0?"),
            predicting=True,
        ),
        Scene(
            "twice",
            N_("Press Project twice. The second press moves nothing, because P² = P."),
        ),
        Scene(
            "kernel",
            N_("On the orange line, P sends x to 0 and I − P keeps all of it."),
            vector=[(-2, 4)],
        ),
        Scene(
            "axis",
            N_("On the first axis, P just erases the second coordinate. Now turn the line."),
            angle=0,
        ),
        Scene(
            "slanted",
            N_("Slanted light still gives P² = P, but P is not symmetric and Pythagoras fails."),
            vector=[(1, 3)],
            slant=30,
        ),
    )

    @Action(N_("Project"))
    def project(self) -> None:
        self.move(*self.projector() @ self.vector[0])

    def move(self, x: float, y: float) -> None:
        self.set("vector", [np.clip((x, y), -20, 20)])

    def projector(self) -> Matrix:
        """P = emᵀ/(mᵀe), where m is perpendicular to the light. With no slant, m = e."""
        e, m = direction([self.angle, self.angle + self.slant])
        P: Matrix = np.outer(e, m) / (m @ e)
        return P

    def draw(self) -> Frame:
        P, x = self.projector(), self.vector[0]
        kept, lost, whole = (round(float(part @ part), 9) for part in (P @ x, x - P @ x, x))
        if self.slant:
            sentence = _(
                "With slanted light the squared lengths {kept} and {lost} add up to {sum}, "
                "while ‖x‖² = {whole}."
            )
        else:
            sentence = _(
                "The shadow and the residual are orthogonal, so their squared lengths add up: "
                "{kept} + {lost} = {whole} = ‖x‖²."
            )
        finding = fill(
            sentence,
            kept=tint(fixed(kept), "kept"),
            lost=tint(fixed(lost), "lost"),
            sum=fixed(kept + lost),
            whole=fixed(whole),
        )
        return Frame([self.picture(P), self.ledger(P, kept, lost, whole)], finding, hero=True)

    def picture(self, P: Matrix) -> Panel:
        """The two lines, and the parts of x along them."""
        panel = Panel(_("A vector split into its shadow on a line and a residual"), 290)
        axes = panel.axes((-REACH, REACH), (-REACH, REACH), (26, 2, 314, 272), equal=True)
        x, origin = self.vector[0], np.zeros(2)
        e, light = direction([self.angle, self.angle + self.slant + 90])
        shadow, residual = P @ x, x - P @ x
        axes.through(origin, e, "kept", width=1.2)
        axes.segments(shadow, x, "lost", width=1.5, dash="4 3")
        if not self.predicting:
            axes.through(origin, light, "lost", width=1.2)
            axes.segments(residual, x, "kept", width=1.5, dash="4 3")
            axes.arrows(origin, residual, "lost", width=3.5)
        axes.arrows(origin, shadow, "kept", width=3.5)
        axes.arrows(origin, x, "ink", width=1.8)
        if not self.slant:
            axes.right_angle(shadow, origin, x)

        def aim(x: float, y: float) -> None:
            self.set("angle", round(2 * vector_angle((-x, -y))) / 2)

        knob = -0.85 * REACH * e
        axes.handle("line", knob, aim, _("Direction of the line"), "kept", 6, slider="angle")
        axes.handle("vector", x, self.move, _("The vector x"), size=5, snap=0.1)
        axes.text(x, "x", dx=14, dy=-13, size=15, bold=True)
        axes.dots(e, "kept", 4, "diamond")
        labels = [(shadow, "Px", e, "kept"), (e, "e", e, "kept"), (0.6 * knob, "im P", e, "kept")]
        if not self.predicting:
            labels += [(residual, "(I − P)x", -light, "lost"), (-4 * light, "ker P", light, "lost")]
        for at, words, (across, up), color in labels:  # each stands beside its line
            dx, dy = (12 + 3 * len(words)) * up, 17 * across
            axes.text(at, words, color, dx=dx, dy=dy, size=13, bold=True, dodge=True)
        return panel

    def ledger(self, P: Matrix, kept: float, lost: float, whole: float) -> Panel:
        """The three matrices, and the squared lengths as bars."""
        panel = Panel(_("The matrices, and the squared lengths of the vector and its parts"), 146)
        if self.predicting:
            return panel
        write_matrix(panel, (54, 40), "P" if self.slant else "P = eeᵀ", P.round(9), "kept")
        write_matrix(panel, (160, 40), "P²", (P @ P).round(9), "kept")
        write_matrix(panel, (266, 40), "I − P", (np.eye(2) - P).round(9), "lost")
        longest = max(2.2 * REACH**2, whole, kept + lost)  # room for an x in the corner
        axes = panel.axes((0, longest), (0, 2), (8, 86, 312, 126), bare=True)
        axes.bars(0, whole, 1.1, 2, "point")
        axes.bars(0, kept, 0, 0.9, "kept")
        axes.bars(kept, kept + lost, 0, 0.9, "lost", hatched=True)
        panel.text((8, 76), f"‖x‖² = {fixed(whole)}", anchor="start", bold=True)
        panel.text((8, 137), f"‖Px‖² = {fixed(kept)}", "kept", "start", bold=True)
        panel.text((130, 137), f"‖(I − P)x‖² = {fixed(lost)}", "lost", "start", bold=True)
        return panel
