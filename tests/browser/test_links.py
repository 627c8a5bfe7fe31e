"""Shared links, scene links and embedded demos."""

import re

import pytest
from playwright.sync_api import expect

from dimredlib import demos
from tests.browser.sample import angle, expect_angle, hold_python, turn

SECOND = "rotating_projection-2"


def share(page, id, what):
    figure = page.locator(f"figure#{id}")
    figure.locator(".dimred-tools summary").click()
    figure.locator(f"[name={what}]").click()
    expect(figure.locator(".dimred-copy")).to_be_visible()
    return figure.locator(".dimred-copy").input_value()


def test_a_link_scrolls_at_once_and_then_shows_the_same_picture(sample_page, new_page):
    turn(sample_page, 123, SECOND)
    link = share(sample_page, SECOND, "link")
    assert f"#demo={SECOND}&v=1&state=" in link
    other = new_page()
    release = hold_python(other.context)
    other.goto(link)
    expect(other.locator(f"#{SECOND} .dimred-stage")).to_be_in_viewport(ratio=1)
    release()
    expect_angle(other, 123, SECOND)
    pictures = [
        page.locator(f"#{SECOND} .dimred-stage").inner_html() for page in (sample_page, other)
    ]
    assert pictures[0] == pictures[1]


def test_scene_links_and_bad_links_in_an_open_page(sample_page):
    page = sample_page
    figure, default = page.locator(f"#{SECOND}"), angle(page).input_value()
    scene = demos.demo_class("rotating_projection").scenes[-1].id
    page.evaluate(f"location.hash = 'demo={SECOND}&scene={scene}'")
    expect(figure.locator("[aria-current=true]")).to_have_attribute("value", scene)
    expect(figure).to_be_in_viewport()

    for fragment, words in [
        ("v=1&state=eJyrVg", "damaged"),
        ("v=2&state=eJyrVg", "format"),
        ("v=1", "damaged"),
    ]:
        turn(page, 77, SECOND)
        page.evaluate(f"location.hash = 'demo={SECOND}&{fragment}'")
        expect(figure.locator(".dimred-message")).to_contain_text(words)
        expect(angle(page, SECOND)).to_have_value(default)
    page.evaluate(f"location.hash = 'demo={SECOND}&scene=<b>none'")
    expect(figure.locator(".dimred-message")).to_contain_text("no scene called '<b>none'")
    page.evaluate("location.hash = 'demo=nothing\"]&v=1&state=x'")
    expect(page.locator(".dimred-notices")).to_contain_text("not on this page")


def test_the_embed_code_shows_the_demo_alone_in_another_page(sample_page):
    page = sample_page
    turn(page, 66, SECOND)
    code = share(page, SECOND, "embed")
    assert "/html/embed/rotating_projection.html#demo=rotating_projection&" in code
    page.goto(page.url.replace("chapters/sample.html", "embed/"))
    page.set_content(f"<h1>My course</h1>{code}")
    embedded = page.frame_locator("iframe")
    expect_angle(embedded, 66)
    turn(embedded, 10)


@pytest.mark.parametrize("edition", ["", "ja/"])
def test_each_demo_of_the_book_has_an_embed(site_folder, edition):
    for name in set(demos.names()) - {"problem"}:
        html = (site_folder / edition / "embed" / f"{name}.html").read_text(encoding="utf-8")
        assert re.search(f'<figure [^>]*id="{name}" lang="{edition[:2] or "en"}"', html)


def test_the_clicker_goes_on_to_the_next_chapter(open_live):
    page = open_live("chapters/3-1-centering.html")
    figure = page.locator(".dimred-demo:has([name=scene])").last
    figure.locator("[name=scene]").last.click()
    expect(figure.locator("[name=scene]").last).to_have_attribute("aria-current", "true")
    figure.locator("[name=present]").click()
    page.keyboard.press("PageDown")
    page.wait_for_url("**/3-2-maximum-variance.html")
    expect(page.locator(".presenting [name=scene]").first).to_have_attribute("aria-current", "true")
