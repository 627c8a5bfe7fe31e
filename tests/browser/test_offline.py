"""“Save for offline”, tested by really stopping the server."""

from playwright.sync_api import expect

from tests.browser.sample import Cell, turn
from tools.serve import serving


def test_the_whole_book_works_without_its_server(page, site_folder, until_live):
    with serving(site_folder.parent) as address:
        site = f"{address}{site_folder.name}/"
        page.goto(f"{site}chapters/credits.html")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        page.evaluate(
            "shares = new Set(); void setInterval("
            "() => shares.add(document.querySelector('.dimred-offline progress')?.position), 50)"
        )
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator(".dimred-offline")).to_contain_text("now works without a network")
        assert page.evaluate("[...shares].some((share) => share > 0 && share < 1)")
    # Without the browser's ordinary cache, only the saved copy can answer.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto(site)
    page.wait_for_url("**/chapters/index.html")
    page.goto(f"{site}ja/chapters/3-2-maximum-variance.html")
    until_live(page)
    turn(page, 100)
    cell = Cell(page, page.locator("[data-cell]").first.get_attribute("data-cell"))
    code = "import chardet, openpyxl, dimredlib\ndimredlib.datasets.digits().values.shape"
    assert cell.run(code) == "(1797, 64)"
    for search in ("search.html?q=whitening", "ja/search.html?q=白色化"):
        page.goto(site + search)
        expect(page.locator("ul.search a").first).to_be_visible()
    page.goto(f"{site}embed/rotating_projection.html")
    turn(until_live(page), 100)
