"""Section 3.4: read two components from the samples and the features in their plane."""

from typing import Any

import numpy as np

from dimredlib.demos.biplot_demo.view import (
    View,
    draw_arrows,
    draw_shadow,
    featured,
    make_view,
    plane_panel,
    table_panel,
)
from dimredlib.demos.components import (
    careful_percent,
    chosen_table,
    component_name,
    drawn_table,
    measurement,
    row_name,
    varying_table,
)
from dimredlib.demos.sources import dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Frame,
    Number,
    Panel,
    Scene,
    Toggle,
    derived,
    fill,
    fixed,
    shorten,
    tint,
)
from dimredlib.methods.pca import PCA, pca
from dimredlib.table import Table

MOST_COMPONENTS = 8
REACH = 0.1  # how near a point or an arrow's tip the pointer must be; the circle has radius 1


class Biplot(Demo):
    """Scores as points and features as arrows, with either weights or loadings."""

    title = N_("What does a component mean?")

    dataset = dataset_menu(
        {"penguins": N_("Penguins"), "wine": N_("Wine"), "groceries": N_("Groceries")}
    )
    across = Choice(N_("Horizontal"), lambda self: self.component_menu())
    up = Choice(N_("Vertical"), lambda self: self.component_menu(without=self.across))
    arrows = Choice(N_("Arrows"), {"loadings": N_("Loadings"), "weights": N_("Weights")})
    feature = Choice(
        N_("Feature"), lambda self: {str(j): c for j, c in enumerate(self.table().columns)}
    )
    standardize = Toggle(N_("Standardize"), True)
    sample = Number(-1, -1, lambda self: len(self.drawn()) - 1)  # −1 while none is chosen

    scenes = (
        Scene(
            "predict",
            N_("Gentoos are heavy and have shallow bills. Where will those two arrows point?"),
            dataset="penguins",
            predicting=True,
        ),
        Scene(
            "shadow",
            N_("Point at any penguin. Its shadow on an arrow estimates that measurement."),
            dataset="penguins",
            feature="1",
            sample=168,
        ),
        Scene(
            "weights",
            N_("Unscaled, flipper length has almost no weight in PC1. Now switch to its loading."),
            dataset="penguins",
            standardize=False,
            arrows="weights",
            feature="2",
        ),
        Scene(
            "wine",
            N_("Ash has a short arrow, so this plane says little about it. Try PC3."),
            dataset="wine",
            feature="2",
        ),
        Scene(
            "name",
            N_("What would you call PC2 and PC4 of the shopping baskets?"),
            dataset="groceries",
            standardize=False,
            across="2",
            up="4",
            feature="26",
        ),
    )

    def accept(self, data: Any) -> Table:
        return varying_table(data)

    def changed(self, name: str) -> None:
        if name in ("dataset", "feature"):
            self.sample = -1
        if name == "dataset":
            self.feature = "0"

    @Action(N_("Next sample"), when=lambda self: not self.predicting)
    def next_sample(self) -> None:
        self.sample = (self.sample + 1) % len(self.drawn())

    def table(self) -> Table:
        return chosen_table(self.dataset, self.data)

    def component_menu(self, without: str = "") -> dict[str, str]:
        count = min(*self.table().shape, MOST_COMPONENTS)
        return {str(j + 1): component_name(j) for j in range(count) if str(j + 1) != without}

    @derived("dataset")
    def drawn(self) -> Table:
        return drawn_table(self.table())

    @derived("dataset", "standardize")
    def model(self) -> PCA:
        return pca(self.table().values, len(self.component_menu()), self.standardize)

    @derived("dataset", "standardize", "across", "up", "arrows")
    def view(self) -> View:
        pair = [int(self.across) - 1, int(self.up) - 1]
        return make_view(self.drawn(), self.model(), pair, self.arrows == "loadings")

    def point_at(self, x: float, y: float) -> None:
        """Choose the arrow whose tip is near, or else the sample that is, or else no sample."""
        view = self.view()
        shown = featured(view, int(self.feature))
        tips, points = (np.hypot(*(A - (x, y)).T) for A in (view.arrows[shown], view.points))
        if tips.min() < min(REACH, points.min() + REACH / 3):
            self.set("feature", str(shown[tips.argmin()]))
        else:
            self.sample = int(points.argmin()) if points.min() < REACH else -1

    def draw(self) -> Frame:
        view, feature = self.view(), int(self.feature)
        plane, axes = plane_panel(view)
        if self.predicting:
            table = Panel(_("The coordinates of the arrows"), 160)
            table.text((160, 80), "?", "muted", size=28, bold=True)
            return Frame([plane, table], "")
        loadings = self.arrows == "loadings"
        plane.text((1, 272), _("Scores ÷ √λ") if loadings else _("Scores"), "muted", "start")
        draw_arrows(axes, view, feature)
        axes.on_tap(self.point_at, hover=True)
        if self.sample >= 0:
            draw_shadow(axes, view, feature, self.sample)
        table, shown, rows = table_panel(view, feature, _("Loadings") if loadings else _("Weights"))
        rows.on_tap(lambda x, y: self.set("feature", str(shown[min(round(y), len(shown) - 1)])))
        return Frame(
            [plane, table], self.about_sample() if self.sample >= 0 else self.about_arrow()
        )

    def about_arrow(self) -> str:
        view, j = self.view(), int(self.feature)
        held = round(float(np.sum(view.loadings[j] ** 2)), 12)
        return fill(
            _(
                "{feature} has weights ({weights}) and loadings ({loadings}). This plane holds "
                "{share} of its variance."
            ),
            feature=tint(shorten(view.table.columns[j], 250), "kept"),
            weights=", ".join(map(fixed, view.weights[j])),
            loadings=", ".join(map(fixed, view.loadings[j])),
            share=tint(careful_percent(held), "kept"),
        )

    def about_sample(self) -> str:
        view, model, j = self.view(), self.model(), int(self.feature)
        estimate = model.mean[j] + model.scale[j] * (view.scores[self.sample] @ view.weights[j])
        spread = self.table().values[:, j].std()
        return fill(
            _("For {sample}, the shadow on {feature} gives {estimate}. The true value is {true}."),
            sample=row_name(view.table, self.sample),
            feature=tint(shorten(view.table.columns[j], 250), "kept"),
            estimate=tint(measurement(estimate, spread), "kept"),
            true=measurement(view.table.values[self.sample, j], spread),
        )
