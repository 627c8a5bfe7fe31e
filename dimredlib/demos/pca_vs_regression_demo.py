"""Section 3.2: three ways to measure a residual give three different best lines."""

import math
from typing import Any

import numpy as np

from dimredlib.demos.labels import Label, write_labels
from dimredlib.demos.plane import drag_points, line_ends, name_axes
from dimredlib.demos.sources import (
    EXAMPLE_3_6,
    as_table,
    dataset_menu,
    drawn_rows,
    two_columns,
)
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Axes,
    Choice,
    Demo,
    Frame,
    Panel,
    Points,
    Scene,
    derived,
    fill,
    number,
    span,
    tint,
)
from dimredlib.methods.centering import centered_columns
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.table import Table

MEASURES = {
    "vertical": N_("Vertical (y)"),
    "perpendicular": N_("Perpendicular"),
    "horizontal": N_("Horizontal (x)"),
}
# The name, color and dashes of the line that is best by each measure.
LINES = {
    "vertical": (N_("y on x"), "rival", "8 4"),
    "perpendicular": (N_("PCA"), "kept", ""),
    "horizontal": (N_("x on y"), "group2", "3 3"),
}
Lines = dict[str, Vector]


def best_lines(S: Matrix) -> Lines:
    """The unit direction of the best line by each measure that has a single best line."""
    (low, high), V = np.linalg.eigh(S)
    candidates = {"vertical": S[0], "perpendicular": V[:, 1], "horizontal": S[1]}
    if high - low <= 1e-9 * high:
        del candidates["perpendicular"]
    return {key: v / np.hypot(*v) for key, v in candidates.items() if v.any()}


def residuals(Xc: Matrix, w: Vector, measure: str) -> Matrix | None:
    """The steps from the line along w to the points, or None if the steps run along the line."""
    normal = np.array([-w[1], w[0]])
    step = np.array({"vertical": (0, 1), "perpendicular": normal, "horizontal": (1, 0)}[measure])
    slant = step @ normal
    return np.outer(Xc @ normal / slant, step) if abs(slant) > 1e-12 else None


def slope(w: Vector) -> str:
    """dy/dx as a reader sees it."""
    if abs(w[0]) <= 1e-12:
        return number(math.inf)
    return number(w[1] / w[0] if abs(w[1]) > 1e-12 else 0)


class PcaVsRegression(Demo):
    """Fit a line to two columns by vertical, perpendicular and horizontal residuals."""

    title = N_("Three best lines through the same points")

    dataset = dataset_menu({"example": N_("Example 3.6"), "penguins": N_("Penguins")})
    points = Points(EXAMPLE_3_6, limit=20)
    measure = Choice(N_("Residuals"), MEASURES, "perpendicular", when=lambda d: not d.predicting)

    scenes = (
        Scene(
            "predict",
            N_("This line makes the vertical residuals least. Is PCA's line steeper or flatter?"),
            dataset="example",
            measure="vertical",
            predicting=True,
        ),
        Scene(
            "measures",
            N_("Switch between the three kinds of residual. Each line wins by its own measure."),
            dataset="example",
        ),
        Scene(
            "weak",
            N_("The weaker the correlation, the wider the two regression lines open."),
            dataset="example",
            points=[(0.5, 5), (2, 3), (3, 7), (4, 3.5), (5.5, 6.5)],
        ),
        Scene(
            "collinear",
            N_("On points in a row, all three agree. Drag one off the line to part them."),
            dataset="example",
            points=[(1, 3.6), (2, 4.3), (3, 5), (4, 5.7), (5, 6.4)],
        ),
        Scene(
            "penguins",
            N_("Flippers vary much more than bills, so PCA stays close to the line of x on y."),
            dataset="penguins",
            measure="horizontal",
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    @derived("dataset", "points")
    def fit(self) -> tuple[Table, Vector, Matrix, Lines]:
        """The table, its mean, its centered rows and the best lines."""
        table = two_columns(self.dataset, self.data, self.points)
        mean, Xc, norms = centered_columns(table.values)
        return table, mean, Xc, best_lines(Xc.T @ Xc / len(Xc))

    @derived("dataset", "points")
    def errors(self) -> dict[tuple[str, str], float]:
        """The mean squared residual of each line by each measure."""
        table, mean, Xc, lines = self.fit()
        errors, noise = {}, 1e-20 * np.mean(Xc**2)
        for line, w in lines.items():
            for measure in MEASURES:
                steps = residuals(Xc, w, measure)
                error = math.inf if steps is None else float(np.sum(steps**2)) / len(Xc)
                errors[line, measure] = error if error > noise else 0.0
        return errors

    def draw(self) -> Frame:
        table, mean, Xc, lines = self.fit()
        measure = "vertical" if self.predicting else self.measure
        visible = {key: w for key, w in lines.items() if key == measure or not self.predicting}
        panels = [self.scatter(visible, measure), self.scoreboard(visible, measure)]
        return Frame(panels, self.sentence(lines), hero=True)

    def sentence(self, lines: Lines) -> str:
        if not lines.keys() >= {"vertical", "horizontal"}:
            return _("A feature is constant, so it cannot be used to predict the other.")
        if "perpendicular" not in lines:
            return _("The cloud is round: PCA has no best line, and regression finds no trend.")
        sentence = _(
            "The slope is {vertical} by vertical residuals, {perpendicular} by perpendicular "
            "ones (PCA) and {horizontal} by horizontal ones."
        )
        return fill(sentence, **{key: tint(slope(w), LINES[key][1]) for key, w in lines.items()})

    def scatter(self, lines: Lines, measure: str) -> Panel:
        """The points and the lines, with the residuals of the line that is best by the measure."""
        table, mean, Xc, every_line = self.fit()
        panel = Panel(_("The points, the fitted lines and the residuals of one of them"), 280)
        few, shown = self.dataset == "example", Xc[drawn_rows(len(Xc))]
        x, y = ((0, 7), (2, 8)) if few else map(span, table.values.T)
        axes = panel.axes(x, y, (34, 2, 314, 262), equal=True)
        first, second = table.columns
        name_axes(axes, ("x", "y") if few else (f"x: {first}", f"y: {second}"))

        points = mean + shown
        steps = residuals(shown, lines[measure], measure) if measure in lines else None
        if steps is not None:
            width, opacity = (3, 1) if few else (0.7, 0.45)
            axes.segments(points, points - steps, "lost", width=width, opacity=opacity)
        axes.dots(points, "point", 1.9)
        if few:
            drag_points(self, axes)
        for key, w in lines.items():
            name, color, dash = LINES[key]
            axes.through(mean, w, color, width=3 if key == measure else 1.5, dash=dash)
        name_lines(axes, mean, lines)
        return panel

    def scoreboard(self, lines: Lines, measure: str) -> Panel:
        """Each line's mean squared residual by the chosen measure, as a bar."""
        panel = Panel(_("The mean squared residual of each line"), 132)
        headings = {
            "vertical": _("Mean squared vertical residual"),
            "perpendicular": _("Mean squared perpendicular residual"),
            "horizontal": _("Mean squared horizontal residual"),
        }
        panel.text((4, 14), headings[measure], "muted", "start")
        errors = {line: self.errors()[line, measure] for line in lines}
        longest = max((error for error in errors.values() if error < math.inf), default=0) or 1
        for row, (line, (name, color, dash)) in enumerate(LINES.items()):
            y = 42 + 32 * row
            panel.line([(4, y), (24, y)], color, width=2.5, dash=dash)
            panel.text((29, y), _(name), color, "start", bold=True)
            if line not in lines:
                panel.text((110, y), "?" if self.predicting else "—", "muted", "start")
                continue
            end = 110 + 150 * min(errors[line] / longest, 1)
            panel.bars(110, end, y - 9, y + 9, "lost", opacity=1 if line == measure else 0.4)
            panel.text((end + 5, y), number(errors[line]), anchor="start", bold=line == measure)
        return panel


def name_lines(axes: Axes, mean: Vector, lines: Lines) -> None:
    """Name PCA's line near its lower end, and the regressions near their upper ones."""
    ends = {key: line_ends(axes, mean, w if w @ (1e-3, 1) > 0 else -w) for key, w in lines.items()}
    labels = []
    for key, (lower, upper) in ends.items():
        name, color, dash = LINES[key]
        end = lower if key == "perpendicular" else upper
        labels.append(Label(mean + 0.85 * (end - mean), _(name), color, bold=True))
    write_labels(axes, labels, list(ends.values()))
