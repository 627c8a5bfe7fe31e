"""Section 3.7: where many runs of Lloyd's algorithm end, by start rule and by k."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from dimredlib.demos.clusters import (
    RULE_NAMES,
    RULES,
    blobs,
    draw_cells,
    extent,
    k_menu,
)
from dimredlib.demos.sliders import drag_slider
from dimredlib.demos.sources import as_table, dataset_menu, drawn_rows, penguin_columns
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
    number,
    tint,
)
from dimredlib.methods.distances import squared_norms
from dimredlib.methods.inputs import Matrix
from dimredlib.methods.kmeans import Clustering, kmeans
from dimredlib.table import Table

RUNS, MOST_CLUSTERS, SEEDS = 30, 12, 10**6
NEAR = 1.01  # a run succeeds if it ends within 1% of the best J known
MARKS = {"random": ("rival", "circle"), "k-means++": ("ink", "diamond")}
Endings = dict[str, list[Clustering]]


class KmeansRestarts(Demo):
    """Run k-means on two columns 30 times from random points and 30 times from k-means++."""

    title = N_("Many starts, many endings")

    rank = Slider(N_("Run shown"), 20, 1, RUNS, when=lambda self: not self.predicting)
    dataset = dataset_menu({"grid": N_("Nine blobs"), "penguins": N_("Penguins")})
    k = Choice(N_("Clusters k"), lambda self: self.menu(), "9")
    seed = Number(0, 0, SEEDS)

    scenes = (
        Scene(
            "predict",
            N_("Nine clear blobs, and k = 9. Of 30 runs from random points, how many find them?"),
            dataset="grid",
            predicting=True,
        ),
        Scene(
            "worst",
            N_("In the worst run, some centers share a blob while others serve several."),
            dataset="grid",
            rank=RUNS,
        ),
        Scene(
            "best",
            N_("Restarts keep only the best run. Press Run again: is it always the right one?"),
            dataset="grid",
            rank=1,
        ),
        Scene(
            "too-many",
            N_("With k = 12, J is lower still, although three blobs have been cut in two."),
            dataset="grid",
            k="12",
            rank=1,
        ),
        Scene(
            "penguins",
            N_("On penguins the rules are about even. Does the last curve reveal three species?"),
            dataset="penguins",
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    def changed(self, name: str) -> None:
        if name == "dataset":
            self.k = str(min(9 if self.dataset == "grid" else 3, len(self.menu())))

    @Action(N_("Run again"))
    def again(self) -> None:
        self.seed = (self.seed + 1) % SEEDS

    @derived("dataset")
    def points(self) -> Matrix:
        if self.dataset == "grid":
            return blobs(list(product(range(3), repeat=2)), 15, 0.11)
        X: Matrix = self.data.values if self.dataset == "own" else penguin_columns(2, 0).values
        return X

    @derived("dataset")
    def menu(self) -> dict[str, str]:
        return k_menu(self.points(), MOST_CLUSTERS)

    def runs(self) -> Endings:
        return self.recent_endings()(self.seed)

    @derived("dataset", "k")
    def recent_endings(self) -> Callable[[int], Endings]:
        """The last few seeds are kept, so that Reset and the scenes need not run again."""
        return lru_cache(maxsize=4)(self.endings)

    def endings(self, seed: int) -> Endings:
        """For each start rule, where its runs end, from the best to the worst."""
        X, k, rng = self.points(), int(self.k), np.random.default_rng(seed)
        ends: Endings = {rule: [] for rule in RULES}
        for done in range(RUNS):
            self.progress(done / RUNS, _("Running k-means…"))
            for rule, start in RULES.items():
                ends[rule].append(kmeans(X, k, init=start(X, k, rng)))
        return {rule: sorted(runs, key=lambda run: run.objective) for rule, runs in ends.items()}

    @derived("dataset")
    def best_by_k(self) -> list[float]:
        """The best J found for k = 1, 2, …. One start adds a center to the last k's answer."""
        X = self.points()
        best = [kmeans(X, 1, restarts=1)]
        for k in range(2, len(self.menu()) + 1):
            self.progress(k / MOST_CLUSTERS, _("Running k-means…"))
            centers, labels = best[-1].centers, best[-1].labels
            grown = np.vstack([centers, X[squared_norms(X - centers[labels]).argmax()]])
            rivals = kmeans(X, k, init=grown), kmeans(X, k, restarts=2)
            best.append(min(rivals, key=lambda run: run.objective))
        return [run.objective for run in best]

    def best(self) -> float:
        """The least J that any run has reached with the present k."""
        firsts = (runs[0].objective for runs in self.runs().values())
        return min(self.best_by_k()[int(self.k) - 1], *firsts)

    def draw(self) -> Frame:
        ends = {rule: [run.objective for run in runs] for rule, runs in self.runs().items()}
        best = self.best()
        random, careful = (
            tint(sum(value <= NEAR * best for value in J), MARKS[rule][0])
            for rule, J in ends.items()
        )
        sentence = _(
            "With k = {k}, the best J known is {best}. Of {runs} runs each, {random} from random "
            "points and {careful} from k-means++ end within 1% of it."
        )
        least = tint(number(best, 4), "best")
        finding = fill(sentence, k=self.k, best=least, runs=RUNS, random=random, careful=careful)
        return Frame([self.maps(), [self.spread(ends, best), self.curve()]], finding, hero=True)

    def maps(self) -> Panel:
        """The run of the chosen rank under each rule."""
        panel = Panel(_("The clusters of one run under each start rule"), 180)
        X = self.points()
        rows, ranges = drawn_rows(len(X), 350), extent(X)
        for left, (rule, runs) in zip((0, 163), self.runs().items(), strict=True):
            axes = panel.axes(*ranges, (left, 18, left + 157, 164), equal=True, bare=True)
            color, run = MARKS[rule][0], runs[self.rank - 1]
            panel.text((left + 78, 8), _(RULE_NAMES[rule]), color, bold=True)
            if self.predicting:
                axes.bars(axes.x.low, axes.x.high, axes.y.low, axes.y.high, "wash")
                axes.dots(X[rows], "muted", 1.6)
                continue
            # Numbering the clusters by position gives equal endings equal colors.
            order = np.argsort((run.centers - X[0]) @ (1, 0.3), kind="stable")
            draw_cells(axes, run.centers[order])
            axes.dots(X[rows], "muted", 1.6)
            axes.dots(run.centers, "paper", 4.6)
            axes.dots(run.centers, color, 3.4, MARKS[rule][1])
            panel.text((left + 78, 173), "J = " + number(run.objective, 4), color)
        return panel

    def spread(self, ends: dict[str, list[float]], best: float) -> Panel:
        """Every run's final J. A level stretch is one solution, reached again and again."""
        panel = Panel(_("Final J of each run, best to worst"), 122)
        if self.predicting:
            panel.note(_("Each run has its own start, and goes on until it stops."))
            return panel
        top = 1.12 * max(J[-1] for J in ends.values()) or 1.0
        ticks = [1, *range(10, RUNS + 1, 10)]
        axes = panel.axes((0, RUNS + 1), (0, top), (46, 24, 312, 104), xticks=ticks)
        panel.text((2, 9), panel.label, "muted", "start")
        axes.hline(best, "best", dash="5 3")
        axes.vline(self.rank, "point", width=1)
        for (rule, J), size in zip(ends.items(), (3.4, 1.9), strict=True):
            axes.dots(list(enumerate(J, 1)), MARKS[rule][0], size, MARKS[rule][1])
        drag_slider(self, axes, "rank", (self.rank, ends["random"][self.rank - 1]), "rival")
        return panel

    @derived("dataset", "k", "seed", "predicting")
    def curve(self) -> Panel:
        """The best J against k. It keeps falling, so its minimum says nothing about k."""
        panel = Panel(_("Best J known for each k"), 118)
        if self.predicting:
            return panel
        J, k = self.best_by_k().copy(), int(self.k)
        J[k - 1] = self.best()
        log = min(J) > 0  # late falls are too small to see on a linear scale
        limits = (0.6 * min(J), 1.5 * J[0]) if log else (0, 1.12 * J[0] or 1.0)
        ks = range(1, len(J) + 1)
        axes = panel.axes((0.5, len(J) + 0.5), limits, (46, 24, 312, 100), xticks=ks, ylog=log)
        words = _("Best J known for each k (log scale)") if log else panel.label
        panel.text((2, 11), words, "muted", "start")
        points = list(enumerate(J, 1))
        axes.line(points, "best")
        axes.dots(points, "best", 2.5)
        axes.dots(points[k - 1], "best", 5.5, hollow=True)
        dx, dy = (26, -4) if k == 1 else (10, -14)
        axes.text(points[k - 1], f"k = {k}", "best", dx=dx, dy=dy, bold=True)
        return panel
