"""Section 3.3: forming XᵀX loses a small singular value that the SVD still finds."""

import math
from decimal import Decimal
from functools import cache

import numpy as np

from dimredlib.demos.sliders import drag_slider
from dimredlib.i18n import N_, _
from dimredlib.live import Demo, Frame, Panel, Scene, Slider, fill, number, tint
from dimredlib.methods.inputs import Matrix

DELTAS = (
    *(float(f"{m}e{power}") for power in range(-11, -2) for m in (1, 1.5, 2, 3, 5, 7)),
    1e-2,
)
ZERO = 4e-13  # where a result of 0 is drawn on the log axis
DECIMALS, HELD = 23, 15  # those shown of a number near 2, and those that float64 can hold


def thin_cloud(delta: float) -> Matrix:
    """The rows ±(1, 1), ±(δ, 0) and ±(0, δ), whose σ₂ is √2·δ."""
    return np.array([[1, 1], [-1, -1], [delta, 0], [-delta, 0], [0, delta], [0, -delta]])


def gram(delta: float) -> Matrix:
    """XᵀX in float64. The rows are added in order, so that every machine rounds alike."""
    return np.asarray(sum(np.outer(row, row) for row in thin_cloud(delta)))


def by_gram(delta: float) -> float:
    """σ₂ from the stored XᵀX = [[a, b], [b, a]], whose small eigenvalue is exactly a − b."""
    a, b = gram(delta)[0]
    return math.sqrt(a - b)


def by_svd(delta: float) -> float:
    """σ₂ from the SVD of X, to the three digits that are shown; later ones vary by machine."""
    return float(f"{np.linalg.svd(thin_cloud(delta), compute_uv=False)[1]:.2e}")


@cache
def curves() -> tuple[Matrix, Matrix]:
    """The points (δ, σ₂) by the SVD and by XᵀX, at every stop of the slider."""
    return (
        np.array([(delta, by_svd(delta)) for delta in DELTAS]),
        np.array([(delta, max(by_gram(delta), ZERO)) for delta in DELTAS]),
    )


class LostPrecision(Demo):
    """Compute a small singular value in float64, from XᵀX and from the SVD of X."""

    title = N_("Where does the small singular value go?")

    delta = Slider(N_("Thickness δ"), 1e-8, DELTAS[0], DELTAS[-1], stops=DELTAS)

    scenes = (
        Scene(
            "predict",
            N_("float64 holds about 16 digits. How small can δ get before XᵀX loses σ₂?"),
            delta=1e-3,
            predicting=True,
        ),
        Scene(
            "agree",
            N_("At δ = 1e−5 the routes agree. Divide δ by 10, and 2δ² slides two places right."),
            delta=1e-5,
        ),
        Scene(
            "edge",
            N_("At the edge, XᵀX gives an answer that looks plausible and is wrong."),
            delta=1.5e-8,
        ),
        Scene(
            "gone",
            N_("At δ = 1e−8 the stored XᵀX is singular. No eigenvalue solver can undo that."),
            delta=1e-8,
        ),
        Scene(
            "beyond",
            N_("A thousand times thinner still, the SVD finds σ₂, because it never squares δ."),
            delta=1e-11,
        ),
    )

    def draw(self) -> Frame:
        truth, svd, squared = math.sqrt(2) * self.delta, by_svd(self.delta), by_gram(self.delta)
        if not squared:
            sentence = _(
                "At δ = {delta} the true σ₂ is {truth}. The SVD finds {svd}, but XᵀX gives "
                "{gram}: 2 + 2δ² was rounded to 2."
            )
        elif number(squared) != number(truth):
            sentence = _(
                "At δ = {delta} the true σ₂ is {truth}. The SVD finds {svd}, but XᵀX gives "
                "{gram}: rounding has distorted 2δ²."
            )
        else:
            sentence = _(
                "At δ = {delta} the true σ₂ is {truth}. The SVD finds {svd} and XᵀX gives "
                "{gram}: both are right to three digits."
            )
        finding = fill(
            sentence,
            delta=number(self.delta),
            truth=tint(number(truth), "best"),
            svd=tint(number(svd), "kept"),
            gram=tint(number(squared), "lost"),
        )
        return Frame([self.plot(truth, squared), self.digits()], finding)

    def plot(self, truth: float, squared: float) -> Panel:
        """The computed σ₂ against δ, on log axes with a row for 0."""
        panel = Panel(_("The second singular value by each route, against δ"), 236)
        powers = {10.0**power: f"1e−{-power}" for power in range(-10, -1, 2)}
        axes = panel.axes(
            (DELTAS[0] / 1.6, 1.6 * DELTAS[-1]),
            (ZERO / 2.5, 0.04),
            (44, 20, 306, 204),
            xlabel="δ",
            xticks=powers,
            yticks={ZERO: "0"} | powers,
            xlog=True,
            ylog=True,
        )
        panel.text((2, 9), _("Computed σ₂"), "muted", "start")
        ends = np.outer([DELTAS[0], DELTAS[-1]], [1, math.sqrt(2)])
        axes.line(ends, "best", width=9, opacity=0.25)
        axes.text((3e-4, 4e-3), _("true value √2·δ"), "best", "end")
        axes.vline(self.delta, "ink", width=1)
        if not self.predicting:
            svd, stored = curves()
            axes.line(svd, "kept", width=2)
            axes.line(stored, "lost", width=2, dash="5 3")
            axes.dots((self.delta, max(squared, ZERO)), "lost", 5, "square")
            axes.text((2e-10, 8e-9), "SVD", "kept", bold=True)
            axes.text((2.5e-8, 1e-11), _("through XᵀX"), "lost", "start", bold=True)
        drag_slider(self, axes, "delta", (self.delta, truth), "kept")
        return panel

    def digits(self) -> Panel:
        """The diagonal entry of XᵀX, digit by digit: as it should be, and as it is stored."""
        panel = Panel(_("The digits of 2 + 2δ², exact and as stored"), 164)
        pitch = 12.4
        edge = 5 + pitch * (HELD + 2)
        rows = [(_("Exact 2 + 2δ²"), 2 + 2 * Decimal(repr(self.delta)) ** 2, 46, "best")]
        panel.text((5, 14), _("A diagonal entry of XᵀX"), anchor="start", bold=True)
        if not self.predicting:
            rows.append((_("Summed in float64"), Decimal(gram(self.delta)[0, 0]), 96, "lost"))
            panel.bars(edge, 318, 34, 160, "wash")
            panel.line([(edge, 34), (edge, 160)], "muted", width=1, dash="3 3")
            panel.text((edge - 6, 148), _("16 digits"), "muted", "end")
            panel.text((edge + 6, 148), _("rounding"), "muted", "start")
        for words, value, y, color in rows:
            panel.text((5, y), words, color, "start")
            text = f"{value:.{DECIMALS}f}"
            for place, digit in enumerate(text):
                signal = place > 1 and digit != "0"
                shade = color if signal else "ink" if place < 2 else "muted"
                panel.text((5 + pitch * (place + 0.5), y + 21), digit, shade, size=16, bold=signal)
        return panel
