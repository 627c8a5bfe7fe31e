"""Section 3.6: step through alternating least squares, with some ratings held out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dimredlib import datasets
from dimredlib.demos.sources import as_table, drawn_rows
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Action,
    Choice,
    Demo,
    Frame,
    Panel,
    Play,
    Scene,
    Slider,
    derived,
    fill,
    fixed,
    span,
    tint,
)
from dimredlib.methods.als import Factorization, als_steps
from dimredlib.methods.inputs import Matrix, Vector
from dimredlib.methods.pca import pca
from dimredlib.table import Table

LAST = 40  # half-steps
NOISE = 0.25
FEWEST, MOST = 20, 50_000  # ratings, and cells, of a caller's matrix
TICKS = (1, 10, 20, 30, 40)


@dataclass(frozen=True)
class Run:
    """A whole run, so that stepping through it fits nothing again."""

    shown: Matrix  # NaN where hidden
    scored: NDArray[np.bool_]  # the hidden ratings that can be predicted
    states: list[Factorization]
    seen_errors: Vector  # root mean squares, one for each half-step
    hidden_errors: Vector


def root_mean_square(errors: Vector) -> float:
    return float(np.sqrt(errors @ errors / max(len(errors), 1)))


class AlsSteps(Demo):
    """Step ALS: the objective never rises, but the error on hidden ratings may (Remark 3.17)."""

    title = N_("ALS, one half-step at a time")

    step = Slider(N_("Half-steps"), 16, 1, LAST)

    @Action(N_("Step"), when=lambda self: self.step < LAST)
    def forward(self) -> None:
        self.step = min(self.step + 1, LAST)

    @Play(N_("Play"), interval=250)
    def play(self, first: bool) -> bool:
        self.step = 1 if first and self.step == LAST else min(self.step + 1, LAST)
        return bool(self.step < LAST)

    k = Choice(N_("Rank k"), {k: k for k in ("1", "2", "3", "5", "10")}, "3")
    ridge = Choice(N_("Penalty λ"), {ridge: ridge for ridge in ("0", "0.1", "1", "10")}, "1")
    share = Choice(N_("Share hidden"), {share: share + "%" for share in ("30", "50", "80")}, "50")
    hiding = Choice(
        N_("Which are hidden"),
        {"random": N_("Random ones"), "disliked": N_("Low ratings"), "new": N_("New users")},
    )

    scenes = (
        Scene(
            "predict",
            N_("The objective keeps falling here. Does the error on the hidden ratings fall too?"),
            k="10",
            ridge="0",
            step=LAST,
            predicting=True,
        ),
        Scene(
            "penalty",
            N_("At rank 10, λ = 1 fits less closely than λ = 0 but predicts better. Try λ = 10."),
            k="10",
            step=LAST,
        ),
        Scene(
            "steps",
            N_("Press Step: P moves, then Q, and the pattern emerges from a random start."),
            step=1,
        ),
        Scene(
            "biased",
            N_("If people rate mostly what they like, the predictions for the rest are too high."),
            hiding="disliked",
            step=LAST,
        ),
        Scene(
            "cold",
            N_("New users have rated nothing. Can any rank or penalty fill their rows?"),
            hiding="new",
            step=LAST,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, missing=True)
        if table.values.size > MOST or np.isfinite(table.values).sum() < FEWEST:
            sentence = _("This demo needs at least {fewest} ratings, in at most {most:,} cells.")
            raise ValueError(sentence.format(fewest=FEWEST, most=MOST))
        return table

    @derived()
    def ratings(self) -> Matrix:
        """The caller's ratings, or noisy synthetic ones with similar rows and columns adjacent."""
        if self.data is not None:
            return np.asarray(self.data)
        true = datasets.true_ratings().values
        fit = pca(true, 1)
        ordered = true[np.argsort(fit.transform(true)[:, 0])][:, np.argsort(fit.components[0])]
        return ordered + NOISE * np.random.default_rng(0).standard_normal(true.shape)

    def hide(self, R: Matrix) -> Matrix:
        """R with NaN in place of the chosen share of its ratings: those that draw a low lot."""
        lots = np.random.default_rng(1).random(R.shape)
        if self.hiding == "disliked":
            lots += (R - np.nanmean(R)) / (1.4 * np.nanstd(R) or 1)
        elif self.hiding == "new":
            lots[len(R) // 2 : len(R) // 2 + max(len(R) // 10, 1)] -= 1
        cells = np.flatnonzero(np.isfinite(R))
        order = cells[np.argsort(lots.flat[cells], kind="stable")]
        shown = R.copy()
        shown.flat[order[: len(order) * int(self.share) // 100]] = np.nan
        return shown

    @derived("k", "ridge", "share", "hiding")
    def run(self) -> Run:
        R = self.ratings()
        shown = self.hide(R)
        start = np.random.default_rng(2).random((R.shape[1], int(self.k)))
        states: list[Factorization] = []
        for state in als_steps(shown, int(self.k), float(self.ridge), start, LAST // 2):
            self.progress(len(states) / LAST, _("Fitting the factors…"))
            states.append(state)
        errors = [state.predict() - R for state in states]
        seen, scored = np.isfinite(shown), np.isnan(shown) & np.isfinite(errors[0])
        curves = (np.array([root_mean_square(e[part]) for e in errors]) for part in (seen, scored))
        return Run(shown, scored, states, *curves)

    def draw(self) -> Frame:
        run = self.run()
        predicted = run.states[self.step - 1].predict()
        pictures = Panel(_("The ratings shown, the predictions, and how these match the rest"), 190)
        self.heat_maps(pictures, run, predicted)
        self.scatter(pictures, run, predicted)
        curves = [self.objective(run), self.errors(run)]
        return Frame([pictures, curves], self.sentence(run, predicted), hero=True)

    def sentence(self, run: Run, predicted: Matrix) -> str:
        state, errors = run.states[self.step - 1], run.hidden_errors[: self.step]
        if not run.scored.any():
            return _("Each hidden rating belongs to a new user or item, so none can be predicted.")
        bias = float(np.mean((predicted - self.ratings())[run.scored]))
        if self.hiding == "new" and state.cold_users.any():
            verdict = _("Users with no rating, and so no prediction: {cold}.")
        elif self.hiding == "disliked" and bias > 0:
            verdict = _("The hidden ratings are overestimated by {bias} on average.")
        elif errors[-1] > 1.05 * errors.min() + 0.005:
            verdict = _("The latter has risen: it was {least} at half-step {best}.")
        else:
            verdict = ""
        sentence = _(
            "Half-step {step} moved {factor}. The objective is {objective}, and the error is "
            "{seen} on the ratings shown and {hidden} on those hidden. {verdict}"
        )
        return fill(
            sentence.replace("{verdict}", verdict).strip(),
            step=self.step,
            factor=state.step,
            objective=fixed(state.objective, 1),
            seen=tint(fixed(run.seen_errors[self.step - 1]), "kept"),
            hidden=tint(fixed(errors[-1]), "lost"),
            cold=int(state.cold_users.sum()),
            bias=fixed(bias),
            least=fixed(errors.min()),
            best=int(errors.argmin()) + 1,
        )

    @derived()
    def limits(self) -> tuple[float, float]:
        R = self.ratings()
        return span(R[np.isfinite(R)], margin=0.03)

    def heat_maps(self, panel: Panel, run: Run, predicted: Matrix) -> None:
        """A row for each user. Brighter is a higher rating, and black is none."""
        low, high = self.limits()
        cells = np.ix_(drawn_rows(len(predicted), 60), drawn_rows(predicted.shape[1], 40))
        for left, name, values in ((0, _("Shown"), run.shown), (88, "PQᵀ", predicted)):
            brightness = np.clip((values[cells] - low) / (high - low) * 1.4 - 0.1, 0.15, 1)
            panel.image(np.nan_to_num(brightness), (left, 22), (left + 84, 148), color="kept")
            panel.text((left + 42, 11), name, bold=True)
        panel.text((86, 160), _("users × items"), "muted")
        panel.text((86, 175), _("bright: high, black: none"), "muted")

    def scatter(self, panel: Panel, run: Run, predicted: Matrix) -> None:
        """Hidden ratings against their predictions; the diagonal is a perfect prediction."""
        limits = self.limits()
        ticks = (2, 3, 4) if self.data is None else ()
        area = 194, 22, 319, 148
        axes = panel.axes(limits, limits, area, _("actual"), xticks=ticks, yticks=ticks)
        panel.text((256, 11), _("Hidden ratings"), "lost", bold=True)
        panel.text((198, 30), _("predicted"), "muted", "start")
        axes.line([(limits[0],) * 2, (limits[1],) * 2], "best", dash="4 3")
        if not self.predicting:
            pairs = np.column_stack([self.ratings()[run.scored], predicted[run.scored]])
            axes.dots(
                np.clip(pairs[drawn_rows(len(pairs), 300)], *limits), "lost", 1.5, opacity=0.6
            )

    def objective(self, run: Run) -> Panel:
        panel = Panel(_("The objective after each half-step"), 112)
        values = np.array([state.objective for state in run.states])
        top = max(1.1 * values[0], 1)
        axes = panel.axes((0, LAST + 1), (0, top), ylabel=_("Objective"), xticks=TICKS)
        for first, name, color, x in ((1, "P", "ink", 130), (2, "Q", "point", 225)):
            steps = np.arange(first, self.step + 1, 2)
            axes.bars(steps - 0.42, steps + 0.42, 0, values[steps - 1], color)
            words = _("{factor} moved").format(factor=name)
            panel.legend([(words, color, "square")], x=x)
        return panel

    def errors(self, run: Run) -> Panel:
        panel = Panel(_("The errors on shown and hidden ratings after each half-step"), 134)
        top = 1.1 * max(run.seen_errors.max(), run.hidden_errors.max(), 0.01)
        label, steps = _("RMS error"), np.arange(1, self.step + 1)
        axes = panel.axes((0, LAST + 1), (0, top), None, _("Half-steps"), label, TICKS)
        curves = [(run.seen_errors, _("shown"), "kept", "")]
        if run.scored.any() and not self.predicting:
            curves.append((run.hidden_errors, _("hidden"), "lost", "5 2"))
        for place, (errors, name, color, dash) in enumerate(curves):
            points = np.column_stack([steps, errors[: self.step]])
            axes.line(points, color, width=2, dash=dash)
            axes.dots(points[-1], color, 3.5)
            panel.legend([(name, color, "dash" if dash else "line")], x=130 + 95 * place)
        return panel
