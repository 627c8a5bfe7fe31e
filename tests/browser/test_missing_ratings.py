"""Ratings are selected, hidden, shown and edited by touch alone, and by keyboard alone."""

from playwright.sync_api import expect

from dimredlib.demos.missing_ratings_demo import MissingRatings
from tools.shots import host


def test_by_touch(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    host(page, MissingRatings())
    finding = expect(page.locator("figcaption"))
    nine = page.locator("[data-panel='0'] text", has_text="9").bounding_box()
    page.touchscreen.tap(nine["x"], nine["y"] + nine["height"] / 2)
    finding.to_contain_text("User 3 gave item 3 the rating 9.")
    page.locator("[name=hide]").tap()
    finding.to_contain_text("only the ratings shown, 9.00.")
    page.locator("[name=lower]").tap()
    finding.to_contain_text("User 3 gave item 3 the rating 8.")


def test_by_keyboard(page):
    host(page, MissingRatings())
    finding = expect(page.locator("figcaption"))
    page.locator("[data-handle=cell]").focus()
    for keys, words in [
        (["ArrowUp", "ArrowRight"], "For user 1 and item 3"),
        (["ArrowLeft"], "User 1 gave item 2 the rating 2."),
        (["ArrowDown"], "User 2 gave item 2 the rating 4."),
        (["ArrowDown", "ArrowLeft"], "User 3 gave item 1 the rating 3."),
        (["ArrowUp", "ArrowRight"], "User 2 gave item 2 the rating 4."),
        (["Tab", "Enter"], "only the ratings shown, 4.00."),
        (["Enter"], "User 2 gave item 2 the rating 4."),
        (["Tab", "Tab", "Space"], "User 2 gave item 2 the rating 5."),
    ]:
        for key in keys:
            page.keyboard.press(key)
        finding.to_contain_text(words)
