"""Forming XᵀX loses σ₂ near δ = 1e-8; the SVD keeps it; and no frame shows a machine's noise."""

import math

import numpy as np
import pytest

from dimredlib.demos import lost_precision_demo as module
from dimredlib.demos.lost_precision_demo import DELTAS, LostPrecision, by_gram, by_svd
from dimredlib.live import markup


def test_the_svd_is_right_everywhere_and_the_gram_route_only_for_large_delta():
    for delta in DELTAS:
        truth = math.sqrt(2) * delta
        assert by_svd(delta) == pytest.approx(truth, rel=5e-3, abs=0)
        assert (by_gram(delta) == 0) == (delta <= 1e-8)
        if delta >= 1e-5:
            assert by_gram(delta) == pytest.approx(truth, rel=1e-5, abs=0)


def test_the_findings():
    assert "finds 1.41e−8, but XᵀX gives 0:" in repr(LostPrecision())
    assert "both are right" in repr(LostPrecision(scene="agree"))
    # Each of the two δ² is rounded up to one spacing of float64 at 2, which is 2⁻⁵¹.
    assert f"gives {math.sqrt(2 * 2**-51) * 1e8:.2f}e−8" in repr(LostPrecision(scene="edge"))


@pytest.mark.parametrize("noise", [-2e-15, 2e-15])
def test_the_opening_frame_survives_another_machines_rounding(monkeypatch, noise):
    def opening():
        module.curves.cache_clear()
        demo = LostPrecision()
        return markup.parts(demo, demo.draw())

    here, svd = opening(), np.linalg.svd
    monkeypatch.setattr(np.linalg, "svd", lambda X, **options: svd(X, **options) + noise)
    assert opening() == here
