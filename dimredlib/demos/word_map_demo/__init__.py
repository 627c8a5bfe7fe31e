"""Appendix E: word vectors, drawn by their first two scores."""

from functools import partial
from typing import Any

import numpy as np

from dimredlib.dataset_names import WORD_GROUPS
from dimredlib.demos.labels import Label, draw_labels
from dimredlib.demos.sources import as_table
from dimredlib.demos.word_map_demo.chart import (
    HEIGHT,
    Chart,
    Words,
    bundled_words,
    chart_of,
    map_axes,
)
from dimredlib.i18n import N_, _, language
from dimredlib.live import (
    Choice,
    Demo,
    Frame,
    Panel,
    Scene,
    Toggle,
    derived,
    fill,
    group,
    percent,
    tint,
)
from dimredlib.methods.inputs import Matrix
from dimredlib.table import Table

GROUPS = ("animals", "food", "countries", "feelings", "vehicles", "mathematics")
MOST_ROWS = 200


def languages(demo: Demo) -> dict[str, str]:
    """The page's own language comes first."""
    names = {"en": _("English"), "ja": _("Japanese"), "both": _("Both")}
    return {language(): names[language()]} | names


def bundled(demo: Demo) -> bool:
    return demo.data is None


def word_menu(demo: Any) -> dict[str, str]:
    words = demo.words()
    return dict(zip(map(str, words.rows), words.names, strict=True)) or {"0": "–"}


class WordMap(Demo):
    """Map word vectors, or your own named rows, by two scores; see what the map keeps and loses."""

    title = N_("A map of words")

    animals = Toggle(WORD_GROUPS[0], True, when=bundled)
    food = Toggle(WORD_GROUPS[1], True, when=bundled)
    countries = Toggle(WORD_GROUPS[2], True, when=bundled)
    feelings = Toggle(WORD_GROUPS[3], False, when=bundled)
    vehicles = Toggle(WORD_GROUPS[4], False, when=bundled)
    mathematics = Toggle(WORD_GROUPS[5], False, when=bundled)
    tongue = Choice(N_("Language"), languages, when=bundled)
    word = Choice(N_("Word"), word_menu)

    scenes = (
        Scene(
            "predict",
            N_("Keep 2 of 384 dimensions. Will the groups stay apart? How much variance is kept?"),
            predicting=True,
        ),
        Scene(
            "translations",
            N_("Most words land beside their translations, although they share no letters."),
            food=False,
            countries=False,
            tongue="both",
        ),
        Scene(
            "neighbors",
            N_("Tap a word. Its true nearest neighbors are often not the nearest on the map."),
            word="52",
            tongue="en",
        ),
        Scene(
            "crowded",
            N_("With six groups, two dimensions are too few, and some groups overlap."),
            feelings=True,
            vehicles=True,
            mathematics=True,
        ),
    )

    def accept(self, data: Any) -> Table:
        table = as_table(data, least=(3, 2))
        if len(table.values) > MOST_ROWS:
            sentence = _("This demo labels at most {most} rows, but the data have {n}.")
            raise ValueError(sentence.format(most=MOST_ROWS, n=len(table.values)))
        if not np.ptp(table.values, axis=0).any():
            raise ValueError(_("All the points lie on one spot, so there is no variance to keep."))
        return table

    @derived(*GROUPS, "tongue")
    def words(self) -> Words:
        if self.data is not None:
            rows = np.arange(len(self.data.values))
            return Words(rows, list(self.data.labels), self.data.values, 0 * rows, rows)
        return bundled_words(tuple(getattr(self, name) for name in GROUPS), self.tongue)

    def chart(self) -> Chart:
        return chart_of(self.words())

    def draw(self) -> Frame:
        words = self.words()
        panel = Panel(_("Each word at its first two scores"), HEIGHT)
        below = Panel(_("The variance kept, and the chosen word’s neighbors"), 100)
        if not words.names:
            panel.note(_("Choose at least one group of words."))
            return Frame([panel, below], _("Choose at least one group of words."))
        chart, chosen = self.chart(), words.rows.tolist().index(int(self.word))
        if self.predicting:
            list_groups(panel, words)
        else:
            self.draw_map(panel, words, chart, chosen)
            draw_shares(below, chart)
            list_neighbors(below, words, chart, chosen)
        return Frame([panel, below], self.sentence(words, chart))

    def sentence(self, words: Words, chart: Chart) -> str:
        if np.ptp(words.groups):
            sentence = _(
                "Two of {d} dimensions keep {share} of the variance. On the map, {count} of {n} "
                "words have their nearest neighbor in their own group."
            )
        else:
            sentence = _("Two of {d} dimensions keep {share} of the variance.")
        n, d = words.vectors.shape
        share = tint(percent(chart.shares.sum()), "kept")
        return fill(sentence, d=d, share=share, count=chart.at_home, n=n)

    def draw_map(self, panel: Panel, words: Words, chart: Chart, chosen: int) -> None:
        axes, scores = map_axes(panel, chart.scores), chart.scores
        axes.hline(0, "grid", width=1)
        axes.vline(0, "grid", width=1)
        axes.segments(
            scores[chosen], scores[words.nearest(words.vectors, chosen)], "ink", width=1.2
        )
        if self.tongue == "both" and bundled(self):
            axes.segments(scores[::2], scores[1::2], "point", width=2)
        dots = axes.place(scores)
        colors = [group(index)[0] for index in words.groups.tolist()]
        draw_labels(axes, list(map(Label, scores, chart.labels, colors)), chart.boxes)
        for index in sorted(set(words.groups.tolist())):
            color, shape = group(index)
            panel.dots(dots[words.groups == index], color, 3, shape)
        panel.dots(dots[chosen], "ink", 6.5, hollow=True)
        panel.on_tap(partial(self.pick, dots))

    def pick(self, dots: Matrix, x: float, y: float) -> None:
        """Choose the word whose label was tapped, or else the nearest dot."""
        boxes = enumerate(self.chart().boxes)
        hits = [i for i, box in boxes if box and box[0] <= x <= box[2] and box[1] <= y <= box[3]]
        index = hits[0] if hits else np.argmin(np.hypot(*(dots - (x, y)).T))
        self.set("word", str(self.words().rows[index]))


def list_groups(panel: Panel, words: Words) -> None:
    """A few words of each group, in place of the map."""
    present = sorted(set(words.groups.tolist()))
    for row, index in enumerate(present):
        names = [words.names[i] for i in np.flatnonzero(words.groups == index)[:6]]
        y = HEIGHT / 2 + 50 * (row - (len(present) - 1) / 2)
        panel.note(", ".join([*names, "…"]), y, group(index)[0])


def draw_shares(panel: Panel, chart: Chart) -> None:
    """The total variance as a bar: PC1, PC2 and the rest."""
    first, both = 2 + 316 * np.cumsum(chart.shares)
    panel.bars(2, both, 20, 32, "kept")
    panel.bars(both, 318, 20, 32, "lost", opacity=0.35)
    panel.segments((first, 20), (first, 32), "paper", width=1)
    across, up = map(percent, chart.shares)
    kept = _("PC1 (→) {across}, PC2 (↑) {up}").format(across=across, up=up)
    panel.text((2, 10), kept, "kept", "start")
    lost = _("lost {share}").format(share=percent(1 - chart.shares.sum()))
    panel.text((318, 10), lost, "lost", "end")


def list_neighbors(panel: Panel, words: Words, chart: Chart, chosen: int) -> None:
    """The chosen word's neighbors, before and after projecting."""
    heading = _("Nearest to {word}").format(word=chart.labels[chosen])
    panel.text((2, 51), heading, anchor="start", bold=True)
    for y, sentence, points, color in (
        (70, _("In {d}-D: {words}"), words.vectors, "ink"),
        (88, _("On the map: {words}"), chart.scores, "muted"),
    ):
        names = ", ".join(chart.labels[i] for i in words.nearest(points, chosen))
        panel.text((2, y), sentence.format(d=points.shape[1], words=names), color, "start")
