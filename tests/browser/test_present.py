"""A presented figure is legible and within reach, from a lecture hall down to a phone."""

import pytest
from playwright.sync_api import expect

from dimredlib import demos, set_language
from tests.browser.gestures import FLAGSHIPS
from tests.browser.test_view import PICTURES
from tools.shots import PRESENTED, host

HALLS = [PRESENTED["hall"], PRESENTED["wide"]]
PHONES = [PRESENTED["upright"], PRESENTED["sideways"], (320, 568), (568, 320), (932, 430)]
EVERY_RUN = {(name, "en") for name in FLAGSHIPS} | {("word_map", "ja"), ("biplot", "ja")}
FAULTS = """(figure, hall) => {
  const shown = (selector) => [...figure.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility());
  const size = (element) =>
    parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
  const scrolls = (box) =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  const inside = (element, frame) => {
    const [a, b] = [element, frame].map((each) => each.getBoundingClientRect());
    return Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) > -2;
  };
  const [stage, controls] = shown(".dimred-stage, .dimred-controls");
  // At the top a panel starts in sight, and at the bottom one ends in sight; so does a control.
  const reaches = (box, selector) => {
    const [first, last] = [0, -1].map((i) => shown(selector).at(i));
    box.scrollTop = box.scrollHeight;
    const end = last.getBoundingClientRect().bottom < box.getBoundingClientRect().bottom + 1;
    box.scrollTop = 0;
    return end && first.getBoundingClientRect().top > box.getBoundingClientRect().top - 1;
  };
  const [picture, bar] = [stage, controls].map((box) => box.getBoundingClientRect());
  const faults = {
    "small text": shown("text, p, small, label span, button").some((text) => size(text) < 11),
    "a part is off screen": !shown(":scope > :is(figcaption, div[data-part], .dimred-tools)")
      .every((part) => inside(part, figure)),
    "the words are squeezed": !shown("figcaption > *, figcaption button, .dimred-caption p")
      .every((words) => !words.offsetWidth || inside(words, words.closest("[data-part]"))),
    "the picture is cramped": picture.height < 0.45 * innerHeight,
    "no room for a control": bar.height < 44,
    "the controls cover the picture": bar.top < picture.bottom - 1 && bar.left < picture.right - 1,
    "a panel is out of reach": !hall && !reaches(stage, "[data-panel]"),
    "a control is out of reach": !reaches(controls, ".dimred-controls > *"),
    "it scrolls": (hall ? [figure, stage, controls] : [figure]).some(scrolls),
    "a panel is cut": shown("[data-panel]").some((panel) =>
      hall ? !inside(panel, stage) : panel.clientWidth > stage.clientWidth),
  };
  return Object.keys(faults).filter((name) => faults[name]);
}"""


def present(page, demo):
    host(page, demo)
    page.evaluate("delete Element.prototype.requestFullscreen")  # It would fix the window's size.
    page.click("[name=present]")


@pytest.mark.parametrize(
    ("name", "language"),
    [
        pytest.param(*case, marks=[] if case in EVERY_RUN else pytest.mark.exhaustive)
        for case in [(name, language) for name in PICTURES for language in ("en", "ja")]
    ],
)
def test_every_scene_shows_legible_panels_beside_a_control(page, name, language):
    set_language(language)
    demo, faults = demos.demo_class(name)(), {}
    present(page, demo)
    for scene in demo.scenes:
        page.evaluate("(value) => view.send({ type: 'scene', value })", scene.id)
        for width, height in HALLS + PHONES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.locator("figure").evaluate(FAULTS, (width, height) in HALLS):
                faults[scene.id, width, height] = found
    assert not faults


@pytest.mark.parametrize("screen", ["upright", "sideways"])
def test_a_phones_panels_scroll_while_its_controls_stay(page, screen):
    width, height = PRESENTED[screen]
    page.set_viewport_size({"width": width, "height": height})
    present(page, demos.demo_class("jl_distortion")())
    last, slider = page.locator("[data-panel]").last, page.locator("[type=range]").first
    expect(last).not_to_be_in_viewport(ratio=0.95)
    place = slider.bounding_box()
    page.locator("[data-panel]").first.hover()
    page.mouse.wheel(0, 500)
    expect(last).to_be_in_viewport(ratio=0.95)
    expect(slider).to_be_in_viewport(ratio=0.95)
    assert slider.bounding_box() == place


def test_tab_goes_round_the_figure_past_panels_that_scroll(page):
    page.set_viewport_size({"width": 740, "height": 360})
    present(page, demos.demo_class("lost_precision")(scene="predict"))
    for key in ("Tab", "Shift+Tab"):
        visited = set()
        for _press in range(12):
            page.keyboard.press(key)
            assert page.evaluate("view.figure.contains(document.activeElement)")
            visited.add(page.evaluate("document.activeElement.name"))
        assert visited >= {"reveal", "reset", "leave"}
