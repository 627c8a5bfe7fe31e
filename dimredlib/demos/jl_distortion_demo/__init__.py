"""Section 3.8: project points at random, and watch every distance survive (Theorem 3.21)."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from dimredlib.demos.high_dimensions import distinct_points, near_the_origin
from dimredlib.demos.jl_distortion_demo import panels, trials
from dimredlib.demos.jl_distortion_demo.panels import Reading
from dimredlib.demos.jl_distortion_demo.trials import LEAST_K, MOST_K, STOPS, Ratios, Trial
from dimredlib.demos.sources import dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Frame,
    Html,
    Number,
    Play,
    Scene,
    Slider,
    Toggle,
    derived,
    fill,
    fixed,
    number,
    tint,
)
from dimredlib.methods.inputs import generator
from dimredlib.methods.random_projection import jl_dimension
from dimredlib.table import Table

SEEDS = 1_000_000


def sizes(label: str, values: tuple[int, ...], default: int) -> Choice:
    """A menu of sizes for the book's own points."""
    menu = {str(value): number(value) for value in values}
    return Choice(label, lambda demo: menu, str(default), when=lambda demo: demo.dataset != "own")


class JlDistortion(Demo):
    """Project points with a Gaussian map, and see what becomes of each distance (Theorem 3.21).

    Of your own data it takes up to 200 different rows, evenly spaced.
    """

    title = N_("Does a random map keep every distance?")

    k = Slider(N_("Dimension k"), 55, LEAST_K, MOST_K, stops=STOPS)
    eps = Slider(N_("Tolerance ε"), 0.5, 0.05, 0.9, step=0.01, show=fixed)

    @Play(N_("Play"), interval=90)
    def play(self, first: bool) -> bool:
        restart = first and self.k == MOST_K
        self.k = next((k for k in STOPS if restart or k > self.k), MOST_K)
        return bool(self.k < MOST_K)

    @Action(N_("New map"))
    def redraw(self) -> None:
        self.seed = (self.seed + 1) % SEEDS

    @Action(
        N_("Theorem's k"),
        when=lambda self: not (self.predicting or self.many_maps) and self.promised() <= MOST_K,
    )
    def theorem(self) -> None:
        self.k = self.promised()

    dataset = dataset_menu(
        {
            "gaussian": N_("Gaussian points"),
            "patches": N_("Photo patches"),
            "basis": N_("Basis vectors"),
        }
    )
    n = sizes(N_("Points n"), (10, 50, 200), 200)
    d = sizes(N_("Dimension d"), (256, 1024, 10_000), 1024)
    many_maps = Toggle(N_("One pair, many maps"))
    seed = Number(2, 0, SEEDS)

    scenes = (
        Scene(
            "predict",
            N_(
                "A random map takes 200 points from 1,024 dimensions to k. Set k to your guess: "
                "how small can it be, with all 19,900 squared distances still within ±50%?"
            ),
            dataset="gaussian",
            k=600,
            predicting=True,
        ),
        Scene(
            "tighten",
            N_("Press Play. The ratios close in on 1 until no pair is left outside the band."),
            dataset="gaussian",
            k=10,
        ),
        Scene(
            "theorem",
            N_(
                "At the theorem's k the proof allows failure 97% of the time; exact tails allow "
                "under 1%. Press New map: can you make one fail?"
            ),
            dataset="gaussian",
            k=255,
        ),
        Scene(
            "experiment",
            N_(
                "The Experiment, with d = 10,000. Ten times the dimensions, yet the same curve "
                "and much the same funnel: d does not matter."
            ),
            dataset="gaussian",
            d=10_000,
            seed=0,
            k=50,
        ),
        Scene(
            "patches",
            N_(
                "Photo patches differ mostly in one direction, brightness. Draw new maps: their "
                "pairs all shift together, off the curve."
            ),
            dataset="patches",
            d=256,
            k=40,
        ),
        Scene(
            "one-pair",
            N_(
                "Follow one pair of patches through many maps, and the curve fits again. "
                "It describes the chance in the map, not the data."
            ),
            dataset="patches",
            d=256,
            k=40,
            many_maps=True,
        ),
    )

    def accept(self, data: Any) -> Table:
        return distinct_points(data)

    def promised(self) -> int:
        """The theorem's k."""
        return jl_dimension(
            len(self.data.values) if self.dataset == "own" else int(self.n), self.eps
        )

    def run(self, dataset: str, n: int, d: int, many_maps: bool, seed: int) -> Trial:
        if dataset == "own":
            X, rng = near_the_origin(self.data.values), generator(seed)
        else:  # as in the Experiment, one stream gives the points and then map number 0
            stream = np.random.PCG64(0)
            X = trials.sample(dataset, n, d, np.random.Generator(stream))
            rng = np.random.Generator(stream.jumped(seed))
        project = trials.one_pair if many_maps else trials.all_pairs
        return project(X, rng, lambda share: self.progress(share, _("Projecting the points…")))

    @derived()
    def recent_runs(self) -> Callable[..., Trial]:
        """`run` with a short memory, so that going back a scene is immediate."""
        return lru_cache(maxsize=3)(self.run)

    def trial(self) -> Trial:
        return self.recent_runs()(self.dataset, int(self.n), int(self.d), self.many_maps, self.seed)

    @derived("dataset", "n", "d", "many_maps", "seed", "k")
    def ratios(self) -> Ratios:
        return self.trial().ratios(self.k)

    def draw(self) -> Frame:
        ratios = self.ratios()
        offenders = ratios[(ratios < 1 - self.eps) | (ratios > 1 + self.eps)]
        now = Reading(
            self.trial(), self.k, self.eps, ratios, offenders, self.promised(), self.many_maps
        )
        linked = [panels.funnel(self, now), panels.union_bound(self, now)]
        return Frame([panels.histogram(self, now), linked], self.sentence(now), hero=True)

    def sentence(self, now: Reading) -> Html:
        enough, outside = now.trial.suffices_from(self.eps), len(now.offenders)
        if self.many_maps:
            sentence = _(
                "At k = {k}, {outside} of {count} maps put this one pair outside {band}. "
                "Its ratio follows the χ² curve, whatever the data."
            )
        elif now.promised >= now.trial.d:
            sentence = _(
                "At k = {k}, {outside} of {count} pairs are outside {band}. The theorem "
                "asks for k = {promised}, which is no reduction from d = {d}."
            )
        elif enough is None:
            sentence = _(
                "At k = {k}, {outside} of {count} pairs are outside {band}. The theorem "
                "asks for k = {promised}; this map needs more than the slider has."
            )
        else:
            sentence = _(
                "At k = {k}, {outside} of {count} pairs are outside {band}. The theorem "
                "asks for k = {promised}; this map needs {enough}."
            )
        return fill(
            sentence,
            k=number(self.k),
            outside=tint(number(outside), "lost" if outside else "kept"),
            count=number(len(now.ratios)),
            band=f"1\u00a0±\u00a0{number(self.eps)}",
            promised=tint(number(now.promised), "best"),
            enough=tint(number(enough or 0), "rival"),
            d=number(now.trial.d),
        )
