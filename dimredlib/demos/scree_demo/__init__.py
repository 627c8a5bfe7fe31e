"""Section 3.4: keep k components, and see the price in the spectrum and in the samples."""

from typing import Any

import numpy as np

from dimredlib.demos.components import chosen_table, row_name, varying_table
from dimredlib.demos.scree_demo.fit import Fit, fit_table
from dimredlib.demos.scree_demo.samples import digits_panel, one_of_each_digit, row_panel
from dimredlib.demos.scree_demo.spectrum import spectrum_panel
from dimredlib.demos.sources import dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Demo,
    Frame,
    Number,
    Panel,
    Play,
    Scene,
    Slider,
    Toggle,
    derived,
    fill,
    tint,
)
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.table import Table

OPENING_K = 8


class Scree(Demo):
    """The scree plot, the cumulative ratio and the reconstructions for each k (Definition 3.11)."""

    title = N_("How many components should we keep?")

    dataset = dataset_menu(
        {
            "digits": N_("Digits"),
            "groceries": N_("Groceries"),
            "wine": N_("Wine"),
            "penguins": N_("Penguins"),
            "example": N_("Example 3.6"),
        }
    )
    k = Slider(N_("Components k"), OPENING_K, 1, lambda self: min(self.table().shape))
    standardize = Toggle(N_("Standardize"))
    sample = Number(0, 0, lambda self: len(self.table()) - 1)

    scenes = (
        Scene(
            "predict",
            N_("Raise k until you can read every blue digit. How much of the variance is that?"),
            dataset="digits",
            k=1,
            predicting=True,
        ),
        Scene(
            "ninety",
            N_("A third of the components keep 90%. The rest hold only the faint orange."),
            dataset="digits",
            k=21,
        ),
        Scene(
            "rules",
            N_("Standardized, four rules give four answers. Drag k to each flag and compare."),
            dataset="digits",
            standardize=True,
            k=9,
        ),
        Scene(
            "units",
            N_("One component keeps 99.8% of the wine, yet rebuilds only proline. Standardize it."),
            dataset="wine",
            k=1,
            sample=71,
        ),
        Scene(
            "groceries",
            N_("PC4 of grocery spending marks a baby at home. Still, 80% takes 94 components."),
            dataset="groceries",
            k=4,
            sample=377,
        ),
    )

    def __init__(self, data: Any = None, **state: Any) -> None:
        if data is not None and not state.get("scene"):
            state = {"dataset": "own"} | state  # so that `changed` chooses k to suit the table
        super().__init__(data, **state)

    def accept(self, data: Any) -> Table:
        return varying_table(data)

    def changed(self, name: str) -> None:
        if name == "dataset":
            count = min(self.table().shape)
            k = self.fit().rules["80"] if self.dataset == "own" else min(count // 3, OPENING_K)
            self.k = int(np.clip(k, 1, count - 1))
            self.sample = 0

    @Play(N_("Play"), interval=160)
    def play(self, first: bool) -> bool:
        count = self.fit().count
        self.k = 1 if first else min(self.k + 1 + self.k // 20, count)
        return bool(self.k < count)

    @Action(N_("Next sample"))
    def next_sample(self) -> None:
        self.sample = (self.sample + 1) % len(self.table())

    def table(self) -> Table:
        return chosen_table(self.dataset, self.data)

    @derived("dataset", "standardize")
    def fit(self) -> Fit:
        return fit_table(self.table(), self.standardize)

    @derived("dataset", "standardize", "sample")
    def shown(self) -> tuple[Indices, Matrix]:
        """The rows that are rebuilt (one of each digit, or a single one), and all their scores."""
        fit, rows = self.fit(), np.array([self.sample])
        if self.dataset == "digits":
            rows = one_of_each_digit(fit.table, self.sample)
        return rows, fit.model.transform(fit.table.values[rows])

    def draw(self) -> Frame:
        def move(x: float, y: float) -> None:
            self.set("k", max(round(x), 1))

        spectrum = spectrum_panel(self.fit(), self.k, move, hidden=self.predicting)
        return Frame([self.samples(), spectrum], self.sentence())

    def samples(self) -> Panel:
        fit, (rows, scores) = self.fit(), self.shown()
        rebuilt = fit.rebuild(scores, self.k)
        if self.dataset == "digits":
            return digits_panel(fit, fit.table.values[rows], rebuilt, self.k)
        heading = row_name(fit.table, self.sample)
        if self.dataset == "groceries":
            heading = _("{household}, log(1 + $)").format(household=heading)
        return row_panel(fit, self.sample, rebuilt, self.k, heading)

    def sentence(self) -> str:
        fit, k = self.fit(), self.k
        low, high = min(fit.rules.values()), max(fit.rules.values())
        if low == high:
            sentence = _(
                "Keeping {k} of {count} components keeps {kept} of the variance and loses "
                "{lost}. The rules agree on {low}."
            )
        else:
            sentence = _(
                "Keeping {k} of {count} components keeps {kept} of the variance and loses "
                "{lost}. The rules disagree: they say {low} to {high}."
            )
        return fill(
            sentence,
            k=k,
            count=fit.count,
            kept=tint(fit.kept_percent(k), "kept"),
            lost=tint(fit.lost_percent(k), "lost"),
            low=tint(low, "rival"),
            high=tint(high, "rival"),
        )
