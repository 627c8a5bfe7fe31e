"""The site in an ordinary Firefox, which Playwright drives over WebDriver BiDi."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from dimredlib import demos
from tests.browser.gestures import FLAGSHIPS, drive
from tests.browser.sample import Cell

pytestmark = pytest.mark.exhaustive

# Firefox cannot emulate these yet.
NO_EMULATION = dict.fromkeys(
    ("color_scheme", "contrast", "forced_colors", "reduced_motion"), "null"
)


@pytest.fixture(scope="module")
def browser():
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    assert firefox, "Firefox is not on PATH."
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)


@pytest.fixture
def page(new_page):
    return new_page(**NO_EMULATION)


@pytest.mark.parametrize("name", FLAGSHIPS)
def test_a_flagship_follows_the_mouse_and_the_keys(open_live, name):
    page = open_live(f"embed/{name}.html")
    drive(page, page.locator("figure"))


def test_every_demo_shows_each_of_its_scenes(open_live):
    for name in demos.names():
        if demos.demo_class(name).scenes:
            figure = open_live(f"embed/{name}.html").locator("figure")
            for scene in figure.locator("[name=scene]").all():
                scene.click()
                expect(scene).to_have_attribute("aria-current", "true")
            expect(figure).to_have_attribute("data-status", "live")


def test_a_cell_is_typed_run_and_kept(sample_page):
    cell, keys = Cell(sample_page, "use"), sample_page.keyboard
    cell.editor.click()
    keys.press("ControlOrMeta+a")
    keys.type("if x:")
    keys.press("Enter")
    keys.type("print(dr.datasets.wine().values.shape)")
    assert cell.run() == "(178, 13)"
    sample_page.reload()
    expect(cell.editor).to_have_value("if x:\n    print(dr.datasets.wine().values.shape)")
