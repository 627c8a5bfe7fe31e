"""A saved book when a new edition is published. The tab has no debugger; tools/tab.py says why."""

import json
import os
import shutil
import subprocess
import sys
from itertools import count

import pytest

from tests.browser.sample import PAGE
from tools.files import ROOT
from tools.serve import serving
from tools.tab import open_tab

PANEL, NOTICES, CELL = ".dimred-offline", ".dimred-notices", ".cell:has([data-cell=use])"
FINISH = "import sys; from dimred_site.offline import finish; finish(sys.argv[1])"
UPDATE = """async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    const worker = installing ?? waiting;
    while (worker?.state === "installing") await new Promise((go) => setTimeout(go, 50));
    return worker?.state === "installed";
}"""
KEEP_DOWNLOADING = """() => {
    const downloads = setInterval(() => fetch("../edition.txt").catch(() => {}), 5);
    setTimeout(() => clearInterval(downloads), 1500);
}"""


class Reader:
    def __init__(self, tab):
        self.tab = tab

    def sees(self, selector, text):
        found = f"document.querySelector({json.dumps(selector)})"
        try:
            self.tab.wait_for_function(f"() => {found}?.textContent.includes({json.dumps(text)})")
        except TimeoutError:
            pytest.fail(f"No {text!r} in {self.tab.evaluate('() => document.body.innerText')}")

    def presses(self, selector, label):
        self.sees(selector, label)
        self.tab.evaluate("(selector) => document.querySelector(selector).click()", selector)

    def types(self, code):
        self.tab.wait_for_function(f"() => document.querySelector('{CELL} textarea')")
        self.tab.evaluate(f"() => document.querySelector('{CELL} textarea').select()")
        self.tab.call("Input.insertText", text=code)

    def reloads(self):
        self.tab.evaluate("() => { window.left = true; location.reload(); }")
        self.tab.wait_for_function("() => !window.left && document.readyState === 'complete'")

    def has_edition(self, edition):
        self.sees("h1", edition)
        assert self.tab.evaluate("async () => (await fetch('../edition.txt')).text()") == edition


@pytest.fixture
def reader():
    with open_tab() as tab:
        yield Reader(tab)


def test_a_new_edition_replaces_the_old_whole_and_keeps_the_work(reader, sample_folder, tmp_path):
    folder = shutil.copytree(sample_folder, tmp_path / "book")
    marker, days = folder / "edition.txt", count(1)

    def publish(edition, upload=None):
        html = (sample_folder / PAGE).read_text(encoding="utf-8")
        (folder / PAGE).write_text(html.replace("Sample<", f"{edition}<"), encoding="utf-8")
        marker.write_text(edition, encoding="utf-8")
        subprocess.run([sys.executable, "-c", FINISH, folder], cwd=ROOT / "_ext", check=True)
        marker.write_text(upload or edition, encoding="utf-8")
        date = 86_400 * next(days)  # The server tells versions apart by whole seconds.
        for path in (marker, folder / PAGE, folder / "service-worker.js"):
            os.utime(path, (date, date))

    publish("First")
    with serving(tmp_path) as address:
        marker.rename(tmp_path / "aside")
        reader.tab.goto(f"{address}book/{PAGE}")
        reader.presses(f"{PANEL} button", "Save for offline")
        reader.sees(PANEL, "could not be saved")
        (tmp_path / "aside").rename(marker)
        reader.presses(f"{PANEL} button", "Save for offline")
        reader.sees(PANEL, "now works without a network")
        reader.types("1000 + x")

        publish("Second", upload="Caught between two uploads")
        assert reader.tab.evaluate(UPDATE) is False
        reader.reloads()
        reader.has_edition("First")

        publish("Second")
        reader.reloads()
        reader.sees(NOTICES, "A new edition")
        reader.has_edition("First")

        publish("Third")  # while the second is still on offer
        assert reader.tab.evaluate(UPDATE) is True
        reader.tab.evaluate(KEEP_DOWNLOADING)
        reader.presses(f"{NOTICES} button", "Reload")
        reader.has_edition("Third")

    reader.tab.call("Network.clearBrowserCache")  # Now only the saved copy can answer.
    reader.reloads()
    reader.has_edition("Third")
    reader.presses(f"{CELL} [name=run]", "Run")
    reader.sees(f"{CELL} .cell_output", "1005")

    reader.presses(f"{PANEL} button", "Remove the offline copy")
    reader.sees(PANEL, "Save for offline")
    assert reader.tab.evaluate("() => caches.keys()") == []
