"""The pictures of a run: the plane, the staircase of J, and the ladder of all splits."""

from itertools import groupby, product

import numpy as np

from dimredlib.demos.clusters import draw_cells, draw_members
from dimredlib.demos.kmeans_steps_demo.boards import Board
from dimredlib.demos.kmeans_steps_demo.run import Moment
from dimredlib.demos.plane import name_axes
from dimredlib.i18n import _
from dimredlib.live import Axes, Panel, group, number
from dimredlib.methods.inputs import Matrix
from dimredlib.methods.kmeans import Clustering, clustering

STEP_COLORS = {"assign": "lost", "update": "ink"}  # those of the spokes and of the trails


def plane(board: Board, moment: Moment, height: int, foresee: bool) -> tuple[Panel, Axes]:
    """Cells, spokes, points and trails. With `foresee`, also what the next half-step will do."""
    panel = Panel(_("The points, each joined to the center of its cluster"), height)
    now, few = moment.now, board.by_hand
    if few:
        xs, ys = (sorted(set(column)) for column in board.X.T.tolist())
        area = 18, 2, 318, height - 18
        axes = panel.axes(*board.ranges, area, xticks=xs, yticks=ys if ys[1:] else (), equal=True)
    elif board.columns:
        axes = panel.axes(*board.ranges, (34, 2, 318, height - 18), equal=True)
        name_axes(axes, board.columns)
    else:
        axes = panel.axes(*board.ranges, (0, 2, 320, height - 2), equal=True, bare=True)
    draw_cells(axes, now.centers, glide=True)

    rows = np.concatenate([board.drawn, np.arange(len(board.X), len(moment.X))])
    X, labels = moment.X[rows], now.labels[rows]
    width, opacity = (2, 0.9) if few else (0.7, 0.4 if len(X) < 200 else 0.25)
    axes.segments(X, now.centers[labels], "lost", width=width, opacity=opacity, glide=True)
    size = 5.5 if few else 2.6 if len(X) < 200 else 1.9
    draw_members(axes, X, labels, len(now.centers), size)
    coming = moment.coming if moment.coming and foresee else now
    axes.dots(X[coming.labels[rows] != labels], "ink", size + 3, hollow=True, width=1)

    # A path glides only while it keeps its number of corners, so the trails have some to spare.
    stops = [state.centers for state in moment.past[:1] + moment.past[1::2]]
    trails = np.array(stops + stops[-1:] * (-len(stops) % 12 if len(stops) > 1 else 11))
    axes.dots(stops[:-1], "ink", 2.4)
    for j, center in enumerate(now.centers):
        axes.line(trails[:, j], "ink", width=1.4, opacity=0.8, glide=True)
        axes.dots(tuple(center), "ink", 9, group(j)[1], glide=True)
    if coming is not now and coming.step == "update":
        axes.segments(now.centers, coming.centers, "ink", width=1.3, dash="3 3")
        axes.dots(coming.centers, "ink", 4, "cross")
    return panel, axes


def staircase(moment: Moment, best: float | None, ceiling: float, height: int) -> Panel:
    """J after each half-step. A value above `ceiling` is drawn at the top, with an arrow."""
    panel = Panel(_("J after each half-step"), height)
    J = [state.objective for state in moment.past]
    top = 1.08 * ceiling
    length = max(12, 6 * (len(J) // 6 + 1))
    ticks = {i - 0.5: str(i) for i in range(length // 6, length + 1, length // 6)}
    axes = panel.axes((0, length), (0, top), (44, 22, 314, height - 32), _("Half-step"), "", ticks)
    panel.text((2, 9), "J", bold=True, anchor="start", size=14)
    names = {"assign": _("(a) assign"), "update": _("(b) update")}
    panel.legend([(names[step], color, "square") for step, color in STEP_COLORS.items()], 9, 44)

    heights = [min(value, top) for value in J]
    corners = [(i + side, level) for i, level in enumerate(heights) for side in (0, 1)]
    axes.polygon([(0, 0), *corners, (len(J), 0)], "point", opacity=0.16)
    for first, color in enumerate(STEP_COLORS.values()):  # a half-step is a drop and a tread
        drawn = [i for i in range(1, len(corners)) if i // 2 % 2 == first]
        axes.segments([corners[i - 1] for i in drawn], [corners[i] for i in drawn], color, width=3)
    color = STEP_COLORS[moment.now.step]
    axes.dots((len(J) - 0.5, heights[-1]), color, 4.5, glide=True)
    words = "J = " + number(J[-1], 4) + (" ↑" if J[-1] > top else "")
    if len(J) < 0.7 * length:
        lift = 9 if heights[-1] > 0.85 * top else -9
        axes.text((len(J), heights[-1]), words, color, "start", 3, lift, bold=True)
    else:
        axes.text((len(J) - 0.5, heights[-1]), words, color, dy=-14, bold=True)
    if best is not None:
        axes.hline(best, "best", dash="5 3")
        words = _("best known {J}").format(J=number(best, 4))
        below = axes.y(0) - axes.y(best) > 15
        dy = 9 if below else -9
        if len(J) > 0.5 * length:  # a long run comes down to the line on the right
            axes.text((0, best), words, "best", "start", 3, dy, dodge=True)
        else:
            axes.text((length, best), words, "best", "end", 0, dy, dodge=True)
    return panel


def all_splits(X: Matrix) -> list[Clustering]:
    """Every split of a few points into two groups, with centers at the means, the worst first."""
    labelings = (np.array((0, *rest)) for rest in product((0, 1), repeat=len(X) - 1) if any(rest))
    splits = (
        clustering(X, np.array([X[c == j].mean(axis=0) for j in (0, 1)]), c) for c in labelings
    )
    return sorted(splits, key=lambda split: -round(split.objective, 9))


def ladder(moment: Moment, splits: list[Clustering], height: int) -> Panel:
    """The splits on rungs by their J. A run can only climb down, and may stop on any rung."""
    panel = Panel(_("All seven splits, on rungs by their J"), height)
    panel.text((2, 9), _("All seven splits, on rungs by their J"), "muted", "start")
    rungs = [(J, list(same)) for J, same in groupby(splits, lambda s: number(s.objective, 4))]
    labels, gap = moment.now.labels, (height - 22) / len(rungs)
    panel.segments([(44, 22), (316, 22)], [(44, height), (316, height)], "point", width=2)
    cards, points, groups = [], [], []
    for row, (J, same) in enumerate(rungs, 1):
        y, color = 19 + row * gap, "best" if row == len(rungs) else "point"
        panel.line([(44, y), (316, y)], color, width=2)
        panel.text((38, y - gap / 2), J, "best" if row == len(rungs) else "ink", "end", bold=True)
        for column, split in enumerate(same):
            x = 61 + 66 * column
            here = np.array_equal(split.labels, labels != labels[0])
            cards.append((x - 10, x + 50, y - gap + 3, y - 2))
            points.append(moment.X * (10, -12) + (x, y - gap / 2 + 6.5))
            groups.append(labels if here else split.labels)
            if here:
                panel.bars(*cards[-1], "lost", opacity=0.22)
            if here and len(same) == 1:
                words = _("← this run") if moment.coming else _("← this run stops here")
                panel.text((x + 58, y - gap / 2), words, "lost", "start", bold=True)
    left, right, top, bottom = np.transpose(cards)
    panel.bars(left, right, top, bottom, "point", opacity=0.14)
    draw_members(panel, np.vstack(points), np.concatenate(groups), 2, 3.4)
    return panel
