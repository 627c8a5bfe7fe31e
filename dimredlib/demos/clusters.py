"""What the k-means demos have in common: their data, start rules and Voronoi cells."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.i18n import N_
from dimredlib.live import Axes, group, number
from dimredlib.live.paths import polyline
from dimredlib.methods.inputs import Indices, Matrix, Seed
from dimredlib.methods.kmeans import kmeans_plus_plus, random_centers
from dimredlib.methods.voronoi import voronoi_cells

RULE_NAMES = {"random": N_("Random"), "k-means++": N_("k-means++")}
RULES: dict[str, Callable[[Matrix, int, Seed], Matrix]] = {
    "random": random_centers,
    "k-means++": kmeans_plus_plus,
}
COMPASS = np.linspace(-3, 3, 12)  # angles all around, none of them along an axis


def blobs(middles: ArrayLike, size: int, spread: float) -> Matrix:
    """Synthetic points: a round Gaussian blob of `size` points around each of the middles."""
    X = np.repeat(np.asarray(middles, float), size, axis=0)
    X += spread * np.random.default_rng(3).standard_normal(X.shape)
    return X


def k_menu(X: Matrix, most: int) -> dict[str, str]:
    """The choices of k, which cannot exceed the number of distinct points."""
    distinct = len(set(map(tuple, X.tolist())))
    return {str(k): str(k) for k in range(1, min(most, distinct) + 1)}


def extent(X: Matrix, margin: float = 0.06) -> tuple[tuple[float, float], tuple[float, float]]:
    """Ranges of x and y that hold the points, with a margin all around."""
    pad = margin * float(np.ptp(X, axis=0).max()) or max(1.0, 1e-3 * float(np.abs(X).max()))
    low, high = X.min(axis=0) - pad, X.max(axis=0) + pad
    return (low[0], high[0]), (low[1], high[1])


def told_apart(a: float, b: float) -> tuple[str, str]:
    """Two values of J, with as many digits as it takes to see that they differ."""
    digits = next((d for d in range(4, 10) if number(a, d) != number(b, d)), 4)
    return number(a, digits), number(b, digits)


def draw_cells(axes: Axes, centers: Matrix, glide: bool = False) -> None:
    """Tint the region in which each center is the nearest. The axes must have equal scales."""
    left, right, bottom, top = axes.x.start, axes.x.end, axes.y.start, axes.y.end
    box = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    sites = axes.place(centers)
    for j, cell in enumerate(voronoi_cells(sites, box)):
        corners = _steady(cell, sites - sites[j]) if glide and len(cell) else cell
        d = polyline(corners) + "z" if len(cell) else ""
        axes.path(d, "paper", group(j)[0], width=2, opacity=0.13, glide=glide)


def _steady(cell: Matrix, toward_others: Matrix) -> Matrix:
    """A cell's corners, repeated so that their number and order do not change as it moves.

    Each is the farthest corner in some direction. Those just past the sides' normals find them all.
    """
    normals = np.arctan2(toward_others[:, 1], toward_others[:, 0])
    walls = np.pi / 2 * np.arange(-2, 2)
    angles = np.sort(np.concatenate([normals, walls, COMPASS])) + 1e-6
    corners: Matrix = cell[(cell @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]
    return corners


def draw_members(axes: Axes, X: Matrix, labels: Indices, k: int, size: float) -> None:
    """Each point in the color and shape of its cluster."""
    for j in range(k):
        color, shape = group(j)
        axes.dots(X[labels == j], color, size, shape)
