"""Floods of input, long play, and the memory of a tab."""

import psutil
import pytest

from dimredlib.live.demo import SPEC
from tests.browser.sample import Cell, angle, expect_angle, turn
from tools.files import CHAPTERS

MEGABYTE = 1e6

FLOOD = """async (slider) => {
    for (let i = 1; i <= 1000; i++) {
        slider.value = i < 1000 ? (i * 7) % 90 : 133;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        if (i % 10 === 0) await new Promise((go) => setTimeout(go));
    }
}"""
PLAY = """async (slider, frames) => {
    for (let i = 0; i < frames; i++) {
        slider.value = (slider.valueAsNumber + 0.5) % 180;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise((go) => addEventListener("dimred-frame", go, { once: true }));
    }
}"""
PYTHON_MEMORY = """import gc, pyodide_js
gc.collect()
print(len(gc.get_objects()), pyodide_js._module.HEAP8.length)"""


def test_a_thousand_rapid_inputs_end_on_the_last(sample_page):
    angle(sample_page).evaluate(FLOOD)
    expect_angle(sample_page, 133)
    assert angle(sample_page).input_value() == "133"
    # Inputs that arrive during a frame are merged, not queued.
    assert int(sample_page.locator("figure").first.get_attribute("data-frame")) < 300


# Ten minutes of the Play button are 20,000 frames.
@pytest.mark.parametrize("frames", [500, pytest.param(20_000, marks=pytest.mark.exhaustive)])
def test_long_play_does_not_grow_memory(sample_page, frames):
    page, cell = sample_page, Cell(sample_page, "use")
    tools = page.context.new_cdp_session(page)

    def memory():
        turn(page, 10)
        objects, heap = map(int, cell.run(PYTHON_MEMORY).split())
        tools.send("HeapProfiler.collectGarbage")
        script = tools.send("Runtime.getHeapUsage")["usedSize"]
        return objects, heap, script, tools.send("Memory.getDOMCounters")["nodes"]

    angle(page).evaluate(PLAY, 360)  # One whole turn fills every cache.
    before = memory()
    angle(page).evaluate(PLAY, frames)
    objects, heap, script, nodes = (new - old for old, new in zip(before, memory(), strict=True))
    assert objects < 400 and nodes < 400  # fewer than one for each frame
    assert heap == 0 and script < MEGABYTE


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(path.stem, marks=() if "3-8" in path.stem else pytest.mark.exhaustive)
        for path in sorted(CHAPTERS.glob("*.ipynb"))
        if SPEC in path.read_text(encoding="utf-8")
    ],
)
def test_a_tab_stays_under_400_megabytes(browser, open_live, name):
    page = open_live(f"chapters/{name}.html")
    for scene in page.locator("[name=scene]").all():
        scene.dispatch_event("click")
        page.wait_for_function(
            "(scene) => scene.ariaCurrent === 'true'", arg=scene.element_handle()
        )
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    # A tab's own memory, its worker included, leaves out the browser's shared libraries.
    sizes = [
        psutil.Process(p["id"]).memory_full_info().uss for p in processes if p["type"] == "renderer"
    ]
    assert 50 * MEGABYTE < max(sizes) < 400 * MEGABYTE
