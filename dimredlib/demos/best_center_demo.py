"""Section 3.1: drag a candidate center; its mean squared distance is least at the mean."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dimredlib.demos.plane import drag_points, name_axes
from dimredlib.demos.sources import (
    EXAMPLE_3_6,
    as_table,
    dataset_menu,
    drawn_rows,
    two_columns,
)
from dimredlib.demos.written_matrix import write_matrix
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Frame,
    Panel,
    Points,
    Scene,
    derived,
    fill,
    fixed,
    number,
    tint,
)
from dimredlib.methods.centering import covariance, divisor, mean_and_centered
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.table import Table

REACH = 4.2  # of the picture, in units of `Cloud.unit`


@dataclass(frozen=True)
class Cloud:
    """All that does not depend on the candidate center."""

    columns: tuple[str, ...]
    shown: Matrix
    mean: Vector
    S: Matrix
    root: Matrix  # maps the unit circle to the ellipse of S
    weight: float  # n over the divisor
    middle: Vector  # of the picture
    unit: float

    @property
    def total(self) -> float:
        return float(np.trace(self.S))


class BestCenter(Demo):
    """The mean squared distance from two columns to c is tr Σ̂ + ‖x̄ − c‖² (Lemma 3.2)."""

    title = N_("Which point is closest to all the data?")

    dataset = dataset_menu({"example": N_("Example 3.6"), "penguins": N_("Penguins")})
    divide = Choice(N_("Divide by"), {"n": "n", "n-1": "n − 1"})
    points = Points(EXAMPLE_3_6, limit=20)
    offset = Points([(2.5, -2)], limit=20)  # of c from the middle, in units of `Cloud.unit`

    scenes = (
        Scene(
            "predict",
            N_("Drag c to make the mean squared distance least. Will it end up among the four?"),
            dataset="example",
            points=[(0, 3), (1, 4), (0, 4), (1, 3), (7, 8)],
            predicting=True,
        ),
        Scene(
            "circle",
            N_("Drag c along the dotted circle. Single distances change, but the bar does not."),
            dataset="example",
        ),
        Scene(
            "mean",
            N_("At the mean the orange part is gone. No choice of c can shrink the blue part."),
            dataset="example",
            offset=[(0, 0)],
        ),
        Scene(
            "negative",
            N_("A falling cloud has a negative covariance. Drag points until it is 0."),
            dataset="example",
            points=[(1, 6), (2, 7), (3, 5), (4, 3), (5, 4)],
            offset=[(2.5, 2)],
        ),
        Scene(
            "divisor",
            N_("Switch the divisor back and forth: the ellipse changes its size, never its shape."),
            dataset="example",
            divide="n-1",
        ),
        Scene(
            "penguins",
            N_("The same split holds for 342 penguins, and for any other data."),
            dataset="penguins",
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    @Action(N_("Go to the mean"), when=lambda self: not self.predicting)
    def best(self) -> None:
        self.move(*self.cloud().mean)

    def move(self, x: float, y: float) -> None:
        """Put c at (x, y)."""
        cloud = self.cloud()
        self.set("offset", [np.clip(((x, y) - cloud.middle) / cloud.unit, -20, 20)])

    @derived("dataset", "points", "divide")
    def cloud(self) -> Cloud:
        table = two_columns(self.dataset, self.data, self.points)
        X, ddof = table.values, int(self.divide == "n-1")
        (mean, Xc), S = mean_and_centered(X), covariance(X, ddof)
        lam, V = np.linalg.eigh(S)
        root = V * np.sqrt(lam * (lam > 1e-14 * lam[1])) @ V.T
        middle, unit = mean, float(np.abs(Xc).max()) / 4 or 1.0
        if self.dataset == "example":  # the axes hold still while a point is dragged
            middle, unit = np.mean(EXAMPLE_3_6, axis=0), 1.0
        weight = len(X) / divisor(len(X), ddof)
        return Cloud(table.columns, X[drawn_rows(len(X))], mean, S, root, weight, middle, unit)

    def draw(self) -> Frame:
        cloud = self.cloud()
        away = (cloud.middle - cloud.mean) / cloud.unit + self.offset[0]
        gap = cloud.unit * float(np.hypot(*away.round(9)))
        return Frame([self.scatter(cloud, gap), self.split(cloud, gap)], self.sentence(cloud, gap))

    def write(self, value: float) -> str:
        """A squared length, with fixed decimals where they suit, so that the parts add up."""
        scale = self.cloud().unit ** 2
        if not 0.1 <= scale < 100:
            return number(round(value / scale, 9) * scale)
        return fixed(round(value, 9), 2 if scale < 10 else 1)

    def sentence(self, cloud: Cloud, gap: float) -> str:
        extra = cloud.weight * gap**2
        if self.divide == "n-1":
            sentence = _(
                "The squared distances to c, summed and divided by n − 1, give {sum}: the trace "
                "{total} plus {extra}, which is ‖x̄ − c‖² times n/(n − 1)."
            )
        elif gap:
            sentence = _(
                "The mean squared distance to c is {sum}: the total variance {total} plus "
                "‖x̄ − c‖² = {extra}."
            )
        else:
            sentence = _(
                "With c at the mean, only the total variance {total} is left. No point does better."
            )
        return fill(
            sentence,
            sum=self.write(cloud.total + extra),
            total=tint(self.write(cloud.total), "kept"),
            extra=tint(self.write(extra), "lost"),
        )

    def scatter(self, cloud: Cloud, gap: float) -> Panel:
        """The points with their spokes to c, and the mean with its ellipse."""
        panel = Panel(_("The points, each joined to the candidate center c"), 270)
        x, y = ((m - REACH * cloud.unit, m + REACH * cloud.unit) for m in cloud.middle)
        axes = panel.axes(x, y, (34, 2, 314, 252), equal=True)
        name_axes(axes, cloud.columns)
        c, few = cloud.middle + cloud.unit * self.offset[0], len(cloud.shown) <= 12
        axes.segments(cloud.shown, c, "point", width=1.2 if few else 0.4, opacity=1 if few else 0.3)
        axes.dots(cloud.shown, "point", 4 if few else 1.8)
        if not self.predicting:
            axes.ellipse(cloud.mean, gap * np.eye(2), "lost", width=1.2, dash="2 4")
            axes.ellipse(cloud.mean, cloud.root, "kept", width=2)
            axes.segments(cloud.mean, c, "lost", width=3.5)
            axes.dots(cloud.mean, "kept", 9 if few else 6, "plus")
            axes.text(cloud.mean, "x̄", "kept", dx=-22, dy=-18, size=15, bold=True)
        if self.dataset == "example":
            drag_points(self, axes)
        snap = 0.1 if self.dataset == "example" else None
        axes.handle("center", c, self.move, _("Candidate center"), shape="diamond", snap=snap)
        axes.text(c, "c", dx=15, dy=14, size=15, bold=True)
        return panel

    def split(self, cloud: Cloud, gap: float) -> Panel:
        """Lemma 3.2 as a stacked bar, and the matrix whose diagonal makes up its first part."""
        panel = Panel(_("The mean squared distance in two parts, and the covariance matrix"), 166)
        extra = cloud.weight * gap**2
        whole = cloud.total + extra
        title = _("Mean squared distance to c")
        if self.divide == "n-1":
            title = _("Squared distances to c, over n − 1")
        panel.text((10, 14), title, anchor="start")
        panel.text((310, 14), self.write(whole), anchor="end", size=15, bold=True)
        longest = max(30 * cloud.unit**2, 1.2 * cloud.total)  # moving c must not resize the trace
        axes = panel.axes((0, longest), (0, 1), (10, 28, 310, 56), bare=True)
        axes.bars(0, longest, 0, 1, "wash")
        end = min(whole, longest)
        if whole > longest:
            panel.polygon([(311, 28), (319, 42), (311, 56)], "point" if self.predicting else "lost")
        if self.predicting:
            axes.bars(0, end, 0, 1, "point")
            return panel
        axes.bars(0, cloud.total, 0, 1, "kept")
        axes.bars(cloud.total, end, 0, 1, "lost", hatched=True)
        axes.vline(cloud.S[0, 0], "paper", width=1)
        factor = "" if self.divide == "n" else " n/(n − 1)"
        panel.text((10, 69), f"tr Σ̂ = {self.write(cloud.total)}", "kept", "start", bold=True)
        panel.text((310, 69), f"‖x̄ − c‖²{factor} = {self.write(extra)}", "lost", "end", bold=True)
        write_matrix(panel, (160, 136), _("Covariance matrix Σ̂"), cloud.S, "kept", 62, self.write)
        return panel
