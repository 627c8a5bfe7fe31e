"""Nothing typed is lost: edits and answers in the browser's storage."""

import pytest
from playwright.sync_api import expect

from dimredlib.live import links
from tests.browser.sample import Cell, hold_python

# Readers have data like this. A change of format must go on reading it.
VERSION_1 = {
    "dimred:1:/html/:cell:en:sample:use": '{"text":"x + 100\\n"}',
    "dimred:1:/html/:cell:en:sample:gone": '{"text":"<b>mine</b>"}',
    "dimred:1:/html/:cell:en:sample:define": '{"text":',
    "dimred:1:/html/:figure:sample:problem-3.1": (
        '{"state":{"seed":2,"answers":{"2/box/mean/0":"6/7"},"no longer a field":1}}'
    ),
}


def problem(page):
    return page.locator("figure[data-demo=problem]")


def box(page, index):
    return problem(page).locator("input[name=answers]").nth(index)


def press(page, name):
    frame = problem(page).get_attribute("data-frame")
    problem(page).locator(f"[name={name}]").first.click()
    expect(problem(page)).not_to_have_attribute("data-frame", frame)


def test_version_1_data_is_read_and_an_edit_without_its_cell_is_shown(page, sample_url, until_live):
    page.goto(sample_url.replace("sample.html", ""))
    page.evaluate("(data) => Object.assign(localStorage, data)", VERSION_1)
    page.goto(sample_url)
    until_live(page)
    expect(problem(page).locator("[name=seed]")).to_have_value("2")
    expect(box(page, 0)).to_have_value("6/7")
    expect(Cell(page, "use").status).to_contain_text("not run yet")
    assert Cell(page, "use").run() == "105"
    expect(page.locator(".dimred-orphan pre")).to_have_text("<b>mine</b>")
    page.get_by_role("button", name="Discard").click()
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.endsWith(':gone'))")


def test_work_survives_a_reload_even_if_python_never_came_and_can_be_reset(
    page, sample_url, until_live
):
    cell = Cell(page, "use")
    release = hold_python(page.context)
    page.goto(sample_url)
    cell.write("x ** 2")
    box(page, 0).fill("√5")
    page.reload()
    expect(cell.editor).to_have_value("x ** 2")
    expect(box(page, 0)).to_have_value("√5")
    box(page, 1).fill("3")
    release()
    until_live(page)
    press(page, "solution")
    page.reload()
    until_live(page)
    expect(box(page, 0)).to_have_value("√5")
    expect(box(page, 1)).to_have_value("3")
    expect(problem(page).locator("[name=solution]")).to_have_attribute("aria-expanded", "true")

    cell.press("restore")
    press(page, "start_over")
    page.reload()
    expect(cell.editor).to_have_value("2 * x")
    expect(box(page, 0)).to_have_value("")


@pytest.mark.parametrize("hearing", [True, False], ids=["awake", "frozen"])
def test_two_tabs_keep_each_others_work(page, sample_url, until_live, hearing):
    first, second = page, page.context.new_page()
    if not hearing:  # A phone freezes a tab in the background.
        second.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    for tab in (first, second):
        tab.goto(sample_url)
    until_live(first), until_live(second)
    box(first, 0).fill("first")
    press(first, "hint")
    Cell(first, "define").write("x = 1")
    if hearing:
        expect(box(second, 0)).to_have_value("first")
        expect(Cell(second, "define").editor).to_have_value("x = 1")
    box(second, 1).fill("second")
    press(second, "solution")
    Cell(second, "use").write("x + 2")
    first.reload()
    until_live(first)
    expect(box(first, 0)).to_have_value("first")
    expect(box(first, 1)).to_have_value("second")
    assert Cell(first, "use").run() == "3"


def test_a_link_to_a_problem_keeps_the_readers_work(sample_page, until_live):
    page = sample_page
    box(page, 0).fill("textbook")
    page.evaluate(f"location.hash = 'demo=problem-3.1&v=1&state={links.encode({'seed': 7})}'")
    seed = problem(page).locator("[name=seed]")
    expect(seed).to_have_value("7")
    box(page, 0).fill("linked")
    press(page, "hint")
    page.reload()
    until_live(page)
    expect(seed).to_have_value("7")
    expect(box(page, 0)).to_have_value("linked")
    seed.select_option("0")
    expect(box(page, 0)).to_have_value("textbook")


FULL = """for (let size = 2 ** 23, key = 0; size >= 1; )
  try { localStorage[key++] = "x".repeat(size) } catch { size /= 2 }"""
BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied.", "SecurityError") } })"""


@pytest.mark.parametrize("storage", [FULL, BLOCKED], ids=["full", "blocked"])
def test_storage_that_fails_is_reported_and_breaks_nothing(page, sample_url, until_live, storage):
    page.add_init_script(storage)
    page.goto(sample_url)
    until_live(page)
    box(page, 0).fill("1")
    expect(page.locator(".dimred-notices")).to_contain_text("full or blocked")
    page.get_by_role("button", name="Dismiss").click()
    press(page, "hint")
    expect(box(page, 0)).to_have_value("1")
    assert Cell(page, "use").run("x + 1") == "6"
