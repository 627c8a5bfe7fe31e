"""A run of Lloyd's algorithm, computed no further than the reader has stepped."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.methods.kmeans import Clustering, lloyd_steps


@dataclass(frozen=True)
class Moment:
    """The half-steps so far, and the one to come unless the algorithm has stopped."""

    X: Matrix
    past: list[Clustering]
    coming: Clustering | None

    @property
    def now(self) -> Clustering:
        return self.past[-1]

    @property
    def switching(self) -> Indices:
        """The points that the next half-step gives to another center."""
        return np.flatnonzero(self.now.labels != (self.coming or self.now).labels)


class Run:
    """Keeps the half-steps that have been asked for, so that stepping back costs nothing."""

    def __init__(self, X: Matrix, centers: Matrix) -> None:
        self.X, self.steps = X, lloyd_steps(X, centers)
        self.states: list[Clustering] = []

    def at(self, half_step: int) -> Moment:
        """The moment after a half-step, counted from 0, or the end if that comes sooner."""
        self.states += islice(self.steps, max(0, half_step + 2 - len(self.states)))
        coming = self.states[half_step + 1] if half_step + 1 < len(self.states) else None
        return Moment(self.X, self.states[: half_step + 1], coming)
