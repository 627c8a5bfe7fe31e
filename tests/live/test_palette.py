"""Any color may tint a word, so each needs WCAG's contrast for text."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from dimredlib.live.palette import COLORS

BACKGROUNDS = ("paper", "wash")


def luminance(color):
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("name", sorted(COLORS.keys() - {*BACKGROUNDS, "grid", "point"}))
@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_color_is_legible_in_light_and_dark(name, background):
    for pair in zip(COLORS[name], COLORS[background], strict=True):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5
