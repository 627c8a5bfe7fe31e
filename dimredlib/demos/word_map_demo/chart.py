"""The chosen words, and their map."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dimredlib import datasets
from dimredlib.dataset_names import WORD_GROUPS, WORD_LANGUAGES
from dimredlib.demos.labels import Box, place_labels
from dimredlib.i18n import _
from dimredlib.live import Axes, Panel, shorten, text_width
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.pca import pca

HEIGHT, NEIGHBORS = 330, 3


@dataclass(frozen=True, eq=False)
class Words:
    """The chosen rows. A word and its translation have the same number in `meanings`."""

    rows: Indices
    names: list[str]
    vectors: Matrix
    groups: Indices
    meanings: Indices

    def nearest(self, points: Matrix, i: int) -> Indices:
        """The rows nearest to row i among `points`, leaving out its own translation."""
        squares = np.sum((points - points[i]) ** 2, axis=1)
        order = np.argsort(np.round(squares / (squares.max() or 1), 9), kind="stable")
        others: Indices = order[self.meanings[order] != self.meanings[i]]
        return others[:NEIGHBORS]


@dataclass(frozen=True)
class Chart:
    """The fitted map, with a place for each label that fits."""

    scores: Matrix
    shares: Vector
    labels: list[str]
    boxes: list[Box | None]
    at_home: int  # how many words have their nearest neighbor on the map in their own group


@lru_cache(maxsize=16)
def bundled_words(wanted: tuple[bool, ...], tongue: str) -> Words:
    """The words of the wanted groups, in "en", "ja" or "both"."""
    table, names = datasets.words(), [_(name) for name in WORD_GROUPS]
    groups = np.array([names.index(name) for name in table.text[_("Group")]])
    chosen = np.array(wanted)[groups]
    if tongue != "both":
        chosen &= np.array(table.text[_("Language")]) == _(WORD_LANGUAGES[tongue == "ja"])
    rows = np.flatnonzero(chosen)
    return Words(rows, [table.labels[i] for i in rows], table.values[rows], groups[rows], rows // 2)


@lru_cache(maxsize=16)
def chart_of(words: Words) -> Chart:
    """Fit PCA to these words alone, and lay out their labels."""
    fit = pca(words.vectors, k=2)
    scores = fit.transform(words.vectors)
    labels = [shorten(name, 100) for name in words.names]
    axes = map_axes(Panel("", HEIGHT), scores)
    boxes = place_labels(axes, scores, [text_width(label) for label in labels])
    nearest = [words.nearest(scores, i)[0] for i in range(len(scores))]
    at_home = int(np.sum(words.groups[nearest] == words.groups))
    return Chart(scores, fit.variance_ratio, labels, boxes, at_home)


def map_axes(panel: Panel, scores: Matrix) -> Axes:
    """Equal scales, with a margin for labels."""
    low, high = scores.min(axis=0), scores.max(axis=0)
    x, y = np.column_stack([low, high]) + 0.13 * (high - low).max() * np.array([-1, 1])
    return panel.axes(x, y, equal=True, bare=True)
