"""What a reader does with one press, on the site and in JupyterLab: `python -m benchmarks.tasks`.

Each task is timed once, so it includes whatever loads at first use.
"""

import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from PIL import Image
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.data import correlated
from benchmarks.timing import milliseconds, print_header, print_row, verdict
from tools.browsers import launch
from tools.files import SITE
from tools.scratchpad import run, scratchpad
from tools.serve import serving

LARGE, TARGET = "A CSV file of 10,000 × 100, to the plots", 5.0  # seconds on the site
WATCH = """(box, [start, attribute]) => {
  window.timing = new Promise((done) => box.addEventListener(start, () => {
    const begun = performance.now();
    const finish = () => box.dataset.run === "busy" || done((performance.now() - begun) / 1000);
    new MutationObserver(finish).observe(box, { attributeFilter: [attribute] });
  }, { capture: true, once: true }));
}"""

Show = Callable[[str, str], Locator]
"""Takes a page's name and a demo's call, and gives the live figure."""


def timed(box: Locator, start: str, act: Callable[[], object], until: str = "data-frame") -> float:
    """The seconds from the event that `act` fires to the next change of an attribute."""
    box.evaluate(WATCH, [start, until])
    act()
    return float(box.page.evaluate("timing"))


def write_files(folder: Path) -> None:
    for n, d in ((100, 10), (10_000, 100)):
        np.savetxt(folder / f"{n}.csv", correlated(n, d), "%.4f", ",")
    book = openpyxl.Workbook()
    for row in correlated(1000, 50).round(4).tolist():
        book.worksheets[0].append(row)
    book.save(folder / "1000.xlsx")
    pixels = np.random.default_rng(0).integers(256, size=(30, 40, 3), dtype=np.uint8)
    Image.fromarray(pixels).resize((4032, 3024)).save(folder / "photo.jpg")


def in_figures(show: Show, folder: Path) -> Iterator[tuple[str, float]]:
    def pick(figure: Locator, name: str) -> float:
        picker = figure.locator("[type=file]")
        return timed(figure, "change", partial(picker.set_input_files, folder / name))

    figure = show("own-data", "own_data()")
    yield LARGE, pick(figure, "10000.csv")
    switch = figure.locator("input[name=standardize]")
    yield "Standardizing it", timed(figure, "click", switch.click)
    yield (
        "One more component",
        timed(figure, "input", partial(figure.locator("[name=k]").fill, "3")),
    )
    yield "Its scores as CSV", timed(figure, "click", figure.locator("[name=save_scores]").click)
    yield "A CSV file of 100 × 10", pick(figure, "100.csv")
    yield "A workbook of 1,000 × 50", pick(figure, "1000.xlsx")
    yield "A 12-megapixel photo", pick(show("3-3-svd", "image_rank()"), "photo.jpg")
    figure = show("3-2-maximum-variance", "problem('3.1')")
    box = figure.get_by_role("textbox").first
    box.fill("(3, 2)")
    figure.page.wait_for_timeout(500)  # Typing has frames of its own.
    yield "Checking an answer", timed(figure, "keydown", partial(box.press, "Enter"))


def in_cells(page: Page) -> Iterator[tuple[str, float]]:
    cell = page.locator(".cell.dimred-defines:has([data-cell])").last
    press = cell.locator("[name=run]").click
    yield (
        "Running Section 3.2's last cell, after those above",
        timed(cell, "click", press, "data-run"),
    )
    yield "Running it again", timed(cell, "click", press, "data-run")


def slug(call: str) -> str:
    """The id of a call's figure: `problem('3.1')` gives problem-3.1."""
    return "-".join(re.findall(r"[\w.]+", call))


def on_site(page: Page, address: str, name: str, call: str) -> Locator:
    page.goto(f"{address}chapters/{name}.html")
    page.wait_for_function("!document.querySelector('[data-status=loading]')", timeout=120_000)
    return page.locator(f"figure[id='{slug(call)}']")


def in_lab(page: Page, name: str, call: str) -> Locator:
    run(page, f"import dimredlib as dr\ndr.demos.{call}")
    figure = page.locator(f"[data-demo={call.partition('(')[0]}][data-status=live]")
    figure.wait_for()
    return figure


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as name:
        folder, page = Path(name), launch(playwright).new_page()
        write_files(folder)
        with serving(SITE) as address:
            site = dict(in_figures(partial(on_site, page, address), folder)) | dict(in_cells(page))
        with scratchpad(page):
            lab = dict(in_figures(partial(in_lab, page), folder))
    print_header("One press", ["Task", "Site", "JupyterLab", "Target"])
    for task, seconds in site.items():
        target = f"under {TARGET:g} s: {verdict(seconds < TARGET)}" if task == LARGE else ""
        print_row(
            task, milliseconds(seconds), milliseconds(lab[task]) if task in lab else "", target
        )


if __name__ == "__main__":
    main()
