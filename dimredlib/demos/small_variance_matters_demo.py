"""Section 3.4: the component with the least variance may be the one that carries the class."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dimredlib.demos.components import (
    NOISE,
    careful_percent,
    class_dots,
    class_legend,
    classes,
    component_name,
    varying_table,
)
from dimredlib.demos.sources import as_table, dataset_menu, drawn_rows
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Frame,
    Number,
    Panel,
    Scene,
    Slider,
    derived,
    fill,
    fixed,
    group,
    shorten,
    span,
    tint,
)
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.pca import PCA, pca
from dimredlib.table import Table

ROWS, JITTER, BINS, SEEDS = 400, 0.025, 30, 1000


@dataclass(frozen=True)
class Trial:
    """PCA and a threshold for each score, fitted on training rows and tried on the others."""

    model: PCA
    held_out: Matrix
    labels: Indices  # 0 or 1 for each held-out row
    margins: Matrix  # how far each score lies beyond its threshold, toward class 1
    accuracy: Vector


def run_trial(X: Matrix, labels: Indices, training: Indices) -> Trial:
    """Classify by the nearer of the two classes' mean scores, one component at a time."""
    model = pca(X[training])
    Z = model.transform(X) * (model.variance_ratio > NOISE)
    first, second = (Z[training][labels[training] == c].mean(axis=0) for c in (0, 1))
    margins = (Z - (first + second) / 2) * np.where(second < first, -1, 1)
    held = np.delete(np.arange(len(X)), training)
    right = (margins[held] > 0) == labels[held, None]
    return Trial(model, X[held], labels[held], margins[held], right.mean(axis=0))


class SmallVarianceMatters(Demo):
    """Keep one of two components, and classify held-out points with it.

    Your own data have two features, and the class in a third column or in a Table's text.
    """

    title = N_("Can we drop the last 1%?")

    dataset = dataset_menu({"stripes": N_("Two stripes")})
    keep = Choice(N_("Keep"), {"pc1": N_("PC1 only"), "pc2": N_("PC2 only")})
    gap = Slider(
        N_("Classes at x₂ ="),
        0.1,
        0,
        1.5,
        step=0.02,
        show=lambda gap: "±" + fixed(gap),
        when=lambda self: self.dataset == "stripes",
    )
    seed = Number(0, 0, SEEDS - 1)

    scenes = (
        Scene(
            "predict",
            N_("PC1 keeps 99% of the variance. How often will it tell the two classes apart?"),
            dataset="stripes",
            predicting=True,
        ),
        Scene(
            "second",
            N_("Keep the 1% instead, and the two classes come apart."),
            dataset="stripes",
            keep="pc2",
        ),
        Scene(
            "wide",
            N_("Slide the classes together. At what distance does PC1 stop carrying the class?"),
            dataset="stripes",
            gap=1.3,
        ),
        Scene(
            "none",
            N_("Small does not mean useful, either. With no gap, PC2 really is noise."),
            dataset="stripes",
            keep="pc2",
            gap=0,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data)
        if table.shape[1] == 3:
            text = {table.columns[2]: tuple(f"{c:g}" for c in table.values[:, 2])}
            table = replace(table, values=table.values[:, :2], columns=table.columns[:2], text=text)
        sizes = list(map(len, classes(table).values()))
        if table.shape[1] != 2 or len(sizes) != 2 or min(sizes) < 2:
            raise ValueError(
                _(
                    "This demo needs two columns of features and a third with the class: "
                    "two classes, of at least two rows each."
                )
            )
        return varying_table(table)

    @Action(N_("New points"))
    def resample(self) -> None:
        self.seed = (self.seed + 1) % SEEDS

    @derived("dataset")
    def class_rows(self) -> dict[str, Indices]:
        if self.dataset == "own":
            return classes(self.data)
        return {_("Class A"): np.arange(0, ROWS, 2), _("Class B"): np.arange(1, ROWS, 2)}

    @derived("dataset", "gap", "seed")
    def trial(self) -> Trial | None:
        """Train on a random half of each class. None if those rows are all the same."""
        rng, (first, second) = np.random.default_rng(self.seed), self.class_rows().values()
        labels = np.zeros(len(first) + len(second), np.intp)
        labels[second] = 1
        if self.dataset == "own":
            X = self.data.values
        else:
            X = rng.standard_normal((ROWS, 2)) * (1, JITTER)
            X[:, 1] += self.gap * (1 - 2 * labels)
        halves = [rng.permutation(rows)[: len(rows) // 2] for rows in (first, second)]
        training = np.concatenate(halves)
        return run_trial(X, labels, training) if np.ptp(X[training], axis=0).any() else None

    def draw(self) -> Frame:
        trial, j = self.trial(), int(self.keep == "pc2")
        if trial is None:
            return Frame([], _("The training rows are all the same. Draw new points."))
        finding = fill(
            _(
                "{kept} keeps {share} of the variance and classifies {right} of the held-out "
                "points correctly. {dropped}, with {rest}, would get {other}."
            ),
            kept=component_name(j),
            share=tint(careful_percent(trial.model.variance_ratio[j]), "kept"),
            right=tint(careful_percent(trial.accuracy[j]), "kept"),
            dropped=component_name(1 - j),
            rest=tint(careful_percent(trial.model.variance_ratio[1 - j]), "lost"),
            other=tint(careful_percent(trial.accuracy[1 - j]), "lost"),
        )
        linked = [self.histogram(trial, j), self.scoreboard(trial, j)]
        return Frame([self.scatter(trial, j), linked], finding)

    def scatter(self, trial: Trial, j: int) -> Panel:
        """The held-out points, and the two directions that the training points gave."""
        panel = Panel(_("The held-out points of the two classes, and the two directions"), 200)
        x, y = map(span, trial.held_out.T) if self.dataset == "own" else ((-3, 3), (-1.9, 1.9))
        axes = panel.axes(x, y, (0, 18, 320, 200), equal=True, bare=True)
        mean = trial.model.mean
        for index, v in enumerate(trial.model.components):
            color = "kept" if index == j else "lost"
            axes.through(mean, v, color, width=2 if index == j else 1, dash="4 3" * (index != j))
            end = mean + 0.95 * axes.room(mean, v) * v
            dx, dy = 22 * abs(v[1]), -20 * abs(v[0])
            axes.text(end, component_name(index), color, dx=dx, dy=dy, bold=True)
        rows = drawn_rows(len(trial.labels), 400)
        names = self.class_rows()
        members = {name: np.flatnonzero(trial.labels[rows] == c) for c, name in enumerate(names)}
        class_dots(axes, trial.held_out[rows], members, opacity=0.8)
        class_legend(panel, names)
        return panel

    def histogram(self, trial: Trial, j: int) -> Panel:
        """One class upward and one downward, on the only coordinate that is left."""
        panel = Panel(_("The kept score of the held-out points, by class"), 140)
        heading = _("What is left: the score on {component}").format(component=component_name(j))
        panel.text((2, 9), heading, "muted", "start")
        if self.predicting:
            panel.text((160, 76), "?", "muted", size=28, bold=True)
            return panel
        margins = trial.margins[:, j]
        edges = np.linspace(-1.02, 1.02, BINS + 1) * (np.abs(margins).max() or 1)
        counts = [np.histogram(margins[trial.labels == c], edges)[0] for c in (0, 1)]
        tallest = 1.05 * np.max(counts)
        axes = panel.axes((0, BINS), (-tallest, tallest), (2, 20, 318, 122), bare=True)
        left = np.arange(BINS)
        for c, sign in enumerate((1, -1)):
            axes.bars(left + 0.06, left + 0.94, 0, sign * counts[c], group(c)[0], opacity=0.85)
        axes.hline(0, "kept")
        axes.vline(BINS / 2, "ink", dash="4 3")
        first, second = (_("Guess: {name}").format(name=shorten(n, 80)) for n in self.class_rows())
        panel.text((154, 131), "← " + first, group(0)[0], "end")
        panel.text((166, 131), second + " →", group(1)[0], "start")
        return panel

    def scoreboard(self, trial: Trial, j: int) -> Panel:
        """Each component's share of the variance beside its accuracy."""
        panel = Panel(_("The variance and the held-out accuracy of each component"), 84)
        columns = [(36, _("Variance"), trial.model.variance_ratio)]
        if not self.predicting:
            columns.append((182, _("Held-out accuracy"), trial.accuracy))
        for left, heading, shares in columns:
            panel.text((left, 16), heading, "muted", "start")
            for index, share in enumerate(shares):
                y, color = 38 + 26 * index, "kept" if index == j else "lost"
                panel.bars(left, left + 84, y - 8, y + 8, "grid")
                panel.bars(left, left + 84 * share, y - 8, y + 8, color)
                panel.text((left + 88, y), careful_percent(share), color, "start", bold=index == j)
        for index in range(2):
            panel.text((2, 38 + 26 * index), component_name(index), anchor="start")
        return panel
