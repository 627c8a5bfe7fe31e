"""The tables below the pictures."""

from collections.abc import Sequence

import numpy as np

from dimredlib.demos.own_data_demo.analysis import Analysis, farthest
from dimredlib.demos.own_data_demo.intake import html_table
from dimredlib.demos.own_data_demo.selection import button
from dimredlib.i18n import _
from dimredlib.live import Html, fixed, number, percent, tag
from dimredlib.methods.inputs import Indices, Vector
from dimredlib.tables.grid import shorten
from dimredlib.tables.notes import listed

MOST_LOADINGS, MOST_SHOWN_COMPONENTS = 100, 8
FAR_ROWS = 3


def fold(title: str, *content: object) -> Html:
    """A part of the page that opens."""
    return tag("details", tag("summary", title), content, class_="own-fold")


def part(title: str, *content: object) -> Html:
    """A part of the page that is always shown."""
    return tag("div", tag("p", tag("b", title)), content, class_="own-fold own-part")


def loadings_table(analysis: Analysis, k: int, pair: list[int], columns: Sequence[str]) -> Html:
    """The kept and the plotted components' loadings, strongest on the horizontal one first."""
    shown = sorted(j for j in {*range(min(k, MOST_SHOWN_COMPONENTS)), *pair} if j < analysis.rank)
    loadings = analysis.fit.loadings
    order = np.argsort(-np.abs(loadings[pair[0]]).round(9), kind="stable")[:MOST_LOADINGS]

    def shaded(loading: float) -> Html:
        return tag("span", fixed(loading), class_="own-loading", style=f"--r:{abs(loading):.2f}")

    rows = ([shorten(columns[i]), *map(shaded, loadings[shown, i].tolist())] for i in order)
    head = [f"PC{j + 1} ({percent(analysis.fit.spectrum[j])})" for j in shown]
    sentence = _(
        "A loading is the correlation of a column with a component's scores. "
        "These are the {count} strongest on PC{j}; the download has every column."
    )
    return part(
        _("Loadings"),
        tag("p", sentence.format(count=len(order), j=pair[0] + 1)),
        html_table(_("Loadings"), [_("Column"), *head], rows),
    )


def cluster_table(labels: Indices, k: int, names: Sequence[str]) -> Html:
    """The size and the first members of each cluster."""
    members = [np.flatnonzero(labels == c).tolist() for c in range(labels.max() + 1)]
    rows = (
        [str(c), f"{len(rows):,}", tag("div", listed([names[i] for i in rows]), class_="own-list")]
        for c, rows in enumerate(members, 1)
    )
    sentence = _("k-means on the kept scores, up to PC{k}; the best of several starts.")
    return part(
        _("Clusters"),
        tag("p", sentence.format(k=k)),
        html_table(_("Clusters"), [_("Cluster"), _("Rows"), _("Members")], rows),
    )


def far_table(
    within: Vector, outside: Vector, names: Sequence[str], places: Indices, picked: int | None
) -> Html:
    """The rows farthest out by either distance, and the picked one. `places` are in the table."""
    far = farthest(within, FAR_ROWS) + farthest(outside, FAR_ROWS)
    rows = (
        [
            button(shorten(names[i]), "pick", places[i], aria_current=str(i == picked).lower()),
            fixed(within[i]),
            number(outside[i]),
            button(_("Leave out"), "leave_out", "rows", places[i]),
        ]
        for i in dict.fromkeys(far + ([] if picked is None else [picked]))
    )
    sentence = _(
        "A large distance marks an extreme case of the common pattern; a large error marks a row "
        "that breaks the pattern. Press a name to find it in the plots."
    )
    head = [_("Name"), _("Mahalanobis distance"), _("Reconstruction error"), _("Remedy")]
    title = _("Rows farthest out")
    return part(title, tag("p", sentence), html_table(title, head, rows))
