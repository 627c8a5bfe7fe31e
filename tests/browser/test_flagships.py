"""The four flagship demos, driven in their chapters on the built site."""

import pytest

from tests.browser.gestures import FLAGSHIPS, drive

CHAPTERS = ("3-2-maximum-variance", "3-4-choosing-the-dimension", "3-7-k-means")
CHAPTERS += ("3-8-random-projection",)


@pytest.mark.parametrize("edition", ["", pytest.param("ja/", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize(("name", "chapter"), list(zip(FLAGSHIPS, CHAPTERS, strict=True)))
def test_a_flagship_answers_a_drag(page, site, edition, name, chapter):
    page.goto(f"{site}{edition}chapters/{chapter}.html#demo={name}")
    figure = page.locator(f"#{name}")
    page.wait_for_selector(f"#{name}[data-status=live]")
    drive(page, figure)
