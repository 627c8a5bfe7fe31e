"""The means of clusters whose members come and go: step (b) of Lloyd's algorithm (Section 3.7).

After the first rounds few points change cluster, so running sums cost far less than new ones.
Two habits keep them as accurate. Points are measured from a member of their cluster, its anchor,
which keeps every digit of data far from the origin. And a point that leaves does not take its
rounding error along, so a cluster starts afresh when those that have left outweigh the rest.
"""

import numpy as np

from dimredlib.methods.distances import squared_norms
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.methods.linalg import blocks


class Ledger:
    """Running sums over the points X (n, d), for runs that start from `centers` (runs, k, d).

    Point i of run r has the number rn + i, and cluster j of that run the number c = rk + j.
    Each cluster has two accounts: 2c for the points that came, and 2c + 1 for those that went.
    """

    def __init__(self, X: Matrix, centers: Matrix) -> None:
        runs, self.k, d = centers.shape
        self.X, self.centers, self.clusters = X, centers.reshape(-1, d), np.arange(runs * self.k)
        self.cluster_of: Indices | None = None
        self.anchors = np.zeros_like(self.clusters)
        # An account totals its points' offsets from the anchor, their lengths and their count.
        self.totals = np.zeros((len(self.clusters), 2, d + 2))
        self.cells = np.arange(self.totals.size).reshape(-1, d + 2)

    def means(self, labels: Indices) -> Matrix:
        """The centers (runs, k, d) for the labels (runs, n). An empty cluster keeps its center."""
        came, went = self.totals[:, 0], self.totals[:, 1]
        old, new = self.cluster_of, (labels + self.clusters[:: self.k, np.newaxis]).ravel()
        if old is None:
            afresh = np.ones(len(self.clusters), bool)
        else:
            (moved,) = (new != old).nonzero()
            accounts = np.concatenate([2 * new[moved], 2 * old[moved] + 1])
            self.enter(np.concatenate([moved, moved]), accounts)
            afresh = (went[:, -2] > 0.8 * came[:, -2]) | (new[self.anchors] != self.clusters)
        if afresh.any():
            (members,) = afresh[new].nonzero()
            self.anchors[new[members]] = members  # whichever comes last
            self.totals[afresh] = 0
            self.enter(members, 2 * new[members])
        balance = came - went
        sums, sizes = balance[:, :-2], balance[:, -1:]
        means = self.rows(self.anchors) + sums / np.maximum(sizes, 1)
        self.cluster_of, self.centers = new, np.where(sizes > 0, means, self.centers)
        return self.centers.reshape(len(labels), self.k, -1)

    def enter(self, points: Indices, accounts: Indices) -> None:
        """Add each of these points to its account."""
        anchors = self.rows(self.anchors)
        for part in blocks(len(points), 4 * self.X.shape[1]):
            offsets = self.rows(points[part])
            offsets -= anchors.take(accounts[part] // 2, axis=0)
            entries = np.ones((len(offsets), offsets.shape[1] + 2))
            entries[:, :-2], entries[:, -2] = offsets, np.sqrt(squared_norms(offsets))
            cells = self.cells.take(accounts[part], axis=0)
            np.add.at(self.totals.ravel(), cells.ravel(), entries.ravel())

    def rows(self, points: Indices) -> Matrix:
        """The rows of X for these point numbers."""
        return self.X.take(points % len(self.X), axis=0)
