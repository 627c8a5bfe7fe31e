"""The view in a real browser, with this process as its host."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from dimredlib import demos, set_language
from tests.live.toy import Toy
from tools.shots import LAYOUT_FAULTS, SCREENS, host

PICTURES = [name for name in demos.names() if name not in ("problem", "own_data")]


@pytest.fixture
def toy(page):
    demo = Toy()
    host(page, demo)
    return demo


def center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def finding(page):
    return expect(page.locator("figcaption"))


def test_a_handle_follows_the_mouse_and_the_arrow_keys(page, toy):
    first, second = (page.locator(f"[data-handle=points-{i}]") for i in (0, 1))
    (x0, y0), (x1, y1) = center(first), center(second)
    page.mouse.move(x0 + 5, y0)
    page.mouse.down()
    page.mouse.move(x0 + 5 - 2 * (x1 - x0), y1, steps=5)
    page.mouse.up()
    expect(first).to_have_attribute("transform", "translate(80.0 60.0)")
    expect(first).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Shift+ArrowDown")
    expect(first).to_have_attribute("transform", "translate(84.0 80.0)")
    assert toy.points.tolist() == [[-1.9, 0.5], [1, 1]]


def test_a_finger_on_a_handle_drags_and_elsewhere_scrolls(browser):
    page = browser.new_page(viewport={"width": 360, "height": 400}, has_touch=True)
    demo = Toy()
    host(page, demo)
    touch = page.context.new_cdp_session(page)

    def swipe(x, y):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x, "y": y - 10 * step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(30)

    x, y = center(page.locator("[data-handle=points-0]"))
    swipe(x, y)
    assert demo.points[0, 1] > 1 and page.evaluate("scrollY") == 0
    swipe(x - 100, y + 60)
    assert page.evaluate("scrollY") > 0
    page.close()


def test_a_failed_frame_says_why_and_keeps_the_picture(page, toy):
    page.click("[name=broken]")
    expect(page.locator("figure")).to_have_attribute("data-status", "error")
    expect(page.get_by_role("status")).to_contain_text("the pen ran dry")
    expect(page.locator("[data-handle]")).to_have_count(2)
    expect(page.locator("[name=broken]")).not_to_be_checked()
    page.click("[name=step]")
    finding(page).to_contain_text("k is 9")
    expect(page.locator("figure")).to_have_attribute("data-status", "live")


def test_a_link_to_a_scene_stops_play(page):
    host(page, demos.demo_class("rotating_projection")())
    page.click("[name=play]")
    expect(page.locator("[name=play]")).to_have_attribute("aria-pressed", "true")
    page.evaluate("view.send({type: 'scene', value: 'predict'})")
    assert not page.evaluate("view.playing")


def test_play_runs_to_the_end_and_releases_its_button(page, toy):
    page.fill("[name=k]", "1")
    page.click("[name=play]")
    finding(page).to_contain_text("k is 10")
    expect(page.locator("[name=play]")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("[name=step]")).to_be_disabled()


def test_fast_typing_loses_nothing_and_the_finding_is_announced_once_it_rests(page, toy):
    page.locator("[name=notes]").press_sequentially("the quick brown fox")
    expect(page.locator("svg text")).to_have_text("the quick brown fox")
    expect(page.locator("[name=notes]")).to_have_value("the quick brown fox")
    expect(page.locator("[aria-live=polite]")).to_have_text("k is 8, the file holds nothing.")


def test_files_go_in_and_out(page, toy):
    file = {"name": "a.txt", "mimeType": "text/plain"}
    page.set_input_files("[name=read]", file | {"buffer": b"pears"})
    finding(page).to_contain_text("pears")
    page.set_input_files("[name=read]", file | {"buffer": bytes(1_000_001)})
    expect(page.get_by_role("status")).to_contain_text("limit of 1 MB")
    with page.expect_download() as saved:
        page.click("[name=save]")
    assert saved.value.path().read_text(encoding="utf-8") == "k is 8"


def test_a_frame_saves_as_svg_and_png(page, toy):
    files = {}
    for kind in ("svg", "png"):
        page.click("summary")
        with page.expect_download() as saved:
            page.click(f"[name={kind}]")
        files[kind] = saved.value.path()
    width = float(ElementTree.parse(files["svg"]).getroot().get("width"))
    with Image.open(files["png"]) as picture:
        assert picture.width == 3 * width and picture.convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize("fullscreen", [True, False])
def test_a_clicker_walks_through_the_scenes(page, toy, fullscreen):
    if not fullscreen:
        page.evaluate("delete Element.prototype.requestFullscreen")
    page.click("[name=present]")
    for words in ("What is k?", "k is 2", "k is 5"):
        page.keyboard.press("PageDown")
        finding(page).to_contain_text(words)
    assert page.evaluate("Boolean(document.fullscreenElement)") == fullscreen
    expect(page.locator(".dimred-caption")).to_contain_text("Now k is five.")
    page.click("[name=step]")
    finding(page).to_contain_text("k is 6")
    page.keyboard.press("Escape")
    expect(page.locator("[name=present]")).to_be_focused()


FITS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length).map((e) => e.getBoundingClientRect());
  const figure = document.querySelector("figure");
  return {
    scrolls: figure.scrollHeight > innerHeight + 1 || figure.scrollWidth > innerWidth + 1,
    panel: Math.min(...boxes("[data-panel]").map((box) => box.width)),
    target: Math.min(...boxes("button, select, summary, [type=range], label:has([type=checkbox]), "
      + "[data-handle] > :first-child").flatMap((box) => [box.width, box.height])),
  };
}"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", PICTURES)
def test_every_scene_is_legible_on_a_phone_and_in_the_hall(page, name, language):
    set_language(language)
    try:
        demo, faults = demos.demo_class(name)(), []
        host(page, demo)
        for screen in ("phone", "hall", "wide"):
            page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
            page.evaluate(f"view.figure.classList.toggle('presenting', {int(screen != 'phone')})")
            for event in [{"type": "reset"}] + [
                {"type": "scene", "value": s.id} for s in demo.scenes
            ]:
                page.evaluate("(event) => view.send(event)", event)
                fits, where = page.evaluate(FITS), f"{screen} {demo.scene}"
                faults += [f"{where}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS)]
                if fits["target"] < 43.9 or (
                    screen != "phone" and (fits["scrolls"] or fits["panel"] < 400)
                ):
                    faults.append(f"{where}: {fits}")
        assert not faults
    finally:
        set_language("en")
