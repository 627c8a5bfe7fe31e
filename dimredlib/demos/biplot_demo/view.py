"""Samples and features in the plane of two components, and the panels that show them."""

from dataclasses import dataclass

import numpy as np

from dimredlib.demos.components import (
    NOISE,
    careful_percent,
    class_dots,
    class_legend,
    classes,
    component_name,
    largest,
)
from dimredlib.demos.labels import Label, write_labels
from dimredlib.i18n import _
from dimredlib.live import Axes, Panel, fixed, shorten
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.methods.pca import PCA
from dimredlib.table import Table

MOST_ARROWS = 8


@dataclass(frozen=True)
class View:
    """Each array has two columns, one for each axis."""

    table: Table  # the rows that are drawn
    classes: dict[str, Indices]
    pair: list[int]
    titles: list[str]
    scores: Matrix
    weights: Matrix
    loadings: Matrix
    points: Matrix  # the scores, scaled to lie in the square from −1 to 1
    arrows: Matrix  # the weights or the loadings
    longest: list[int]  # the features that get an arrow


def make_view(table: Table, model: PCA, pair: list[int], loadings: bool) -> View:
    """Loadings go with scores of variance 1, and weights with the scores as they are.

    Either way, a point's shadow on an arrow is proportional to its rebuilt, centered feature.
    """
    alive = model.variance_ratio[pair] > NOISE
    scores = model.transform(table.values)[:, pair] * alive
    weights, correlations = model.components[pair].T * alive, model.loadings[pair].T * alive
    points = scores / np.where(alive, np.sqrt(model.variances[pair]), 1) if loadings else scores
    arrows = correlations if loadings else weights
    titles = [f"{component_name(j)} {careful_percent(model.variance_ratio[j])}" for j in pair]
    longest = largest(np.hypot(*arrows.T), MOST_ARROWS).tolist()
    points = points / (np.abs(points).max() or 1)
    return View(
        table, classes(table), pair, titles, scores, weights, correlations, points, arrows, longest
    )


def featured(view: View, feature: int) -> list[int]:
    """The features that have an arrow, the chosen one first."""
    return [feature, *(j for j in view.longest if j != feature)][:MOST_ARROWS]


def plane_panel(view: View) -> tuple[Panel, Axes]:
    """The samples, and the unit circle, which no arrow can leave."""
    panel = Panel(_("The samples as points and the features as arrows"), 280)
    # A component's heaviest weight is positive, so most labels need room on the right.
    axes = panel.axes((-1.06, 1.44), (-1.03, 1.03), (0, 17, 320, 280), equal=True, bare=True)
    axes.ellipse((0, 0), np.eye(2), "grid")
    axes.hline(0, "grid")
    axes.vline(0, "grid")
    class_dots(axes, view.points, view.classes, opacity=0.5)
    class_legend(panel, view.classes)
    panel.text((319, 272), view.titles[0] + " →", "muted", "end", bold=True)
    panel.text((1, 26), "↑ " + view.titles[1], "muted", "start", bold=True)
    return panel, axes


def draw_arrows(axes: Axes, view: View, feature: int) -> None:
    """The shortest arrows have their names only in the table."""
    shown = featured(view, feature)
    axes.arrows((0, 0), view.arrows[shown[1:]], "ink", width=1.1)
    axes.arrows((0, 0), view.arrows[feature], "kept", width=2.5)
    labels = []
    for j, tip in zip(shown, view.arrows[shown].round(9), strict=True):
        length, chosen = np.hypot(*tip), j == feature
        if chosen or length > 0.1:
            beyond = tip * (1 + 0.02 / max(length, 0.1))  # so that the label prefers the far side
            words = shorten(view.table.columns[j], 145)
            labels.append(Label(beyond, words, "kept" if chosen else "ink", chosen))
    write_labels(axes, labels, [((0, 0), view.arrows[j]) for j in shown])


def draw_shadow(axes: Axes, view: View, feature: int, sample: int) -> None:
    """Drop a perpendicular from a sample to the line of an arrow."""
    point, arrow = view.points[sample], view.arrows[feature]
    foot = arrow * (point @ arrow) / (arrow @ arrow or 1)
    axes.through((0, 0), arrow, "kept", width=1, dash="2 3")
    axes.segments(point, foot, "ink", dash="4 3")
    axes.right_angle(foot, point, (0, 0))
    axes.dots(foot, "kept", 4)
    axes.dots(point, "ink", 6, hollow=True, width=2)


def table_panel(view: View, feature: int, heading: str) -> tuple[Panel, list[int], Axes]:
    """The arrows' coordinates as bars, and the feature in each row."""
    panel = Panel(_("The coordinates of the arrows"), 160)
    shown = sorted(featured(view, feature), key=lambda j: (-round(view.arrows[j, 0], 9), j))
    pitch = min(136 / len(shown), 26)
    area = (0, 22, 320, 22 + pitch * len(shown))
    axes = panel.axes((0, 320), (len(shown) - 0.5, -0.5), area, bare=True)
    lines, chosen = np.arange(len(shown)), shown.index(feature)
    axes.bars(0, 320, chosen - 0.5, chosen + 0.5, "kept", opacity=0.14)
    panel.text((2, 12), heading, anchor="start", bold=True)
    for line, j in enumerate(shown):
        axes.text((2, line), shorten(view.table.columns[j], 140), anchor="start")
    for zero, j, values in zip((162, 254), view.pair, view.arrows[shown].T, strict=True):
        panel.text((zero + 14, 12), component_name(j), bold=True)
        axes.bars(zero, zero + 27 * values, lines - 0.3, lines + 0.3, "kept")
        axes.vline(zero, "muted", width=0.8)
        for line, value in enumerate(values):
            axes.text((zero + 61, line), fixed(value), anchor="end")
    return panel, shown, axes
