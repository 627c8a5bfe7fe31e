"""A lecturer's day on the built site: the plans' links, the clicker, sharing, and a new demo."""

from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from dimredlib import demos
from tests.browser.sample import hold_python
from tests.browser.test_links import share
from tools.serve import serving

both_editions = pytest.mark.parametrize("edition", ["", "ja/"])
SCREENS = [(1024, 768), (1920, 1080), (360, 640), (667, 331)]
OUT_OF_SIGHT = """(figure) => [...figure
  .querySelectorAll("[data-panel]:first-child, figcaption, button, select, input")]
  .filter((element) => element.checkVisibility())
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
  }).map((element) => element.name ?? element.tagName)"""


def expect_scene(page, id, scene):
    current = page.locator(f"#{id}.presenting:not(.awaiting) [aria-current=true]")
    expect(current).to_have_attribute("value", scene)


def present_last_scene(page, id):
    page.locator(f"#{id} [name=scene]").last.click()
    expect(page.locator(f"#{id} [name=scene]").last).to_have_attribute("aria-current", "true")
    page.locator(f"#{id} [name=present]").click()


@both_editions
def test_a_plans_link_opens_its_question_and_never_shows_the_answer(page, site, edition):
    release = hold_python(page.context)
    page.goto(f"{site}{edition}chapters/instructors.html")
    page.locator("table a[href*='demo=rotating_projection&scene=predict']").first.click()
    page.wait_for_url(f"{site}{edition}chapters/3-2-maximum-variance.html#*")
    figure = page.locator("#rotating_projection")
    expect(figure.locator("figcaption")).to_be_hidden()
    release()
    expect(figure.locator("[name=reveal]")).to_be_visible()
    expect(figure.locator(".dimred-stage")).to_be_in_viewport(ratio=0.99)

    page.evaluate("delete Element.prototype.requestFullscreen")
    figure.locator("[name=present]").click()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert figure.evaluate(OUT_OF_SIGHT) == [], (width, height)
        stage = figure.locator(".dimred-stage").bounding_box()
        assert stage["height"] > height / 2, (width, height)


def test_the_clicker_skips_problems_and_turns_back_a_page(open_live):
    page = open_live("chapters/3-2-maximum-variance.html")
    present_last_scene(page, "rotating_projection")
    page.keyboard.press("PageDown")
    expect_scene(page, "plane_fit", "predict")
    assert not page.evaluate(
        "dispatchEvent(new KeyboardEvent('keydown', {key: 'F5', cancelable: true}))"
    )
    for scene in reversed(demos.demo_class("rotating_projection").scenes):
        page.keyboard.press("PageUp")
        expect_scene(page, "rotating_projection", scene.id)

    release = hold_python(page.context)
    page.keyboard.press("PageUp")
    expect(page.locator("#best_center.presenting .dimred-message")).to_be_in_viewport(ratio=1)
    expect(page.locator("#best_center .dimred-stage")).to_be_hidden()
    page.keyboard.press("PageUp")  # too early, so it must not count
    release()
    expect_scene(page, "best_center", demos.demo_class("best_center").scenes[-1].id)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("start", "id", "following"),
    [
        ("warm-up", "eigenvectors", "best_center"),
        ("3-8-random-projection", "pca_vs_random", "projection"),
    ],
)
def test_the_clicker_passes_a_repeated_demo_and_the_own_data_page(open_live, start, id, following):
    page = open_live(f"chapters/{start}.html")
    present_last_scene(page, id)
    page.keyboard.press("PageDown")
    expect_scene(page, following, "predict")


@pytest.mark.parametrize("edition", [pytest.param("", marks=pytest.mark.exhaustive), "ja/"])
def test_a_dragged_point_travels_by_link_by_embed_and_as_a_picture(
    open_live, new_page, edition, tmp_path
):
    page = open_live(f"{edition}chapters/3-1-centering.html")
    figure = page.locator("#best_center")
    opening = figure.locator("figcaption").text_content()
    handle = figure.locator("[data-handle]").first
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 70, box["y"] - 30, steps=3)
    page.mouse.up()
    link = share(page, "best_center", "link")
    finding = figure.locator("figcaption").text_content()
    assert finding != opening

    other = new_page()
    other.goto(link)
    expect(other.locator("#best_center figcaption")).to_have_text(finding)
    stage = "#best_center .dimred-stage"
    assert other.locator(stage).inner_html() == page.locator(stage).inner_html()
    other.goto(link[:-9])
    expect(other.locator("#best_center figcaption")).to_have_text(opening)
    expect(other.locator("#best_center .dimred-message")).to_be_in_viewport()

    figure.locator("[name=reset]").focus()
    figure.locator(".dimred-tools summary").click()
    figure.locator("[name=embed]").click()
    expect(figure.locator(".dimred-copy")).not_to_have_value(link)
    code = figure.locator(".dimred-copy").input_value()
    (tmp_path / "index.html").write_text(f"<meta charset=utf-8>{code}", encoding="utf-8")
    with serving(tmp_path) as course:
        other.goto(course)
        embedded = other.frame_locator("iframe")
        expect(embedded.locator("figcaption")).to_have_text(finding)
        embedded.locator("[name=present]").click()
        other.wait_for_function("document.fullscreenElement")
        other.keyboard.press("PageDown")
        expect_scene(embedded, "best_center", "predict")

    for kind in ("svg", "png"):
        figure.locator(".dimred-tools summary").click()
        with page.expect_download() as saved:
            figure.locator(f"[name={kind}]").click()
        saved.value.save_as(tmp_path / saved.value.suggested_filename)
    words = "".join(ElementTree.parse(tmp_path / "best_center.svg").getroot().itertext())
    assert "".join(finding.split()) in "".join(words.split())
    with Image.open(tmp_path / "best_center.png") as picture:
        assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_the_guides_own_demo_is_live_before_and_after_an_edit(open_live):
    page = open_live("chapters/instructors.html")
    figure = page.locator("#outlier")
    figure.locator("[name=distance]").press("Home")
    expect(figure.locator("figcaption")).to_contain_text("from 0° to 0.0°")
    assert "/embed/outlier.html#" in share(page, "outlier", "embed")

    cell = page.locator(".cell", has=figure)
    editor = cell.locator("textarea")
    editor.fill(
        editor.input_value().replace("[0.6, 0.8]", "[1, 0]").replace("turns PC1", "takes PC1")
    )
    cell.locator("[name=run]").click()
    expect(figure.locator("figcaption")).to_contain_text("takes PC1 from 0° to 0.0°")
    figure.locator("[name=scene]").first.click()
    expect(figure.locator("[name=reveal]")).to_be_visible()
    expect(figure.locator("[name=link], [name=embed]")).to_have_count(0)

    cell.locator("[name=restore]").click()
    figure.locator("[name=scene]").last.click()
    expect(figure.locator("figcaption")).to_contain_text("turns PC1 from 0° to 42.6°")


@both_editions
def test_the_guides_own_demo_has_a_first_frame_and_an_embed(site_folder, edition):
    for path in ("chapters/instructors.html", "embed/outlier.html"):
        html = (site_folder / edition / path).read_text(encoding="utf-8")
        assert "30.5°" in html.partition('id="outlier"')[2].partition("</figcaption>")[0]
