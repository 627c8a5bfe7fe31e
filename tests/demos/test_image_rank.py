"""The picture demo shows the errors of Theorem 3.10, measured, for any matrix or picture."""

import base64
import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from scipy import linalg

from dimredlib import datasets
from dimredlib.demos.image_rank_demo import ImageRank
from dimredlib.demos.image_rank_demo.pictures import Picture
from dimredlib.live.session import Session

PHOTO = datasets.photo().reshape(128, 4, 128, 4).mean(axis=(1, 3))


def shown_truncation(demo):
    encoded = re.search(r'base64,([^"]+)', demo.draw().panels[1].body())[1]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded)))) / 255


def upload(session, gray):
    rgba = np.dstack([gray, gray, gray, np.full_like(gray, 255)]).astype(np.uint8)
    event = {"type": "file", "name": "upload", "filename": "a.png", "width": gray.shape[1]}
    return session.respond({"events": [event]}, rgba.tobytes())


@pytest.mark.parametrize("k", [1, 3, 16, 37, 64])
def test_the_photo_and_both_errors_agree_with_scipy(k):
    U, s, Vt = linalg.svd(PHOTO)
    demo = ImageRank(k=k)
    expected = np.clip(U[:, :k] * s[:k] @ Vt[:k], 0, 1)
    np.testing.assert_allclose(shown_truncation(demo), expected, atol=0.51 / 255)
    table = demo.draw().panels[3].body()
    assert table.count(f"{np.hypot.reduce(s[k:]):.3f}<") == table.count(f"{s[k]:.3f}<") == 2
    assert f"{k * 257:,} / 16,384" in demo.draw().panels[1].body()


def test_the_measured_errors_do_not_come_from_the_formula():
    picture = Picture(np.diag([5.0, 4, 3]))
    picture.sigma = picture.sigma * 10
    assert picture.predicted(1) == pytest.approx((50, 40))
    measured = picture.truncation(1)
    assert (measured.frobenius, measured.operator) == pytest.approx((5, 4))


def test_the_scenes_say_what_is_true():
    s = linalg.svdvals(PHOTO)
    assert f"{np.sum(s[:3] ** 2) / np.sum(s**2):.0%}" in ImageRank.scenes[0].caption
    assert "loses nothing" in repr(ImageRank(scene="frame"))
    assert "loses nothing" not in repr(ImageRank(scene="frame", k=2))
    assert "loses nothing" not in repr(ImageRank(scene="tilted"))
    assert 63 * 257 < PHOTO.size < 64 * 257


def test_moving_the_slider_decomposes_nothing_and_does_not_resend_the_original(monkeypatch):
    session = Session(ImageRank())
    session.respond({})
    monkeypatch.setattr(Picture, "__init__", None)
    monkeypatch.setattr("dimredlib.demos.image_rank_demo.pictures.Truncation", None)
    for position in range(25):
        event = {"type": "input", "name": "k", "value": position}
        reply = session.respond({"events": [event], "have": session.serial})
        assert reply["parts"]["stage"][0] is None
        assert len(json.dumps(reply)) < 40_000
    assert session.demo.k == 128


def test_a_callers_matrix_keeps_its_units_and_a_large_one_is_said_to_be_shrunk():
    assert "2.236" in repr(ImageRank([[3, 0], [4, 5]], k=1))
    large = ImageRank(np.dstack([datasets.photo()] * 3))
    np.testing.assert_allclose(large.data.values, PHOTO)
    assert "512 × 512" in large.draw().after[0]
    assert "nothing to approximate" in repr(ImageRank(np.zeros((3, 4))))
    with pytest.raises(ValueError, match="missing value"):
        ImageRank([[1, np.nan], [2, 3]])


@pytest.mark.parametrize(
    ("size", "shrunk"), [((512, 384), (128, 96)), ((1, 512), (1, 128)), ((1, 1), (1, 1))]
)
def test_an_upload_keeps_its_proportions(size, shrunk):
    session = Session(ImageRank())
    reply = upload(session, np.random.default_rng(0).integers(0, 256, size))
    assert reply["state"]["dataset"] == "file"
    assert shown_truncation(session.demo).shape == shrunk


def test_a_second_upload_replaces_the_first_and_a_link_falls_back_to_the_photo():
    session = Session(ImageRank(k=5))
    upload(session, np.full((40, 40), 255))
    upload(session, np.full((20, 30), 204))
    np.testing.assert_allclose(shown_truncation(session.demo), np.full((20, 30), 0.8))
    payload = session.respond({"events": [{"type": "share"}]})["payload"]
    link = {"type": "link", "version": 1, "payload": payload}
    reply = Session(ImageRank()).respond({"events": [link]})
    assert "notice" not in reply
    assert (reply["state"]["dataset"], reply["state"]["k"]) == ("photo", 5)
