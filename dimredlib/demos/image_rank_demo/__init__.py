"""Section 3.3: a picture is a matrix, and its dropped singular values are its error."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dimredlib.demos.components import careful_percent
from dimredlib.demos.image_rank_demo import panels
from dimredlib.demos.image_rank_demo.pictures import SIDE, Picture, as_picture, bundled
from dimredlib.i18n import N_, _
from dimredlib.live import (
    Choice,
    Demo,
    File,
    Frame,
    Panel,
    Scene,
    Slider,
    Upload,
    derived,
    fill,
    percent,
    tag,
    tint,
)
from dimredlib.table import Table

RANKS = (*range(1, 11), 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 112)
PICTURES = {
    "photo": N_("Photo"),
    "noise": N_("Noise"),
    "frame": N_("Upright frame"),
    "tilted": N_("Tilted frame"),
}


class ImageRank(Demo):
    """Truncate the SVD of a picture or any matrix, and measure the errors of Theorem 3.10.

    A color array is turned gray, and one with more than 128 entries a side is shrunk.
    """

    title = N_("How many layers does a picture need?")
    uploaded: Picture | None = None

    def menu(self) -> dict[str, str]:
        own = {} if self.data is None else {"own": _("Your data")}
        file = {} if self.uploaded is None else {"file": _("Your picture")}
        return own | {key: _(label) for key, label in PICTURES.items()} | file

    dataset = Choice(N_("Picture"), menu)
    k = Slider(N_("Rank k"), 16, 1, lambda self: len(self.picture().sigma), stops=RANKS)

    scenes = (
        Scene(
            "predict",
            N_("Three layers keep 96% of this photo’s sum of squares. Will you recognize it?"),
            dataset="photo",
            k=3,
            predicting=True,
        ),
        Scene(
            "detail",
            N_("Raise the rank. Broad shapes come first; thin, slanted edges come last."),
            dataset="photo",
            k=8,
        ),
        Scene(
            "storage",
            N_("From rank 64 on, the layers take more room than the pixels themselves."),
            dataset="photo",
            k=64,
        ),
        Scene(
            "noise",
            N_("Noise has no pattern to find: after the first, its singular values fall slowly."),
            dataset="noise",
            k=16,
        ),
        Scene(
            "frame",
            N_("An upright frame has only three different rows, so rank 3 is exact."),
            dataset="frame",
            k=3,
        ),
        Scene(
            "tilted",
            N_("Tilt the frame, and rank 3 fails: a simple picture need not have low rank."),
            dataset="tilted",
            k=3,
        ),
    )

    def accept(self, data: Any) -> Table:
        return as_picture(data)

    def load(self, state: Mapping[str, Any]) -> None:
        if state.get("dataset") == "file" and self.uploaded is None:  # a link carries no file
            state = {**state, "dataset": "photo"}
        super().load(state)

    @Upload(N_("Use your own picture"), accept="image/*", megabytes=50, picture=4 * SIDE)
    def upload(self, file: File) -> None:
        if not file.width or not file.data or len(file.data) % (4 * file.width):
            raise ValueError(_("This browser cannot read that picture. Try a JPEG or PNG file."))
        pixels = np.frombuffer(file.data, np.uint8).reshape(-1, file.width, 4)
        self.uploaded = Picture(as_picture(pixels / 255).values)
        self.set("dataset", "file")

    @derived()
    def own_picture(self) -> Picture:
        return Picture(self.data.values)

    def picture(self) -> Picture:
        if self.dataset == "file" and self.uploaded:
            return self.uploaded
        return self.own_picture() if self.dataset == "own" else bundled(self.dataset)

    @derived("dataset", "uploaded")
    def prepare(self) -> Panel:
        """Measure every rank of the slider in advance, and draw the panel that never changes."""
        picture = self.picture()
        ranks = type(self).k.positions(self)
        for done, k in enumerate(ranks):
            self.progress(done / len(ranks), _("Measuring the error of each rank…"))
            picture.truncation(int(k))
        return panels.layers(picture)

    def choose(self, x: float, y: float) -> None:
        """Move k to the slider's stop that is nearest to a place on the spectrum."""
        self.set("k", min(type(self).k.positions(self), key=lambda k: abs(k + 0.5 - x)))

    def draw(self) -> Frame:
        picture, k = self.picture(), self.k
        pictures = [self.prepare(), panels.truncation(picture, k, self.predicting)]
        numbers = [panels.spectrum(picture, k, self.choose), panels.errors(picture, k)]
        notes = self.data.notes if self.dataset == "own" else ()
        after = [tag("p", note) for note in notes]
        return Frame([pictures, numbers], self.sentence(picture), after=after, hero=True)

    def sentence(self, picture: Picture) -> str:
        if not picture.sigma[0]:
            return _("Every entry is 0, so the rank is 0 and there is nothing to approximate.")
        error = picture.truncation(self.k).frobenius
        lost = (error / float(np.linalg.norm(picture.A))) ** 2
        if error:
            sentence = _(
                "Rank {k} takes {storage} of the storage and keeps {kept} of the sum of squares. "
                "Its Frobenius error, {error}, is just what the dropped singular values predict."
            )
        else:
            sentence = _(
                "Rank {k} takes {storage} of the storage and loses nothing: no nonzero singular "
                "value was dropped."
            )
        return fill(
            sentence,
            k=self.k,
            storage=percent(panels.stored(picture, self.k) / picture.A.size, 0),
            kept=tint(careful_percent(1 - lost, lost), "kept"),
            error=tint(panels.norm_text(error), "lost"),
        )
