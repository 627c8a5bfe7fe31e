"""Section 3.8: PCA is best on average, and a random map protects the worst pair (Remark 3.22)."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from dimredlib import datasets
from dimredlib.demos.high_dimensions import MOST_POINTS, distinct_points
from dimredlib.demos.pca_vs_random_demo import panels
from dimredlib.demos.pca_vs_random_demo.contest import (
    MOST_K,
    Entry,
    Score,
    pca_entry,
    random_entries,
)
from dimredlib.demos.pca_vs_random_demo.panels import mean_error, times
from dimredlib.demos.sources import dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import Action, Demo, Frame, Html, Number, Scene, Slider, derived, fill, tint
from dimredlib.methods.inputs import Matrix, generator
from dimredlib.table import Table

STOPS = (*range(1, 10), *range(10, 20, 2), *range(20, 50, 5), *range(50, 200, 10), 199)
SEEDS = 1_000_000

Scored = tuple[Entry, list[Score]]


class PcaVsRandom(Demo):
    """Compare PCA, a Gaussian map and kept coordinates, on average and at worst (Remark 3.22).

    Of your own data it takes up to 200 different rows, evenly spaced.
    """

    title = N_("Best on average, or safe for every pair?")

    dataset = dataset_menu(
        {
            "patches": N_("Small patches"),
            "large": N_("Large patches"),
            "digits": N_("Digits"),
            "noise": N_("Gaussian points"),
            "spikes": N_("One bright pixel"),
        }
    )
    k = Slider(N_("Dimension k"), 80, 1, lambda self: self.most_k(), stops=STOPS)
    seed = Number(0, 0, SEEDS)

    scenes = (
        Scene(
            "predict",
            N_(
                "Three maps take 200 photo patches to 80 numbers each. Which will have the "
                "least mean error, and which the mildest worst pair?"
            ),
            dataset="patches",
            predicting=True,
        ),
        Scene(
            "large",
            N_(
                "With 10,000 pixels, PCA still wins on average, but it all but merges two "
                "patches. Draw new maps: does the Gaussian one ever do that?"
            ),
            dataset="large",
            k=100,
        ),
        Scene(
            "exact",
            N_("200 points lie in 199 dimensions at most, so from k = 199 PCA loses nothing."),
            dataset="patches",
            k=199,
        ),
        Scene(
            "noise",
            N_(
                "Noise has no leading directions. PCA shrinks every distance, "
                "and loses on both counts."
            ),
            dataset="noise",
            k=50,
        ),
        Scene(
            "spikes",
            N_(
                "Each picture has one bright pixel, as in Problem 3.7. Keeping coordinates "
                "misses most of them; the Gaussian map does as well as ever."
            ),
            dataset="spikes",
            k=100,
        ),
    )

    def accept(self, data: Any) -> Table:
        return distinct_points(data)

    @Action(N_("New map"))
    def redraw(self) -> None:
        self.seed = (self.seed + 1) % SEEDS

    def most_k(self) -> int:
        return min(MOST_K, self.points().shape[1])

    @derived("dataset")
    def points(self) -> Matrix:
        if self.dataset == "own":
            return np.asarray(self.data)
        if self.dataset == "digits":
            return datasets.digits().values[:MOST_POINTS]
        if self.dataset == "noise":
            return np.random.default_rng(0).standard_normal((MOST_POINTS, 1024))
        if self.dataset == "spikes":  # of unequal heights, or PCA's directions would all tie
            pixels = np.random.default_rng(0).permutation(256)[:MOST_POINTS]
            return np.eye(256)[pixels] * np.linspace(1, 2, MOST_POINTS)[:, np.newaxis]
        return datasets.patches(MOST_POINTS, 100 if self.dataset == "large" else 32)

    @derived("dataset")
    def stops(self) -> list[int]:
        return [*(k for k in STOPS if k < self.most_k()), self.most_k()]

    @derived("dataset")
    def contest(self) -> Callable[[int], list[Scored]]:
        """The three methods' scores for a seed. PCA is fitted once, whatever the seed."""
        X, stops = self.points(), self.stops()
        self.progress(0.1, _("Projecting the points…"))
        fitted = pca_entry(X)
        first = fitted, fitted.scores(stops)

        @lru_cache(maxsize=3)
        def results(seed: int) -> list[Scored]:
            self.progress(0.6, _("Projecting the points…"))
            rng = generator(seed)
            return [first, *((e, e.scores(stops)) for e in random_entries(X, fitted.before, rng))]

        return results

    def scores(self) -> list[Score]:
        """PCA's, the Gaussian map's and the kept coordinates' at this k: a lookup at a stop."""
        results = self.contest()(self.seed)
        if self.k in self.stops():
            return [scores[self.stops().index(self.k)] for entry, scores in results]
        return [entry.scores([self.k])[0] for entry, scores in results]

    def draw(self) -> Frame:
        now, table = self.scores(), [scores for entry, scores in self.contest()(self.seed)]
        labels = self.data.labels if self.dataset == "own" else ()
        rows = panels.ratios(self, now, self.points(), labels)
        curves = panels.curves(self, self.stops(), table, self.k)
        return Frame([rows, curves], self.sentence(*now[:2]), hero=True)

    def sentence(self, fitted: Score, random: Score) -> Html:
        if fitted.exact:
            sentence = _(
                "At k = {k}, PCA keeps every distance exactly. The Gaussian map still has "
                "mean error {random_error} and a worst pair of {random_worst}."
            )
        else:
            sentence = _(
                "At k = {k}, the mean error is {pca_error} for PCA and {random_error} for the "
                "Gaussian map. Their worst pairs are off by {pca_worst} and {random_worst}."
            )
        return fill(
            sentence,
            k=self.k,
            pca_error=tint(mean_error(fitted), "kept"),
            pca_worst=tint(times(fitted), "kept"),
            random_error=tint(mean_error(random), "rival"),
            random_worst=tint(times(random), "rival"),
        )
