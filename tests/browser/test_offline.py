"""“Save for offline”, tested by really stopping the server."""

import shutil
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.sample import PAGE, Cell, turn
from tools.files import ROOT
from tools.serve import serving


def finish(folder):
    code = "import sys; from dimred_site.offline import finish; finish(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, folder], cwd=ROOT / "_ext", check=True)


def save(page):
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator(".dimred-offline")).to_contain_text("now works without a network")


def forget_downloads(page):
    """Empty the browser's ordinary cache, so that only the saved copy can answer."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_the_whole_book_works_without_its_server(page, site_folder, until_live):
    with serving(site_folder.parent) as address:
        site = f"{address}{site_folder.name}/"
        page.goto(f"{site}chapters/credits.html")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        page.evaluate(
            "shares = new Set(); void setInterval("
            "() => shares.add(document.querySelector('.dimred-offline progress')?.position), 50)"
        )
        save(page)
        assert page.evaluate("[...shares].some((share) => share > 0 && share < 1)")
    forget_downloads(page)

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


def test_a_new_edition_replaces_the_old_whole_and_keeps_the_work(page, sample_folder, tmp_path):
    folder = shutil.copytree(sample_folder, tmp_path / "book")
    heading, panel = page.locator("h1"), page.locator(".dimred-offline")

    def publish(edition):
        html = (sample_folder / PAGE).read_text(encoding="utf-8")
        (folder / PAGE).write_text(html.replace("Sample<", f"{edition}<"), encoding="utf-8")
        (folder / "edition.txt").write_text(edition, encoding="utf-8")
        finish(folder)

    def expect_edition(edition):
        expect(heading).to_contain_text(edition)
        assert page.evaluate("fetch('../edition.txt').then((file) => file.text())") == edition

    def update():
        """Look for a new edition, and say whether all of it could be stored."""
        return page.evaluate("""async () => {
            const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
            const worker = installing ?? waiting;
            while (worker?.state === "installing") await new Promise((go) => setTimeout(go, 50));
            return worker?.state === "installed";
        }""")

    publish("First")
    with serving(tmp_path) as address:
        (folder / "edition.txt").rename(tmp_path / "aside")
        page.goto(f"{address}book/{PAGE}")
        page.get_by_role("button", name="Save for offline").click()
        expect(panel).to_contain_text("could not be saved")
        (tmp_path / "aside").rename(folder / "edition.txt")
        save(page)
        Cell(page, "use").write("x + 1")

        publish("Second")
        (folder / "edition.txt").write_text("Caught between two uploads", encoding="utf-8")
        assert not update()
        page.reload()
        expect_edition("First")

        (folder / "edition.txt").write_text("Second", encoding="utf-8")
        page.reload()
        expect(page.locator(".dimred-notices")).to_contain_text("A new edition")
        expect_edition("First")
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        expect_edition("Second")
    forget_downloads(page)
    page.reload()
    expect_edition("Second")
    assert Cell(page, "use").run() == "6"

    page.get_by_role("button", name="Remove the offline copy").click()
    expect(panel).to_have_text("Save for offline")
    assert page.evaluate("caches.keys()") == []
