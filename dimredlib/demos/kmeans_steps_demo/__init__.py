"""Section 3.7: Lloyd's algorithm, one half-step at a time."""

from functools import partial
from typing import Any

import numpy as np

from dimredlib.demos.clusters import RULE_NAMES, RULES, told_apart
from dimredlib.demos.kmeans_steps_demo import panels
from dimredlib.demos.kmeans_steps_demo.boards import MOST_CLUSTERS, Board, book_board, own_board
from dimredlib.demos.kmeans_steps_demo.run import Moment, Run
from dimredlib.demos.sources import as_table, dataset_menu
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Axes,
    Choice,
    Demo,
    Frame,
    Number,
    Play,
    Points,
    Scene,
    derived,
    fill,
    group,
    tint,
)
from dimredlib.methods.distances import squared_distances
from dimredlib.methods.inputs import Matrix
from dimredlib.methods.kmeans import Clustering, kmeans
from dimredlib.table import Table

MOST_ADDED, LAST_STEP, SEEDS = 12, 2000, 10**6


class KmeansSteps(Demo):
    """Step through Lloyd's algorithm on two columns; J never rises (Theorem 3.19)."""

    title = N_("k-means, one half-step at a time")

    @Action(N_("Back"), when=lambda self: self.half_step > 0)
    def back(self) -> None:
        self.half_step = max(0, len(self.moment().past) - 2)

    @Action(N_("Step"), when=lambda self: self.moment().coming)
    def step(self) -> None:
        self.predicting = False
        self.half_step = min(len(self.moment().past), LAST_STEP)

    @Play(N_("Play"), interval=700)
    def play(self, first: bool) -> bool:
        if self.moment().coming:
            self.step()
        elif first:
            self.half_step = 0
        return self.moment().coming is not None

    @Action(N_("New start"))
    def new_start(self) -> None:
        self.set("seed", (self.seed + 1) % SEEDS)

    dataset = dataset_menu(
        {
            "blobs": N_("Four blobs"),
            "penguins": N_("Penguins"),
            "example": N_("Example 3.20"),
            "problem": N_("Problem 3.4"),
            "stripes": N_("Two stripes"),
            "rings": N_("Two rings"),
        }
    )
    k = Choice(N_("Clusters k"), lambda self: self.board().menu, "4")
    rule = Choice(N_("Rule for new starts"), RULE_NAMES)
    seed = Number(0, 0, SEEDS)
    added = Points((), count=(0, MOST_ADDED), limit=1000)
    centers = Points((), count=(0, MOST_CLUSTERS), limit=1000)  # k of these overrule the rule
    half_step = Number(3, 0, LAST_STEP)

    scenes = (
        Scene(
            "predict",
            N_("Four blobs and four centers. Will each center end up with a blob of its own?"),
            dataset="blobs",
            seed=98,
            predicting=True,
        ),
        Scene(
            "steps",
            N_("Press Step: the centers move, then the ringed points switch. No rings means stop."),
            dataset="blobs",
        ),
        Scene(
            "example",
            N_("Example 3.20 is stuck at J = 16. Drag a center sideways and step down to J = 1."),
            dataset="example",
            half_step=1,
        ),
        Scene(
            "problem",
            N_("Problem 3.4 starts from 4, 8 and 9. Work out each half-step before you press."),
            dataset="problem",
        ),
        Scene(
            "challenge",
            N_("A challenge: this start ends well. Drag one center so that Play gets stuck."),
            dataset="blobs",
            rule="k-means++",
        ),
        Scene(
            "stripes",
            N_("Here even the best J known cuts across the stripes. Try the two rings as well."),
            dataset="stripes",
            half_step=LAST_STEP,
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_table(data, columns=2)

    def changed(self, name: str) -> None:
        if name == "dataset":
            board = self.board()
            self.k, self.added, self.centers = min(board.k, len(board.menu)), (), board.start
        elif name in ("k", "rule", "seed"):
            self.centers = ()
        if name in ("dataset", "k", "rule", "seed", "added", "centers"):
            self.half_step = 0
        elif name == "predicting" and self.scene == "predict" and not self.predicting:
            self.half_step = LAST_STEP

    @Action(N_("Add a point"), when=lambda self: len(self.added) < MOST_ADDED)
    def add_point(self) -> None:
        """Put a point in the emptiest place, from where the arrow keys can move it."""
        xs, ys = (np.linspace(low, high, 9)[1:-1] for low, high in self.board().ranges)
        places = np.array([(x, y) for x in xs for y in ys])
        room = squared_distances(places, self.points()).min(axis=1)
        self.put_point(len(self.added), *places[np.argmax(room >= 0.999 * room.max())])

    def put_point(self, index: int, x: float, y: float) -> None:
        """Move an added point, or add one more. The run begins again from the present centers."""
        board = self.board()
        if index < MOST_ADDED:
            point = board.stored(np.array([(x, y)]))
            self.centers = board.stored(self.moment().now.centers)
            self.set("added", np.vstack([self.added[:index], point, self.added[index + 1 :]]))

    def put_center(self, j: int, x: float, y: float) -> None:
        """Move one center, and begin again from there."""
        centers = self.moment().now.centers.copy()
        centers[j] = x, y
        self.set("centers", self.board().stored(centers))

    @derived("dataset")
    def board(self) -> Board:
        return own_board(self.data) if self.dataset == "own" else book_board(self.dataset)

    @derived("dataset", "added")
    def points(self) -> Matrix:
        return np.vstack([self.board().X, self.board().placed(self.added)])

    @derived("dataset", "k", "rule", "seed", "added", "centers")
    def run(self) -> Run:
        if len(self.centers) == int(self.k):
            return Run(self.points(), self.board().placed(self.centers))
        return Run(self.points(), RULES[self.rule](self.points(), int(self.k), self.seed))

    def moment(self) -> Moment:
        return self.run().at(self.half_step)

    @derived("dataset", "k", "added")
    def best_of_restarts(self) -> float:
        return kmeans(self.points(), int(self.k), restarts=20).objective

    @derived("dataset")
    def splits(self) -> list[Clustering]:
        return panels.all_splits(self.board().X)

    def draw(self) -> Frame:
        board, moment, best = self.board(), self.moment(), None
        # Restarts are too slow to repeat while a point is dragged, so they wait for a step.
        if not self.predicting and (self.half_step or not len(self.added)):
            best = min(self.best_of_restarts(), moment.now.objective)
        ceiling = max(board.usual, 1.2 * board.total / int(self.k)) or 1.0
        if self.half_step or not len(self.centers):  # never during a drag
            ceiling = max(ceiling, moment.past[0].objective)
        has_ladder = self.dataset == "example" and self.k == "2"
        plane, axes = panels.plane(board, moment, 116 if has_ladder else 232, not self.predicting)
        self.add_handles(axes, moment.now)
        stairs = panels.staircase(moment, best, ceiling, 130 if has_ladder else 168)
        sentence = self.sentence(moment, best)
        if has_ladder and not (self.predicting or len(self.added)):
            return Frame([[plane, stairs], panels.ladder(moment, self.splits(), 154)], sentence)
        return Frame([plane, stairs], sentence, hero=True)

    def add_handles(self, axes: Axes, now: Clustering) -> None:
        board = self.board()
        snap = 0.25 if board.by_hand else None
        axes.on_tap(partial(self.put_point, len(self.added)))
        for i, point in enumerate(board.placed(self.added)):
            color, shape = group(int(now.labels[len(board.X) + i]))
            label, move = _("Point {number}").format(number=i + 1), partial(self.put_point, i)
            axes.handle(f"added-{i}", point, move, label, color, 4.5, shape, snap)
        for j, center in enumerate(now.centers):
            color, shape = group(j)
            label, move = _("Center {number}").format(number=j + 1), partial(self.put_center, j)
            axes.handle(f"center-{j}", center, move, label, color, 6.5, shape, snap, glide=True)

    def sentence(self, moment: Moment, best: float | None) -> str:
        now, before = moment.now, moment.past[-2:][0]
        J, other = told_apart(now.objective, before.objective)
        count = len(moment.switching) or int(np.sum(now.labels != before.labels))
        if now is before:
            sentence = _(
                "Each point joins its nearest center, and the squared spokes add up to J = {J}. "
                "Next, each center moves to its cluster’s mean."
            )
        elif now.step == "assign":
            sentence = _(
                "Assign: {count} of the {n} points switched to a nearer center, and J fell from "
                "{other} to {J}. Next, the centers move."
            )
        elif moment.coming:
            sentence = _(
                "Update: the centers moved to the means, and J fell from {other} to {J}. "
                "Next, {count} of the {n} points (ringed) will switch."
            )
        elif best is not None and now.objective > best * (1 + 1e-8):
            J, least = told_apart(now.objective, best)
            other = tint(least, "best")
            sentence = _(
                "Stuck: no point has a nearer center, so the run stops at J = {J}. "
                "This is only a local solution, since J = {other} is possible."
            )
        else:
            sentence = _(
                "Done: no point has a nearer center, so the run stops at J = {J}, the best known."
            )
        J = tint(J, panels.STEP_COLORS[now.step])
        finding = fill(sentence, J=J, other=other, count=count, n=len(moment.X))
        if np.bincount(now.labels, minlength=len(now.centers)).all():
            return finding
        return fill(_("{finding} A center with no points stays where it is."), finding=finding)
