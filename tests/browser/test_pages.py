"""The pages themselves: links, weight, phones, screen readers, print, search and languages."""

import gzip
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.pages import PAGES
from tools.files import ROOT

ALL = [f"{folder}chapters/{page}.html" for folder in ("", "ja/") for page in PAGES]
CHAPTER = "chapters/3-2-maximum-variance.html"
SAMPLE = [CHAPTER, "ja/chapters/index.html"]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

some_or_all_pages = pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, marks=() if path in SAMPLE else pytest.mark.exhaustive)
        for path in [*ALL, "search.html?q=variance"]
    ],
)


@pytest.fixture
def read(new_page, site):
    """Opens a page as it is before Python has started."""

    def open_page(path, **options):
        page = new_page(**options)
        page.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
        page.goto(site + path, wait_until="networkidle")
        return page

    return open_page


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


@cache
def parsed(file):
    """A built page's ids, its addresses, and its text apart from code and formulas."""
    soup = BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")
    tags = soup.select("[id], [href], [src]")
    ids = {tag.get("id") for tag in tags}
    addresses = {(tag.name, tag.get("href") or tag.get("src") or "") for tag in tags}
    for tag in soup.select("pre, code, script, .math, .cell"):
        tag.extract()
    return ids, addresses, soup.get_text()


@pytest.mark.parametrize("path", ALL)
def test_links_have_targets_and_no_markup_is_left_over(site_folder, path):
    file = site_folder / path
    _ids, addresses, text = parsed(file)
    assert [mark for mark in ("**", ":::", "$$", "](", "\\top", "\\hat") if mark in text] == []
    broken = []
    for tag, address in addresses:
        parts = urlsplit(address)
        if parts.netloc or parts.scheme:
            assert tag == "a" or parts.scheme == "data", address
            continue
        target = (file.parent / unquote(parts.path)).resolve() if parts.path else file
        anchor = unquote(parts.fragment).removeprefix("demo=").split("&")[0]
        if not target.exists() or (anchor and anchor not in parsed(target)[0]):
            broken.append(address)
    assert broken == []


@some_or_all_pages
def test_a_page_is_light_and_fits_a_phone(read, site, site_folder, path):
    page = read(path, **PHONE)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    if path in ALL:
        files = {urlsplit(url.removeprefix(site)).path for url in [page.url, *loaded]}
        files = [site_folder / name for name in files if not name.startswith("runtime/")]
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 500_000

    page.locator("#book-menu").click()
    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    too_small = page.evaluate(
        """[...document.querySelectorAll("nav a, header a, button, summary, select, [name=q]")]
            .filter((target) => target.checkVisibility())
            .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
            .map((target) => target.outerHTML.slice(0, 120))"""
    )
    assert too_small == []
    page.evaluate("scrollTo(0, 400)")
    expect(page.locator(".book-header")).not_to_be_in_viewport()


@some_or_all_pages
def test_axe_finds_nothing_serious(read, path):
    page = read(path)
    unfold(page)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    # KaTeX's thousands of spans are hidden from screen readers, and take the text's color.
    audit = """async () => {
        const report = await axe.run({ exclude: [".katex"] }, { resultTypes: ["violations"] });
        return report.violations
            .filter((rule) => ["serious", "critical"].includes(rule.impact))
            .map((rule) => [rule.id, ...rule.nodes.slice(0, 3).map((node) => node.html)]);
    }"""
    assert page.evaluate(audit) == []
    page.locator("#book-dark").click()
    page.set_viewport_size(PHONE["viewport"])
    unfold(page)
    assert page.evaluate(audit) == []


def test_dark_mode_follows_the_system_until_the_reader_chooses(read):
    page = read("chapters/notation.html", color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("button", name="Dark mode").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_chapter_prints_with_its_figures_and_its_folded_parts(read):
    page = read(CHAPTER, color_scheme="dark")
    folded = page.locator("details.extra p").first
    expect(folded).to_be_hidden()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(folded).to_be_visible()
    expect(page.locator(".dimred-demo svg").first).to_be_visible()
    expect(page.locator("#book-sidebar")).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("details.extra").first).not_to_have_attribute("open", "")


@pytest.mark.parametrize(("folder", "title"), [("", "Theorem 3.4"), ("ja/", "定理 3.4")])
def test_a_chapter_shows_the_textbooks_numbers_and_offers_its_notebook(read, folder, title):
    page = read(folder + CHAPTER)
    expect(page.locator("#thm-3-4 .item-number")).to_have_text(title)
    with page.expect_download() as download:
        page.locator("#book-download").click()
    source = ROOT / "chapters" / folder / download.value.suggested_filename
    assert download.value.path().read_bytes() == source.read_bytes()


def test_the_language_switch_keeps_the_section_or_the_demo(read, site):
    page = read(CHAPTER)
    page.locator("article h2").nth(2).evaluate("(heading) => heading.scrollIntoView()")
    page.locator("#book-language").click()
    page.wait_for_url(f"{site}ja/{CHAPTER}#*")
    expect(page.locator("article h2").nth(2)).to_be_in_viewport()

    link = "#demo=rotating_projection&scene=none"
    page.goto(f"{site}ja/{CHAPTER}{link}")
    page.locator("#book-language").click()
    page.wait_for_url(site + CHAPTER + link)


@pytest.mark.parametrize(
    ("folder", "term", "chapter"),
    [
        ("", "whitening", "3-5-whitening"),
        ("ja/", "主成分", "3-2-maximum-variance"),
        ("ja/", "寄与率", "3-4-choosing-the-dimension"),
        ("ja/", "白色化", "3-5-whitening"),
        ("ja/", "特異値分解", "3-3-svd"),
        ("ja/", "局所解", "3-7-k-means"),
    ],
)
def test_search_finds_a_term_and_quotes_it_without_latex(page, site, folder, term, chapter):
    page.goto(f"{site}{folder}search.html")
    page.locator("nav [name=q]").fill(term)
    page.keyboard.press("Enter")
    results = page.locator("ul.search li", has=page.locator(f"[href*='{chapter}.html']"))
    expect(results.locator(".context", has_text=term).first).to_be_visible()
    assert "\\" not in page.locator("ul.search").inner_text()
