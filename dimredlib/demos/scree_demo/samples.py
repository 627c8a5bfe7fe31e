"""Samples beside their reconstructions: as pictures for the digits, as numbers for a table."""

import numpy as np

from dimredlib.demos.components import NOISE, component_name, largest, measurement
from dimredlib.demos.scree_demo.fit import Fit
from dimredlib.i18n import _
from dimredlib.live import Panel, shorten
from dimredlib.methods.centering import center
from dimredlib.methods.inputs import Indices, Matrix
from dimredlib.table import Table

HEIGHT = 200
SIDE, INK, TILES = 8, 16, 10  # a digit's width in pixels, its darkest value, and digits in a row
PIXEL = 320 / (TILES * (SIDE + 1) - 1)
PITCH = (SIDE + 1) * PIXEL
GAIN = 3  # at their true brightness, errors are nearly black on a projector
MOST_FEATURES = 13


def one_of_each_digit(digits: Table, offset: int) -> Indices:
    """The rows of the most typical 0, 1, … 9, or those `offset` places later among their kind."""
    labels, rows = np.array(digits.labels), []
    for digit in "0123456789":
        kind = np.flatnonzero(labels == digit)
        typical = np.argmin(np.linalg.norm(center(digits.values[kind]), axis=1))
        rows.append(kind[(typical + offset) % len(kind)])
    return np.array(rows)


def strip(panel: Panel, top: float, rows: Matrix, color: str | None = None) -> None:
    """Ten 8 × 8 pictures side by side, sent as one."""
    tiles = np.zeros((SIDE, TILES, SIDE + 1))
    tiles[:, :, :SIDE] = rows.reshape(TILES, SIDE, SIDE).transpose(1, 0, 2)
    bottom = top + SIDE * PIXEL
    panel.image(tiles.reshape(SIDE, -1)[:, :-1], (0, top), (320, bottom), color=color)


def digits_panel(fit: Fit, X: Matrix, rebuilt: Matrix, k: int) -> Panel:
    """Original = kept + lost, and the ten directions nearest the cut."""
    panel = Panel(_("Ten digits, their reconstructions, the errors and the components"), HEIGHT)
    first = min(max(k - 8, 0), fit.count - TILES)
    shown = np.arange(first, first + TILES)
    directions = fit.model.components[shown] * (fit.model.spectrum[shown, None] > NOISE)
    peaks = np.abs(directions).max(axis=1, keepdims=True)
    errors = np.abs(X - rebuilt)
    rows = (
        (_("Original: 64 pixels each"), X / INK, None),
        (_("Kept: rebuilt with k = {k}").format(k=k), rebuilt / INK, "kept"),
        (_("Lost: the error, {gain}× brighter").format(gain=GAIN), GAIN * errors / INK, "lost"),
        (_("Principal directions"), 0.5 + 0.5 * directions / np.where(peaks, peaks, 1), None),
    )
    for index, (words, pictures, color) in enumerate(rows):
        top = 15 + 46 * index
        panel.text((0, top - 8.5), words, color or "muted", "start", bold=bool(color))
        strip(panel, top, pictures, color)
    lefts = PITCH * np.arange(TILES)
    panel.bars(lefts[1:] - PIXEL, lefts[1:], 0, HEIGHT, "paper")
    for color, part in (("kept", shown < k), ("lost", shown >= k)):
        panel.bars(lefts[part], lefts[part] + SIDE * PIXEL, 183, 186, color)
    for left, j in zip(lefts, shown, strict=True):
        panel.text((left + SIDE * PIXEL / 2, 193), str(j + 1), "kept" if j < k else "lost")
    return panel


def row_panel(fit: Fit, row: int, rebuilt: Matrix, k: int, heading: str) -> Panel:
    """One row's true and rebuilt values, each feature drawn in its own standard deviations."""
    panel = Panel(_("The true and rebuilt values of one row"), HEIGHT)
    d = len(fit.spread)
    features = np.sort(largest(fit.spread, d if d <= MOST_FEATURES else MOST_FEATURES - 1))
    spread = np.where(fit.spread > 0, fit.spread, 1)[features]
    values = np.array([fit.table.values[row, features], rebuilt[0, features]])
    true, guess = (values - fit.model.mean[features]) / spread
    reach = max(2.5, 1.15 * np.abs(true).max())
    pitch = min(164 / min(d, MOST_FEATURES), 30)
    area = (122, 17, 226, 17 + pitch * len(features))
    axes = panel.axes((-reach, reach), (len(features) - 0.5, -0.5), area, bare=True)
    lines = np.arange(len(features))
    axes.bars(-reach, reach, lines - 0.5 / pitch, lines + 0.5 / pitch, "grid")
    axes.vline(0, "grid")
    ends = np.column_stack([true, lines]), np.column_stack([guess, lines])
    axes.segments(*ends, "lost", width=3)
    axes.dots(ends[0], "ink", 4.5, hollow=True, width=1.2)
    axes.dots(ends[1], "kept", 3.2)

    panel.text((0, 8), shorten(heading, 190), anchor="start", bold=True)
    panel.text((268, 8), _("True"), anchor="end")
    panel.text((320, 8), _("Rebuilt"), "kept", "end")
    for line, feature in enumerate(features):
        y = axes.y(line)
        panel.text((0, y), shorten(fit.table.columns[feature], 128), "muted", "start")
        for x, value, color in zip(
            (268, 320), values[:, line].tolist(), ("ink", "kept"), strict=True
        ):
            panel.text((x, y), measurement(value, spread[line]), color, "end")
    if d > len(features):
        rest = _("… and {count} features that vary less").format(count=d - len(features))
        panel.text((0, axes.y(len(features))), rest, "muted", "start")
    panel.text((0, 192), newest_component(fit, k), "kept", "start")
    return panel


def newest_component(fit: Fit, k: int) -> str:
    """The last component kept, by the features that correlate with it most."""
    if fit.model.spectrum[k - 1] <= NOISE:
        return _("{component} has no variance.").format(component=component_name(k - 1))
    loadings = fit.model.loadings[k - 1]
    heavy = (j for j in largest(loadings, 3) if abs(loadings[j]) > 0.5 * np.abs(loadings).max())
    names = (("+" if loadings[j] > 0 else "−") + fit.table.columns[j] for j in heavy)
    return f"{component_name(k - 1)}: {', '.join(names)}"
