"""Section 3.6: three ways to complete a small matrix of ratings at rank 1."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from dimredlib.demos.sources import as_table, dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Demo,
    Frame,
    Number,
    Panel,
    Scene,
    Value,
    derived,
    fill,
    fixed,
    number,
    tag,
    text_width,
    tint,
)
from dimredlib.methods.als import MAX_SWEEPS, als_steps
from dimredlib.methods.inputs import Matrix
from dimredlib.methods.svd import low_rank
from dimredlib.table import Table

PRESETS = {
    "example": ([[1, 2, 3], [2, 4, 6], [3, 6, 9]], [[0, 2]]),
    "problem": ([[2, 4], [3, 6]], [[1, 1]]),
}
LOWEST, HIGHEST = 0.5, 100
USERS, ITEMS = 6, 5  # at most
METHODS = ((N_("Zero fill"), "lost"), (N_("Mean fill"), "rival"), ("ALS", "kept"))
CURSOR = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (0.47, 0.46)  # around a cell


def are_ratings(demo: Demo, rows: list[list[float | None]]) -> bool:
    """None stands for a gap in a caller's matrix, whose true rating is unknown."""
    m, n = np.array(rows, float).shape
    known = [rating for row in rows for rating in row if rating is not None]
    sized = 2 <= m <= USERS and 2 <= n <= ITEMS
    return sized and all(LOWEST <= rating <= HIGHEST for rating in known)


def as_rows(R: Matrix) -> list[list[float | None]]:
    """The ratings as JSON, which has no NaN."""
    return [[None if np.isnan(rating) else rating for rating in row] for row in R.tolist()]


def are_cells(demo: Demo, cells: list[list[int]]) -> bool:
    return all(cell in [[i, j] for i in range(USERS) for j in range(ITEMS)] for cell in cells)


@dataclass(frozen=True)
class Completions:
    fits: tuple[Matrix, Matrix, Matrix]  # in the order of METHODS; NaN where there is no answer
    settled: bool


class MissingRatings(Demo):
    """Hide and edit ratings; compare zero fill, mean fill and ALS at rank 1 (Example 3.16).

    A matrix of your own has up to 6 users and 5 items, ratings from 0.5 to 100, and NaN in gaps.
    """

    title = N_("Three ways to fill a gap")

    dataset = dataset_menu({"example": N_("Example 3.16"), "problem": N_("Problem 3.6")}, bar=False)
    ratings: Value[list[Any]] = Value(PRESETS["example"][0], are_ratings)
    hidden: Value[list[Any]] = Value(PRESETS["example"][1], are_cells)
    user = Number(0, 0, lambda self: len(self.ratings) - 1)
    item = Number(2, 0, lambda self: len(self.ratings[0]) - 1)

    scenes = (
        Scene(
            "predict",
            N_("What is the missing rating? Will an SVD find it if we put a 0 in the gap?"),
            dataset="example",
            predicting=True,
        ),
        Scene(
            "dragged",
            N_("The invented 0 also drags down ratings that we know. Select other cells."),
            dataset="example",
            item=0,
        ),
        Scene(
            "sparse",
            N_("Five ratings are enough for ALS here. Can you hide one more?"),
            dataset="example",
            hidden=[[0, 2], [1, 0], [2, 1], [2, 2]],
            user=2,
        ),
        Scene(
            "edited",
            N_("One rating is changed, and no rank-1 matrix fits any more. Now ALS misses too."),
            dataset="example",
            ratings=[[1, 2, 3], [2, 4, 6], [3, 6, 3]],
        ),
        Scene(
            "cold",
            N_("Nobody has rated item 3. Show one of its ratings, and ALS finds the other two."),
            dataset="example",
            hidden=[[0, 2], [1, 2], [2, 2]],
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, missing=True)
        if np.isnan(table.values).all() or not are_ratings(self, as_rows(table.values)):
            sentence = _(
                "This demo takes up to {users} users × {items} items, with ratings from {low} to "
                "{high} and NaN in the gaps. For other ratings, use dr.demos.als_steps or dr.als."
            )
            raise ValueError(sentence.format(users=USERS, items=ITEMS, low=LOWEST, high=HIGHEST))
        return table

    def load(self, state: Mapping[str, Any]) -> None:
        super().load({"dataset": "example" if self.data is None else "own", **state})

    def changed(self, name: str) -> None:
        if name == "dataset":
            own = self.dataset == "own"
            preset = (as_rows(self.data.values), []) if own else PRESETS[self.dataset]
            self.ratings, self.hidden = preset
            self.user, self.item = [*np.argwhere(np.isnan(self.observed())).tolist(), (0, 0)][0]

    @property
    def rating(self) -> float:
        """The selected rating, hidden or not, or NaN if nobody knows it."""
        return float(np.array(self.ratings, float)[self.user, self.item])

    @Action(N_("Hide/show"), when=lambda self: not np.isnan(self.rating))
    def hide(self) -> None:
        cell = [self.user, self.item]
        others = [other for other in self.hidden if other != cell]
        self.hidden = others if cell in self.hidden else [*others, cell]

    @Action(N_("Rating −1"), when=lambda self: self.rating >= LOWEST + 1)
    def lower(self) -> None:
        self.rate(self.rating - 1)

    @Action(N_("Rating +1"), when=lambda self: np.nan_to_num(self.rating) < HIGHEST)
    def higher(self) -> None:
        self.rate(min(np.nan_to_num(self.rating) + 1, HIGHEST))

    def rate(self, value: float) -> None:
        """Change the selected rating, and show it."""
        R = np.array(self.ratings, float)
        R[self.user, self.item] = value
        self.ratings = as_rows(R)
        self.hidden = [cell for cell in self.hidden if cell != [self.user, self.item]]

    @derived("ratings", "hidden")
    def observed(self) -> Matrix:
        R = np.array(self.ratings, float)
        gaps = [[[i, j] in self.hidden for j in range(R.shape[1])] for i in range(len(R))]
        return np.where(gaps, np.nan, R)

    @derived("ratings", "hidden")
    def completions(self) -> Completions:
        R = self.observed()
        seen = ~np.isnan(R)
        # Positive ratings and a positive start keep every factor positive.
        run = als_steps(R, 1, ridge=0, init=np.ones((R.shape[1], 1)))
        steps = list(islice(run, 2 * MAX_SWEEPS))
        # Only a chain of ratings from a user to an item fixes the product of their factors.
        linked = np.linalg.matrix_power(seen @ seen.T, USERS) @ seen
        zero, mean = (low_rank(np.where(seen, R, value), 1) for value in (0, np.nanmean(R)))
        fitted = np.where(linked, steps[-1].predict(), np.nan)
        return Completions((zero, mean, fitted), len(steps) < 2 * MAX_SWEEPS)

    def draw(self) -> Frame:
        panel = Panel(_("The rank-1 fit of each method, and its value in the selected cell"), 224)
        if np.isnan(self.observed()).all():
            panel.note(_("There is nothing to fit."))
            finding = _("Every rating is hidden. Show at least one.")
        else:
            self.matrices(panel)
            if not self.predicting:
                self.bars(panel)
            finding = self.sentence()
        menu = tag("div", self.control("dataset"), class_="dimred-row")
        return Frame([self.grid(), panel], finding, after=[menu])

    def sentence(self) -> str:
        cell, completions = (self.user, self.item), self.completions()
        zero, mean, als = (fit[cell] for fit in completions.fits)
        if np.isnan(als):
            sentence = _(
                "No chain of ratings links user {user} to item {item}, so ALS cannot tell. "
                "Zero fill says {zero} and mean fill {mean}, on no evidence."
            )
        elif not np.isnan(self.observed()[cell]):
            sentence = _(
                "User {user} gave item {item} the rating {rating}. Zero fill turns it into "
                "{zero}, mean fill into {mean} and ALS into {als}."
            )
        else:
            sentence = _(
                "For user {user} and item {item}, zero fill predicts {zero}, mean fill {mean} "
                "and ALS, which fits only the ratings shown, {als}."
            )
        if not completions.settled:
            sentence += " " + _("ALS was still moving after {sweeps} sweeps.")
        return fill(
            sentence,
            user=self.user + 1,
            item=self.item + 1,
            rating=number(np.nan_to_num(self.rating)),
            zero=tint(fixed(zero), "lost"),
            mean=tint(fixed(mean), "rival"),
            als=tint(fixed(als), "kept"),
            sweeps=MAX_SWEEPS,
        )

    def grid(self) -> Panel:
        """The ratings, with a cursor that a tap, a drag or the arrow keys move."""
        R = self.observed()
        (m, n), panel = R.shape, Panel(_("The ratings, with a row for each user"), 196)
        area = 68, 20, 300, 176
        axes = panel.axes((-0.5, n - 0.5), (m - 0.5, -0.5), area, bare=True)
        for j in range(n):
            name = _("Item {number}") if j == 0 or n < ITEMS else "{number}"  # five would touch
            axes.text((j, -0.5), name.format(number=j + 1), "muted", dy=-10)
        for i in range(m):
            axes.text((-0.5, i), _("User {number}").format(number=i + 1), "muted", "end", dx=-4)
        rows, columns = np.nonzero(~np.isnan(R))
        axes.bars(columns - 0.47, columns + 0.47, rows - 0.46, rows + 0.46, "grid")
        for (i, j), value in np.ndenumerate(R):
            axes.text((j, i), "?" if np.isnan(value) else number(value), size=19, bold=True)
        cursor = np.array([self.item, self.user])
        axes.line(cursor + CURSOR, width=2.5)

        def select(x: float, y: float) -> None:
            self.user, self.item = (
                int(np.clip(round(y), 0, m - 1)),
                int(np.clip(round(x), 0, n - 1)),
            )

        corner = cursor[0] + 0.4, cursor[1] + 0.36
        label = _("Selected cell")
        axes.handle("cell", corner, select, label, size=4, snap=1, anywhere=True)
        panel.text((184, 184), _("Tap a cell, or use the arrow keys."), "muted")
        return panel

    def matrices(self, panel: Panel) -> None:
        """Each method's rank-1 matrix. Gray cells were observed, as in the grid."""
        R = self.observed()
        (m, n), (rows, columns) = R.shape, np.nonzero(~np.isnan(R))
        for place, fit in enumerate(self.completions().fits):
            (name, color), left = METHODS[place], 1 + 108 * place
            area = left, 20, left + 102, 108
            axes = panel.axes((-0.5, n - 0.5), (m - 0.5, -0.5), area, bare=True)
            panel.text((left + 51, 9), _(name), color, size=13, bold=True)
            axes.bars(columns - 0.48, columns + 0.48, rows - 0.47, rows + 0.47, "grid", opacity=0.7)
            axes.line((self.item, self.user) + CURSOR, color, width=2)
            for (i, j), value in np.ndenumerate(fit):
                words = "?" if self.predicting or np.isnan(value) else cell_text(value, 102 / n)
                axes.text((j, i), words, color if np.isnan(R[i, j]) else "ink")

    def bars(self, panel: Panel) -> None:
        """The three values of the selected cell, against its true rating if that is known."""
        values = [fit[self.user, self.item] for fit in self.completions().fits]
        top = 1.05 * np.nanmax([*values, self.rating, LOWEST])
        axes = panel.axes((0, 320), (0, top), (0, 130, 320, 203), bare=True)
        for place, value in enumerate(values):
            x, color = 52 + 108 * place, METHODS[place][1]
            height = np.nan_to_num(value)
            axes.bars(x - 20, x + 20, 0, height, color, glide=True)
            words = "?" if np.isnan(value) else fixed(value)
            axes.text((x, 0), words, color, dy=11, size=15, bold=True)
        axes.hline(0, "point")
        if not np.isnan(self.rating):
            axes.hline(self.rating, "best", dash="5 3", width=2)
            words = _("true rating {rating}").format(rating=number(self.rating))
            axes.text((2, self.rating), words, "best", "start", dy=-9, bold=True)


def cell_text(value: float, room: float) -> str:
    """A number with as many decimals, up to two, as fit in a cell."""
    choices = [fixed(value, decimals) for decimals in (2, 1)]
    return next((words for words in choices if text_width(words) < room), number(round(value), 1))
