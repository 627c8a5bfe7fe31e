"""Every slider and drag, on the built site and in JupyterLab, against `interact` with matplotlib.

`python -m benchmarks.demos [NAME…]` measures from the input event to the new frame in the DOM.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.frames import gestures
from benchmarks.timing import print_header, print_row, verdict
from dimredlib import demos
from dimredlib.live import Choice, Slider
from dimredlib.live.session import Session
from tools.files import ROOT, SITE
from tools.scratchpad import run, scratchpad
from tools.serve import serving
from tools.tab import Tab, open_tab

DRAG = (Path(__file__).parent / "drag.js").read_text(encoding="utf-8")
PRESS = """([selector, button]) => new Promise((done) => {
  const figure = document.querySelector(selector);
  figure.addEventListener("dimred-frame", () => done(), { once: true });
  figure.querySelector(button).click();
})"""
FLAGSHIPS = ("rotating_projection", "scree", "kmeans_steps", "jl_distortion")
Times = dict[str, list[float]]  # milliseconds, by gesture


def wait_for(page: Tab, selector: str) -> None:
    page.wait_for_function(f"() => document.querySelector({json.dumps(selector)})")


def baseline(page: Tab) -> float:
    """The median time of the `interact` cell that Section 3.2 gives students to copy."""
    chapter = ROOT / "chapters" / "3-2-maximum-variance.ipynb"
    cells = json.loads(chapter.read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    run(page, next(source for source in code if "interact" in source))
    wait_for(page, ".widget-interact img")
    events = [{"value": angle} for angle in range(50, 170, 3)]
    return float(np.median(page.evaluate(DRAG, {"selector": ".widget-interact", "events": events})))


def measure(page: Tab, name: str, stride: int = 1) -> Times:
    """Play each gesture in the opening state, and in each scene that makes other choices."""
    selector, kind = f"[data-demo={name}]", demos.demo_class(name)
    wait_for(page, f"{selector}[data-status=live]")
    times: Times = {}
    seen: list[Any] = []
    for scene in ("", *(scene.id for scene in kind.scenes if not scene.state.get("predicting"))):
        session = Session(kind(scene=scene))
        choices = [session.demo.values[n] for n, f in kind.fields.items() if isinstance(f, Choice)]
        for gesture, events in gestures(session):
            if (gesture, choices) in seen:
                continue
            seen.append((gesture, choices))
            button = f"[name=scene][value='{scene}']" if scene else "[name=reset]"
            page.evaluate(PRESS, [selector, button])
            label = f"{gesture} ({scene})" if scene else gesture
            times[label] = page.evaluate(DRAG, {"selector": selector, "events": events[::stride]})
    return times


def page_of(name: str, site: Path) -> str:
    """The chapter in which a demo stands."""
    pages = sorted(site.glob("chapters/*.html"))
    found = next(p for p in pages if f'data-demo="{name}"' in p.read_text(encoding="utf-8"))
    return found.relative_to(site).as_posix()


def report(name: str, base: float, site: Times, lab: Times) -> None:
    """One row: each figure is that of the demo's slowest gesture."""
    slowest = max(site, key=lambda gesture: np.percentile(site[gesture], 95))
    tail = float(np.percentile(site[slowest], 95))
    site_median, lab_median = (max(map(np.median, t.values()), default=np.nan) for t in (site, lab))
    met = tail < base / 10 and base / lab_median >= (10 if name in FLAGSHIPS else 5)
    met = met and (name != "rotating_projection" or base / site_median >= 20)
    print_row(
        f"`{name}`" + " ★" * (name in FLAGSHIPS),
        f"{site_median:.1f} ms, {base / site_median:.0f}×",
        f"{tail:.1f} ms, {base / tail:.1f}×",
        f"{lab_median:.1f} ms, {base / lab_median:.1f}×",
        slowest,
        verdict(bool(met)),
    )


def has_gestures(name: str) -> bool:
    if name == "problem":
        return False
    kind = demos.demo_class(name)
    sliders = any(isinstance(field, Slider) for field in kind.fields.values())
    return sliders or any(panel.handles for panel in kind().draw().panels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--site", type=Path, default=SITE)
    options = parser.parse_args()
    names = options.names or [name for name in demos.names() if has_gestures(name)]
    with open_tab() as notebook, scratchpad(notebook), serving(options.site) as address:
        base = baseline(notebook)
        columns = ["Site, median", "Site, 95%", "JupyterLab, median", "Slowest", "Targets"]
        print_header(f"Demos against `interact` (median {base:.0f} ms)", ["Demo", *columns])
        with open_tab() as page:
            for name in names:
                run(notebook, f"import dimredlib as dr\ndr.demos.{name}()")
                in_lab = measure(notebook, name, stride=3)  # enough for a median
                page.goto(address + page_of(name, options.site))
                wait_for(page, "body:has([data-status=live]):not(:has([data-status=loading]))")
                report(name, base, measure(page, name), in_lab)


if __name__ == "__main__":
    main()
