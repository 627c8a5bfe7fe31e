"""Appendix B: as d grows, random points of a cube become equally far from each other."""

import math
from dataclasses import dataclass

import numpy as np

from dimredlib.demos.high_dimensions import ROUND_DIMENSIONS
from dimredlib.demos.sliders import drag_slider
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Demo,
    Frame,
    Html,
    Panel,
    Play,
    Scene,
    Slider,
    derived,
    fill,
    fixed,
    number,
    percent,
    tint,
)
from dimredlib.methods.cube import distance_deviation, mean_distance
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.nested_maps import growing_distances

POINTS = 100
MOST_SAMPLED, MOST_D = 10_000, 1_000_000  # beyond the first, only the formulas are shown
SAMPLED = (*ROUND_DIMENSIONS[:9], *ROUND_DIMENSIONS[9::2], MOST_SAMPLED)
STOPS = (*SAMPLED, 20_000, 50_000, 100_000, 200_000, 500_000, MOST_D)
EDGES = np.linspace(0, 1, 101)


def coordinates(d: int) -> Matrix:
    """The first d coordinates of the same uniform points, whatever d is."""
    return np.random.default_rng(1).random((d, POINTS)).T


@dataclass(frozen=True)
class Survey:
    """The distances at one d."""

    neighbors: Vector  # from the first point to each other one
    counts: Vector  # of all pairs, by their share of the cube's diagonal
    contrast: float  # the first point's nearest neighbor over its farthest

    @classmethod
    def of(cls, squares: Vector, d: int) -> "Survey":
        distances = np.sqrt(squares)
        neighbors = distances[: POINTS - 1].copy()
        counts = np.histogram(distances / math.sqrt(d), len(EDGES) - 1, (0, 1))[0]
        return cls(neighbors, counts / counts.max(), float(neighbors.min() / neighbors.max()))


class CurseOfDimensionality(Demo):
    """Scatter 100 points in the cube [0, 1]^d, and watch their distances draw together."""

    title = N_("How near is the nearest neighbor?")

    d = Slider(N_("Dimension d"), 100, 1, MOST_D, stops=STOPS)

    scenes = (
        Scene(
            "predict",
            N_(
                "100 points lie at random in a cube of 1,000 dimensions. Is a point's nearest "
                "neighbor at 1%, 10%, 50% or 90% of the distance to its farthest?"
            ),
            d=1000,
            predicting=True,
        ),
        Scene("square", N_("In a square, some neighbors are near and some far. Press Play."), d=2),
        Scene(
            "cube",
            N_("In a cube the mean distance is 0.66, a little less than √(3/6) = 0.71."),
            d=3,
        ),
        Scene(
            "shell",
            N_("All the others now sit in one thin shell. Move d: does the ± 0.24 change?"),
            d=MOST_SAMPLED,
        ),
        Scene(
            "million",
            N_("In a million dimensions, nearly every distance is between 407 and 409."),
            d=MOST_D,
        ),
    )

    @Play(N_("Play"), interval=120)
    def play(self, first: bool) -> bool:
        restart = first and self.d >= MOST_SAMPLED
        self.d = next((d for d in SAMPLED if restart or d > self.d), MOST_SAMPLED)
        return bool(self.d < MOST_SAMPLED)

    @derived()
    def surveys(self) -> dict[int, Survey]:
        squares = growing_distances(coordinates(MOST_SAMPLED), SAMPLED)
        return {d: Survey.of(at_d, d) for d, at_d in zip(SAMPLED, squares, strict=True)}

    @derived("d")
    def survey(self) -> Survey | None:
        if self.d in SAMPLED or self.d > MOST_SAMPLED:
            return self.surveys().get(self.d)
        return Survey.of(next(growing_distances(coordinates(self.d), [self.d])), self.d)

    def draw(self) -> Frame:
        linked = [self.histogram(), self.trend()]
        return Frame([self.neighborhood(), linked], self.sentence(), hero=True)

    def sentence(self) -> Html:
        if survey := self.survey():
            sentence = _(
                "At d = {d}, distances are {mean} ± {deviation} (mean ± standard deviation). "
                "This point's nearest neighbor is {contrast} as far away as its farthest."
            )
        else:
            sentence = _(
                "At d = {d}, distances are {mean} ± {deviation} (mean ± standard deviation). "
                "This is by formula: the sample stops at d = 10,000."
            )
        return fill(
            sentence,
            d=number(self.d),
            mean=tint(fixed(mean_distance(self.d)), "best"),
            deviation=fixed(distance_deviation(self.d)),
            contrast=tint(percent(survey.contrast if survey else 1, 0), "kept"),
        )

    def neighborhood(self) -> Panel:
        """The other points around the first, each at its true distance."""
        panel = Panel(_("The other points, at their true distances from one of them"), 210)
        middle, radius = np.array([160.0, 113.0]), 90
        panel.text((160, 8), _("Seen from one point, to the scale of its farthest"), "muted")
        panel.dots(middle, "point", radius, hollow=True, width=1, dash="3 3")
        survey = self.survey()
        if self.predicting:
            panel.text(middle + (0, -40), "?", "muted", size=32, bold=True)
        elif survey is None:
            panel.dots(middle, "point", radius, hollow=True, width=3)
            panel.text(middle + (0, -30), _("A shell too thin to see"), "muted")
        else:
            # Each point keeps its bearing in the first two coordinates, so d = 2 is a true map.
            plane = coordinates(2)
            offsets = (plane[1:] - plane[0]) * (1, -(self.d > 1))
            lengths = radius * survey.neighbors / survey.neighbors.max()
            spots = middle + offsets * (lengths / np.hypot(*offsets.T))[:, np.newaxis]
            near, far = spots[lengths.argmin()], spots[lengths.argmax()]
            panel.dots(middle, "kept", round(float(lengths.min()), 1), opacity=0.15)
            panel.segments(middle, far, "lost", width=1.5, dash="4 3")
            panel.segments(middle, near, "kept", width=1.5)
            panel.dots(spots, "point", 2.5)
            panel.dots(far, "lost", 4, "square")
            panel.dots(near, "kept", 4.5)
            for x, words, distance, color, shape in (
                (34, _("nearest"), survey.neighbors.min(), "kept", "circle"),
                (286, _("farthest"), survey.neighbors.max(), "lost", "square"),
            ):
                panel.dots((x, 168), color, 4, shape)
                panel.text((x, 183), words, color)
                panel.text((x, 199), fixed(distance), color, size=14, bold=True)
        panel.dots(middle, "ink", 4, "star")
        return panel

    def histogram(self) -> Panel:
        """All the distances as shares of the diagonal √d, so that the axis holds still."""
        panel = Panel(_("Distances of all 4,950 pairs"), 114)
        diagonal = math.sqrt(self.d)
        ticks = {0: "0", 0.5: number(diagonal / 2), 1: f"√d = {number(diagonal)}"}
        axes = panel.axes((0, 1), (0, 1.05), (36, 22, 290, 96), xticks=ticks, yticks=())
        survey, mean = self.survey(), mean_distance(self.d)
        panel.text(
            (36, 11), panel.label if survey else _("Distances, by formula"), "muted", "start"
        )
        if self.predicting:
            return panel
        if survey:
            filled = np.flatnonzero(survey.counts)
            axes.bars(EDGES[filled], EDGES[filled + 1], 0, survey.counts[filled], "point")
        axes.vline(mean / diagonal, "best", width=1.5)
        words = _("mean {mean}").format(mean=fixed(mean))
        axes.text((1, 0.88), words, "best", "end", dx=-3, bold=True)
        return panel

    def trend(self) -> Panel:
        """The nearest neighbor's distance over the farthest's, against d."""
        panel = Panel(_("Nearest ÷ farthest"), 116)
        axes = panel.axes(
            (1, MOST_D),
            (0, 1),
            (36, 24, 290, 98),
            xticks={1: "d = 1", 100: "100", 1e4: "10⁴", 1e6: "10⁶"},
            yticks={0: "0", 0.5: "50%", 1: "100%"},
            xlog=True,
        )
        panel.text((36, 12), panel.label, "muted", "start")
        survey, height = self.survey(), 0.0
        if not self.predicting:
            curve = [(d, at_d.contrast) for d, at_d in self.surveys().items()]
            axes.line(curve, "kept", width=2)
            axes.bars(MOST_SAMPLED, MOST_D, 0, 1, "point", opacity=0.15)
            axes.text((1e5, 0.5), _("no sample"), "muted")
            height = survey.contrast if survey else 1
        drag_slider(self, axes, "d", (self.d, height))
        return panel
