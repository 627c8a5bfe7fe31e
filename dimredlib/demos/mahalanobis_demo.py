"""Section 3.5: two probes, measured with a ruler and in standard deviations."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from dimredlib.demos.plane import name_axes
from dimredlib.demos.sources import (
    as_table,
    dataset_menu,
    drawn_rows,
    two_columns,
)
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Axes,
    Demo,
    Frame,
    Panel,
    Points,
    Scene,
    derived,
    fill,
    group,
    number,
    tint,
)
from dimredlib.methods.centering import center
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.whitening import whitening
from dimredlib.table import Table

EXAMPLE_PROBES = ((1, -1), (2, 2))
PENGUIN_PROBES = ((58, 181), (52.1, 230))  # two real birds, in mm
PROBES = (("A", *group(1)), ("B", *group(0)))  # name, color, shape
REACH = 3.6  # of the first picture, in the cloud's unit


@dataclass(frozen=True)
class Cloud:
    """All that does not depend on the probes."""

    table: Table
    mean: Vector
    W: Matrix
    shown: Matrix  # the centered points that are drawn
    unit: float  # probes are kept as offsets from the mean in this unit, which suits any data


class Mahalanobis(Demo):
    """Drag two probes, and compare their Euclidean and Mahalanobis distances (Example 3.15)."""

    title = N_("Which point is farther from the mean?")

    dataset = dataset_menu({"example": N_("Example 3.6"), "penguins": N_("Penguins")})
    probes = Points(EXAMPLE_PROBES, limit=20)

    scenes = (
        Scene(
            "predict",
            N_("A is half as far from the mean as B. Which of the two is the more unusual?"),
            dataset="example",
            predicting=True,
        ),
        Scene(
            "same-circle",
            N_("On one circle, A is three times as far as B in Mahalanobis distance."),
            dataset="example",
            probes=((1.5, -1.5), (1.5, 1.5)),
        ),
        Scene(
            "same-ellipse",
            N_("Drag A along B’s ellipse. After whitening, it travels on a circle."),
            dataset="example",
            probes=((0.8, -0.8), (2.4, 2.4)),
        ),
        Scene(
            "penguins",
            N_(
                "Two real penguins: B is simply large, but A pairs a long bill with short flippers."
            ),
            dataset="penguins",
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, columns=2, least=(3, 2))
        whitening(table.values)  # refuses a singular covariance matrix
        return table

    def changed(self, name: str) -> None:
        if name == "dataset":
            cloud = self.cloud()
            birds = np.round((PENGUIN_PROBES - cloud.mean) / cloud.unit, 6)
            self.set("probes", birds if self.dataset == "penguins" else EXAMPLE_PROBES)

    @derived("dataset")
    def cloud(self) -> Cloud:
        table = two_columns(self.dataset, self.data)
        fit = whitening(table.values)
        shown = center(table.values)[drawn_rows(len(table.values), 400)]
        unit = 1.0 if self.dataset == "example" else float(np.abs(shown).max()) / (0.85 * REACH)
        return Cloud(table, fit.mean, fit.matrix, shown, unit)

    def draw(self) -> Frame:
        cloud = self.cloud()
        offsets = self.probes * cloud.unit
        white = offsets @ cloud.W.T
        euclidean, mahalanobis = np.hypot(*offsets.T), np.hypot(*white.T)
        original = self.original(cloud, euclidean, mahalanobis)
        linked = [self.whitened(cloud, white), self.bars(cloud, euclidean, mahalanobis)]
        return Frame([original, linked], self.sentence(euclidean, mahalanobis))

    def sentence(self, euclidean: Vector, mahalanobis: Vector) -> str:
        if order(euclidean) * order(mahalanobis) < 0:
            verdict = _("The order flips: the nearer point is the more unusual.")
        elif order(euclidean) == order(mahalanobis):
            verdict = _("Here the two distances agree on the order.")
        else:
            verdict = _("One distance calls it a tie, and the other does not.")
        sentence = _(
            "A and B are at Euclidean distances {a} and {b}, and at Mahalanobis distances {c} "
            "and {d}. {verdict}"
        )
        values = zip("abcd", (*euclidean, *mahalanobis), 2 * PROBES, strict=True)
        numbers = {key: tint(number(value), probe[1]) for key, value, probe in values}
        return fill(sentence, verdict=verdict, **numbers)

    def original(self, cloud: Cloud, euclidean: Vector, mahalanobis: Vector) -> Panel:
        """The data, with the circle and the ellipse through each probe."""
        panel = Panel(_("The data and two probes, with curves of equal distance"), 220)
        x, y = ((c - REACH * cloud.unit, c + REACH * cloud.unit) for c in cloud.mean)
        axes = panel.axes(x, y, (34, 18, 314, 202), equal=True)
        key = [(_("Euclidean"), "muted", "dash"), (_("Mahalanobis"), "muted", "line")]
        panel.legend(key[:1] if self.predicting else key, x=34)
        name_axes(axes, cloud.table.columns)
        scatter(axes, cloud.mean + cloud.shown, cloud.mean)

        def move(index: int, x: float, y: float) -> None:
            probes = self.probes.copy()
            probes[index] = np.round(((x, y) - cloud.mean) / cloud.unit, 2)
            self.set("probes", probes)

        snap = 0.1 if self.dataset == "example" else None
        for i, (name, color, shape) in enumerate(PROBES):
            at = cloud.mean + self.probes[i] * cloud.unit
            axes.ellipse(cloud.mean, euclidean[i] * np.eye(2), color, width=1, dash="4 3")
            if not self.predicting:
                axes.ellipse(cloud.mean, mahalanobis[i] * np.linalg.inv(cloud.W), color, width=2)
            axes.segments(cloud.mean, at, color)
            label = _("Point {number}").format(number=name)
            axes.handle(name, at, partial(move, i), label, color, 6, shape, snap)
            axes.text(at, name, color, dx=19, size=14, bold=True, dodge=True)
        return panel

    def whitened(self, cloud: Cloud, white: Matrix) -> Panel:
        """The same after ZCA, which turns the ellipses into circles."""
        panel = Panel(_("The data and the probes after whitening"), 160)
        if self.predicting:
            panel.note(_("The whitened picture appears when you reveal the answer."))
            return panel
        reach = 3.5 if self.dataset == "example" else 5.2
        axes = panel.axes((-reach, reach), (-reach, reach), (34, 2, 314, 142), equal=True)
        panel.text((39, 11), _("Whitened"), "muted", "start")
        scatter(axes, cloud.shown @ cloud.W.T, np.zeros(2))
        for at, (name, color, shape) in zip(white, PROBES, strict=True):
            axes.ellipse((0, 0), np.hypot(*at) * np.eye(2), color, width=2)
            tip = at * min(1, 0.95 * axes.room((0, 0), at))
            if np.array_equal(tip, at):
                axes.segments((0, 0), at, color)
                axes.dots(at, color, 5, shape)
            else:  # beyond the picture
                axes.arrows((0, 0), tip, color)
            axes.text(tip, name, color, dx=14, size=14, bold=True, dodge=True)
        return panel

    def bars(self, cloud: Cloud, euclidean: Vector, mahalanobis: Vector) -> Panel:
        """Both distances of both probes; the greater of each pair is in bold."""
        panel = Panel(_("The two distances of each probe from the mean"), 58)
        kinds = [(10, _("Euclidean"), euclidean, 1.5 * REACH * cloud.unit)]
        if not self.predicting:
            kinds.append((168, _("Mahalanobis"), mahalanobis, 5))
        for left, heading, distances, full in kinds:
            shares = distances / max(full, *distances)
            panel.text((left, 11), heading, "muted", "start")
            for i, (name, color, _shape) in enumerate(PROBES):
                y, right = 29 + 18 * i, left + 14 + 88 * shares[i]
                panel.text((left, y), name, color, "start", bold=True)
                panel.bars(left + 14, right, y - 5, y + 5, color)
                farther = order(distances) == 1 - 2 * i
                panel.text((right + 4, y), number(distances[i]), color, "start", bold=farther)
        return panel


def order(distances: Vector) -> int:
    """1 if A is the farther, −1 if B is, and 0 if they are equal as written."""
    a, b = distances
    return 0 if number(a) == number(b) else 1 if a > b else -1


def scatter(axes: Axes, points: Matrix, mean: Vector) -> None:
    axes.dots(points, "point", 3.5 if len(points) < 20 else 1.6, opacity=0.8)
    axes.dots(mean, "ink", 4, "plus")
