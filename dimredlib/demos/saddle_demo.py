"""Section 3.6: the objective of a single rating has two valleys and a saddle between them."""

from typing import Any

import numpy as np

from dimredlib.i18n import N_, _
from dimredlib.live import Axes, Demo, Frame, Panel, Points, Scene, Slider, fill, number, tint
from dimredlib.methods.als import ridge_regression
from dimredlib.methods.inputs import Matrix

RATING = 2
REACH = 3.2
HALF_STEPS = 12
LINE_TOP, PARABOLA_TOP = 13, 40  # of the two slices, which keep their scales during a drag


def mark_start(
    panel: Panel, axes: Axes, at: tuple[float, float], top: float, hollow: bool = False
) -> None:
    """A dot on a slice, or a triangle at its upper edge if the value is off the scale."""
    x, value = at
    shape = "circle" if value <= top else "triangle"
    panel.dots(axes.position((x, min(value, top))), "rival", 5, shape, hollow=hollow)


class Saddle(Demo):
    """Drag a start on (2 − pq)²: convex in p and in q, but not in both (Remark 3.17)."""

    title = N_("The landscape of one rating, r = 2")

    start = Points([(2.7, 1.1)], limit=REACH)
    ridge = Slider(N_("Penalty λ"), 0.0, 0, 3, step=0.1)

    scenes = (
        Scene(
            "predict",
            N_("Both (2, 1) and (−2, −1) fit the rating exactly. How good is the point halfway?"),
            start=[(2, 1)],
            predicting=True,
        ),
        Scene(
            "across",
            N_("On this line the origin is the bottom. Drag the start to make it a hilltop."),
            start=[(-1.2, 1.2)],
        ),
        Scene(
            "stuck",
            N_("From q = 0, ALS stops on the saddle. Move the start up, then down."),
            start=[(2, 0)],
        ),
        Scene(
            "zigzag",
            N_("A penalty leaves just two minima. ALS zigzags to one, moving p and q in turn."),
            start=[(2.6, 3)],
            ridge=0.2,
        ),
        Scene(
            "heavy",
            N_("From λ = r on, the penalty wins: the saddle has become the only minimum."),
            start=[(2.7, 1.8)],
            ridge=2.5,
        ),
    )

    def objective(self, p: Any, q: Any) -> Any:
        return (RATING - p * q) ** 2 + self.ridge * (p**2 + q**2)

    def route(self) -> Matrix:
        """The start, and the point after each half-step. p moves first."""
        route = np.repeat(self.start, HALF_STEPS + 1, axis=0)
        rating = np.full((1, 1, 1), float(RATING))
        for step in range(HALF_STEPS if self.ridge else 2):  # with no penalty, one sweep is all
            moving = step % 2
            other = route[step, 1 - moving].reshape(1, 1, 1)
            route[step + 1 :, moving] = ridge_regression(other, rating, self.ridge).item()
        return route

    def draw(self) -> Frame:
        route = self.route()
        slices = [self.through_origin(), self.along_p(route)]
        return Frame([self.landscape(route), slices], self.sentence(route), hero=True)

    def sentence(self, route: Matrix) -> str:
        (p, q), middle = route[0], self.objective(0, 0)
        here = round(self.objective(p, q), 9)
        if self.ridge >= RATING:
            sentence = _(
                "With λ ≥ r nothing is lower than the origin, at {middle}. ALS shrinks both "
                "factors toward it, and the prediction toward 0."
            )
        elif q == 0:
            sentence = _(
                "From q = 0, ALS goes to the origin and stays. The gradient is zero there, yet "
                "the objective is {middle}, and the minimum is {least}."
            )
        elif here < middle:
            sentence = _(
                "The objective is {here} at the start and at its mirror image, but {middle} "
                "halfway between: it is not convex. ALS reaches {end}."
            )
        else:
            sentence = _(
                "The objective is {here} at the start and {middle} at the origin, where the "
                "gradient is zero. ALS reaches {end}."
            )
        shrunk = max(RATING - self.ridge, 0) ** 0.5
        end = round(self.objective(*route[-1]), 2)
        return fill(
            sentence,
            here=tint(number(here), "rival"),
            middle=tint(number(middle), "lost"),
            least=tint(number(round(self.objective(shrunk, shrunk), 9)), "best"),
            end=tint(number(end), "kept"),
        )

    def landscape(self, route: Matrix) -> Panel:
        panel = Panel(_("The objective over the plane of p and q, and the route of ALS"), 232)
        limits, ticks = (-REACH, REACH), (-2, 0, 2)
        axes = panel.axes(limits, limits, (53, 2, 267, 216), xticks=ticks, yticks=ticks)
        panel.text((277, 216), "p", size=14, bold=True)
        panel.text((43, 9), "q", size=14, bold=True)
        start = route[0]
        axes.segments(start, -start, "rival", dash="4 3")
        axes.dots(-start, "rival", 4.5, hollow=True)

        def move(p: float, q: float) -> None:
            self.set("start", [(p, q)])

        axes.handle("start", start, move, _("Starting point"), "rival", snap=0.1, anywhere=True)
        if self.predicting:
            return panel
        self.valleys(axes)
        axes.line(route, "kept", width=2.5)
        axes.dots(route[-1], "kept", 4)
        axes.dots((0, 0), "lost", 5, "diamond")
        side = 1 if start[0] * start[1] >= 0 else -1  # away from the dashed line
        name = _("saddle") if self.ridge < RATING else _("minimum")
        axes.text((0, 0), name, "lost", "start", dx=7, dy=11 * side, bold=True)
        across, up = np.abs(route[-1]).round(9)
        if max(across, up) < REACH:
            dx, dy = (0, 18) if across > max(up, 1) else (-19, 11)  # off a shallow dashed line
            axes.text(route[-1], "ALS", "kept", dx=dx, dy=dy, bold=True, dodge=True)
        panel.text((265, 207), _("greener is lower"), "best", "end")
        return panel

    def valleys(self, axes: Axes) -> None:
        """Shade where the objective is below each level. For fixed p it is a parabola in q."""
        p = REACH * np.sinh(np.linspace(-1.5, 1.5, 72)) / np.sinh(1.5)  # dense near 0, never 0
        curvature = p**2 + self.ridge
        vertex = RATING * p / curvature
        floor, gap = self.objective(p, vertex), max(RATING - self.ridge, 0)
        least, depth = RATING**2 - gap**2, max(gap**2, 0.5)
        for share in (0.06, 0.35, 1, 2.5, 6):
            width = np.sqrt(np.maximum(least + share * depth - floor, 0) / curvature)
            low, high = np.clip([vertex - width, vertex + width], -9, 9)
            axes.band(p, low, high, "best", opacity=0.11)
        if self.ridge:
            axes.dots(np.sqrt(gap) * np.array([(1, 1), (-1, -1)]), "best", 5, "star")
        else:
            for branch in (p < 0, p > 0):
                axes.line(np.column_stack([p, vertex])[branch], "best")
            axes.text((-0.8, -2.7), "pq = r", "best", "end", dx=-5)

    def through_origin(self) -> Panel:
        """The objective on the dashed line. Where the chord is below it, it is not convex."""
        panel = Panel(_("The objective along the line through the start and the origin"), 108)
        (p, q), ticks = self.start[0], {-1: _("mirror image"), 0: _("origin"), 1: _("start")}
        here, middle = self.objective(p, q), self.objective(0, 0)
        label = _("Along the dashed line")
        axes = panel.axes(
            (-1.4, 1.4), (0, LINE_TOP), ylabel=label, xticks=ticks, yticks=(0, 4, 8, 12)
        )
        if not self.predicting:
            t = np.linspace(-1.4, 1.4, 57)
            axes.line(np.column_stack([t, self.objective(t * p, t * q)]))
            axes.segments((-1, here), (1, here), "rival", dash="4 3")
            axes.dots((0, middle), "lost", 5, "diamond")
        mark_start(panel, axes, (-1, here), LINE_TOP, hollow=True)
        mark_start(panel, axes, (1, here), LINE_TOP)
        return panel

    def along_p(self, route: Matrix) -> Panel:
        """The first half-step: with q fixed, p goes to the bottom of a parabola."""
        panel = Panel(_("The objective as p moves and q stays fixed"), 100)
        if self.predicting:
            return panel
        q, p = route[0, 1], np.linspace(-REACH, REACH, 33)
        curve = self.objective(p, q)
        bent = q != 0 or self.ridge
        label = _("Moving only p: a parabola") if bent else _("Moving only p: all are equal")
        axes = panel.axes((-REACH, REACH), (0, PARABOLA_TOP), ylabel=label, xticks=(-2, 0, 2))
        axes.line(np.column_stack([p, curve]))
        mark_start(panel, axes, (route[0, 0], self.objective(*route[0])), PARABOLA_TOP)
        if abs(route[1, 0]) <= REACH:
            bottom = route[1, 0], self.objective(*route[1])
            panel.dots(axes.position(bottom), "kept", 4)
            axes.text(bottom, "ALS", "kept", dy=-14, bold=True)
        return panel
