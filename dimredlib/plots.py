"""Static matplotlib figures in the book's style. Blue is what is kept; orange is what is lost.

Each plot draws on `ax`, or on a new figure, and returns the axes. For a figure of your own, call
`dr.plots.use_style()` first.
"""

from collections.abc import Iterable
from functools import cache
from itertools import cycle
from typing import Any
from unicodedata import east_asian_width

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from dimredlib.i18n import _, language
from dimredlib.methods import random_projection
from dimredlib.methods.inputs import (
    Matrix,
    as_fraction,
    as_integer,
    as_matrix,
    as_points,
    require_width,
)
from dimredlib.methods.kmeans import Clustering
from dimredlib.methods.pca import PCA, pca

KEPT, LOST, INK, GRAY = "#0072B2", "#D55E00", "#222222", "#8C8C8C"
GROUP_COLORS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#6A3D9A", "#8C6D31", "#666666")
GROUP_MARKERS = "os^DvP<X>*"
MOST_ARROWS = MOST_LEGEND_ENTRIES = 12


def style() -> dict[Any, Any]:
    """The book's matplotlib settings in the current language, for `plt.rc_context`."""
    fonts = ["DejaVu Sans", _japanese_font()]  # either one fills the gaps of the other
    return {
        "font.family": fonts[::-1] if language() == "ja" else fonts,
        "font.size": 11,
        "figure.figsize": (5.6, 3.8),
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": cycler(color=(KEPT, LOST, *GROUP_COLORS)),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": "medium",
        "legend.frameon": False,
        "legend.fontsize": "small",
    }


def use_style() -> None:
    """Give all later matplotlib figures the book's colors, and a font that can write Japanese."""
    mpl.rcParams.update(style())


def scree(model: PCA | ArrayLike, k: int | None = None, ax: Axes | None = None) -> Axes:
    """Each component's share of the variance, and the cumulative ratio (Definition 3.11).

    `model` is a result of `pca`, or data to fit one to. The first k bars are marked as kept; by
    default, as many as the model has.
    """
    model = model if isinstance(model, PCA) else pca(model)
    ratios = model.spectrum
    k = len(model.components) if k is None else as_integer(k, "k", 1, len(ratios))
    number, cumulative = np.arange(1, len(ratios) + 1), np.cumsum(ratios)
    with mpl.rc_context(style()):
        ax = _axes(ax, _("Component"), _("Share of the variance"))
        kept = _("Kept: {share:.1%}").format(share=cumulative[k - 1])
        ax.bar(number[:k], ratios[:k], color=KEPT, label=kept)
        if k < len(ratios):
            lost = _("Lost: {share:.1%}").format(share=ratios[k:].sum())
            ax.bar(number[k:], ratios[k:], color=LOST, hatch="////", label=lost)
            ax.vlines(k + 0.5, 0, 1, colors=GRAY, linestyles=":")
        marker = "o" if len(ratios) <= 30 else ""
        ax.plot(number, cumulative, color=INK, marker=marker, ms=4, label=_("Cumulative ratio"))
        ax.set(xlim=(0.4, len(ratios) + 0.6), ylim=(0, 1.03))
        ax.xaxis.set_major_locator(_whole_ticks())
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(ax)
    return ax


def biplot(
    X: ArrayLike,
    model: PCA | None = None,
    components: tuple[int, int] = (1, 2),
    groups: Iterable[object] | None = None,
    names: Iterable[object] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The scores of X (n, d) on two components, counted from 1, and an arrow for each feature.

    Arrows are the scaled loadings √λ_j v_j (Section 3.4), stretched by the factor that the
    legend states; only the 12 longest are drawn. `model` defaults to `pca(X)`, `names` to the
    columns of a table, and `groups` gives each row a category.
    """
    model = pca(X) if model is None else model
    _require_result(model, PCA, "dr.pca")
    if np.shape(components) != (2,) or components[0] == components[1]:
        raise ValueError(_("components must be two different numbers, such as (1, 2)."))
    pair = [as_integer(j, "components", 1, len(model.components)) - 1 for j in components]
    scores, d = np.atleast_2d(model.transform(X))[:, pair], len(model.mean)
    default_names = getattr(X, "columns", [f"x{column + 1}" for column in range(d)])
    labels = _texts(default_names if names is None else names, d, "names")
    categories = None if groups is None else _texts(groups, len(scores), "groups")
    arrows = model.components[pair].T * np.sqrt(model.variances[pair])
    lengths = np.hypot(*arrows.T)
    stretch = float(f"{0.9 * np.abs(scores).max() / (lengths.max() or 1):.2g}")
    longest = np.argsort(-lengths, kind="stable")[:MOST_ARROWS]
    with mpl.rc_context(style()):
        ax = _axes(ax, *(_score_label(model, j) for j in pair))
        _scatter(ax, scores, categories, alpha=0.45)
        legend = _("Scaled loadings × {factor:g}").format(factor=stretch)
        ax.plot([], [], color=INK, lw=1, label=legend)
        note = _("The {shown} longest of {d} arrows").format(shown=len(longest), d=d)
        _arrows(ax, stretch * arrows[longest], [labels[column] for column in longest])
        _legend(ax, title=note if len(longest) < d else None)
    return ax


def clusters(X: ArrayLike, result: Clustering, ax: Axes | None = None) -> Axes:
    """The points X (n, d) by cluster, with the centers that `kmeans` found (Definition 3.18).

    Data with more than two features are shown by their first two principal component scores.
    """
    _require_result(result, Clustering, "dr.kmeans")
    points, centers = as_matrix(X), result.centers
    require_width(points, centers.shape[1], "X")
    _require_count(len(result.labels), len(points), "result.labels")
    names = [_literal(name) for name in getattr(X, "columns", ("x1", "x2"))]
    if points.shape[1] > 2:
        model = pca(points, 2)
        points, centers = model.transform(points), model.transform(centers)
        names = [_score_label(model, 0), _score_label(model, 1)]
    with mpl.rc_context(style()):
        ax = _axes(ax, *names[: points.shape[1]])
        if points.shape[1] == 1:
            points, centers = (np.pad(A, ((0, 0), (0, 1))) for A in (points, centers))
            ax.set_yticks([])
            ax.spines["left"].set_visible(False)
        order = np.argsort(result.labels, kind="stable")
        categories = [_("Cluster {number}").format(number=j) for j in result.labels[order]]
        _scatter(ax, points[order], categories, alpha=0.8)
        x, y = centers.T
        ax.scatter(x, y, s=130, marker="X", c=INK, edgecolors="white", label=_("Centers"))
        J = result.objective
        _legend(ax, title=f"J = {J:,.0f}" if 1e4 <= J < 1e12 else f"J = {J:.5g}")
    return ax


def distortion(
    X: ArrayLike, Y: ArrayLike | None = None, eps: float | None = None, ax: Axes | None = None
) -> Axes:
    """A histogram of the squared-distance ratios of points X and their images Y (Theorem 3.21).

    X alone is taken to be the ratios that `dr.distortion` gave. With `eps`, the band 1 ± ε is
    shaded and the pairs outside it are counted.
    """
    if Y is None and np.ndim(X) != 1:
        raise ValueError(_("Pass the points and their images, or the ratios from dr.distortion."))
    ratios = as_points(X, np.size(X)) if Y is None else random_projection.distortion(X, Y)
    eps = None if eps is None else as_fraction(eps, "eps")
    bins = np.linspace(0, max(2.0, float(ratios.max())), 81).tolist()
    with mpl.rc_context(style()):
        ax = _axes(ax, _("Squared distance after ÷ before"), _("Number of pairs"))
        if eps is None:
            ax.hist(ratios, bins, color=KEPT)
        else:
            outside = (ratios < 1 - eps) | (ratios > 1 + eps)
            ax.axvspan(1 - eps, 1 + eps, color=KEPT, alpha=0.1, lw=0, label=f"1 ± {eps:g}")
            inside = _("Inside: {count:,}").format(count=np.sum(~outside))
            beyond = _("Outside: {count:,}").format(count=np.sum(outside))
            parts = [ratios[~outside], ratios[outside]]
            ax.hist(parts, bins, stacked=True, color=[KEPT, LOST], label=[inside, beyond])
            _legend(ax)
        ax.axvline(1, color=INK, lw=0.8)
        ax.set_xlim(0, bins[-1])
        ax.yaxis.set_major_locator(_whole_ticks())
    return ax


@cache
def _japanese_font() -> str:
    """Register matplotlib-fontja's font, without the global settings that importing it makes."""
    with mpl.rc_context():
        import matplotlib_fontja  # type: ignore[import-untyped, unused-ignore]  # noqa: F401
    return "IPAexGothic"


def _axes(ax: Axes | None, xlabel: str, ylabel: str = "") -> Axes:
    """The caller's axes or new ones, labeled in a font that has the language's letters."""
    ax = plt.subplots()[1] if ax is None else ax
    ax.set_xlabel(xlabel, family=mpl.rcParams["font.family"])
    ax.set_ylabel(ylabel, family=mpl.rcParams["font.family"])
    return ax


def _legend(ax: Axes, title: str | None = None) -> None:
    """A legend above the axes, where it cannot hide data."""
    count = len(ax.get_legend_handles_labels()[0])
    ax.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        title=title,
        ncols=min(count, 4),
        columnspacing=1,
        handlelength=1.2,
        handletextpad=0.4,
    )


def _scatter(ax: Axes, points: Matrix, categories: list[str] | None, alpha: float) -> None:
    """Points at equal aspect, with a color and a shape for each category."""
    size = float(np.clip(4000 / len(points), 6, 45))
    if categories is None:
        ax.scatter(points[:, 0], points[:, 1], s=size, c=GRAY, alpha=alpha, lw=0)
    else:
        distinct, column = dict.fromkeys(categories), np.array(categories)
        for name, color, marker in zip(distinct, cycle(GROUP_COLORS), cycle(GROUP_MARKERS)):
            x, y = points[column == name].T
            label = name if len(distinct) <= MOST_LEGEND_ENTRIES else None
            ax.scatter(x, y, s=size, c=color, marker=marker, alpha=alpha, lw=0, label=label)
    ax.set_aspect("equal", adjustable="datalim")


def _arrows(ax: Axes, tips: Matrix, labels: list[str]) -> None:
    """Arrows from the origin, with labels that are moved apart where they would collide."""
    reach, shaft = np.abs(tips).max(), {"arrowstyle": "-|>", "color": INK, "shrinkA": 0, "lw": 1}
    halo = [withStroke(linewidth=2.5, foreground="white")]
    placed: list[tuple[float, float]] = []
    for index in np.argsort(np.abs(tips[:, 1]), kind="stable"):
        tip = tips[index]
        level = tips[np.abs(tips[:, 1] - tip[1]) <= 0.1 * reach, 0]  # arrows to keep clear of
        x = level.max() + 0.04 * reach if tip[0] >= 0 else level.min() - 0.04 * reach
        y = tip[1]
        while any(x * u > 0 and abs(y - v) < 0.11 * reach for u, v in placed):
            y += np.copysign(0.02 * reach, y)
        placed.append((x, y))
        ax.annotate("", tuple(tip), (0, 0), arrowprops=shaft | {"shrinkB": 0})
        ax.plot([tip[0], x], [tip[1], y], color=GRAY, lw=0.6, ls=":")
        side = "left" if x > 0 else "right"
        ax.text(x, y, labels[index], ha=side, va="center", size="small", path_effects=halo)
        letters = sum(2 if east_asian_width(letter) == "W" else 1 for letter in labels[index])
        ax.update_datalim([(x + np.copysign(0.05 * reach * letters, x), y)])


def _whole_ticks() -> MaxNLocator:
    return MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)


def _score_label(model: PCA, j: int) -> str:
    return _("PC{number} ({share:.2%})").format(number=j + 1, share=model.variance_ratio[j])


def _literal(text: object) -> str:
    """Text as it is: matplotlib reads $…$ as a formula, and hides labels that start with _."""
    escaped = str(text).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def _texts(values: Iterable[object], count: int, name: str) -> list[str]:
    texts = [_literal(value) for value in values]
    _require_count(len(texts), count, name)
    return texts


def _require_result(result: object, kind: type, source: str) -> None:
    if not isinstance(result, kind):
        message = _("Pass the data first, then the result of {source}, not {kind}.")
        raise ValueError(message.format(source=source, kind=type(result).__name__))


def _require_count(found: int, count: int, name: str) -> None:
    if found != count:
        message = _("{name} must have {count} entries, but it has {found}.")
        raise ValueError(message.format(name=name, count=count, found=found))
