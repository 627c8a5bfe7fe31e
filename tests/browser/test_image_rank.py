"""A reader's own picture in Section 3.3 of the built site."""

import base64
import io

import numpy as np
from PIL import ExifTags, Image
from playwright.sync_api import expect

PAGE = "chapters/3-3-svd.html"


def phone_photo():
    """A 12-megapixel portrait, stored on its side. Upright, its top left quarter is white."""
    upright = np.random.default_rng(0).integers(0, 40, (4032, 3024, 3), np.uint8)
    upright[:2016, :1512] += 215
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # turn clockwise to display
    Image.fromarray(np.rot90(upright)).save(file := io.BytesIO(), "JPEG", exif=exif, quality=95)
    return {"name": "IMG_0001.JPG", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def truncation(figure):
    address = figure.locator("[data-panel='1'] image").first.get_attribute("href")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))))


def test_a_phone_photo_is_shown_upright_and_stays_in_the_browser(open_live, new_page):
    page = open_live(PAGE, new_page(viewport={"width": 360, "height": 640}))
    figure, uploads = page.locator("[data-demo=image_rank]"), []
    page.context.on("request", lambda request: uploads.append(request.post_data_buffer))
    figure.locator("[type=file]").set_input_files(phone_photo())
    expect(figure.locator("[name=dataset]")).to_have_value("file")
    pixels = truncation(figure)
    assert pixels.shape == (128, 96)
    quarters = pixels.reshape(2, 64, 2, 48).mean(axis=(1, 3))
    np.testing.assert_allclose(quarters, [[235, 20], [20, 20]], atol=4)

    figure.locator("input[name=k]").press("Home")
    expect(figure.locator("figcaption")).to_contain_text("Rank 1 takes 2% of the storage")
    expect(figure.locator("[data-panel='1']")).to_contain_text(f"{128 + 96 + 1} / {128 * 96:,}")
    assert not any(uploads)


def test_a_file_that_is_no_picture_leaves_the_figure_as_it_was(open_live):
    figure = open_live(PAGE).locator("[data-demo=image_rank]")
    before = truncation(figure)
    file = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"}
    figure.locator("[type=file]").set_input_files(file)
    expect(figure.locator(".dimred-message")).to_contain_text("cannot read that picture")
    expect(figure).to_have_attribute("data-status", "live")
    np.testing.assert_array_equal(truncation(figure), before)
