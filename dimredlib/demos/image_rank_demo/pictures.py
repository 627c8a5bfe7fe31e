"""Pictures as matrices, and their truncations with the errors measured from the residual."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from dimredlib import datasets
from dimredlib.demos.sources import unnamed
from dimredlib.i18n import _
from dimredlib.methods.inputs import Matrix, as_matrix, require_squares
from dimredlib.methods.svd import principal_axes
from dimredlib.table import Table

SIDE = 128  # a larger picture could not be sent for every move of the slider
LUMA = (0.299, 0.587, 0.114)  # the brightness of red, green and blue


def shrink(A: Matrix, side: int) -> Matrix:
    """Average blocks of entries until neither side of A is longer than `side`."""
    factor = max(max(A.shape) / side, 1)
    for axis, length in enumerate(A.shape):
        edges = np.linspace(0, length, max(round(length / factor), 1) + 1).astype(np.intp)
        sizes = np.expand_dims(np.diff(edges), 1 - axis)
        A = np.add.reduceat(A, edges[:-1], axis=axis) / sizes
    return A


def as_picture(data: Any) -> Table:
    """A matrix, or an RGB or RGBA array in gray, shrunk to at most SIDE entries a side."""
    if getattr(data, "ndim", 2) == 3 and data.shape[2] in (3, 4):
        data = np.asarray(data)[:, :, :3] @ LUMA
    A = as_matrix(data, "data")
    require_squares(A, "data")
    table = unnamed(shrink(A, SIDE))
    if table.values.shape == A.shape:
        return table
    note = _("Your array was shrunk from {m} × {n} by averaging neighboring entries.")
    return Table(
        table.values, table.columns, table.labels, notes=(note.format(m=len(A), n=A.shape[1]),)
    )


def pixels(name: str) -> Matrix:
    """The photo, uniform noise, or a square frame that stands upright or on a corner."""
    if name == "photo":
        return shrink(datasets.photo(), SIDE)
    if name == "noise":
        return np.random.default_rng(0).random((SIDE, SIDE))
    y, x = np.indices((SIDE, SIDE)) - (SIDE - 1) / 2
    turned = (x + 1j * y) * np.exp(1j * np.radians(45 if name == "tilted" else 0))
    reach = np.abs([turned.real, turned.imag]).max(axis=0)
    return np.where((reach > 26) & (reach < 40), 0.95, 0.2)


@dataclass(frozen=True)
class Truncation:
    """A_k in gray levels from 0 to 1, a small map of |A − A_k|, and both norms of A − A_k."""

    gray: Matrix
    residual: Matrix
    frobenius: float
    operator: float


class Picture:
    """A matrix with its SVD. Each truncation is computed and measured once."""

    def __init__(self, A: Matrix) -> None:
        self.A = A
        self.sigma, self.Vt, UtA = principal_axes(A, min(A.shape))
        self.scores = A @ self.Vt.T  # column j is σ_j u_j
        low, high = float(A.min()), float(A.max())
        self.black, self.span = (0.0, 1.0) if low >= 0 and 0.5 < high <= 1 else (low, high - low)
        self.span = self.span or 1.0
        self._truncations: dict[int, Truncation] = {}

    def gray(self, values: Matrix) -> Matrix:
        """Entries as gray levels, on the scale of A."""
        return (values - self.black) / self.span

    def layer(self, j: int) -> Matrix:
        """The term σ_j u_j v_jᵀ, counted from 0."""
        return np.outer(self.scores[:, j], self.Vt[j])

    def denoised(self, norm: Any) -> float:
        """A norm, or 0 if rounding could explain it."""
        return float(norm) if norm > 1e-12 * self.sigma[0] else 0.0

    def predicted(self, k: int) -> tuple[float, float]:
        """The Frobenius and operator errors of rank k, according to Theorem 3.10."""
        dropped = self.sigma[k:]
        return self.denoised(np.linalg.norm(dropped)), self.denoised(dropped.max(initial=0))

    def truncation(self, k: int) -> Truncation:
        """The first k terms, with errors that use no singular value of A."""
        if k not in self._truncations:
            Ak = self.scores[:, :k] @ self.Vt[:k]
            residual = self.A - Ak
            self._truncations[k] = Truncation(
                self.gray(Ak),
                shrink(np.abs(residual), SIDE // 2) / self.span,
                self.denoised(np.linalg.norm(residual, "fro")),
                self.denoised(np.linalg.norm(residual, 2)),
            )
        return self._truncations[k]


@cache
def bundled(name: str) -> Picture:
    """One of the book's pictures, decomposed once."""
    return Picture(pixels(name))
