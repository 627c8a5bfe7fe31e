"""The numbers behind the page's pictures and tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dimredlib.i18n import _
from dimredlib.live import number
from dimredlib.live.palette import SHAPES
from dimredlib.methods.inputs import Indices, Matrix, Vector
from dimredlib.methods.kmeans import distinct_rows, kmeans
from dimredlib.methods.pca import PCA, pca

MOST_COMPONENTS = 50
NEGLIGIBLE = 1e-22  # A component with less of the variance than this is rounding noise.


@dataclass(frozen=True, eq=False)
class Analysis:
    """A PCA and its scores, of which the first `rank` are more than rounding noise."""

    X: Matrix
    fit: PCA
    scores: Matrix
    rank: int

    @property
    def restarts(self) -> int:
        """How often k-means starts: less often for many rows, where each start takes long."""
        return 10 if len(self.X) <= 2000 else 3

    def distances(self, k: int) -> tuple[Vector, Vector]:
        """Each row's Mahalanobis distance within k components, and its distance from their span."""
        Z = self.scores[:, :k]
        within = np.linalg.norm(Z / self.fit.singular_values[:k], axis=1) * np.sqrt(len(Z))
        if not (self.fit.spectrum[k:] > NEGLIGIBLE).any():
            return within, np.zeros(len(Z))
        residuals = (self.X - self.fit.mean) / self.fit.scale - Z @ self.fit.components[:k]
        return within, np.linalg.norm(residuals, axis=1)

    def clusters(self, k: int, count: int) -> Indices:
        """The labels of k-means on k scores; fewer than `count` if so few rows differ."""
        Z = self.scores[:, :k]
        rounded = Z.round(9 - int(np.log10(np.abs(Z).max())))
        return kmeans(Z, len(distinct_rows(rounded, count)), restarts=self.restarts).labels


def analyze(X: Matrix, standardize: bool) -> Analysis:
    """The leading components of a complete matrix."""
    fit = pca(X, min(*X.shape, MOST_COMPONENTS), standardize)
    return Analysis(X, fit, fit.transform(X), int((fit.variance_ratio > NEGLIGIBLE).sum()))


def farthest(distances: Vector, count: int) -> list[int]:
    """The positions of the largest distances above zero. Ties within rounding keep their order."""
    order = np.argsort(-np.round(distances / (distances.max() or 1), 9), kind="stable")
    return [int(i) for i in order[:count] if distances[i] > 0]


def text_groups(cells: Sequence[str]) -> tuple[Indices, list[str]]:
    """A group for each cell, and the groups' names. Rare texts share the last group."""
    counts = Counter(cells)
    crowded = len(counts) > len(SHAPES)
    names = [text for text, count in counts.most_common(len(SHAPES) - 1)] if crowded else [*counts]
    position = {name: i for i, name in enumerate(names)}
    groups = np.array([position.get(cell, len(names)) for cell in cells])
    return groups, [name or "—" for name in names] + [_("Others")] * crowded


def number_groups(values: Vector) -> tuple[Indices, list[str]]:
    """A group for each value if there are few, or else for each quarter of them."""
    present = values[~np.isnan(values)]
    edges = np.unique(present)
    if len(edges) >= len(SHAPES):
        edges = np.unique(np.quantile(present, [0.25, 0.5, 0.75, 1], method="lower"))
        names = [f"≤ {number(edge, 6)}" for edge in edges]
    else:
        names = [number(edge, 6) for edge in edges]
    return np.searchsorted(edges, values), names + ["—"] * (len(present) < len(values))
