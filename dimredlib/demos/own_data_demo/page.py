"""The controls of the analysis, and the frame that shows it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from dimredlib.demos.own_data_demo import exports, pictures, results
from dimredlib.demos.own_data_demo.advice import advice
from dimredlib.demos.own_data_demo.analysis import (
    MOST_COMPONENTS,
    Analysis,
    analyze,
    number_groups,
    text_groups,
)
from dimredlib.demos.own_data_demo.intake import READING, SAMPLES
from dimredlib.demos.own_data_demo.selection import MOST_LISTED, Selection
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Download,
    Frame,
    Html,
    Number,
    Slider,
    Toggle,
    derived,
    fill,
    percent,
    tag,
    tint,
)
from dimredlib.live.palette import SHAPES
from dimredlib.methods.inputs import Indices, Vector, require_squares
from dimredlib.tables.grid import shorten

DOWNLOADS = ("save_scores", "save_loadings", "save_clusters", "save_python")


def most_components(demo: "OwnData") -> int:
    """A limit that follows the table, so that trying a small selection does not lower k."""
    return max(min(*demo.table.shape, MOST_COMPONENTS), 2)


def is_ready(demo: "OwnData") -> bool:
    return isinstance(demo.outcome(), Analysis)


class OwnData(Selection):
    """PCA, k-means and outliers of a CSV, TSV or xlsx file, or of the data that you pass."""

    title = N_("Analyze your own data")
    tools = ("reset", "svg", "png")

    standardize = Toggle(N_("Standardize"))
    k = Slider(N_("Components kept"), 2, 1, most_components)
    across = Slider(N_("Horizontal axis"), 1, 1, most_components, show="PC{}".format)
    up = Slider(N_("Vertical axis"), 2, 1, most_components, show="PC{}".format)
    clusters = Choice(N_("Clusters"), {str(k): str(k) for k in range(2, len(SHAPES) + 1)}, "3")
    color = Choice(N_("Color by"), lambda self: self.color_menu())
    names = Choice(N_("Name by"), lambda self: {"auto": _("Automatic")} | self.column_menu())
    picked = Number(-1, -1, lambda self: len(self.table) - 1)  # a row of the table

    def load(self, state: Mapping[str, Any]) -> None:
        super().load({"source": next(iter(self.sources())), **state})

    def reset(self) -> None:
        """Undo the reader's choices, but keep the reader's file."""
        self.load({"source": "file"} if self.source == "file" else self.opening)

    def changed(self, name: str) -> None:
        """Another reading means other rows and columns, so what was chosen of them goes."""
        if name in READING:
            later = READING[READING.index(name) + 1 : None if name in ("source", "sheet") else 0]
            stale = "rows_out", "columns_out", "rows_filter", "columns_filter", "picked", "k"
            for field in (*later, *stale, "across", "up", "color", "names"):
                self.values[field] = self.fields[field].default
        if name == "source":
            self.standardize = self.source in SAMPLES
        if name == "clusters" and self.clusters != self.fields[name].default:
            self.color = "clusters"

    @derived("table")
    def column_menu(self) -> dict[str, str]:
        """The text columns as t0, t1, … and the numeric ones as n0, n1, …"""
        kinds = ("t", tuple(self.table.text)), ("n", self.table.columns)
        return {
            f"{kind}{j}": shorten(name)
            for kind, names in kinds
            for j, name in enumerate(names[:MOST_LISTED])
        }

    @derived("table")
    def color_menu(self) -> dict[str, str]:
        """The default comes first: a text column that has a few groups, or else the clusters."""
        menu = {"clusters": _("Clusters"), "none": _("No color")} | self.column_menu()
        most = min(len(SHAPES), len(self.table) // 2)
        columns = list(self.table.text.values())[:MOST_LISTED]
        grouping = [f"t{j}" for j, cells in enumerate(columns) if 2 <= len(set(cells)) <= most]
        return {key: menu[key] for key in grouping[:1]} | menu

    @derived("table", "names")
    def row_names(self) -> Sequence[str]:
        if self.names == "auto":
            return self.table.labels
        if self.names[0] == "t":
            return list(self.table.text.values())[int(self.names[1:])]
        values = self.table.values[:, int(self.names[1:])].tolist()
        return ["—" if value != value else f"{value:.15g}" for value in values]

    @derived("selected", "names")
    def chosen_names(self) -> tuple[list[str], list[str]]:
        """The names of the rows and of the columns that are analyzed."""
        chosen, rows = self.selected, self.row_names()
        return [rows[i] for i in chosen.rows], [self.table.columns[j] for j in chosen.columns]

    @derived("selected", "standardize")
    def outcome(self) -> Analysis | str:
        """The analysis, or why there is none."""
        if isinstance(reading := self.reading(), str):
            return reading
        n, d = self.selected.X.shape
        if min(n, d) < 2:
            sentence = _("PCA needs at least 2 rows × 2 columns, but {n} × {d} are left.")
            return sentence.format(n=n, d=d)
        self.progress(0.6, _("Finding the principal components…"))
        try:
            require_squares(self.selected.X)
            return analyze(self.selected.X, self.standardize)
        except ValueError as error:
            return str(error)

    @property
    def analysis(self) -> Analysis:
        if isinstance(outcome := self.outcome(), str):
            raise ValueError(outcome)
        return outcome

    @property
    def kept(self) -> int:
        """k, or fewer if the data have no more components."""
        return min(self.k, self.analysis.rank)

    @derived("analysis", "kept")
    def distances(self) -> tuple[Vector, Vector]:
        return self.analysis.distances(self.kept)

    @derived("analysis")
    def clusterings(self) -> Callable[[int, int], Indices]:
        """Earlier ones are kept, so that the slider can go back and forth without k-means."""
        return lru_cache(maxsize=MOST_COMPONENTS)(partial(self.find_clusters, self.analysis))

    def find_clusters(self, analysis: Analysis, k: int, count: int) -> Indices:
        self.progress(0.85, _("Finding the clusters…"))
        return analysis.clusters(k, count)

    def cluster_labels(self) -> Indices:
        return self.clusterings()(self.kept, int(self.clusters))

    def groups(self) -> tuple[Indices, list[str]]:
        """The color of each analyzed row, and the legend."""
        rows = self.selected.rows
        if self.color == "none":
            return np.zeros(len(rows), np.intp), []
        if self.color == "clusters":
            labels, name = self.cluster_labels(), _("Cluster {number}")
            return labels, [name.format(number=c + 1) for c in range(labels.max() + 1)]
        if self.color[0] == "n":
            return number_groups(self.table.values[rows, int(self.color[1:])])
        cells = list(self.table.text.values())[int(self.color[1:])]
        return text_groups([cells[i] for i in rows])

    @Action()
    def pick(self, row: str | int) -> None:
        """Ring a row in the plots; picking it again lets it go."""
        self.picked = -1 if int(row) == self.picked else int(row)

    @Action()
    def use_standardized(self, value: str = "") -> None:
        self.standardize = True

    @Download(N_("Scores (CSV)"), when=is_ready, bar=False)
    def save_scores(self) -> tuple[str, str]:
        scores = self.analysis.scores[:, : self.kept].tolist()
        head = [_("Name"), *self.component_names()]
        return "scores.csv", exports.csv_text(head, self.chosen_names()[0], scores)

    @Download(N_("Loadings (CSV)"), when=is_ready, bar=False)
    def save_loadings(self) -> tuple[str, str]:
        loadings = self.analysis.fit.loadings[: self.kept].T.tolist()
        head = [_("Column"), *self.component_names()]
        return "loadings.csv", exports.csv_text(head, self.chosen_names()[1], loadings)

    @Download(N_("Clusters (CSV)"), when=is_ready, bar=False)
    def save_clusters(self) -> tuple[str, str]:
        columns = (column.tolist() for column in (self.cluster_labels() + 1, *self.distances()))
        head = [_("Name"), _("Cluster"), _("Mahalanobis distance"), _("Reconstruction error")]
        rows = zip(*columns, strict=True)
        return "clusters.csv", exports.csv_text(head, self.chosen_names()[0], rows)

    @Download(N_("Python script"), when=is_ready, bar=False)
    def save_python(self) -> tuple[str, str]:
        clusters = int(self.cluster_labels().max()) + 1
        return "analysis.py", exports.python_code(
            self, self.kept, self.standardize, clusters, self.analysis.restarts
        )

    def component_names(self) -> list[str]:
        return [f"PC{j + 1}" for j in range(self.kept)]

    @derived("selected", "names", "rows_filter", "columns_filter")
    def pickers(self) -> list[Html]:
        return [self.picker("columns"), self.picker("rows")]

    @derived("selected", "names", "standardize")
    def warnings(self) -> Html:
        rows, columns = self.chosen_names()
        return tag("div", advice(self.selected, columns, rows, self.standardize))

    def draw(self) -> Frame:
        before = [self.drop_zone(), self.report()]
        if self.table.columns:
            before += [*self.pickers(), self.missing_cells()]
        if isinstance(analysis := self.outcome(), str):
            return Frame([], tag("b", analysis, class_="own-refusal"), before)
        (rows, columns), k, places = self.chosen_names(), self.kept, self.selected.rows
        pair = [min(j, analysis.scores.shape[1]) - 1 for j in (self.across, self.up)]
        picked = int(places.searchsorted(self.picked)) if self.picked in places else None
        cloud = pictures.Cloud(rows, *self.groups(), picked, lambda i: self.pick(int(places[i])))

        def move(x: float, y: float) -> None:
            self.k = min(max(round(x), 1), most_components(self))

        left = [pictures.scree(analysis, k, move), pictures.outlier_map(*self.distances(), cloud)]
        after = [
            results.far_table(*self.distances(), rows, places, picked),
            results.loadings_table(analysis, k, pair, columns),
            results.cluster_table(self.cluster_labels(), k, rows),
            results.part(
                _("Download"), tag("div", map(self.control, DOWNLOADS), class_="dimred-row")
            ),
            results.fold(_("Python for this analysis"), tag("pre", self.save_python()[1])),
        ]
        panels = [left, [pictures.biplot(analysis, pair, columns, cloud)]]
        return Frame(panels, self.summary(), [*before, self.warnings()], after)

    def summary(self) -> Html:
        """The finding."""
        fit, (n, d) = self.analysis.fit, self.selected.X.shape
        sentence = _(
            "Of the variance in these {n} rows × {d} columns, the leading components explain "
            "{shares}. With {k} of them, {kept} is kept; reaching 80% takes {enough}."
        )
        return fill(
            sentence,
            n=f"{n:,}",
            d=f"{d:,}",
            shares=", ".join(map(percent, fit.spectrum[:3])),
            k=self.kept,
            kept=tint(percent(fit.spectrum[: self.kept].sum()), "kept"),
            enough=fit.components_for(0.8),
        )
