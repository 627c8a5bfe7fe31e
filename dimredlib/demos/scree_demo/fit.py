"""All that the scree demo knows before k is chosen."""

from dataclasses import dataclass

import numpy as np

from dimredlib.demos.components import NOISE, careful_percent
from dimredlib.methods.dimension import elbow, kaiser
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.pca import PCA, pca
from dimredlib.table import Table


@dataclass(frozen=True)
class Fit:
    """A table's PCA. Entry k of `kept` and of `lost` is a share of the variance, from k = 0."""

    table: Table
    model: PCA
    spread: Vector  # each feature's standard deviation, in its own units
    kept: Vector
    lost: Vector
    rules: dict[str, int]  # the k that each rule of thumb picks

    @property
    def count(self) -> int:
        """The number of components."""
        return len(self.model.variances)

    def kept_percent(self, k: int) -> str:
        return careful_percent(self.kept[k], self.lost[k])

    def lost_percent(self, k: int) -> str:
        return careful_percent(self.lost[k], self.kept[k])

    def rebuild(self, scores: Matrix, k: int) -> Matrix:
        """The rows that have these first k scores."""
        return self.model.inverse_transform(scores * (np.arange(self.count) < k))


def fit_table(table: Table, standardize: bool) -> Fit:
    """Fit PCA, and apply the rules. Kaiser's holds only for a correlation matrix."""
    model = pca(table.values, standardize=standardize)
    ratios = model.spectrum * (model.spectrum > NOISE)
    rules = {"elbow": elbow(ratios)}
    if standardize:
        rules["kaiser"] = kaiser(model.variances)
    rules |= {"80": model.components_for(0.8), "90": model.components_for(0.9)}
    kept = np.append(0, np.cumsum(ratios))
    lost = np.append(np.cumsum(ratios[::-1])[::-1], 0)
    return Fit(table, model, table.values.std(axis=0), kept, lost, rules)
