"""Find and start Chromium for the tests, previews and benchmarks."""

import shutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright: "Playwright") -> "Browser":
    """The Chromium on PATH, or else the one that Playwright installed."""
    return playwright.chromium.launch(executable_path=chromium_on_path())
