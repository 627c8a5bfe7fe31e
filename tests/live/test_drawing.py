import io
import re
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

from dimredlib.live import Panel, fixed, number, span
from dimredlib.live.export import standalone
from dimredlib.live.png import png
from dimredlib.live.scales import Scale
from dimredlib.live.text import text_width, wrap
from tests.live.toy import Toy


@pytest.mark.parametrize("shape", [(1, 1), (8, 80), (300, 300)])
def test_pillow_reads_our_pictures(shape):
    pixels = np.random.default_rng(0).integers(256, size=shape)
    picture = Image.open(io.BytesIO(b64decode(png(pixels / 255).split(",")[1])))
    assert np.array_equal(picture, pixels)


def test_equal_axes_keep_right_angles():
    axes = Panel("", 150).axes((0, 100), (-1, 1), equal=True)
    corner, a, b = axes.place([(0, 0), (3, 4), (-4, 3)])
    assert (a - corner) @ (b - corner) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("values", [[0, 0], [5, 5], [1e9, 1e9 + 1], [-1e-20, 3e-20], [0.1, 0.3]])
def test_ticks_are_distinct_and_inside(values):
    low, high = span(values)
    ticks = Scale(low, high, 0, 280).ticks(40)
    assert len(set(ticks.values())) == len(ticks) >= 2
    assert low <= min(ticks) and max(ticks) <= high


def test_a_coordinate_that_is_no_number_is_never_drawn():
    with pytest.raises(ValueError, match="finite"):
        Panel("").dots([(1, 1), (np.nan, 1)])


def test_numbers_read_as_in_print():
    assert [fixed(-0.001), fixed(-1234.5, 1), fixed(0.125)] == ["0.00", "−1,234.5", "0.13"]
    assert [number(x) for x in (3.6000001, 1222.7, 2**0.5 * 1e-8)] == ["3.6", "1,223", "1.41e−8"]


@pytest.mark.parametrize("text", ["the quick brown fox " * 9, "分散は 3.6 である。" * 12])
def test_wrapping_loses_nothing(text):
    lines = wrap(text, 150)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(text_width(line) <= 150 and line[0] != "。" for line in lines)


@pytest.mark.parametrize("words", ["PCA", "GDP GROWTH", "OD280/OD315", "WOMEN", "Body mass…"])
def test_labels_are_no_wider_than_estimated(words):
    metrics = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", "Helvetica.afm")
    advances = dict(re.findall(r"(?m)^C (\d+) ; WX (\d+)", metrics.read_text(encoding="utf-8")))
    true = sum(int(advances[str(188 if c == "…" else ord(c))]) for c in words)
    assert 0.98 * true <= text_width(words, 1000) <= 1.2 * true


def test_an_exported_picture_needs_no_stylesheet():
    svg = standalone(Toy().draw(), "A finding")
    assert "var(" not in svg and "tabindex" not in svg
    assert "A finding" in "".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("far", [1, 1e12])
def test_plain_numbers_draw_the_same_marks_as_arrays(far):
    x0, y0, x1, y1 = np.random.default_rng(0).uniform(0.1, 9 * far, 4).tolist()

    def marks(given):
        axes = Panel("").axes((0.1, 10), (0, 10), xlog=True)
        axes.dots(given((x0, y0)), shape="star")
        axes.line(given([(x0, y0), (x1, y1)]))
        axes.segments(given((x0, y0)), given((x1, y1)))
        axes.bars(given(x0), x1, y0, y1, "kept")
        return axes.marks

    assert marks(lambda numbers: numbers) == marks(np.array)
