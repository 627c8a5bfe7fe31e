"""Opening a chapter: its weight, its stillness, and how soon Python is there.

Python's start is timed in a new profile, from the making of the worker until it has imported
NumPy and answered. The site's has imported dimredlib and its demo engine by then as well.
"""

import argparse
import gzip
import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import milliseconds, print_header, print_row, verdict
from tools.browsers import launch
from tools.files import ROOT, SITE
from tools.serve import serving

ROUNDS = 3
STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("WHEEL", location).href] });
pyodide.runPython("import numpy");
postMessage({ reply: true });
"""
TIME_WORKER = """
window.Worker = class extends Worker {
  constructor(...parameters) {
    const begun = performance.now();
    super(...parameters);
    this.addEventListener("message", ({ data }) => {
      if (data.reply) window.startup ??= performance.now() - begun;
    });
  }
};
"""
WATCH_SHIFTS = """
window.shifts = [];
const observer = new PerformanceObserver((list) => shifts.push(...list.getEntries()));
observer.observe({ type: "layout-shift" });
"""
SETTLED = """async () => {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  return new Promise(requestAnimationFrame);
}"""


def stock_site(folder: Path) -> None:
    """Pyodide as npm has it, with NumPy's wheel as the site's build downloaded it."""
    wheel = max(
        (ROOT / "node_modules/.cache/dimred").glob("wheel-*/numpy-*.whl"), key=lambda p: p.name
    )
    shutil.copytree(ROOT / "node_modules/pyodide", folder)
    shutil.copy(wheel, folder)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", wheel.name), encoding="utf-8")
    page = '<script>new Worker("worker.js", { type: "module" })</script>'
    (folder / "index.html").write_text(page, encoding="utf-8")


def start_time(browser: Browser, address: str) -> float:
    """Seconds from a page's making its worker to the worker's first reply."""
    with browser.new_page() as page:
        page.add_init_script(TIME_WORKER)
        page.goto(address)
        return float(page.wait_for_function("window.startup", timeout=120_000).json_value()) / 1e3


def visit(browser: Browser, address: str, site: Path) -> tuple[float, ...]:
    """Gzipped bytes of a page without Python, those of Python, and its layout shifts."""
    requested: set[str] = set()
    with browser.new_page() as page:
        page.context.on("request", lambda request: requested.add(request.url))
        page.add_init_script(WATCH_SHIFTS)
        page.goto(address)
        settled = page.evaluate(SETTLED)
        page.wait_for_function("!document.querySelector('[data-status=loading]')", timeout=120_000)
        shifts = page.evaluate("shifts.map(({ startTime, value }) => [startTime, value])")
    paths = {unquote(urlsplit(url).path)[1:] for url in requested if url.startswith("http")}
    sizes = {path: len(gzip.compress((site / path).read_bytes(), 6)) for path in paths}
    python = sum(size for path, size in sizes.items() if path.startswith("runtime/"))
    late = sum(shift for time, shift in shifts if time > settled)
    return sum(sizes.values()) - python, python, late, sum(shift for time, shift in shifts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=SITE)
    site = parser.parse_args().site
    chapters = [
        path.relative_to(site).as_posix()
        for path in sorted(site.glob("**/chapters/*.html"))
        if re.match(r"3-\d-", path.name)
    ]
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        stock_site(Path(work, "stock"))
        browser = launch(playwright)
        with serving(site) as book, serving(Path(work, "stock")) as stock:
            addresses = (f"{book}embed/rotating_projection.html", stock)
            rounds = [[start_time(browser, page) for page in addresses] for turn in range(ROUNDS)]
            visits = {page: visit(browser, book + page, site) for page in chapters}

    ours, theirs = map(min, zip(*rounds, strict=True))
    print_header("Opening a chapter", ["What", "Measured", "Target", "Result"])
    times = f"{milliseconds(ours)} against {milliseconds(theirs)}: {theirs / ours:.1f}×"
    print_row("Python's start, against stock Pyodide", times, "2×", verdict(theirs / ours >= 2))
    for what, column, unit, form, limit in [
        ("Text and first frames, gzipped", 0, 1e3, "{:.0f} KB", 500),
        ("Python and data, gzipped", 1, 1e6, "{:.2f} MB", 10),
        ("Layout shift as Python arrives", 2, 1, "{:.3f}", 0.001),
        ("Layout shift in all, fonts included", 3, 1, "{:.3f}", 0.1),
    ]:
        value, worst = max((figures[column] / unit, page) for page, figures in visits.items())
        measured = f"{form.format(value)} at most (`{worst}`)"
        print_row(what, measured, f"under {form.format(limit)}", verdict(value < limit))


if __name__ == "__main__":
    main()
