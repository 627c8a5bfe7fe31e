"""Section 3.4: change the unit of one feature, and watch the first component change."""

from typing import Any

import numpy as np

from dimredlib.demos.components import (
    NOISE,
    careful_percent,
    chosen_table,
    class_dots,
    class_legend,
    classes,
    drawn_table,
    largest,
    varying_table,
)
from dimredlib.demos.plane import in_degrees, line_angle, name_axes
from dimredlib.demos.sliders import drag_slider, nearest
from dimredlib.demos.sources import dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Axes,
    Choice,
    Demo,
    Frame,
    Panel,
    Scene,
    Slider,
    Toggle,
    derived,
    fill,
    fixed,
    number,
    shorten,
    tint,
)
from dimredlib.live.text import wrap
from dimredlib.methods.centering import centered_columns
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.linalg import triangular_factor
from dimredlib.methods.pca import PCA, pca
from dimredlib.table import Table

STEPS = (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8)
FACTORS = (*(float(f"{step}e{power}") for power in range(-3, 3) for step in STEPS), 1000.0)
MOST_FEATURES = 64


def times(factor: float) -> str:
    return "× " + number(factor)


def agreeing(directions: Matrix, others: Matrix) -> Matrix:
    """The directions (rows), each with the sign that agrees with its row of `others`."""
    return directions * np.where(np.sum(directions * others, axis=1, keepdims=True) < 0, -1, 1)


class Units(Demo):
    """Multiply one feature by a factor: PCA changes, unless you standardize (Remark 3.12)."""

    title = N_("Does the unit change the answer?")

    dataset = dataset_menu(
        {"penguins": N_("Penguins"), "example": N_("Example 3.6"), "wine": N_("Wine")}
    )
    feature = Choice(
        N_("Feature"), lambda self: {str(j): c for j, c in enumerate(self.table().columns)}, "3"
    )
    factor = Slider(N_("Rescale"), 0.001, 0.001, 1000, stops=FACTORS, show=times)
    standardize = Toggle(N_("Standardize"))

    scenes = (
        Scene(
            "predict",
            N_("With mass in grams, PC1 is body mass. What will it be with mass in kilograms?"),
            dataset="penguins",
            factor=0.001,
            predicting=True,
        ),
        Scene(
            "grams",
            N_("In grams the cloud is a needle. Slide toward kilograms and watch it open up."),
            dataset="penguins",
            factor=1,
        ),
        Scene(
            "any",
            N_("Any feature can be made the first component: here, bill depth in micrometers."),
            dataset="penguins",
            feature="1",
            factor=1000,
        ),
        Scene(
            "standardized",
            N_("Now slide Rescale from end to end. After standardizing, nothing moves."),
            dataset="penguins",
            standardize=True,
        ),
        Scene(
            "problem",
            N_("Problem 3.3: the new line is not the old line in new units. It has really turned."),
            dataset="example",
            factor=10,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = varying_table(data)
        if table.shape[1] > MOST_FEATURES:
            sentence = _("This demo shows at most {most} columns, but the data have {d}.")
            raise ValueError(sentence.format(most=MOST_FEATURES, d=table.shape[1]))
        return table

    def changed(self, name: str) -> None:
        if name == "dataset":
            self.feature = str(self.table().shape[1] - 1)

    def table(self) -> Table:
        return chosen_table(self.dataset, self.data)

    @derived("dataset")
    def stand_in(self) -> Matrix:
        """At most 2d rows with the table's covariance matrix, up to a factor: quick to refit."""
        mean, Xc, norms = centered_columns(self.table().values)
        R = triangular_factor(Xc)
        return np.vstack([R, -R])

    @derived("dataset")
    def drawn(self) -> tuple[Matrix, dict[str, Indices]]:
        """The centered points of the scatter plot, and their classes."""
        shown = drawn_table(self.table())
        return shown.values - self.table().values.mean(axis=0), classes(shown)

    def stretch(self, factor: float) -> Vector:
        """What each feature is multiplied by."""
        return np.where(np.arange(self.table().shape[1]) == int(self.feature), factor, 1.0)

    def fit(self, factor: float) -> PCA:
        return pca(self.stand_in() * self.stretch(factor), 2, standardize=self.standardize)

    @derived("dataset", "feature", "standardize")
    def original(self) -> PCA:
        return self.fit(1)

    @derived("dataset", "feature", "standardize")
    def sweep(self) -> Matrix:
        """v₁ and v₂ at each stop of the slider, with signs that never flip along the way."""
        frames = [self.fit(FACTORS[0]).components]
        for factor in FACTORS[1:]:
            frames.append(agreeing(self.fit(factor).components, frames[-1]))
        return np.array(frames)

    def draw(self) -> Frame:
        factor = 1 if self.predicting else self.factor
        model = self.fit(factor)
        scatter = self.lines if self.table().shape[1] == 2 else self.scores
        return Frame([scatter(model, factor), self.makeup(model)], self.sentence(model))

    def drawn_back(self, model: PCA, factor: float) -> Vector:
        """The direction of the fitted line in the original units."""
        v: Vector = model.components[0]
        return v * model.scale / self.stretch(factor)

    def sentence(self, model: PCA) -> str:
        names, before = self.table().columns, self.original()
        (new,), (old,) = largest(model.components[0], 1), largest(before.components[0], 1)
        if self.standardize:
            sentence = _(
                "Standardizing divides the factor out again: PC1 has the same weights and "
                "explains {share} in every unit."
            )
        elif self.factor == 1:
            sentence = _(
                "In the original units, PC1 explains {share}. Its heaviest feature is {new}, "
                "with weight {weight}."
            )
        elif len(names) == 2:
            sentence = _(
                "In the new units v₁ lies at {angle} and explains {share}. Drawn back in the "
                "old units, it has turned from {start} to {end}."
            )
        else:
            sentence = _(
                "Now PC1 is led by {new} and explains {share}. In the original units it was "
                "led by {old} and explained {before}."
            )
        return fill(
            sentence,
            new=tint(shorten(names[new], 250), "kept"),
            old=shorten(names[old], 250),
            weight=fixed(model.components[0, new]),
            share=tint(careful_percent(model.variance_ratio[0]), "kept"),
            before=careful_percent(before.variance_ratio[0]),
            angle=in_degrees(line_angle(model.components[0])),
            start=in_degrees(line_angle(before.components[0])),
            end=tint(in_degrees(line_angle(self.drawn_back(model, self.factor))), "kept"),
        )

    def scores(self, model: PCA, factor: float) -> Panel:
        """The first two scores at equal scales, enlarged to fill the panel."""
        panel = Panel(_("The first two scores of each sample, at equal scales"), 220)
        points, rows = self.drawn()
        stop = FACTORS.index(nearest(FACTORS, factor))
        directions = agreeing(model.components, self.sweep()[stop])
        Z = points * self.stretch(factor) / model.scale @ directions.T
        Z *= model.variance_ratio > NOISE
        x, y = 1.05 * np.abs(Z).max(axis=0) / (np.abs(Z).max() or 1) + 0.01
        axes = panel.axes((-x, x), (-y, y), (0, 18, 320, 218), equal=True, bare=True)
        axes.hline(0, "kept", width=1)
        axes.vline(0, "grid")
        class_dots(axes, Z / (np.abs(Z).max() or 1), rows, opacity=0.75)
        class_legend(panel, rows)
        first, second = map(careful_percent, model.variance_ratio)
        panel.text((318, 208), f"PC1 {first} →", "kept", "end", bold=True)
        panel.text((156, 28), f"PC2 {second} ↑", "muted", "end")
        return panel

    def lines(self, model: PCA, factor: float) -> Panel:
        """Two features in their original units, with the old line and the new one."""
        panel = Panel(_("The old and the new first direction, in the original units"), 220)
        points, mean = self.drawn()[0], self.table().values.mean(axis=0)
        reach = 1.25 * np.abs(points).max()
        x, y = ((c - reach, c + reach) for c in mean)
        axes = panel.axes(x, y, (34, 20, 314, 202), equal=True)
        axes.through(mean, self.drawn_back(self.original(), 1), "ink", width=1.2, dash="5 4")
        axes.through(mean, self.drawn_back(model, factor), "kept", width=2.5)
        axes.dots(mean + points, "point", 4 if len(points) < 30 else 2)
        panel.legend([(_("Old v₁"), "ink", "dash"), (_("New v₁, in old units"), "kept", "line")])
        name_axes(axes, self.table().columns)
        return panel

    def makeup(self, model: PCA) -> Panel:
        """The squared entries of v₁, which add up to 1, stacked against the factor."""
        panel = Panel(_("The squared weights of the first component at each factor"), 200)
        axes = panel.axes(
            (FACTORS[0] / 1.4, FACTORS[-1] * 1.4),  # the margins leave room for the handle
            (-0.05, 1.05),
            (18, 22, 309, 168),
            xlabel=_("Factor applied to {feature}").format(feature=self.feature_name()),
            xticks=FACTORS[::10],
            yticks=(0, 1),
            xlog=True,
        )
        panel.text((18, 10), _("What PC1 is made of: squared weights"), "muted", "start")
        if self.predicting:
            panel.text((165, 94), "?", "muted", size=28, bold=True)
            return panel
        at = self.factor, model.components[0, int(self.feature)] ** 2
        drag_slider(self, axes, "factor", at, "kept")
        self.stack(axes)
        axes.vline(self.factor, "ink")
        return panel

    def feature_name(self) -> str:
        return shorten(self.table().columns[int(self.feature)], 170)

    def stack(self, axes: Axes) -> None:
        """The rescaled feature at the bottom, then the three heaviest others."""
        squares, chosen = self.sweep()[:, 0] ** 2, int(self.feature)
        others = [j for j in largest(squares[0], 4) if j != chosen][:3]
        floor = np.zeros(len(FACTORS))
        for j, opacity in zip([chosen, *others], (0.3, 0.45, 0.25, 0.1), strict=False):
            color, top = "kept" if j == chosen else "point", floor + squares[:, j]
            axes.band(FACTORS, floor, top, color, opacity=opacity)
            stop = -3 if j == chosen else 2  # where the band is thickest
            name = shorten(self.table().columns[j], 130)
            lines = wrap(name, 80) if squares[stop, j] > 0.5 else [name]
            for row, line in enumerate(lines if squares[stop, j] > 0.085 else ()):
                axes.text(
                    (FACTORS[stop], (floor[stop] + top[stop]) / 2),
                    line,
                    "kept" if j == chosen else "ink",
                    "end" if j == chosen else "start",
                    dy=14 * (row - (len(lines) - 1) / 2),
                )
            floor = top
        if floor[0] < 0.9:
            axes.text((FACTORS[2], (1 + floor[0]) / 2), _("Other features"), "muted", "start")
