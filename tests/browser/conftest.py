"""Fixtures for tests that use the built site in Chromium as a reader would.

The site is `_build/html`, or the folder that the environment variable DIMRED_SITE names. It is
served from a sub-path, and a test fails if a page throws or asks any other server for anything.
"""

import os
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import sample
from tools import browsers
from tools.files import SITE
from tools.serve import serving

PATIENCE = 120_000  # ms; Python starts slowly on a busy machine
expect.set_options(timeout=PATIENCE / 2)


@pytest.fixture(scope="session")
def site_folder():
    folder = Path(os.environ.get("DIMRED_SITE", SITE)).resolve()
    if not (folder / "runtime").is_dir():
        pytest.fail(f"There is no built site in {folder}. Run `make book` first.")
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address, ending in a slash."""
    with serving(site_folder.parent) as address:
        yield f"{address}{site_folder.name}/"


@pytest.fixture(scope="module")
def browser():
    # Only one Playwright may run in a thread, and tests elsewhere start their own.
    with sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture
def new_page(browser):
    """Makes a page in a new profile. Takes Playwright's options, such as `viewport`."""
    faults = []

    def check_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"a request to {request.url}")

    def make(**options):
        context = contexts.enter_context(browser.new_context(**options))
        context.set_default_timeout(PATIENCE)
        context.on("request", check_request)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack or thrown.error))
        return context.new_page()

    with ExitStack() as contexts:
        yield make
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def until_live():
    """Waits until every figure on a page is live, and fails with the message of any that is not."""

    def wait(page):
        page.wait_for_function("!document.querySelector('.dimred-demo[data-status=loading]')")
        assert not page.locator("[data-status=error] .dimred-message").all_text_contents()
        return page

    return wait


@pytest.fixture
def open_live(request, site, until_live):
    """`open_live("chapters/index.html")` gives that page, live; in `page` unless given another."""

    def open_page(path, page=None):
        page = page or request.getfixturevalue("page")
        page.goto(site + path)
        return until_live(page)

    return open_page


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    return sample.build(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def sample_url(sample_folder):
    """The address of the page that sample.py describes."""
    with serving(sample_folder.parent) as address:
        yield f"{address}{sample_folder.name}/{sample.PAGE}"


@pytest.fixture
def sample_page(page, sample_url, until_live):
    page.goto(sample_url)
    return until_live(page)
